//! A column's cells, read as numbers or as dates.

use super::cell::{Cell, RawColumn};
use super::missing::{Marks, is_missing_reason};
use crate::math::moments::extent;
use crate::math::sorted;

/// A column of words is given up once they outnumber its values by this many.
const MOST_EXCESS_WORDS: usize = 1000;

pub(super) struct Parsed {
    /// NaN is missing.
    pub values: Vec<f64>,
    /// The rows that hold neither a value nor a mark for a missing one.
    pub strays: Vec<usize>,
}

/// Gives NaN for a cell that it knows to be missing.
type Parser<'a> = dyn Fn(Cell) -> Option<f64> + 'a;

impl Parsed {
    /// Reads the column whatever it holds.
    pub fn forced(column: &RawColumn, marks: &Marks, parse: &Parser) -> Self {
        let mut parsed = Self { values: Vec::with_capacity(column.cells.len()), strays: Vec::new() };
        column.cells.iter().for_each(|cell| parsed.push(cell, marks, parse));
        parsed
    }

    /// Reads the column if most cells are values, or if all the others could be a mark for a missing one.
    pub fn guessed(column: &RawColumn, marks: &Marks, parse: &Parser) -> Option<Self> {
        let mut parsed = Self { values: Vec::with_capacity(column.cells.len()), strays: Vec::new() };
        let mut count = 0;
        let mut words = Vec::new();
        for (row, cell) in column.cells.iter().enumerate() {
            parsed.push(cell, marks, parse);
            count += usize::from(!parsed.values[row].is_nan());
            if parsed.strays.last() == Some(&row) && words.len() < 2 {
                let is_word = !words.contains(&cell) && !cell.written().is_some_and(is_missing_reason);
                words.extend(is_word.then_some(cell));
            }
            if words.len() > 1 && parsed.strays.len() > count + MOST_EXCESS_WORDS {
                return None;
            }
        }
        let are_marks = match words[..] {
            [] => count > 0,
            [word] => !word.is_value() && parsed.distinct() > 1,
            _ => false,
        };
        (count > parsed.strays.len() || are_marks).then_some(parsed)
    }

    fn push(&mut self, cell: Cell, marks: &Marks, parse: &Parser) {
        let value = if marks.is_gap(cell) { Some(f64::NAN) } else { parse(cell) };
        self.strays.extend(value.is_none().then_some(self.values.len()));
        self.values.push(value.unwrap_or(f64::NAN));
    }

    pub fn present(&self) -> impl Iterator<Item = f64> {
        self.values.iter().copied().filter(|value| !value.is_nan())
    }

    pub fn distinct(&self) -> usize {
        sorted(&self.present().collect::<Vec<_>>()).chunk_by(|a, b| a == b).count()
    }

    pub fn range(&self) -> f64 {
        let [low, high] = extent(&self.values);
        high - low
    }

    /// The first row that two readings differ on.
    pub fn differs_from(&self, other: &Self) -> Option<usize> {
        self.values.iter().zip(&other.values).position(|(a, b)| a.to_bits() != b.to_bits())
    }
}
