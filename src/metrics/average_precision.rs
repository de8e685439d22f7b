//! The precision at each threshold, weighted by the share of the events that it adds.

use super::thresholds::{Called, over_classes};
use crate::data::Task;
use crate::learn::{Metric, Predictions, Target};

pub(super) struct AveragePrecision;

impl Metric for AveragePrecision {
    /// Undefined if a class is absent.
    fn score(&self, predictions: &Predictions, target: Target, counts: &[f64]) -> f64 {
        over_classes(average, predictions, target, counts)
    }

    fn suits(&self, task: Task) -> bool {
        !task.is_regression()
    }

    fn badness(&self, score: f64) -> f64 {
        -score
    }
}

fn average(steps: &[Called]) -> f64 {
    let weighted = |pair: &[Called]| (pair[1].events - pair[0].events) * pair[1].precision();
    let all = steps[steps.len() - 1];
    if all.others > 0.0 { steps.windows(2).map(weighted).sum::<f64>() / all.events } else { f64::NAN }
}
