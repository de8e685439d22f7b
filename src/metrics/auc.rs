//! The area under the ROC curve: how often a row of a class is given more of its probability than another row is.

use super::thresholds::{Called, over_classes};
use crate::data::Task;
use crate::learn::{Metric, Predictions, Target};

pub(super) struct Auc;

impl Metric for Auc {
    /// Undefined if a class is absent.
    fn score(&self, predictions: &Predictions, target: Target, counts: &[f64]) -> f64 {
        over_classes(area, predictions, target, counts)
    }

    fn suits(&self, task: Task) -> bool {
        !task.is_regression()
    }

    fn badness(&self, score: f64) -> f64 {
        -score
    }
}

/// By trapezoids, so that ties count half.
fn area(steps: &[Called]) -> f64 {
    let trapezoid = |pair: &[Called]| (pair[1].others - pair[0].others) * (pair[0].events + pair[1].events) / 2.0;
    let all = steps[steps.len() - 1];
    steps.windows(2).map(trapezoid).sum::<f64>() / (all.events * all.others)
}
