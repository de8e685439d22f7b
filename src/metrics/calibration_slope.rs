//! The logistic slope of the outcome on the logit of its probability. Below 1, the probabilities are too extreme.

use crate::data::Task;
use crate::learn::{Metric, Predictions, Target};
use crate::math::elementwise::indicator;
use crate::math::kernels::{rescale, stack};
use crate::math::moments::{total, weighted_spread};
use crate::math::newton::Likelihood;

pub(super) struct CalibrationSlope;

impl Metric for CalibrationSlope {
    /// Undefined if the probabilities are all alike, or if they separate the events from the other rows.
    fn score(&self, predictions: &Predictions, target: Target, counts: &[f64]) -> f64 {
        let mut logits: Vec<f64> = predictions.of_class(target.positive).into_iter().map(logit).collect();
        let (centre, sd) = weighted_spread(&logits, counts);
        if sd < 1e-9 {
            return f64::NAN;
        }
        // The optimizer takes orthonormal terms.
        let unit = 1.0 / total(counts).sqrt();
        rescale(&mut logits, centre, unit / sd);
        let design = stack(logits.len(), [vec![unit; logits.len()], logits]);
        let indicators = [indicator(target.values, target.positive as f64)];
        let likelihood =
            Likelihood { design: &design, terms: 2, weights: counts, indicators: &indicators, lambda: 0.0 };
        let optimum = likelihood.maximize(likelihood.derivatives(vec![0.0; 2]));
        if optimum.separated { f64::NAN } else { optimum.coefficients[1] * unit / sd }
    }

    fn suits(&self, task: Task) -> bool {
        !task.is_regression()
    }

    fn badness(&self, score: f64) -> f64 {
        (score - 1.0).abs()
    }
}

/// Finite even at 0 and 1, by the floor that the log loss has.
fn logit(probability: f64) -> f64 {
    libm::log(probability.max(f64::EPSILON) / (1.0 - probability).max(f64::EPSILON))
}
