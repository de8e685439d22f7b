//! The things that are independent of each other: rows, subjects, or blocks of a series.

use crate::data::Column;
use crate::math::moments::total;
use crate::resample::Sample;

#[derive(Clone)]
pub(crate) struct Units {
    pub of_row: Vec<u32>,
    pub count: usize,
    /// Blocks are not quite independent, so a variance that takes them to be is multiplied by this.
    pub inflation: f64,
}

impl Units {
    pub fn single(rows: usize) -> Self {
        Self { of_row: (0..rows as u32).collect(), count: rows, inflation: 1.0 }
    }

    /// One for each value of the column, in their order.
    pub fn of(column: &Column) -> Self {
        let sets = column.rows_by_value();
        let mut of_row = vec![0; column.values.len()];
        (0..).zip(&sets).for_each(|(unit, rows)| rows.iter().for_each(|&row| of_row[row as usize] = unit));
        Self { of_row, count: sets.len(), inflation: 1.0 }
    }

    pub fn are_rows(&self) -> bool {
        self.count == self.of_row.len() && self.inflation == 1.0
    }

    /// Of a value for each row.
    pub fn sums(&self, values: impl IntoIterator<Item = f64>) -> Vec<f64> {
        let mut sums = vec![0.0; self.count];
        self.of_row.iter().zip(values).for_each(|(&unit, value)| sums[unit as usize] += value);
        sums
    }

    pub fn sizes(&self) -> Vec<f64> {
        self.sums(std::iter::repeat(1.0))
    }

    pub fn members(&self) -> Vec<Vec<u32>> {
        let mut members = vec![Vec::new(); self.count];
        (0..).zip(&self.of_row).for_each(|(row, &unit)| members[unit as usize].push(row));
        members
    }

    /// How often some `rows` come up in a resample of units.
    pub fn spread_over(&self, units: &Sample, rows: impl IntoIterator<Item = u32>) -> Sample {
        Sample::new(rows.into_iter().map(|row| units.counts()[self.of_row[row as usize] as usize]).collect())
    }
}

/// Of the variance of a mean over units of these sizes (Bell and McCaffrey 2002). One less than their number if they are
/// equal, and fewer if some outweigh the rest.
pub(crate) fn degrees_of_freedom(sizes: &[f64]) -> f64 {
    let (all, mut shares) = (total(sizes), Shares::default());
    sizes.iter().for_each(|size| shares.add(size / all));
    shares.degrees_of_freedom()
}

/// The same, from each unit's share of the rows in turn.
#[derive(Clone, Copy, Default)]
pub(super) struct Shares {
    squares: f64,
    adjusted: f64,
    adjusted_squares: f64,
}

impl Shares {
    pub fn add(&mut self, share: f64) {
        let adjusted = share * share / (1.0 - share);
        self.squares += share * share;
        self.adjusted += adjusted;
        self.adjusted_squares += adjusted * adjusted;
    }

    pub fn degrees_of_freedom(&self) -> f64 {
        1.0 / (self.squares + self.adjusted * self.adjusted - self.adjusted_squares)
    }
}
