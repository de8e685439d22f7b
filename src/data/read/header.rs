//! Finds the row of names among titles and units, and where the data starts.

use super::cell::Cell;
use super::missing::{Marks, is_dashes};
use super::options::ReadOptions;
use super::record::{Chosen, Record, Source, counts_up};
use super::report::Report;
use super::sample::Sample;
use super::under_names::is_survey_heading;
use crate::data::Table;
use crate::data::reading::SkipReason;
use crate::diagnostic::{Result, warn};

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

pub(super) fn find(source: &Chosen, options: &ReadOptions, marks: &Marks, report: &mut Report) -> Result<Layout> {
    let sample = Sample::new(source, marks)?;
    let records = &sample.records;
    let is_guessed = options.skip_top.is_none();
    let first_values = records.iter().position(|record| sample.looks_like_data(record));
    // The records that could be the header.
    let above = first_values.unwrap_or(10).min(if is_guessed { records.len() } else { 1 });

    let as_earlier = || sample.header_like(options.like.as_ref()?, if is_guessed { above + 1 } else { 1 });
    let named = sample.best_header(above).or_else(as_earlier);
    // Where the table starts if no row reads like names.
    let start = if is_guessed { first_values.unwrap_or(0) } else { 0 };
    let header = match options.header {
        Some(false) => None,
        _ if named.is_some() => named,
        Some(true) => Some(start),
        None if first_values != Some(start) => Some(start),
        None if sample.are_names(start) => {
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
            let last = if is_guessed { sample.skip_under_names(bottom, first_values, report) } else { bottom };
            let mut names = sample.names(top, bottom);
            if last > bottom && !records[bottom + 1].is_underline() {
                spread_names(&mut names, &records[bottom + 1]);
            }
            (top, Layout { names, header: Some(records[bottom].clone()), first_data_line: records[last].line + 1 })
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

impl Sample<'_> {
    /// Of the first `count` records, the one that repeats an earlier table's names.
    fn header_like(&self, table: &Table, count: usize) -> Option<usize> {
        self.records.iter().take(count).position(|record| {
            let known = record.cells.filled().filter(|cell| table.find(&cell.shown()).is_some()).count();
            distinct_names(record) == record.cells.filled().count()
                && known * 2 > record.cells.filled().count().min(table.columns.len())
                && record.width() + 1 >= self.width
        })
    }

    /// Of the first `count` records, the one with most distinct names. Among equals, the first that adjoins the data.
    fn best_header(&self, count: usize) -> Option<usize> {
        let records = &self.records;
        let width = self.width;
        let data_follows = !self.numeric.is_empty();
        // A survey's second line can have more names than its first, which is blank over all but one of a question's boxes.
        let is_second_line =
            |record: &Record| record.cells.get(0).is_empty() && record.cells.texts().any(is_survey_heading);
        if let Some(second @ 1..) = records[..count].iter().position(is_second_line) {
            return Some(second - 1);
        }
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
}

/// Where a name stands over several columns, the line under it tells them apart.
fn spread_names(names: &mut [String], under: &Record) {
    let is_continued = |names: &[String], column: usize| {
        names.get(column).is_some_and(String::is_empty) && !under.text(column).is_empty()
    };
    let upper = names.to_vec();
    let mut shared = "";
    for (column, name) in names.iter_mut().enumerate() {
        if !upper[column].is_empty() {
            shared = &upper[column];
        }
        if !shared.is_empty() && (is_continued(&upper, column) || is_continued(&upper, column + 1)) {
            *name = format!("{shared} {}", under.text(column)).trim().into();
        }
    }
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
