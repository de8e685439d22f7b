//! Finds the row of names among titles, notes and units, and where the data starts.

use super::records::{Record, Source, usual_width};
use super::{date, number};
use crate::error::{Result, error, quoted};
use crate::{Warning, limits};

pub(super) struct Layout {
    /// One name for each field of a data row; some may be empty.
    pub names: Vec<String>,
    pub first_data_line: usize,
    pub warnings: Vec<Warning>,
}

fn is_value(field: &str) -> bool {
    number::is_number(field) || date::is_date(field)
}

fn filled(record: &Record) -> impl Iterator<Item = &String> {
    record.fields.iter().filter(|field| !field.is_empty())
}

fn distinct_names(record: &Record) -> usize {
    let mut seen: Vec<&String> = Vec::new();
    for field in filled(record) {
        if !seen.contains(&field) {
            seen.push(field);
        }
    }
    seen.len()
}

/// Whether these rows start with their own numbers, as R and pandas write them.
pub(super) fn counts_up(rows: &[Record]) -> bool {
    let from = |first: usize| rows.iter().enumerate().all(|(i, row)| row.fields[0].parse() == Ok(first + i));
    rows.len() >= 2 && (from(0) || from(1))
}

impl Layout {
    pub fn find(source: &Source, header: Option<bool>) -> Result<Self> {
        let records = source.sample();
        if records.is_empty() {
            source.each(&mut |_, _| Ok(std::ops::ControlFlow::Continue(())))?;
            return Err(error!(Unreadable, "The file is empty; choose one that holds a table."));
        }
        let widest = records.iter().map(|record| record.fields.len()).max().unwrap_or(0);
        limits::COLUMNS.check("The file", widest as f64)?;
        let (width, _) = usual_width(&records);
        let numeric = numeric_fields(&records, width);
        let first_values = records.iter().position(|record| looks_like_data(record, &numeric));

        let mut warnings = Vec::new();
        let above = &records[..first_values.unwrap_or(records.len().min(10))];
        let named = best_header(above, width, &numeric)
            .or((records[0].fields.len() + 1 == width && counts_up(&records[1..])).then_some(0));
        let named = match (header, named, first_values) {
            (Some(false), ..) => None,
            (_, Some(at), _) => Some(at),
            (_, None, at) if header == Some(true) || at.is_none() => Some(at.unwrap_or(0)),
            (_, None, Some(at)) if names_series(&records[at], &numeric) => {
                let message = format!(
                    "Line {} counts up, so it was read as the columns' names. If it is data, say that there is no header.",
                    records[at].line
                );
                warnings.push(Warning::new("numeric-names", message));
                Some(at)
            }
            _ => None,
        };
        let Some(at) = named else {
            let is_row = |record: &Record| record.fields.len() == width && filled(record).count() >= width.min(2);
            let start = above.iter().position(is_row).or(first_values).unwrap_or(0);
            let first = &records[start];
            warnings.extend(skipped_lines(records[..start].iter().map(opening)));
            if header.is_none() {
                let message = format!(
                    "Line {} holds numbers, so it was read as data and the columns were numbered. If it holds their names, say so.",
                    first.line
                );
                warnings.push(Warning::new("no-header", message));
            }
            let names = (1..=width).map(|i| format!("column {i}")).collect();
            return Ok(Self { names, first_data_line: first.line, warnings });
        };

        let mut names = records[at].fields.clone();
        let last_filled =
            records[at + 1..].iter().any(|record| record.fields.get(width - 1).is_some_and(|field| !field.is_empty()));
        if names.len() + 1 == width && last_filled {
            // R's write.table gives its row names no heading.
            names.insert(0, String::new());
        } else if names.len() == width + 1 && names[0] == "#" {
            // NumPy's savetxt writes the names as a comment.
            names.remove(0);
        }
        let is_units = |record: &&Record| is_units(record, &numeric);
        let units =
            above.iter().skip(at + 1).take_while(is_units).take(2).count() * usize::from(first_values.is_some());
        let skipped = records[..at].iter().chain(&records[at + 1..=at + units]);
        warnings.extend(skipped_lines(skipped.map(opening)));
        Ok(Self { names, first_data_line: records[at + units].line + 1, warnings })
    }
}

