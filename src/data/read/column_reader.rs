//! One column on its way to a type: what is known beforehand, and what is learnt of its notation.

use super::cell::RawColumn;
use super::missing::Marks;
use super::parsed::Parsed;
use super::report::Report;
use crate::data::column::Column;
use crate::data::notation::Notation;
use crate::diagnostic::{Warning, warn};

pub(super) struct ColumnReader<'a> {
    pub raw: &'a RawColumn,
    pub lines: &'a [u32],
    pub marks: &'a Marks<'a>,
    pub like: Option<Earlier<'a>>,
    pub report: &'a mut Report,
    pub notation: Notation,
}

/// The column of the same name in the table that this one is read like.
#[derive(Clone, Copy)]
pub(super) struct Earlier<'a> {
    pub column: &'a Column,
    /// None unless that table came from a file.
    pub notation: Option<&'a Notation>,
}

impl ColumnReader<'_> {
    /// Warns by a function of the column's name, and of the text and the line of one cell.
    pub fn warn(&mut self, row: usize, warning: impl FnOnce(&str, &str, u32) -> Warning) {
        self.report.warn(warning(&self.raw.name, &self.raw.cells.get(row).shown(), self.lines[row]));
    }

    pub fn warn_of_strays(&mut self, parsed: &Parsed, among: &str) {
        if let Some(&row) = parsed.strays.first() {
            let count = parsed.strays.len();
            self.warn(row, |column, cell, line| warn::strays_among_values(column, cell, line, among, count));
        }
    }
}
