//! Finds the delimiter from the first records.

use super::number::{is_gap, is_number};
use super::records::{NO_DELIMITER, Record, Source, WHITESPACE, usual_width};

const MARKS: [char; 4] = ['\t', ';', ',', '|'];

/// Picks the delimiter that cuts the first records most evenly.
pub(super) fn sniff(text: &str) -> u8 {
    let start = (1 << 20..text.len()).find(|&end| text.is_char_boundary(end)).map_or(text, |end| &text[..end]);
    let mut lines = start.split(['\r', '\n']).filter(|line| !line.is_empty());
    let (first, second) = (lines.next().unwrap_or(""), lines.next().unwrap_or(""));
    let quoted = first.strip_prefix('"').and_then(|line| line.strip_suffix('"'));
    // R's write.table quotes its names and its row names, and puts a space after each.
    let is_spaced =
        |line: &str| line.starts_with('"') && line.split('"').nth(2).is_some_and(|rest| rest.starts_with(' '));
    if quoted.is_some_and(|names| !names.replace("\" \"", "").contains('"')) && (is_spaced(first) || is_spaced(second))
    {
        return WHITESPACE;
    }
    let sample = |delimiter| Source::cut_by(start, delimiter).sample();
    let is_one_name = !first.contains(MARKS) || quoted.is_some_and(|name| !name.contains('"'));
    if is_one_name && is_one_column(&sample(NO_DELIMITER)) {
        return NO_DELIMITER;
    }
    let mut best = (NO_DELIMITER, 0.0);
    for delimiter in [b'\t', b';', b',', b'|', WHITESPACE] {
        let records = sample(delimiter);
        let (width, count) = usual_width(&records);
        if width < 2 {
            continue;
        }
        let first_wide = records.iter().find(|record| record.fields.len() >= width);
        let header_fits = first_wide.is_some_and(|record| record.fields.len() <= width + 1);
        let mut score = count as f64 / records.len() as f64 + if header_fits { 0.5 } else { 0.0 };
        if delimiter == WHITESPACE {
            score = aligned_score(&records, width, score, best.0);
        }
        if score > best.1 {
            best = (delimiter, score);
        }
    }
    best.0
}

/// Whether lines such as `3,5` or `Smith, Jo`, under a single name, only seem to have two fields.
fn is_one_column(records: &[Record]) -> bool {
    // Under two names, 12 140 is two numbers.
    let words = |record: &Record| record.fields[0].split(' ').count();
    if records.iter().all(|record| words(record) > 1 && words(record) == words(&records[0])) {
        return false;
    }
    let lines = || records[1..].iter().map(|record| record.fields[0].as_str());
    let is_value = |line: &&str| is_number(line) || is_gap(line);
    let are_numbers = lines().filter(is_value).count() * 2 > lines().count()
        && lines().all(|line| is_value(&line) || !line.contains(MARKS) && !line.contains(' '));
    let is_prose = |line: &str| !line.replace(", ", "").contains(MARKS) && !line.split([',', ' ']).any(is_number);
    are_numbers || lines().all(is_prose)
}

/// Prose has spaces too, so an aligned table must be even and have numbers among its words.
fn aligned_score(records: &[Record], width: usize, evenness: f64, rival: u8) -> f64 {
    let fields = || records.iter().flat_map(|record| &record.fields);
    let (names, rows) = (records[0].fields.len(), &records[1..]);
    let row_names = super::header::counts_up(rows);
    let is_whole = rows.iter().all(|row| row.fields.len() == width) && names.abs_diff(width) <= 1;
    // One name over "Group 1" or "12 kg" is one column.
    let is_phrase = |row: &Record| {
        !row.fields.iter().all(|field| is_number(field)) && row.fields.iter().any(|field| is_number(field))
    };
    if !fields().any(|field| is_number(field)) || names == 1 && !row_names && rows.iter().all(is_phrase) {
        return 0.0;
    }
    let commas_are_decimal = fields().all(|field| !field.contains(',') || is_number(field) && !field.ends_with(','));
    match is_whole {
        true if rival == b',' && commas_are_decimal => 2.0,
        true if rival == NO_DELIMITER => 1.0,
        _ if evenness > 1.2 => evenness - 0.4,
        _ => 0.0,
    }
}
