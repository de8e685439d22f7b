//! Finds the row of names among titles and units, and where the data starts.

use super::cell::Cell;
use super::missing::{Marks, is_dashes, is_missing_reason};
use super::options::ReadOptions;
use super::record::{Chosen, Record, Source, counts_up, usual_width};
use super::report::Report;
use crate::data::reading::SkipReason;
use crate::diagnostic::{Result, limits, refuse, warn};
use std::ops::ControlFlow;

pub(super) struct Layout {
    /// One name for each cell of a data row; some may be empty.
    pub names: Vec<String>,
    /// The row of names as the file has it, if it has one.
    pub header: Option<Record>,
    pub first_data_line: u32,
}

impl Layout {
    fn unnamed(width: usize, first_data_line: u32) -> Self {
        Self { names: (1..=width).map(|i| format!("column {i}")).collect(), header: None, first_data_line }
    }
}

/// The first records, and what they show of the table.
struct Sample<'a> {
    records: Vec<Record>,
    width: usize,
    /// The columns that mostly hold numbers or dates.
    numeric: Vec<usize>,
    /// Those of them that mostly hold dates.
    dated: Vec<usize>,
    marks: &'a Marks<'a>,
}

pub(super) fn find(source: &Chosen, options: &ReadOptions, marks: &Marks, report: &mut Report) -> Result<Layout> {
    let sample = Sample::new(source, marks)?;
    let records = &sample.records;
    let is_guessed = options.skip_top.is_none();
    let first_values = records.iter().position(|record| sample.looks_like_data(record));
    // The records that could be the header.
    let above = first_values.unwrap_or(10).min(if is_guessed { records.len() } else { 1 });

    let named = sample.best_header(above);
    // Where the table starts if no row reads like names.
    let start = if is_guessed { first_values.unwrap_or(0) } else { 0 };
    let header = match options.header {
        Some(false) => None,
        _ if named.is_some() => named,
        Some(true) => Some(start),
        None if first_values != Some(start) => Some(start),
        None if sample.is_series(&records[start]) => {
            report.warn(warn::numeric_names(records[start].line));
            Some(start)
        }
        None => None,
    };

    let (top, layout) = match header {
        Some(at) => {
            let upper_header_row =
                if source.delimiter().is_none() { sample.upper_header_row(at, first_values, is_guessed) } else { None };
            let (top, bottom) = upper_header_row.map_or((at, at), |upper| (upper, upper + 1));
            let last = if is_guessed { sample.skip_units(bottom, first_values, report) } else { bottom };
            let header = Some(records[bottom].clone());
            (top, Layout { names: sample.names(top, bottom), header, first_data_line: records[last].line + 1 })
        }
        None => {
            let top = records[..above].iter().position(|record| sample.is_full_row(record)).unwrap_or(start);
            if options.header.is_none() {
                report.warn(warn::no_header(records[top].line));
            }
            (top, Layout::unnamed(sample.width, records[top].line))
        }
    };
    records[..top].iter().for_each(|title| report.skip(title.line, SkipReason::Title, &title.first_content()));
    report.reading.skip_top = options.skip_top.unwrap_or(records[top].line - 1);
    report.reading.header = header.is_some();
    Ok(layout)
}

impl<'a> Sample<'a> {
    fn new(source: &Chosen, marks: &'a Marks) -> Result<Self> {
        let records = source.sample();
        if records.is_empty() {
            source.each(&mut |_| Ok(ControlFlow::Continue(())))?;
            return Err(match source.skips_any() {
                true => refuse::all_lines_skipped("skipTop"),
                false => refuse::empty_file(""),
            });
        }
        let widest = records.iter().map(Record::width).max().unwrap_or(0);
        limits::COLUMNS.check("The file", widest as f64)?;
        let width = if source.delimiter().is_some() { usual_width(&records).0 } else { widest };
        // The later half is clear of titles.
        let mostly = |column: usize, holds: fn(Cell) -> bool| {
            let cells = records[records.len() / 2..].iter().map(|record| record.cells.get(column));
            let votes = cells.filter(|&cell| !is_absent(cell, marks)).map(|cell| if holds(cell) { 1 } else { -1 });
            votes.sum::<i32>() > 0
        };
        let numeric: Vec<usize> = (0..width).filter(|&column| mostly(column, |cell| cell.is_value())).collect();
        let dated = numeric.iter().copied().filter(|&column| mostly(column, |cell| !cell.is_number())).collect();
        Ok(Self { records, width, numeric, dated, marks })
    }