/// The fields that mostly hold numbers or dates, judged from the later half of the sample.
fn numeric_fields(records: &[Record], width: usize) -> Vec<usize> {
    let is_numeric = |&i: &usize| {
        let cells = records[records.len() / 2..].iter().filter_map(|record| record.fields.get(i));
        let votes: i32 =
            cells.filter(|cell| !number::is_gap(cell)).map(|cell| if is_value(cell) { 1 } else { -1 }).sum();
        votes > 0
    };
    (0..width).filter(is_numeric).collect()
}

fn looks_like_data(record: &Record, numeric: &[usize]) -> bool {
    let cells = || numeric.iter().filter_map(|&i| record.fields.get(i));
    let values = cells().filter(|cell| is_value(cell)).count();
    let words = cells().filter(|cell| !number::is_gap(cell)).count() - values;
    // A note such as "Rows: 392" has a number too, but fills few of the columns.
    values > words && values * 3 > numeric.len()
}

/// The record with the most distinct names. Among equals, the first of those that adjoin the data.
fn best_header(above: &[Record], width: usize, numeric: &[usize]) -> Option<usize> {
    let data_follows = !numeric.is_empty();
    let mut best: Option<(usize, usize)> = None;
    for (at, record) in above.iter().enumerate() {
        let unnamed_first = usize::from(record.fields[0].is_empty() || record.fields.len() + 1 == width && width > 2);
        let names = (distinct_names(record) + unnamed_first).min(width);
        let is_comment = record.fields[0].starts_with("# ") && at + 1 < above.len();
        let after_gap = data_follows && at > 0 && record.line > above[at - 1].line + 1;
        let wide_enough = names * 2 > width || record.fields.len() == width && filled(record).count() > 1;
        let is_gap = |&i: &usize| record.fields.get(i).is_some_and(|cell| !cell.is_empty() && number::is_missing(cell));
        let is_gappy_row = data_follows && numeric.iter().all(is_gap);
        if wide_enough
            && !is_comment
            && !is_gappy_row
            && best.is_none_or(|(_, most)| names > most || names == most && after_gap)
        {
            best = Some((at, names));
            if !data_follows {
                break;
            }
        }
    }
    best.map(|(at, _)| at)
}

/// Whether a row reads like `country, 2019, 2020, 2021`, or like pandas' default names, `0, 1, 2`.
fn names_series(record: &Record, numeric: &[usize]) -> bool {
    let cells = numeric.iter().filter_map(|&i| record.fields.get(i)).filter(|cell| !cell.is_empty());
    let names: Vec<u32> = cells.map(|cell| cell.parse::<u16>().map_or(u32::MAX - 1, u32::from)).collect();
    let is_series = match names[..] {
        [1800..2200, _, ..] | [0, _, _, ..] => true,
        [0, ..] => record.fields[0].is_empty(),
        _ => false,
    };
    is_series && names.windows(2).all(|pair| pair[0] + 1 == pair[1])
}

/// Words over the columns of numbers, and no number. One word beside a row's label is only a stray cell.
fn is_units(record: &Record, numeric: &[usize]) -> bool {
    let cells = || numeric.iter().filter_map(|&i| record.fields.get(i)).filter(|cell| !number::is_gap(cell));
    let (words, all_words) = (cells().count(), filled(record).filter(|cell| !number::is_gap(cell)).count());
    let is_marked = cells().any(|cell| cell.starts_with(['(', '[']));
    !cells().any(|cell| {
        cell.ends_with(|last: char| last.is_ascii_digit()) && !cell.contains(char::is_alphabetic) || is_value(cell)
    }) && (words > 1 || words == 1 && (all_words == 1 || is_marked))
}

fn opening(record: &Record) -> (usize, &str) {
    (record.line, filled(record).next().map_or("", String::as_str))
}

/// Says which lines were not read as data, given each one's number and first words.
pub(super) fn skipped_lines<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Option<Warning> {
    let lines: Vec<String> = lines.map(|(line, text)| format!("line {line} ({})", quoted(text))).collect();
    let more = if lines.len() > 5 { format!(" and {} more", lines.len() - 5) } else { String::new() };
    let shown = lines[..lines.len().min(5)].join(", ");
    (!lines.is_empty())
        .then(|| Warning::new("skipped-lines", format!("Skipped as titles, notes or totals: {shown}{more}.")))
}
