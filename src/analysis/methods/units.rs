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
    let all = total(sizes);
    let [mut own, mut sum, mut squares] = [0.0; 3];
    for share in sizes.iter().map(|size| size / all) {
        let adjusted = share * share / (1.0 - share);
        own += share * share;
        sum += adjusted;
        squares += adjusted * adjusted;
    }
    1.0 / (own + sum * sum - squares)
}
