//! The root of the mean squared error, which is in the target's own units.

use crate::data::Task;
use crate::learn::{Loss, Metric, Predictions, Target};

pub(super) struct Rmse;

impl Metric for Rmse {
    fn score(&self, predictions: &Predictions, target: Target, counts: &[f64]) -> f64 {
        Loss::Squared.score(predictions, target, counts).sqrt()
    }

    fn suits(&self, task: Task) -> bool {
        task.is_regression()
    }
}
