//! Each candidate's held-out loss on each split.

use crate::math::finite;
use crate::math::kernels::{all_finite, divide};
use crate::math::moments::{mean, total, variance};
use crate::resample::{Plan, Repeats};
use std::borrow::Cow;

pub(crate) struct SplitErrors {
    per_repeat: usize,
    pub repeats: Repeats,
    /// For each split so far, its number of test rows.
    test_sizes: Vec<f64>,
    /// For each candidate and split, the summed loss.
    pub sums: Vec<Vec<f64>>,
    /// The sum of `test_sizes`.
    tested: f64,
    /// Whether each split so far tested one row, so that its sum is its mean.
    has_single_rows: bool,
}

/// Leaves out the means of nothing, which are NaN.
pub(crate) fn where_counted<'a>(means: &'a [f64], counts: &[f64]) -> Cow<'a, [f64]> {
    if all_finite(means) {
        return means.into();
    }
    means.iter().zip(counts).filter(|(_, count)| **count > 0.0).map(|(mean, _)| *mean).collect()
}

impl SplitErrors {
    pub fn new(plan: &Plan, candidates: usize) -> Self {
        let sums = (0..candidates).map(|_| Vec::with_capacity(plan.splits)).collect();
        Self {
            per_repeat: plan.per_repeat,
            repeats: Repeats::new(plan),
            test_sizes: Vec::new(),
            sums,
            tested: 0.0,
            has_single_rows: true,
        }
    }

    /// Notes the next split's number of test rows.
    pub fn add_test_size(&mut self, rows: f64) {
        self.test_sizes.push(rows);
        self.tested += rows;
        self.has_single_rows &= rows == 1.0;
    }

    pub fn test_sizes(&self) -> &[f64] {
        &self.test_sizes
    }

    /// The mean loss over all test rows.
    pub fn error(&self, candidate: usize) -> Option<f64> {
        finite(total(&self.sums[candidate]) / self.tested)
    }

    /// NaN for a split that failed or had nothing to test.
    pub fn fold_errors(&self, candidate: usize) -> Cow<'_, [f64]> {
        let mut errors = Cow::from(&self.sums[candidate]);
        if !self.has_single_rows {
            divide(errors.to_mut(), &self.test_sizes);
        }
        errors
    }

    /// Of a value for each split, those whose splits had something to test.
    pub fn where_tested<'a>(&self, values: &'a [f64]) -> Cow<'a, [f64]> {
        where_counted(values, &self.test_sizes)
    }

    /// Of a value for each split, those that a standard error or a test may count.
    pub fn evidence<'a>(&self, values: &'a [f64]) -> Cow<'a, [f64]> {
        if !self.repeats.has_duplicates() {
            return self.where_tested(values);
        }
        let test_sizes = self.repeats.distinct_splits(&self.test_sizes);
        where_counted(&self.repeats.distinct_splits(values), &test_sizes).into_owned().into()
    }

    /// The pooled error of each repeat.
    pub fn repeat_errors(&self, candidate: usize) -> Vec<f64> {
        let repeats = self.sums[candidate].chunks_exact(self.per_repeat).zip(self.test_sizes.chunks(self.per_repeat));
        repeats.map(|(sums, sizes)| total(sums) / total(sizes)).collect()
    }

    /// The pooled error after each split.
    pub fn running_errors(&self, candidate: usize) -> Vec<f64> {
        let pool = |(sum, size): &mut (f64, f64), (own_sum, own_size): (&f64, &f64)| {
            (*sum, *size) = (*sum + own_sum, *size + own_size);
            Some(*sum / *size)
        };
        self.sums[candidate].iter().zip(&self.test_sizes).scan((0.0, 0.0), pool).collect()
    }

    /// Independent hold-outs count as one repeat here, as each alone has no spread.
    pub fn se(&self, fold_errors: &[f64]) -> Option<f64> {
        let errors = self.evidence(fold_errors);
        let length = if self.per_repeat == 1 || fold_errors.len() == self.per_repeat {
            errors.len().max(1)
        } else {
            self.per_repeat
        };
        let of_repeat = |errors: &[f64]| (variance(errors) / errors.len() as f64).sqrt();
        finite(mean(&errors.chunks_exact(length).map(of_repeat).collect::<Vec<_>>()))
    }
}
