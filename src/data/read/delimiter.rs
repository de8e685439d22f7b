//! Finds the delimiter from the first records.

use super::missing::is_gap;
use super::number::is_number;
use super::options::ReadOptions;
use super::record::{Record, Source, counts_up, usual_width};
use super::text::{NO_DELIMITER, Text, WHITESPACE, after_lines};
use crate::diagnostic::{Result, refuse, require};

const MARKS: [char; 4] = ['\t', ';', ',', '|'];

/// Cuts text by the delimiter that is asked for, declared or found.
pub(super) fn cut<'a>(text: &'a str, options: &ReadOptions) -> Result<Text<'a>> {
    let text = text.trim_start_matches('\u{feff}');
    let declared = text.strip_prefix("sep=").and_then(|rest| rest.chars().next());
    // Lines above the table may hold anything, even a stray quote.
    let skipped = options.skip_top.unwrap_or(0);
    let text = after_lines(text, skipped);
    require_table(text)?;
    let delimiter = match options.delimiter.or(declared) {
        Some(mark) => {
            require!(mark.is_ascii() && !"\"\r\n".contains(mark), bad_delimiter("delimiter", mark.to_string()));
            mark as u8
        }
        None => sniff(text),
    };
    Ok(Text::new(text, delimiter, skipped.saturating_add(1)))
}

fn require_table(text: &str) -> Result<()> {
    let start = &text.as_bytes()[..text.len().min(4096)];
    let controls = start.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    if controls * 25 > start.len() {
        return Err(refuse::not_text(""));
    }
    if ["{", "[{", "[[", "[\n", "<!", "<?xml", "<html", "<table", "%PDF"]
        .iter()
        .any(|mark| text.trim_start().starts_with(mark))
    {
        return Err(refuse::other_format(""));
    }
    Ok(())
}

/// Picks the delimiter that cuts the first records most evenly.
fn sniff(text: &str) -> u8 {
    let start = (1 << 20..text.len()).find(|&end| text.is_char_boundary(end)).map_or(text, |end| &text[..end]);
    let mut lines = start.split(['\r', '\n']).filter(|line| !line.is_empty());
    let first = lines.next().unwrap_or("");
    let second = lines.next().unwrap_or("");
    let quoted = first.strip_prefix('"').and_then(|line| line.strip_suffix('"'));
    // R's write.table quotes its names and its row names, and puts a space after each.
    let is_spaced =
        |line: &str| line.starts_with('"') && line.split('"').nth(2).is_some_and(|rest| rest.starts_with(' '));
    if quoted.is_some_and(|names| !names.replace("\" \"", "").contains('"')) && (is_spaced(first) || is_spaced(second))
    {
        return WHITESPACE;
    }
    let sample = |delimiter| Text::new(start, delimiter, 1).sample();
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
        if delimiter == b'\t' && is_aligned_between_tabs(&records, &sample(WHITESPACE)) {
            return WHITESPACE;
        }
        let first_wide = records.iter().find(|record| record.width() >= width);
        let header_fits = first_wide.is_some_and(|record| record.width() <= width + 1);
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
    let words = |record: &Record| record.text(0).split(' ').count();
    if records.iter().all(|record| words(record) > 1 && words(record) == words(&records[0])) {
        return false;
    }
    let lines = || records[1..].iter().map(|record| record.text(0));
    let is_value = |line: &&str| is_number(line) || is_gap(line);
    let are_numbers = lines().filter(is_value).count() * 2 > lines().count()
        && lines().all(|line| is_value(&line) || !line.contains(MARKS) && !line.contains(' '));
    let is_prose = |line: &str| !line.replace(", ", "").contains(MARKS) && !line.split([',', ' ']).any(is_number);
    are_numbers || lines().all(is_prose)
}

/// Prose has spaces too, so an aligned table must be even and have numbers among its words.
fn aligned_score(records: &[Record], width: usize, evenness: f64, rival: u8) -> f64 {
    let fields = || records.iter().flat_map(|record| record.cells.texts());
    let names = records[0].width();
    let rows = &records[1..];
    let row_names = counts_up(rows);
    let is_whole = rows.iter().all(|row| row.width() == width) && names.abs_diff(width) <= 1;
    // One name over "Group 1" or "12 kg" is one column.
    let is_phrase = |row: &Record| !row.cells.texts().all(is_number) && row.cells.texts().any(is_number);
    if !fields().any(is_number) || names == 1 && !row_names && rows.iter().all(is_phrase) {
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

/// Whether tabs leave several values in one cell, which spaces would part into even columns.
fn is_aligned_between_tabs(by_tabs: &[Record], by_spaces: &[Record]) -> bool {
    let (width, count) = usual_width(by_spaces);
    let has_names_for_all = by_spaces.first().is_some_and(|first| first.width() == width);
    let is_packed = |text: &str| {
        // 1 234 is one number, and 555 1234 under one name is one code.
        let numbers = text.split(' ').filter(|word| is_number(word)).count();
        let signs = [numbers > 1, has_names_for_all, text.contains("  ")];
        numbers > 0 && !is_number(text) && signs.iter().filter(|&&sign| sign).count() >= 2
    };
    let packed = by_tabs.iter().filter(|record| record.cells.texts().any(is_packed)).count();
    packed * 2 >= by_tabs.len() && count * 3 >= by_spaces.len() * 2
}
