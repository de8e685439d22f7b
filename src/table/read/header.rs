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
        let named = best_header(above, width, first_values.is_some());
        let named = match (header, named, first_values) {
            (Some(false), ..) => None,
            (_, Some(at), _) => Some(at),
            (_, None, at) if header == Some(true) || at.is_none_or(|at| names_years(&records[at], &numeric)) => {
                Some(at.unwrap_or(0))
            }
            _ => None,
        };
        let Some(at) = named else {
            let first = &records[first_values.unwrap_or(0)];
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
        }
        // Rows of gaps are data; only words in the columns of numbers mark a row of units.
        let is_units = |record: &&Record| {
            numeric.iter().any(|&i| record.fields.get(i).is_some_and(|field| !number::is_gap(field)))
        };
        let units =
            above.iter().skip(at + 1).take_while(is_units).take(2).count() * usize::from(first_values.is_some());
        let skipped = records[..at].iter().chain(&records[at + 1..=at + units]);
        warnings.extend(skipped_lines(
            skipped.map(|record| (record.line, filled(record).next().map_or("", String::as_str))),
        ));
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
fn best_header(above: &[Record], width: usize, data_follows: bool) -> Option<usize> {
    let mut best: Option<(usize, usize)> = None;
    for (at, record) in above.iter().enumerate() {
        let unnamed_first = usize::from(record.fields[0].is_empty() || record.fields.len() + 1 == width && width > 2);
        let names = (distinct_names(record) + unnamed_first).min(width);
        let is_comment = record.fields[0].starts_with("# ") && at + 1 < above.len();
        let after_gap = data_follows && at > 0 && record.line > above[at - 1].line + 1;
        let wide_enough = names * 2 > width || record.fields.len() == width && filled(record).count() > 1;
        if wide_enough && !is_comment && best.is_none_or(|(_, most)| names > most || names == most && after_gap) {
            best = Some((at, names));
            if !data_follows {
                break;
            }
        }
    }
    best.map(|(at, _)| at)
}

/// Whether a row reads like `country, 2019, 2020, 2021`.
fn names_years(record: &Record, numeric: &[usize]) -> bool {
    let year = |&i: &usize| record.fields.get(i)?.parse::<u32>().ok().filter(|year| (1800..2200).contains(year));
    let years: Option<Vec<u32>> = numeric.iter().map(year).collect();
    years.is_some_and(|years| years.len() >= 2 && years.windows(2).all(|pair| pair[0] + 1 == pair[1]))
}

/// Says which lines were not read as data, given each one's number and first words.
pub(super) fn skipped_lines<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Option<Warning> {
    let lines: Vec<String> = lines.map(|(line, text)| format!("line {line} ({})", quoted(text))).collect();
    let more = if lines.len() > 5 { format!(" and {} more", lines.len() - 5) } else { String::new() };
    let shown = lines[..lines.len().min(5)].join(", ");
    (!lines.is_empty())
        .then(|| Warning::new("skipped-lines", format!("Skipped as titles, notes or totals: {shown}{more}.")))
}
