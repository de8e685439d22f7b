//! The share of each class that is predicted rightly, averaged over the classes.

use crate::data::Task;
use crate::learn::{Metric, Predictions, Target};
use crate::math::finite;
use crate::math::moments::mean;

pub(super) struct BalancedAccuracy;

impl Metric for BalancedAccuracy {
    /// A class that no row has is left out. With one class there is nothing to balance, and it is undefined.
    fn score(&self, predictions: &Predictions, target: Target, counts: &[f64]) -> f64 {
        let mut rows = vec![0.0; target.task.classes()];
        let mut right = rows.clone();
        for ((&class, &predicted), count) in target.values.iter().zip(predictions.values()).zip(counts) {
            rows[class as usize] += count;
            right[class as usize] += count * f64::from(predicted == class);
        }
        let recalls: Vec<f64> = right.iter().zip(rows).filter_map(|(right, rows)| finite(right / rows)).collect();
        if recalls.len() > 1 { mean(&recalls) } else { f64::NAN }
    }

    fn suits(&self, task: Task) -> bool {
        !task.is_regression()
    }

    fn needs_probabilities(&self) -> bool {
        false
    }

    fn badness(&self, score: f64) -> f64 {
        -score
    }
}
