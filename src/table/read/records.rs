//! Finds the delimiter, and cuts text into records of trimmed fields.

use super::number;
use crate::error::{Result, error, require};
use std::borrow::Cow;
use std::ops::{ControlFlow, Range};

/// Stands for any run of spaces and tabs.
pub(super) const WHITESPACE: u8 = b' ';
/// Occurs in no text, so a line stays whole.
const NO_DELIMITER: u8 = 0xff;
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

    fn cut_by(text: &'a str, delimiter: u8) -> Self {
        let padded_quote = format!("{} \"", delimiter as char);
        let pads = || {
            text.lines().next().is_some_and(|line| {
                line.matches(delimiter as char).count() == line.matches(&padded_quote[..padded_quote.len() - 1]).count()
            })
        };
        let text = match delimiter {
            WHITESPACE => text.replace('\t', " ").into(),
            // The reader sees a quote only at the very start of a field.
            _ if text.contains(&padded_quote) && pads() => {
                text.replace(&padded_quote, &padded_quote.replace(' ', "")).into()
            }
            _ => text.into(),
        };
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
            if raw.contains('"') && record.iter().any(is_runaway) {
                return Err(error!(
                    Unreadable,
                    "A quotation mark on line {first_line} is never closed; close it or remove it."
                ));
            }
            let fields: Vec<&str> =
                record.iter().map(str::trim).filter(|field| !aligned || !field.is_empty()).collect();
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
    let is_rule = |field: &&str| field.len() != 1 && field.bytes().all(|byte| b"-=_:+|".contains(&byte));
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

/// Picks the delimiter that cuts the first records most evenly.
fn sniff(text: &str) -> u8 {
    let start = (1 << 20..text.len()).find(|&end| text.is_char_boundary(end)).map_or(text, |end| &text[..end]);
    let sample = |delimiter| Source::cut_by(start, delimiter).sample();
    // One column of numbers such as 3,5 would pass for two.
    if let [name, values @ ..] = &sample(NO_DELIMITER)[..] {
        let is_number = |record: &Record| number::is_number(&record.fields[0]) || number::is_gap(&record.fields[0]);
        if !name.fields[0].contains([',', ';', '\t']) && !values.is_empty() && values.iter().all(is_number) {
            return NO_DELIMITER;
        }
    }
    let mut best = (NO_DELIMITER, 0.0);
    for delimiter in [b'\t', b';', b',', b'|', WHITESPACE] {
        let records = sample(delimiter);
        let (width, count) = usual_width(&records);
        let first_wide = records.iter().find(|record| record.fields.len() >= width);
        let header_fits = first_wide.is_some_and(|record| record.fields.len() <= width + 1);
        let mut score = count as f64 / records.len() as f64 + if header_fits { 0.5 } else { 0.0 };
        if delimiter == WHITESPACE {
            // Prose has spaces too; an aligned table has numbers among them.
            let has_numbers = records.iter().flat_map(|record| &record.fields).any(|field| number::is_number(field));
            score = if has_numbers && score > 1.2 { score - 0.4 } else { 0.0 };
        }
        if width >= 2 && score > best.1 {
            best = (delimiter, score);
        }
    }
    best.0
}
