//! Fills a sentence's placeholders: `{path}`, `{name}` or `{name:style}`.
//!
//! | style | shows |
//! |---|---|
//! | `quoted` | users' text, shortened and in quotes |
//! | `listed` | a few of those, as "a", "b" and "c" |
//! | `json` | part of a request, shortened |
//! | `oneOf` | the names that a request may use |
//! | `grouped` | a large count, with commas |
//! | `cited` | a line of a file, and how it starts |
//! | `place` | a [`Place`](super::Place) |

use super::facts::Facts;
use serde_json::Value;

const MOST_QUOTED: usize = 60;
const MOST_JSON: usize = 80;
const MOST_LISTED: usize = 6;

/// One sentence of `refuse` or `warn`, and the names of its values.
pub(super) struct Template {
    pub reason: &'static str,
    pub names: &'static [&'static str],
    pub text: &'static str,
}

impl Template {
    /// In the case that codes have.
    pub fn reason(&self) -> String {
        self.reason.replace('_', "-")
    }
}

/// Braces round anything but a known name stay as they are.
pub(super) fn fill(text: &str, path: &str, facts: &Facts) -> String {
    let mut pieces = text.split('{');
    let mut sentence = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (placeholder, rest) = piece.split_once('}').unwrap_or((piece, ""));
        let (name, style) = placeholder.split_once(':').unwrap_or((placeholder, ""));
        sentence += &match (name, facts.get(name)) {
            ("path", _) if path.is_empty() => "The request".into(),
            ("path", _) => path.into(),
            (_, Some(value)) => show(value, style),
            (_, None) => format!("{{{placeholder}}}"),
        };
        sentence += rest;
    }
    sentence
}

fn show(value: &Value, style: &str) -> String {
    let each = |items: &[Value], style: &str| items.iter().map(|item| show(item, style)).collect::<Vec<_>>();
    match (style, value) {
        ("json", _) => value.to_string().chars().take(MOST_JSON).collect(),
        ("oneOf", Value::Array(names)) if names.is_empty() => "none".into(),
        ("oneOf", Value::Array(names)) => format!("one of `{}`", each(names, "").join("`, `")),
        ("listed", Value::Array(items)) => listed(each(items, "quoted"), MOST_LISTED),
        (_, Value::Array(items)) => each(items, style).join(", "),
        ("quoted", Value::String(text)) => quoted(text),
        (_, Value::String(text)) => text.clone(),
        ("grouped", _) => grouped(value.as_f64().unwrap_or(f64::NAN)),
        ("cited", _) => format!("line {} ({})", value["line"], show(&value["text"], "quoted")),
        ("place", _) if value["line"].is_null() => format!("in row {}", value["row"]),
        ("place", _) => format!("on line {}", value["line"]),
        // A sentence says -1 and 1e200, where JSON has -1.0 and 1e+200.
        (_, Value::Number(number)) => number.to_string().trim_end_matches(".0").replace('+', ""),
        _ => value.to_string(),
    }
}

/// With commas and a last "and". Beyond the `most`, the rest are only counted.
pub(crate) fn listed(mut items: Vec<String>, most: usize) -> String {
    if items.len() > most {
        let others = items.split_off(most - 1).len();
        items.push(format!("{} more", grouped(others as f64)));
    }
    match items.split_last() {
        Some((last, earlier @ [_, ..])) => format!("{} and {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}

pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(MOST_QUOTED) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

pub(crate) fn grouped(amount: f64) -> String {
    if amount >= 1e12 {
        return format!("{amount:.1e}");
    }
    let mut digits = format!("{amount:.0}");
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::{explain, refuse, warn};

    #[test]
    fn every_placeholder_has_a_value() {
        for template in refuse::TEMPLATES.iter().chain(warn::TEMPLATES).chain(explain::TEMPLATES) {
            let facts: Facts = template.names.iter().map(|&name| (name.into(), 1.into())).collect();
            let sentence = fill(template.text, "field", &facts);
            // An example of a request has a space inside its brace.
            assert!(sentence.split('{').skip(1).all(|rest| rest.starts_with(' ')), "{sentence}");
        }
    }

    #[test]
    fn a_value_is_never_read_as_a_placeholder() {
        let error = refuse::repeated_column("", "{path} {column}");
        assert_eq!(error.message, "Two columns are named \"{path} {column}\"; rename one.");
    }
}
