//! Reads a column as numbers, with their flags and units.

use super::cell::Cell;
use super::column_reader::{ColumnReader, Earlier};
use super::decimal::{Ambiguity, Choice, has_mark};
use super::number::{self, CURRENCIES};
use super::parsed::Parsed;
use crate::data::column::Column;
use crate::data::notation::{Decimal, PERCENT, fits_better_times};
use crate::diagnostic::warn;

impl ColumnReader<'_> {
    /// `unit` may follow the number.
    fn number(&self, cell: Cell, decimal: Decimal, unit: Option<&str>) -> Option<f64> {
        let before_unit = || cell.written()?.strip_suffix(unit?).map(|text| Cell::Text(text.trim_end()));
        match self.marks.is_code(cell, decimal) {
            true => Some(f64::NAN),
            false => cell.number(decimal).or_else(|| before_unit()?.number(decimal)),
        }
    }

    /// If most cells are numbers.
    pub fn guessed_numbers(&self, decimal: Decimal) -> Option<Parsed> {
        let unit = self.like.and_then(|like| like.notation?.unit.as_deref());
        Parsed::guessed(self.raw, self.marks, &|cell| self.number(cell, decimal, unit))
    }

    /// Whatever the cells hold. A word that follows every one of them is their unit.
    pub fn forced_numbers(&mut self, decimal: Decimal) -> Parsed {
        let texts = self.raw.cells.texts().filter(|&text| !self.marks.is_gap(Cell::Text(text)));
        let mut words =
            texts.map(|text| text.find(|mark: char| mark.is_alphabetic() || mark == '°').map(|at| &text[at..]));
        let unit = words.next().flatten().filter(|&first| words.all(|other| other == Some(first)));
        self.notation.unit = unit.map(String::from);
        let number_or_days =
            |cell: Cell| if let Cell::Date(days) = cell { Some(days) } else { self.number(cell, decimal, unit) };
        Parsed::forced(self.raw, self.marks, &number_or_days)
    }

    /// The rows whose number has a flag after it.
    pub fn flagged_rows(&self, values: &[f64]) -> Vec<usize> {
        let is_flagged = |text: &str| number::before_flag(text).is_some() && !number::is_number(text);
        let rows = (0..values.len()).filter(|&row| !values[row].is_nan());
        rows.filter(|&row| self.raw.cells.get(row).written().is_some_and(is_flagged)).collect()
    }

    pub fn amounts(&mut self, mut parsed: Parsed, choice: &Choice) -> Column {
        self.warn_of_strays(&parsed, "numbers");
        self.note_decimal(&parsed.values, choice);
        let flagged = self.flagged_rows(&parsed.values);
        if let Some(&row) = flagged.first() {
            self.warn(row, |column, cell, line| warn::flagged_numbers(column, cell, line, flagged.len()));
        }
        self.note_sign(&parsed.values);
        match self.like.filter(|like| like.column.levels.is_none() && !like.column.date) {
            Some(like) => self.scale_like(like, &mut parsed.values, choice.decimal),
            None => self.warn_of_bare_among_percentages(&parsed.values),
        }
        parsed.values.into()
    }

    fn note_sign(&mut self, values: &[f64]) {
        let sign_in = |row: usize| {
            let text = self.raw.cells.get(row).written().filter(|_| !values[row].is_nan())?;
            Some((row, text.chars().find(|mark| *mark == '%' || CURRENCIES.contains(mark))?))
        };
        let mut signs = (0..values.len()).filter_map(sign_in);
        let Some((_, first)) = signs.next() else {
            return;
        };
        if let Some((row, _)) = signs.find(|&(_, sign)| sign != first) {
            self.warn(row, |column, cell, line| warn::mixed_signs(column, cell, line, first.to_string()));
        }
        self.notation.unit = Some(first.into());
    }

    fn note_decimal(&mut self, values: &[f64], choice: &Choice) {
        if self.raw.cells.iter().any(|cell| has_mark(cell, &['.', ',']) && !self.marks.is_gap(cell)) {
            self.notation.decimal = Some(choice.decimal);
            self.notation.is_decimal_guessed = choice.is_guessed;
        }
        if let Some((row, doubt)) = choice.doubt.as_ref().filter(|(row, _)| !values[*row].is_nan()) {
            let value = values[*row];
            self.warn(*row, |column, cell, line| match doubt {
                Ambiguity::Guessed => warn::decimal_guessed(column, cell, line, value),
                Ambiguity::CouldBeList => warn::decimal_or_list(column, cell, line, value),
                Ambiguity::Unlike(other) => warn::decimal_unlike_other(column, cell, line, value, other),
                Ambiguity::Like(other) => warn::decimal_like_other(column, cell, line, value, other),
            });
        }
    }

    /// The rows that hold a number other than 0, with a per cent sign or else without one.
    fn rows_with_percent_sign(&self, values: &[f64], is_signed: bool) -> Vec<usize> {
        let rows = (0..values.len()).filter(|&row| values[row].abs() > 0.0);
        rows.filter(|&row| has_mark(self.raw.cells.get(row), &['%']) == is_signed).collect()
    }

    fn warn_of_bare_among_percentages(&mut self, values: &[f64]) {
        if self.notation.is_percent()
            && let Some(&row) = self.rows_with_percent_sign(values, false).first()
        {
            self.warn(row, |column, cell, line| warn::bare_among_percentages(column, cell, line));
        }
    }

    /// Where only one of two files writes per cent signs, 10 may stand for 10% or 0.1 may. The sizes tell which.
    fn scale_like(&mut self, like: Earlier, values: &mut [f64], decimal: Decimal) {
        let was_percent = like.notation.is_some_and(|notation| notation.is_percent());
        let rows = self.rows_with_percent_sign(values, !was_percent);
        let Some(&first) = rows.first() else {
            return;
        };
        let unlike: Vec<f64> = rows.iter().map(|&row| values[row]).collect();
        let is_scaled = fits_better_times(if was_percent { 0.01 } else { 100.0 }, &unlike, like.column);
        for &row in rows.iter().filter(|_| is_scaled) {
            let unsigned = self.raw.cells.get(row).shown().replace(PERCENT, "");
            let points = || Cell::Text(unsigned.trim()).number(decimal).unwrap_or(f64::NAN);
            values[row] = if was_percent { values[row] / 100.0 } else { points() };
        }
        self.notation.unit = like.notation.and_then(|notation| notation.unit.clone());
        // A workbook stores a percentage as its share, so that is no mismatch.
        let is_stored = self.notation.has_stored_numbers || like.notation.is_some_and(|own| own.has_stored_numbers);
        if is_scaled || !is_stored {
            self.warn(first, |column, cell, line| warn::percent_in_one_file(column, cell, line, values[first]));
        }
    }
}
