//! The share of the targets' variance that the predictions explain.

use crate::data::Task;
use crate::learn::{Loss, Metric, Predictions, Target};
use crate::math::moments::weighted_spread;

pub(super) struct R2;

impl Metric for R2 {
    /// Undefined if the targets are all alike.
    fn score(&self, predictions: &Predictions, target: Target, counts: &[f64]) -> f64 {
        let (_, sd) = weighted_spread(target.values, counts);
        if sd > 0.0 { 1.0 - Loss::Squared.score(predictions, target, counts) / (sd * sd) } else { f64::NAN }
    }

    fn suits(&self, task: Task) -> bool {
        task.is_regression()
    }

    fn badness(&self, score: f64) -> f64 {
        -score
    }
}
