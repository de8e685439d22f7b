//! The mean absolute error, which is in the target's own units.

use crate::data::Task;
use crate::learn::{Loss, Metric, Predictions, Target};

pub(super) struct Mae;

impl Metric for Mae {
    fn score(&self, predictions: &Predictions, target: Target, counts: &[f64]) -> f64 {
        Loss::Absolute.score(predictions, target, counts)
    }

    fn suits(&self, task: Task) -> bool {
        task.is_regression()
    }
}
