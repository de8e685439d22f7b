//! One sheet of a workbook, with its cells as they are stored.

use super::cell::{Cell, Cells, EMPTY};
use super::record::{Record, Source, Visitor};
use crate::diagnostic::{Result, Warning, limits, refuse, warn};
use crate::math::order;
use std::ops::RangeInclusive;

#[derive(Default)]
pub(crate) struct Sheet {
    pub(super) name: String,
    /// The number of each row that has content.
    lines: Vec<u32>,
    columns: Vec<Cells>,
    merges: Vec<Merge>,
    text_bytes: f64,
}

/// Cells shown as one. Only the first holds the value.
struct Merge {
    lines: RangeInclusive<u32>,
    columns: RangeInclusive<usize>,
    /// The position of its first line in `Sheet::lines`.
    row: usize,
}

impl Sheet {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    /// Cells come row by row, from left to right. Lines count from 1, and columns from 0.
    pub fn push(&mut self, line: u32, column: usize, cell: Cell) -> Result<()> {
        let cell = cell.written().map_or(cell, |text| Cell::Text(text.trim()));
        if cell.is_empty() {
            return Ok(());
        }
        self.check_limits(line, column, cell)?;
        if self.lines.last().is_none_or(|&last| last < line) {
            self.lines.push(line);
        }
        if column >= self.columns.len() {
            self.columns.resize_with(column + 1, Cells::default);
        }
        let row = self.lines.len() - 1;
        let cells = &mut self.columns[column];
        if self.lines[row] != line || cells.len() > row {
            return Err(refuse::cell_out_of_order("", &self.name, address(line, column)));
        }
        (cells.len()..row).for_each(|_| cells.push(EMPTY));
        cells.push(cell);
        Ok(())
    }

    fn check_limits(&mut self, line: u32, column: usize, cell: Cell) -> Result<()> {
        // A workbook stores a repeated string once, so its size says little about the sheet's.
        self.text_bytes += cell.written().map_or(0, str::len) as f64;
        let width = (column as f64 + 1.0).max(self.columns.len() as f64);
        let amounts =
            [(limits::COLUMNS, width), (limits::CELLS, f64::from(line) * width), (limits::BYTES, self.text_bytes)];
        match amounts.iter().find(|(limit, amount)| *amount > limit.most) {
            Some((limit, amount)) => Err(limit.refuse_sheet(&self.name, &address(line, column), *amount)),
            None => Ok(()),
        }
    }

    /// Call this after the last cell.
    pub fn merge(&mut self, lines: RangeInclusive<u32>, columns: RangeInclusive<usize>) {
        if let Ok(row) = self.lines.binary_search(lines.start())
            && self.columns.get(*columns.start()).is_some_and(|cells| !cells.get(row).is_empty())
        {
            self.merges.push(Merge { lines, columns, row });
        }
    }

    fn value_of(&self, merge: &Merge) -> Cell<'_> {
        self.columns[*merge.columns.start()].get(merge.row)
    }

    /// A label that is merged belongs to each of its rows, but a number may be a figure for them all.
    pub(super) fn repeated_number(&self) -> Option<Warning> {
        let spreads = |merge: &&Merge| {
            let mut later_columns = self.columns.iter().take(merge.columns.end() + 1).skip(merge.columns.start() + 1);
            self.lines.get(merge.row + 1).is_some_and(|line| merge.lines.contains(line))
                || later_columns.any(|cells| cells.len() > 0)
        };
        let merge = self.merges.iter().filter(spreads).find(|merge| matches!(self.value_of(merge), Cell::Number(_)))?;
        Some(warn::merged_number(address(*merge.lines.start(), *merge.columns.start())))
    }
}

impl Source for Sheet {
    fn each(&self, visit: &mut Visitor) -> Result<()> {
        let used: Vec<usize> = (0..self.columns.len()).filter(|&column| self.columns[column].len() > 0).collect();
        let first_rows: Vec<f64> = self.merges.iter().map(|merge| merge.row as f64).collect();
        let mut waiting = order(&first_rows).into_iter().map(|at| &self.merges[at as usize]).peekable();
        // The merge that began last in each column.
        let mut latest: Vec<Option<&Merge>> = vec![None; self.columns.len()];
        let mut record = Record::default();
        for (row, &line) in self.lines.iter().enumerate() {
            while let Some(merge) = waiting.next_if(|merge| merge.row == row) {
                let covered = latest.iter_mut().take(merge.columns.end() + 1).skip(*merge.columns.start());
                covered.for_each(|latest| *latest = Some(merge));
            }
            let merge_at = |column: usize| latest[column].filter(|merge| merge.lines.contains(&line));
            let cell_at = |column| merge_at(column).map_or(self.columns[column].get(row), |merge| self.value_of(merge));
            let mut filled = used.iter().copied().filter(|&column| !cell_at(column).is_empty());
            // A title or note that is merged across the table is one cell, as it would be in text.
            let banner = filled.next().and_then(merge_at).filter(|merge| merge.columns.start() < merge.columns.end());
            record.line = line;
            record.cells.truncate(0);
            match banner.filter(|merge| filled.all(|column| merge.columns.contains(&column))) {
                Some(merge) => record.cells.push(self.value_of(merge)),
                None => used.iter().for_each(|&column| record.cells.push(cell_at(column))),
            }
            if visit(&record)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn delimiter(&self) -> Option<u8> {
        None
    }
}

/// As a spreadsheet names a cell: B7.
fn address(line: u32, column: usize) -> String {
    let mut address = line.to_string();
    let mut rest = Some(column);
    while let Some(column) = rest {
        address.insert(0, char::from(b'A' + (column % 26) as u8));
        rest = (column / 26).checked_sub(1);
    }
    address
}
