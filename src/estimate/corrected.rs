//! The variance of a mean over splits, allowing for the rows that their training sets share (Nadeau and Bengio 2003).

use crate::learn::SplitErrors;
use crate::math::distribution::critical_t;
use crate::math::finite;
use crate::math::kernels::all_finite;
use crate::math::moments::{total, variance};
use std::cell::Cell;

pub(crate) struct Correction<'a> {
    errors: &'a SplitErrors,
    /// The test rows over the training rows.
    pub overlap: f64,
    /// The last number of splits and its t, which most candidates share.
    known_t: Cell<(usize, f64)>,
}

impl<'a> Correction<'a> {
    pub fn new(errors: &'a SplitErrors, train_sizes: &[f64]) -> Self {
        let distinct_total = |sizes| total(&errors.repeats.distinct_splits(sizes));
        let overlap = distinct_total(errors.test_sizes()) / distinct_total(train_sizes);
        Self { errors, overlap, known_t: Cell::default() }
    }

    /// Of the mean of `evidence`: a value for each split that counts.
    pub fn se(&self, evidence: &[f64]) -> Option<f64> {
        finite(((1.0 / evidence.len() as f64 + self.overlap) * variance(evidence)).sqrt())
    }

    /// The 95% interval about `centre`, from a value for each split. Those that are undefined are left out.
    pub fn interval(&self, centre: f64, by_split: &[f64]) -> Option<[f64; 2]> {
        let mut evidence = self.errors.evidence(by_split);
        if !all_finite(&evidence) {
            evidence.to_mut().retain(|value| value.is_finite());
        }
        let margin = self.se(&evidence)? * self.t(evidence.len());
        Some([centre - margin, centre + margin])
    }

    fn t(&self, splits: usize) -> f64 {
        if self.known_t.get().0 != splits {
            self.known_t.set((splits, critical_t(0.05, splits as f64 - 1.0)));
        }
        self.known_t.get().1
    }
}

/// An interval about `error` with the same relative margin, by the delta method. Losses are skewed, so a low error
/// comes with a low spread, and a symmetric interval falls short above.
pub(crate) fn on_log_scale(error: f64, [low, high]: [f64; 2]) -> [f64; 2] {
    let factor = if low < high { libm::exp((high - low) / (high + low)) } else { 1.0 };
    [error / factor, error * factor]
}
