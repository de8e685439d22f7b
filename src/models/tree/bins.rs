//! Features of few values. Their rows are tallied by value, which is quicker than keeping them sorted.

use crate::data::Data;
use crate::math::order;
use crate::math::running::{Weighted, add_to_bins};
use std::ops::Range;

/// Beyond this, a small node would spend its time on empty bins.
const MOST_VALUES: usize = 64;

pub(super) enum Layout {
    /// All rows, in the feature's order.
    Sorted(Vec<u32>),
    /// The feature's bins, in order.
    Binned(Range<usize>),
}

/// How each feature is searched; the same for every sample.
pub(super) struct Layouts {
    pub features: Vec<Layout>,
    /// The value of each bin.
    pub values: Vec<f64>,
    /// Row by row, its bin in each binned feature.
    codes: Vec<u32>,
    width: usize,
}

impl Layouts {
    /// The first feature is always sorted, so that its list can say which rows a node holds.
    pub fn new(data: &Data) -> Self {
        let mut features = Vec::new();
        let mut values = Vec::new();
        let mut columns = Vec::new();
        for feature in 0..data.feature_count() {
            let x = data.feature(feature);
            let rows = order(x);
            let first = values.len();
            let mut codes = vec![0; x.len()];
            for &row in &rows {
                if values[first..].last() != Some(&x[row as usize]) {
                    values.push(x[row as usize]);
                }
                codes[row as usize] = values.len() as u32 - 1;
            }
            if feature > 0
                && data.task().classes() <= 2
                && data.levels(feature) <= 2
                && values.len() - first <= MOST_VALUES
            {
                features.push(Layout::Binned(first..values.len()));
                columns.push(codes);
            } else {
                values.truncate(first);
                features.push(Layout::Sorted(rows));
            }
        }
        let width = columns.len();
        let mut codes = vec![0; width * data.rows()];
        for (i, column) in columns.iter().enumerate() {
            column.iter().enumerate().for_each(|(row, &code)| codes[row * width + i] = code);
        }
        Self { features, values, codes, width }
    }

    /// Sums the weights and weighted targets of `rows` into each bin.
    #[inline(never)]
    pub fn tally(&self, rows: &[u32], weighted: &[Weighted], bins: &mut [Weighted]) {
        bytemuck::fill_zeroes(bins);
        for &row in if self.width > 0 { rows } else { &[] } {
            add_to_bins(bins, &self.codes[row as usize * self.width..][..self.width], weighted[row as usize]);
        }
    }
}
