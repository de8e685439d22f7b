//! The area under the ROC curve: how often a row of a class is given more of its probability than another row is.

use crate::data::Task;
use crate::learn::{Metric, Predictions, Target};
use crate::math::kernels::all_finite;
use crate::math::order;

pub(super) struct Auc;

impl Metric for Auc {
    /// Beyond two classes, the mean of each class against the rest. Undefined if a class is absent.
    fn score(&self, predictions: &Predictions, target: Target, counts: &[f64]) -> f64 {
        let of_class = |class: usize| against_the_rest(class, predictions, target.values, counts);
        match target.task.classes() {
            _ if !all_finite(predictions.values()) => f64::NAN,
            2 => of_class(1),
            classes => (0..classes).map(of_class).sum::<f64>() / classes as f64,
        }
    }

    fn suits(&self, task: Task) -> bool {
        !task.is_regression()
    }
}

/// Ties count half.
fn against_the_rest(class: usize, predictions: &Predictions, targets: &[f64], counts: &[f64]) -> f64 {
    let scores: Vec<f64> = (0..targets.len()).map(|i| predictions.probabilities_of(i)[class]).collect();
    let mut events = 0.0;
    let mut others = 0.0;
    let mut ordered_pairs = 0.0;
    for tie in order(&scores).chunk_by(|&a, &b| scores[a as usize] == scores[b as usize]) {
        let count = |is_event: bool| -> f64 {
            let rows = tie.iter().map(|&i| i as usize).filter(|&i| (targets[i] == class as f64) == is_event);
            rows.map(|i| counts[i]).sum()
        };
        ordered_pairs += count(true) * (others + count(false) / 2.0);
        events += count(true);
        others += count(false);
    }
    ordered_pairs / (events * others)
}
