//! A mean, and the difference between two groups' means.

use super::{Measure, about_median};
use crate::math::gather;
use crate::math::moments::{counted_mean, total};
use crate::resample::Sample;

pub(super) struct Mean {
    offsets: Vec<f64>,
    origin: f64,
    sum: f64,
}

impl Mean {
    pub fn new(values: &[f64]) -> Self {
        let (offsets, origin) = about_median(values);
        Self { sum: total(&offsets), offsets, origin }
    }

    fn of(&self, sample: &Sample) -> f64 {
        self.origin + counted_mean(&self.offsets, sample.counts())
    }

    fn omitting(&self, row: Option<usize>) -> f64 {
        let rows = self.offsets.len() - usize::from(row.is_some());
        self.origin + (self.sum - row.map_or(0.0, |row| self.offsets[row])) / rows as f64
    }
}

impl Measure for Mean {
    fn measure(&self, sample: &Sample, values: &mut Vec<f64>) {
        values.push(self.of(sample));
    }

    fn without(&self, row: usize, values: &mut Vec<f64>) -> bool {
        values.push(self.omitting(Some(row)));
        true
    }
}

/// Each group's mean and its rows, ascending.
pub(super) struct Difference([(Mean, Vec<u32>); 2]);

impl Difference {
    pub fn new(groups: [(Mean, Vec<u32>); 2]) -> Self {
        Self(groups)
    }
}

impl Measure for Difference {
    fn measure(&self, sample: &Sample, values: &mut Vec<f64>) {
        let [first, second] =
            self.0.each_ref().map(|(mean, rows)| mean.of(&Sample::new(gather(sample.counts(), rows))));
        values.push(first - second);
    }

    fn without(&self, row: usize, values: &mut Vec<f64>) -> bool {
        let [first, second] =
            self.0.each_ref().map(|(mean, rows)| mean.omitting(rows.binary_search(&(row as u32)).ok()));
        values.push(first - second);
        true
    }
}
