//! What is wrong with a request. A fault gains its path on the way out, one field at a time.

use serde::de::{self, Expected, Unexpected};
use serde_json::Value;
use std::fmt;

#[derive(Debug)]
pub(crate) enum Fault {
    /// The rule that the value being read breaks: `it must be a number`.
    Rule(String),
    /// The end of the path, the value and the rule: `.k is "ten", but it must be a number`.
    Placed(String),
}

impl Fault {
    pub fn must_be(kind: &str) -> Self {
        Self::Rule(format!("it must be {kind}"))
    }

    /// Puts one more step before the path. `value` is what that step leads to.
    pub fn at(self, step: &str, value: &Value) -> Self {
        Self::Placed(match self {
            Self::Rule(rule) => format!("{step} is {}, but {rule}", show(value).chars().take(80).collect::<String>()),
            Self::Placed(rest) => format!("{step}{rest}"),
        })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Self::Rule(text) | Self::Placed(text)) = self;
        f.write_str(text)
    }
}

impl std::error::Error for Fault {}

pub(super) fn one_of(names: &[&str]) -> String {
    if names.is_empty() { "none".into() } else { format!("one of `{}`", names.join("`, `")) }
}

impl de::Error for Fault {
    /// A type that reads its own copy of a value can hand its placed fault on only as text.
    fn custom<T: fmt::Display>(placed: T) -> Self {
        Self::Placed(placed.to_string())
    }

    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::must_be(&expected.to_string())
    }

    fn invalid_value(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::must_be(&expected.to_string())
    }

    fn invalid_length(_: usize, expected: &dyn Expected) -> Self {
        Self::must_be(&expected.to_string())
    }

    fn unknown_variant(_: &str, names: &'static [&'static str]) -> Self {
        Self::must_be(&one_of(names))
    }

    fn unknown_field(_: &str, names: &'static [&'static str]) -> Self {
        Self::Rule(format!("there is no such option; use {}", one_of(names)))
    }

    fn missing_field(name: &'static str) -> Self {
        Self::Rule(format!("it lacks `{name}`; add it"))
    }
}

/// As JSON. `Value`'s own `Display` would bring a second table for printing numbers into the wasm.
fn show(value: &Value) -> String {
    match value {
        Value::Null => "null".into(),
        Value::Bool(truth) => truth.to_string(),
        Value::Number(number) => format!("{:?}", number.as_f64().unwrap_or(f64::NAN)).trim_end_matches(".0").into(),
        Value::String(text) => format!("{text:?}"),
        Value::Array(items) => format!("[{}]", items.iter().take(80).map(show).collect::<Vec<_>>().join(",")),
        Value::Object(fields) => {
            let fields: Vec<String> = fields.iter().map(|(key, value)| format!("{key:?}:{}", show(value))).collect();
            format!("{{{}}}", fields.join(","))
        }
    }
}
