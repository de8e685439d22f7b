//! Gathers the data rows into named columns of text.

use super::header::{Layout, skipped_lines};
use super::records::{Source, WHITESPACE};
use crate::error::{Result, error, quoted};
use crate::{Warning, limits};
use std::ops::ControlFlow;

/// One column's cells, end to end, as a string for each would triple the memory.
#[derive(Default)]
pub(super) struct TextColumn {
    pub name: String,
    text: String,
    ends: Vec<u32>,
}

impl TextColumn {
    fn push(&mut self, cell: &str) {
        match cell.is_ascii() {
            true => self.text.push_str(cell),
            false => self.text.push_str(&tidy(cell)),
        }
        self.ends.push(self.text.len() as u32);
    }

    pub fn cell(&self, row: usize) -> &str {
        let start = if row == 0 { 0 } else { self.ends[row - 1] };
        &self.text[start as usize..self.ends[row] as usize]
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.ends.len()).map(|row| self.cell(row))
    }
}

fn tidy(cell: &str) -> String {
    cell.replace(['\u{a0}', '\u{202f}'], " ").replace(['\u{200b}', '\u{feff}'], "")
}

pub(super) struct Cells {
    pub columns: Vec<TextColumn>,
    /// The line of the file that each row came from.
    pub lines: Vec<usize>,
    pub warnings: Vec<Warning>,
}

impl Cells {
    pub fn collect(source: &Source, layout: Layout) -> Result<Self> {
        let Layout { names, first_data_line, warnings } = layout;
        let width = names.len();
        let named_width = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        let columns = names.iter().map(|name| TextColumn { name: tidy(name), ..TextColumn::default() }).collect();
        let mut cells = Self { columns, lines: Vec::new(), warnings };
        let (mut skipped, mut short) = (Vec::new(), Vec::new());
        source.each(&mut |line, fields| {
            let filled = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
            let is_comment = fields[0].starts_with("# ") || fields[0].starts_with('#') && fields.len() < named_width;
            let is_note = is_comment || fields.len() == 1 && named_width > 1 && !super::number::is_number(fields[0]);
            // A spreadsheet pads the notes under its table to the full width.
            let is_apart = cells.lines.last().is_some_and(|last| line > last + 1);
            let is_footnote = is_apart && filled == 1 && named_width > 1 && fields[0].contains(' ') && fields[0].contains(char::is_alphabetic);
            if line < first_data_line {
            } else if is_note || is_footnote || width > 1 && fields.iter().eq(&names) {
                skipped.push((line, fields[0].to_string()));
            } else if filled > width || source.delimiter == WHITESPACE && fields.len() < width {
                return Err(error!(Unreadable, "Line {line} has {filled} cells, but the table has {width} columns; put quotes round any cell that holds the delimiter, and write NA for a missing one."));
            } else {
                short.extend((fields.len() < named_width).then_some(line));
                cells.push(line, fields)?;
            }
            Ok(ControlFlow::Continue(()))
        })?;
        skipped.extend(cells.drop_total());
        if cells.lines.is_empty() {
            return Err(error!(Unreadable, "The file has column names but no rows; choose one that holds data."));
        }
        cells.warnings.extend(skipped_lines(skipped.iter().map(|(line, text)| (*line, text.as_str()))));
        if let Some(line) = short.first() {
            let message = format!(
                "{} row(s) end early, the first on line {line}; their last cells were read as missing.",
                short.len()
            );
            cells.warnings.push(Warning::new("short-rows", message));
        }
        cells.settle_names();
        Ok(cells)
    }

    fn push(&mut self, line: usize, fields: &[&str]) -> Result<()> {
        self.lines.push(line);
        limits::ROWS.check("The file", self.lines.len() as f64)?;
        limits::CELLS.check("The file", self.lines.len() as f64 * self.columns.len() as f64)?;
        for (i, column) in self.columns.iter_mut().enumerate() {
            column.push(fields.get(i).unwrap_or(&""));
        }
        Ok(())
    }

    /// Removes a last row that is labelled as a total, unless that label is an ordinary level.
    fn drop_total(&mut self) -> Option<(usize, String)> {
        let last = self.lines.len().checked_sub(1)?;
        let is_label = |cell: &str| {
            let labels = ["total", "totals", "grand total", "sum", "mean", "average"];
            labels.iter().any(|label| label.eq_ignore_ascii_case(cell.trim_end_matches(':')))
        };
        let column = self.columns.iter().find(|column| is_label(column.cell(last)))?;
        if column.cells().take(last).any(is_label) {
            return None;
        }
        let label = column.cell(last).to_string();
        self.columns.iter_mut().for_each(|column| column.ends.truncate(last));
        Some((self.lines.pop()?, label))
    }

    /// Drops row numbers and empty unnamed columns, and makes the other names unique.
    fn settle_names(&mut self) {
        let first = &self.columns[0];
        let numbered = || first.cells().all(|cell| cell.parse::<u32>().is_ok());
        if self.columns.len() > 1 && matches!(first.name.as_str(), "" | "Unnamed: 0") && numbered() {
            let numbers = || first.cells().filter_map(|cell| cell.parse::<u32>().ok());
            if numbers().next() > Some(1) || !numbers().is_sorted_by(|a, b| a < b) {
                let message = format!(
                    "The first column has no name and holds whole numbers ({} on line {}), so it was left out as row numbers. To keep it, name it in the file.",
                    first.cell(0),
                    self.lines[0]
                );
                self.warnings.push(Warning::new("row-numbers", message));
            }
            self.columns.remove(0);
        }
        self.columns.retain(|column| !column.name.is_empty() || column.cells().any(|cell| !cell.is_empty()));
        let mut taken = std::collections::BTreeSet::new();
        for (i, column) in self.columns.iter_mut().enumerate() {
            let base = if column.name.is_empty() { format!("column {}", i + 1) } else { column.name.clone() };
            column.name = base.clone();
            while !taken.insert(column.name.clone()) {
                column.name = format!("{} ({})", column.name, i + 1);
            }
            if column.name != base {
                let message =
                    format!("Two columns are named {}; the later one is now {}.", quoted(&base), quoted(&column.name));
                self.warnings.push(Warning::new("duplicate-name", message));
            }
        }
    }
}
