//! The first records of a file, and what they show of its table.

use super::cell::Cell;
use super::missing::{Marks, is_missing_reason};
use super::record::{Chosen, Record, Source, usual_width};
use crate::diagnostic::{Result, limits, refuse};
use std::ops::ControlFlow;

pub(super) struct Sample<'a> {
    pub records: Vec<Record>,
    pub width: usize,
    /// The columns that mostly hold numbers or dates.
    pub numeric: Vec<usize>,
    /// Those of them that mostly hold dates.
    dated: Vec<usize>,
    pub marks: &'a Marks<'a>,
}

impl<'a> Sample<'a> {
    pub fn new(source: &Chosen, marks: &'a Marks) -> Result<Self> {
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

    pub fn is_full_row(&self, record: &Record) -> bool {
        record.width() == self.width && record.cells.filled().count() >= self.width.min(2)
    }

    pub fn numeric_cells<'r>(&self, record: &'r Record) -> impl Iterator<Item = Cell<'r>> {
        self.numeric.iter().map(|&column| record.cells.get(column))
    }

    pub fn looks_like_data(&self, record: &Record) -> bool {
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
}

pub(super) fn is_absent(cell: Cell, marks: &Marks) -> bool {
    marks.is_gap(cell) || cell.written().is_some_and(is_missing_reason)
}
