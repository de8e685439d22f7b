//! Cells, which text and sheets have in common.

use super::{date, number};
use crate::data::notation::{DateOrder, Decimal};
use std::borrow::Cow;

/// Only a sheet stores numbers and dates. Every cell of a text file is text.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cell<'a> {
    Text(&'a str),
    Number(f64),
    /// In days since 1970-01-01.
    Date(f64),
}

pub(super) const EMPTY: Cell = Cell::Text("");

impl<'a> Cell<'a> {
    pub(super) fn is_empty(self) -> bool {
        matches!(self, Self::Text(""))
    }

    /// The text, unless a value is stored.
    pub(super) fn written(self) -> Option<&'a str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// As a name, as a level, or for a message.
    pub(super) fn shown(self) -> Cow<'a, str> {
        match self {
            Self::Text(text) => text.into(),
            Self::Number(value) => value.to_string().into(),
            Self::Date(days) => date::format(days).into(),
        }
    }

    /// A flag after a number is ignored.
    pub(super) fn number(self, decimal: Decimal) -> Option<f64> {
        match self {
            Self::Text(text) => {
                number::parse(text, decimal).or_else(|| number::parse(number::before_flag(text)?, decimal))
            }
            Self::Number(value) => Some(value),
            Self::Date(_) => None,
        }
    }

    pub(super) fn date(self, first: DateOrder) -> Option<f64> {
        match self {
            Self::Text(text) => date::parse(text, first),
            Self::Number(_) => None,
            Self::Date(days) => Some(days),
        }
    }

    /// By either decimal mark.
    pub(super) fn any_number(self) -> Option<f64> {
        self.number(Decimal::Point).or_else(|| self.number(Decimal::Comma))
    }

    pub(super) fn is_number(self) -> bool {
        self.any_number().is_some()
    }

    /// Whether it is a number or a date, by some reading.
    pub(super) fn is_value(self) -> bool {
        self.is_number() || self.written().is_none_or(date::is_date)
    }
}

/// A row or column of cells. Their text lies end to end, as a string for each would triple the memory.
#[derive(Clone, Default)]
pub(super) struct Cells {
    text: String,
    ends: Vec<u32>,
    /// NaN for text. This and `is_date` stop at the last stored value, so a text file has none.
    stored: Vec<f64>,
    is_date: Vec<bool>,
}

impl Cells {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn text_bytes(&self) -> usize {
        self.text.len()
    }

    pub fn push(&mut self, cell: Cell) {
        match cell {
            Cell::Text(text) if text.is_ascii() => self.text.push_str(text),
            Cell::Text(text) => {
                let visible = text.chars().filter(|mark| !matches!(mark, '\u{200b}' | '\u{feff}'));
                self.text.extend(visible.map(|mark| if matches!(mark, '\u{a0}' | '\u{202f}') { ' ' } else { mark }));
            }
            Cell::Number(value) | Cell::Date(value) => {
                self.stored.resize(self.len(), f64::NAN);
                self.stored.push(value);
                self.is_date.resize(self.len(), false);
                self.is_date.push(matches!(cell, Cell::Date(_)));
            }
        }
        self.ends.push(self.text.len() as u32);
    }

    /// Cells past the end are empty.
    pub fn get(&self, at: usize) -> Cell<'_> {
        match (self.stored.get(at).filter(|value| !value.is_nan()), self.ends.get(at)) {
            (Some(&days), _) if self.is_date[at] => Cell::Date(days),
            (Some(&value), _) => Cell::Number(value),
            (None, Some(&end)) => Cell::Text(&self.text[self.start(at)..end as usize]),
            (None, None) => EMPTY,
        }
    }

    fn start(&self, at: usize) -> usize {
        at.checked_sub(1).map_or(0, |before| self.ends[before] as usize)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Cell<'_>> + ExactSizeIterator + Clone {
        (0..self.len()).map(|at| self.get(at))
    }

    pub fn filled(&self) -> impl Iterator<Item = Cell<'_>> {
        self.iter().filter(|cell| !cell.is_empty())
    }

    /// The cells that hold text.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.filled().filter_map(Cell::written)
    }

    pub fn truncate(&mut self, len: usize) {
        self.text.truncate(self.start(len));
        self.ends.truncate(len);
        self.stored.truncate(len);
        self.is_date.truncate(len);
    }

    /// Leaves out the cells at some sorted positions.
    pub fn remove(&mut self, positions: &[usize]) {
        let Some(&first) = positions.first() else {
            return;
        };
        let mut later = Self::default();
        (first..self.len()).filter(|at| positions.binary_search(at).is_err()).for_each(|at| later.push(self.get(at)));
        self.truncate(first);
        later.iter().for_each(|cell| self.push(cell));
    }
}

/// A column whose type is not yet decided.
pub(super) struct RawColumn {
    pub name: String,
    pub cells: Cells,
}