    /// Skips up to two rows of units under the `header`, and gives the last record that is not data.
    fn skip_units(&self, header: usize, first_values: Option<usize>, report: &mut Report) -> usize {
        let mut last = header;
        for at in (header + 1..self.records.len()).take(2).take_while(|&at| self.is_units(at, first_values)) {
            report.skip(self.records[at].line, SkipReason::Units, &self.records[at].first_content());
            last = at;
        }
        last
    }

    fn is_full_row(&self, record: &Record) -> bool {
        record.width() == self.width && record.cells.filled().count() >= self.width.min(2)
    }

    fn numeric_cells<'r>(&self, record: &'r Record) -> impl Iterator<Item = Cell<'r>> {
        self.numeric.iter().map(|&column| record.cells.get(column))
    }

    fn looks_like_data(&self, record: &Record) -> bool {
        // A date over numbers is their name, and a date alone is a title.
        let is_alone = self.width > 1 && record.cells.filled().count() == 1;
        let fits = |&column: &usize| {
            let cell = record.cells.get(column);
            cell.is_number() || cell.is_value() && !is_alone && self.dated.contains(&column)
        };
        let values = self.numeric.iter().filter(|column| fits(column)).count();
        let words = self
            .numeric
            .iter()
            .filter(|&column| !fits(column) && !self.marks.is_gap(record.cells.get(*column)))
            .count();
        // A note such as "Rows: 392" has a number too, but fills few of the columns.
        values > words && values * 3 > self.numeric.len()
    }

    /// Of the first `count` records, the one with most distinct names. Among equals, the first that adjoins the data.
    fn best_header(&self, count: usize) -> Option<usize> {
        let records = &self.records;
        let width = self.width;
        let data_follows = !self.numeric.is_empty();
        let mut best: Option<(usize, usize)> = None;
        for (at, record) in records[..count].iter().enumerate() {
            let unnamed_first = record.cells.get(0).is_empty() || record.width() + 1 == width && width > 2;
            let names = (distinct_names(record) + usize::from(unnamed_first)).min(width);
            let is_wide = names * 2 > width || record.width() == width && record.cells.filled().count() > 1;
            let is_comment = record.text(0).starts_with("# ") && at + 1 < count;
            let is_mark = |cell: Cell| !cell.is_empty() && (self.marks.is_missing(cell) || is_dashes(&cell.shown()));
            let is_gappy_row = data_follows && self.numeric_cells(record).all(is_mark);
            let after_gap = data_follows && at > 0 && record.line > records[at - 1].line + 1;
            let is_better = best.is_none_or(|(_, most)| names > most || names == most && after_gap);
            if is_wide && !is_comment && !is_gappy_row && !record.is_underline() && is_better {
                best = Some((at, names));
                if !data_follows {
                    break;
                }
            }
        }
        best.map(|(at, _)| at).or((records[0].width() + 1 == width && counts_up(&records[1..])).then_some(0))
    }

    /// Whether a row reads like `country, 2019, 2020, 2021`, or like pandas' default names, `0, 1, 2`.
    fn is_series(&self, record: &Record) -> bool {
        let cells = self.numeric_cells(record).filter(|cell| !cell.is_empty());
        let names: Option<Vec<u16>> = cells.map(|cell| cell.shown().parse().ok()).collect();
        let names = names.unwrap_or_default();
        let starts_well = match names[..] {
            [1800..2200, _, ..] | [0, _, _, ..] => true,
            [0, ..] => record.cells.get(0).is_empty(),
            _ => false,
        };
        starts_well && names.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
    }

    /// The upper of two rows of names, where a name that is merged across columns needs the row below to part them.
    fn upper_header_row(&self, header: usize, first_values: Option<usize>, may_look_up: bool) -> Option<usize> {
        let is_upper = |&upper: &usize| {
            let parts = |column: usize| {
                let pair = |at: usize| (self.records[at].cells.get(column - 1), self.records[at].cells.get(column));
                let (left, right) = pair(upper);
                let (below_left, below_right) = pair(upper + 1);
                !left.is_empty() && left == right && below_left != below_right
            };
            first_values.is_some_and(|data| upper + 1 < data) && (1..self.width).any(parts)
        };
        let record = &self.records[header];
        let above = header.checked_sub(1).filter(|_| may_look_up);
        let is_repetitive = distinct_names(record) < record.cells.filled().count();
        above.into_iter().chain([header]).filter(|_| is_repetitive).find(is_upper)
    }

    /// The names in one record, or in two tiers.
    fn names(&self, top: usize, bottom: usize) -> Vec<String> {
        let name = |(upper, lower): (Cell, Cell)| match upper == lower {
            true => lower.shown().into_owned(),
            false => format!("{} {}", upper.shown(), lower.shown()).trim().into(),
        };
        let upper = &self.records[top].cells;
        let lower = &self.records[bottom].cells;
        let mut names: Vec<String> = upper.iter().zip(lower.iter()).map(name).collect();
        let fills_last = |record: &Record| !record.cells.get(self.width - 1).is_empty();
        if names.len() + 1 == self.width && self.records[bottom + 1..].iter().any(fills_last) {
            // R's write.table gives its row names no heading.
            names.insert(0, String::new());
        } else if names.len() == self.width + 1 && names[0] == "#" {
            // NumPy's savetxt writes the names as a comment.
            names.remove(0);
        }
        names
    }

    /// Whether a record under the names gives units. In doubt it is data, whose stray words get a warning.
    fn is_units(&self, at: usize, first_values: Option<usize>) -> bool {
        let record = &self.records[at];
        let later = &self.records[at + 1..];
        let recurs = |column: usize| later.iter().any(|other| other.cells.get(column) == record.cells.get(column));
        let filled = || (0..record.width()).filter(|&column| !record.cells.get(column).is_empty());
        if record.is_underline() {
            return true;
        }
        if first_values.is_none_or(|data| at >= data) {
            return false;
        }
        // A dash says that there is no unit, unless it is an answer, which other rows or every cell would give too.
        if filled().all(|column| is_dashes(record.text(column))) {
            return filled().count() < record.width() && !filled().any(recurs);
        }

        let is_word = |&column: &usize| !is_absent(record.cells.get(column), self.marks);
        let (units, labels): (Vec<usize>, Vec<usize>) =
            filled().filter(is_word).partition(|column| self.numeric.contains(column));
        let is_numeral =
            |text: &str| text.ends_with(|last: char| last.is_ascii_digit()) && !text.contains(char::is_alphabetic);
        let is_unit = |&column: &usize| !record.cells.get(column).is_value() && !is_numeral(record.text(column));
        let is_bracketed = |&column: &usize| record.text(column).starts_with(['(', '[']);
        let names_a_row =
            |&column: &usize| recurs(column) || record.text(column).ends_with(|last: char| last.is_ascii_digit());
        let is_one_word = units.windows(2).all(|pair| record.text(pair[0]) == record.text(pair[1]));
        let is_data = is_one_word && (units.iter().any(|&column| recurs(column)) || labels.iter().any(names_a_row));
        // One word beside a row's label is only a stray cell.
        let is_enough = units.len() > 1 || units.len() == 1 && labels.is_empty();
        units.iter().all(is_unit) && (units.iter().any(is_bracketed) || is_enough && !is_data)
    }
}

fn is_absent(cell: Cell, marks: &Marks) -> bool {
    marks.is_gap(cell) || cell.written().is_some_and(is_missing_reason)
}

fn distinct_names(record: &Record) -> usize {
    let mut seen = Vec::new();
    for cell in record.cells.filled() {
        if !seen.contains(&cell) {
            seen.push(cell);
        }
    }
    seen.len()
}
