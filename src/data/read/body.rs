//! Gathers the data rows into named columns, leaving out notes and summaries.

use super::cell::{Cell, Cells, RawColumn};
use super::header::Layout;
use super::missing::{Marks, is_gap};
use super::options::ReadOptions;
use super::record::{Record, Source};
use super::report::Report;
use super::statistic::Rows;
use super::text::WHITESPACE;
use super::{subtotals, summary};
use crate::data::Table;
use crate::data::reading::SkipReason;
use crate::diagnostic::{Result, limits, refuse, warn};
use std::collections::BTreeSet;
use std::ops::ControlFlow;

/// Totals of totals are found once those under them are gone.
const TIERS_OF_SUBTOTALS: usize = 4;

pub(super) struct Body {
    pub columns: Vec<RawColumn>,
    /// The line of the file that each row came from.
    pub lines: Vec<u32>,
    text_bytes: f64,
}

impl Body {
    pub fn collect(
        source: &dyn Source,
        layout: Layout,
        options: &ReadOptions,
        marks: &Marks,
        report: &mut Report,
    ) -> Result<Self> {
        let Layout { names, header, first_data_line } = layout;
        let width = names.len();
        let named_width = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        let columns = names.into_iter().map(|name| RawColumn { name, cells: Cells::default() }).collect();
        let mut body = Self { columns, lines: Vec::new(), text_bytes: 0.0 };
        let is_guessed = options.skip_bottom.is_none();
        let is_header =
            |record: &Record| width > 1 && header.iter().any(|header| header.cells.iter().eq(record.cells.iter()));
        let mut short = Vec::new();
        source.each(&mut |record| {
            let line = record.line;
            let filled = record.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
            if line < first_data_line {
            } else if is_guessed && is_header(record) {
                report.skip(line, SkipReason::RepeatedHeader, &record.first_content());
            } else if is_guessed && body.is_note(record, filled, named_width) {
                report.skip(line, SkipReason::Note, &record.first_content());
            } else if filled > width || source.delimiter() == Some(WHITESPACE) && record.width() < width {
                return Err(refuse::long_row("", line, filled, width));
            } else {
                short.extend((record.width() < named_width).then_some(line));
                body.push(record)?;
            }
            Ok(ControlFlow::Continue(()))
        })?;
        if body.lines.is_empty() {
            return Err(refuse::no_rows(""));
        }
        if is_guessed {
            body.drop_summaries(marks, options.like.as_ref(), report);
        }
        let below = report.skipped_lines.iter().filter(|&line| Some(line) > body.lines.last()).count();
        report.reading.skip_bottom = options.skip_bottom.unwrap_or(below as u32);

        short.retain(|line| body.lines.binary_search(line).is_ok());
        if let Some(line) = short.first() {
            report.warn(warn::short_rows(short.len(), line));
        }
        body.drop_row_numbers(report);
        body.settle_names(report);
        Ok(body)
    }

    /// `filled` counts the cells up to the last with content.
    fn is_note(&self, record: &Record, filled: usize, named_width: usize) -> bool {
        let first = record.text(0);
        let is_comment = first.starts_with("# ") || first.starts_with('#') && record.width() < named_width;
        let is_alone = named_width > 1 && filled == 1 && !record.cells.get(0).is_number() && !is_gap(first);
        // A spreadsheet pads the notes under its table to the full width.
        let is_apart = self.lines.last().is_some_and(|last| record.line > last + 1);
        let is_footnote = is_apart && first.contains(' ') && first.contains(char::is_alphabetic);
        is_comment || is_alone && (record.width() == 1 || is_footnote) || record.is_underline()
    }

    fn push(&mut self, record: &Record) -> Result<()> {
        self.lines.push(record.line);
        // A merged cell's text is repeated in every row that it covers.
        self.text_bytes += record.cells.text_bytes() as f64;
        limits::BYTES.check("The table's text", self.text_bytes)?;
        limits::ROWS.check("The file", self.lines.len() as f64)?;
        limits::CELLS.check("The file", self.lines.len() as f64 * self.columns.len() as f64)?;
        for (at, column) in self.columns.iter_mut().enumerate() {
            column.cells.push(record.cells.get(at));
        }
        Ok(())
    }

    fn drop_summaries(&mut self, marks: &Marks, like: Option<&Table>, report: &mut Report) {
        let footer = summary::find(&Rows { columns: &self.columns, marks, like }, self.lines.len());
        let doubt = footer.doubt.map(|(row, column)| (self.lines[row], column));
        self.drop_rows(&footer.dropped, report);
        for _ in 0..TIERS_OF_SUBTOTALS {
            let found = subtotals::find(&Rows { columns: &self.columns, marks, like }, self.lines.len());
            if found.is_empty() {
                break;
            }
            self.drop_rows(&found.into_iter().map(|row| (row, SkipReason::Summary)).collect::<Vec<_>>(), report);
        }
        let doubt = doubt.and_then(|(line, column)| Some((self.lines.binary_search(&line).ok()?, column)));
        let claim = || subtotals::first_claim(&Rows { columns: &self.columns, marks, like }, self.lines.len());
        if let Some((row, column)) = doubt.or_else(claim) {
            report.warn(warn::possible_summary(self.lines[row], &*self.columns[column].cells.get(row).shown()));
        }
    }

    /// `dropped` is in order.
    fn drop_rows(&mut self, dropped: &[(usize, SkipReason)], report: &mut Report) {
        for &(row, reason) in dropped {
            let first_content = self.columns.iter().map(|column| column.cells.get(row)).find(|cell| !cell.is_empty());
            report.skip(self.lines[row], reason, &first_content.map(Cell::shown).unwrap_or_default());
        }
        let rows: Vec<usize> = dropped.iter().map(|&(row, _)| row).collect();
        let lines: Vec<u32> = rows.iter().map(|&row| self.lines[row]).collect();
        self.lines.retain(|line| lines.binary_search(line).is_err());
        self.columns.iter_mut().for_each(|column| column.cells.remove(&rows));
    }

    fn drop_row_numbers(&mut self, report: &mut Report) {
        let first = &self.columns[0];
        if self.columns.len() == 1 || !matches!(first.name.as_str(), "" | "Unnamed: 0") {
            return;
        }
        let Some(numbers) = first.cells.iter().map(|cell| cell.shown().parse().ok()).collect::<Option<Vec<u32>>>()
        else {
            return;
        };
        if numbers[0] > 1 || !numbers.is_sorted_by(|a, b| a < b) {
            report.warn(warn::row_numbers(numbers[0], self.lines[0]));
        }
        self.columns.remove(0);
    }

    /// Drops empty unnamed columns, and makes the other names unique.
    fn settle_names(&mut self, report: &mut Report) {
        self.columns.retain(|column| !column.name.is_empty() || column.cells.filled().next().is_some());
        let mut taken = BTreeSet::new();
        for (i, column) in self.columns.iter_mut().enumerate() {
            let base = if column.name.is_empty() { format!("column {}", i + 1) } else { column.name.clone() };
            column.name = base.clone();
            while !taken.insert(column.name.clone()) {
                column.name = format!("{} ({})", column.name, i + 1);
            }
            if column.name != base {
                report.warn(warn::duplicate_name(&base, &column.name));
            }
        }
    }
}
