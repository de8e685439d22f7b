//! Tells a first row of numbers that are names, such as years, doses or pandas' 0, 1, 2, from a first row of data.

use super::record::Record;
use super::sample::{Sample, is_absent};
use crate::math::moments::extent;

/// Fewer rows do not show a column's range.
const FEWEST_ROWS: usize = 5;

impl Sample<'_> {
    pub fn are_names(&self, at: usize) -> bool {
        let record = &self.records[at];
        let later = &self.records[at + 1..];
        let columns: Vec<usize> =
            self.numeric.iter().copied().filter(|&column| record.cells.get(column).is_number()).collect();
        let numbers_of = |record: &Record| -> Vec<f64> {
            columns.iter().map(|&column| record.cells.get(column).any_number().unwrap_or(f64::NAN)).collect()
        };
        let numbers = numbers_of(record);
        let rows: Vec<Vec<f64>> = later.iter().map(numbers_of).collect();
        let alone_in_being = |kind: fn(&[f64]) -> bool| {
            kind(&numbers) && rows.iter().filter(|row| kind(row)).count() * 2 < rows.len().max(1)
        };
        let is_far_out = |(at, number): (usize, &f64)| {
            let [low, high] = extent(&rows.iter().map(|row| row[at]).collect::<Vec<_>>());
            (low - number).max(number - high) > high - low
        };
        let are_far_out = rows.len() >= FEWEST_ROWS && numbers.iter().enumerate().all(is_far_out);
        let has_word = self.numeric_cells(record).any(|cell| !cell.is_value() && !is_absent(cell, self.marks));
        let counts_from_zero = numbers.iter().zip(0..).all(|(&number, position)| number == f64::from(position));
        match numbers[..] {
            [] => false,
            [0.0] | [0.0, 1.0] if record.cells.get(0).is_empty() => true,
            [_] => are_far_out && are_years(&numbers),
            [_, _, _, ..] if counts_from_zero => true,
            _ if alone_in_being(are_years) || are_far_out => true,
            _ if has_word => is_monotone(&numbers) && (are_whole(&numbers) || alone_in_being(is_monotone)),
            _ => alone_in_being(is_evenly_spaced) && (numbers.len() >= 5 || alone_in_being(are_whole)),
        }
    }
}

fn are_whole(numbers: &[f64]) -> bool {
    numbers.iter().all(|number| number.fract() == 0.0)
}

fn is_monotone(numbers: &[f64]) -> bool {
    numbers.is_sorted_by(|a, b| a < b) || numbers.is_sorted_by(|a, b| a > b)
}

fn are_years(numbers: &[f64]) -> bool {
    are_whole(numbers) && is_monotone(numbers) && numbers.iter().all(|number| (1800.0..2200.0).contains(number))
}

fn is_evenly_spaced(numbers: &[f64]) -> bool {
    let is_even = |three: &[f64]| (three[2] - 2.0 * three[1] + three[0]).abs() < 1e-6 * (three[1] - three[0]).abs();
    numbers.len() >= 3 && numbers.windows(3).all(is_even)
}
