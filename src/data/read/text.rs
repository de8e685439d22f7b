//! Cuts text into records of trimmed cells.

use super::cell::Cell;
use super::number::is_number;
use super::record::{Record, Source, Visitor};
use crate::diagnostic::{Result, refuse};
use std::borrow::Cow;
use std::ops::Range;

/// Stands for any run of spaces and tabs.
pub(super) const WHITESPACE: u8 = b' ';
/// Occurs in no text, so a line stays whole.
pub(super) const NO_DELIMITER: u8 = 0xff;
/// Holds the place of `""` in aligned text, where empty fields are only padding. `Cells` drops it.
const EMPTY_FIELD: &str = "\u{200b}";

pub(super) struct Text<'a> {
    text: Cow<'a, str>,
    delimiter: u8,
    first_line: u32,
}

impl<'a> Text<'a> {
    /// Rewrites the quoting of other dialects as that of CSV.
    pub fn new(text: &'a str, delimiter: u8, first_line: u32) -> Self {
        let padded = format!("{} ", delimiter as char);
        let padded_quote = format!("{padded}\"");
        let is_padded = |line: &str| line.matches(delimiter as char).count() == line.matches(&padded).count();
        let mut text: Cow<str> = match delimiter {
            WHITESPACE => with_spaces_only(text).into(),
            // The reader sees a quote only at the very start of a field.
            _ if text.contains(&padded_quote) && text.lines().next().is_some_and(is_padded) => {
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
        Self { text, delimiter, first_line }
    }

    /// Empty rows, Excel's `sep=` line, and the fences and rules of a drawn table have none.
    fn has_content(&self, record: &Record) -> bool {
        let is_drawn = record.width() == 1 || [b'|', WHITESPACE].contains(&self.delimiter);
        let is_markup = record.text(0).starts_with("```") || record.text(0).starts_with("sep=") && record.width() <= 2;
        record.cells.filled().next().is_some() && !is_markup && !(is_drawn && record.is_underline())
    }
}

impl Source for Text<'_> {
    fn each(&self, visit: &mut Visitor) -> Result<()> {
        let text = self.text.as_bytes();
        let mut builder = csv::ReaderBuilder::new();
        let mut reader = builder.has_headers(false).flexible(true).delimiter(self.delimiter).from_reader(text);
        let mut fields = csv::StringRecord::new();
        let mut record = Record::default();
        let mut line = self.first_line;
        let mut start = 0;
        while reader.read_record(&mut fields).map_err(|fault| refuse::not_a_table("", fault.to_string()))? {
            let end = reader.position().byte() as usize;
            let gap = text[start..end].iter().take_while(|byte| b"\r\n".contains(byte)).count();
            record.line = line + line_breaks(text, start..start + gap);
            if has_open_quote(&self.text[start + gap..end], &fields, end == text.len()) {
                return Err(refuse::open_quote("", record.line));
            }
            line += line_breaks(text, start..end);
            start = end;

            record.cells.truncate(0);
            for field in fields.iter().map(|field| field.trim_end_matches('\0').trim()) {
                if self.delimiter != WHITESPACE || !field.is_empty() {
                    record.cells.push(Cell::Text(field));
                }
            }
            if self.has_content(&record) && visit(&record)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn delimiter(&self) -> Option<u8> {
        Some(self.delimiter)
    }
}

/// Aligned text, with its tabs turned into spaces.
fn with_spaces_only(text: &str) -> String {
    // Some files align their numbers with spaces, and then give a label of several words after one tab.
    let is_label = |tail: &str| !tail.contains(['\t', '"']) && !tail.contains("  ") && !tail.split(' ').all(is_number);
    let has_label = |line: &str| line.split_once('\t').is_some_and(|(_, tail)| is_label(tail.trim()));
    let ends_in_labels = text.split(['\r', '\n']).filter(|line| !line.trim().is_empty()).all(has_label);

    let mut spaced = String::with_capacity(text.len());
    for line in text.split_inclusive(['\r', '\n']) {
        let (words, label) = line.split_once('\t').filter(|_| ends_in_labels).unwrap_or((line, ""));
        for word in words.replace('\t', " ").split_inclusive(' ') {
            match word.strip_prefix("\"\"").filter(|rest| rest.trim().is_empty()) {
                Some(rest) => spaced.extend([EMPTY_FIELD, rest]),
                None => spaced.push_str(word),
            }
        }
        if !label.is_empty() {
            let (label, line_end) = label.split_at(label.trim_end().len());
            spaced.extend([" \"", label, "\"", line_end]);
        }
    }
    spaced
}

/// An unclosed quote swallows the following rows without complaint from the reader.
fn has_open_quote(raw: &str, fields: &csv::StringRecord, is_last: bool) -> bool {
    let opened = |field: &str| format!("\"{}", field.replace('"', "\"\""));
    let is_runaway = |field: &str| field.contains(['\n', '\r']) && !raw.contains(&(opened(field) + "\""));
    let is_cut_off =
        |field: &str| !field.is_empty() && raw.matches('"').count() % 2 == 1 && raw.ends_with(&opened(field));
    raw.contains('"') && (fields.iter().any(is_runaway) || is_last && fields.iter().next_back().is_some_and(is_cut_off))
}

/// LF, CRLF and CR alike.
fn ends_line(text: &[u8], at: usize) -> bool {
    text[at] == b'\n' || text[at] == b'\r' && text.get(at + 1) != Some(&b'\n')
}

fn line_breaks(text: &[u8], span: Range<usize>) -> u32 {
    span.filter(|&at| ends_line(text, at)).count() as u32
}

pub(super) fn after_lines(text: &str, count: u32) -> &str {
    let Some(last) = count.checked_sub(1) else {
        return text;
    };
    (0..text.len()).filter(|&at| ends_line(text.as_bytes(), at)).nth(last as usize).map_or("", |at| &text[at + 1..])
}
