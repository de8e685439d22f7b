//! Cuts text into records of trimmed fields.

use super::delimiter::sniff;
use crate::error::{Result, error, require};
use std::borrow::Cow;
use std::ops::{ControlFlow, Range};

/// Stands for any run of spaces and tabs.
pub(super) const WHITESPACE: u8 = b' ';
/// Occurs in no text, so a line stays whole.
pub(super) const NO_DELIMITER: u8 = 0xff;
/// Holds the place of `""` in aligned text, where empty fields are only padding.
const EMPTY: &str = "\u{200b}";
const SAMPLE: usize = 200;

pub(super) struct Source<'a> {
    text: Cow<'a, str>,
    pub delimiter: u8,
}

/// A record with content, and the line of the file where it starts.
pub(super) struct Record {
    pub line: usize,
    pub fields: Vec<String>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, delimiter: Option<char>) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        let start = &text.as_bytes()[..text.len().min(4096)];
        let controls = start.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
        if controls * 25 > start.len() {
            return Err(error!(Unreadable, "The file is not text; save it as CSV or xlsx."));
        }
        if ["{", "[{", "[[", "[\n", "<!", "<?xml", "<html", "%PDF"]
            .iter()
            .any(|mark| text.trim_start().starts_with(mark))
        {
            return Err(error!(
                Unreadable,
                "The file looks like JSON, HTML, XML or PDF, not a table; save it as CSV or xlsx."
            ));
        }
        let declared = text.strip_prefix("sep=").and_then(|rest| rest.chars().next());
        let delimiter = match delimiter.or(declared) {
            Some(mark) => {
                require!(
                    mark.is_ascii() && !"\"\r\n".contains(mark),
                    "delimiter is {mark:?}; use a mark such as a comma or a tab."
                );
                mark as u8
            }
            None => sniff(text),
        };
        Ok(Self::cut_by(text, delimiter))
    }

    pub fn cut_by(text: &'a str, delimiter: u8) -> Self {
        let padded_quote = format!("{} \"", delimiter as char);
        let pads = || {
            text.lines().next().is_some_and(|line| {
                line.matches(delimiter as char).count() == line.matches(&padded_quote[..padded_quote.len() - 1]).count()
            })
        };
        let mut text: Cow<str> = match delimiter {
            WHITESPACE => {
                let mut spaced = String::with_capacity(text.len());
                for word in text.replace('\t', " ").split_inclusive([' ', '\r', '\n']) {
                    match word.strip_prefix("\"\"").filter(|rest| rest.trim().is_empty()) {
                        Some(rest) => spaced.extend([EMPTY, rest]),
                        None => spaced.push_str(word),
                    }
                }
                spaced.into()
            }
            // The reader sees a quote only at the very start of a field.
            _ if text.contains(&padded_quote) && pads() => {
                text.replace(&padded_quote, &padded_quote.replace(' ', "")).into()
            }
            _ => text.into(),
        };
        // R's write.table escapes a quote with a backslash. In CSV, such a quote would end its field.
        let goes_on =
            |rest: &str| rest.bytes().next().is_some_and(|next| ![delimiter, b'"', b'\r', b'\n'].contains(&next));
        if text.starts_with('"') && text.split("\\\"").skip(1).any(|rest| delimiter == WHITESPACE || goes_on(rest)) {
            text = text.replace("\\\"", "\"\"").into();
        }
        Self { text, delimiter }
    }

    /// The first records.
    pub fn sample(&self) -> Vec<Record> {
        let mut records = Vec::new();
        // A broken quote is reported by the full pass.
        let _ = self.each(&mut |line, fields| {
            records.push(Record { line, fields: fields.iter().map(|&field| field.into()).collect() });
            Ok(if records.len() < SAMPLE { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        });
        records
    }

    /// Visits each record that has content, with its line number.
    pub fn each(&self, visit: &mut Visitor) -> Result<()> {
        let aligned = self.delimiter == WHITESPACE;
        let text = self.text.as_bytes();
        let mut builder = csv::ReaderBuilder::new();
        let mut reader = builder.has_headers(false).flexible(true).delimiter(self.delimiter).from_reader(text);
        let (mut record, mut line, mut start) = (csv::StringRecord::new(), 1, 0);
        while reader
            .read_record(&mut record)
            .map_err(|fault| error!(Unreadable, "The file is not a table: {fault}."))?
        {
            let end = reader.position().byte() as usize;
            let gap = text[start..end].iter().take_while(|byte| b"\r\n".contains(byte)).count();
            let (raw, first_line) = (&self.text[start + gap..end], line + line_breaks(text, start..start + gap));
            (line, start) = (line + line_breaks(text, start..end), end);
            // An unclosed quote swallows the following rows without complaint from the reader.
            let is_runaway = |field: &str| {
                field.contains(['\n', '\r']) && !raw.contains(&format!("\"{}\"", field.replace('"', "\"\"")))
            };
            let is_cut_off = |field: &str| {
                raw.matches('"').count() % 2 == 1 && raw.ends_with(&format!("\"{}", field.replace('"', "\"\"")))
            };
            let last = record.iter().next_back().filter(|field| end == text.len() && !field.is_empty());
            if raw.contains('"') && (record.iter().any(is_runaway) || last.is_some_and(is_cut_off)) {
                return Err(error!(
                    Unreadable,
                    "A quotation mark on line {first_line} is never closed; close it or remove it, or check that the file is complete."
                ));
            }
            let fields: Vec<&str> = (record.iter().map(|field| field.trim_end_matches('\0').trim()))
                .filter(|field| !aligned || !field.is_empty())
                .map(|field| if field == EMPTY { "" } else { field })
                .collect();
            if has_content(&fields) && visit(first_line, &fields)?.is_break() {
                break;
            }
        }
        Ok(())
    }
}

/// Counts LF, CRLF and CR alike.
fn line_breaks(text: &[u8], span: Range<usize>) -> usize {
    span.filter(|&at| text[at] == b'\n' || text[at] == b'\r' && text.get(at + 1) != Some(&b'\n')).count()
}

pub(super) type Visitor<'v> = dyn FnMut(usize, &[&str]) -> Result<ControlFlow<()>> + 'v;

/// Empty rows, rules of dashes, Excel's `sep=` line and Markdown's fences have none.
fn has_content(fields: &[&str]) -> bool {
    let is_rule = |field: &&str| {
        (field.len() != 1 || *field == "-" && fields.len() > 1) && field.bytes().all(|byte| b"-=_:+|".contains(&byte))
    };
    !(fields.iter().all(is_rule) || fields[0].starts_with("```") || fields[0].starts_with("sep=") && fields.len() <= 2)
}

/// The most common number of fields, and how many records have it. Later records win a tie.
pub(super) fn usual_width(records: &[Record]) -> (usize, usize) {
    let count = |width: usize| records.iter().filter(|record| record.fields.len() == width).count();
    records
        .iter()
        .map(|record| (record.fields.len(), count(record.fields.len())))
        .max_by_key(|&(_, count)| count)
        .unwrap_or((0, 0))
}
