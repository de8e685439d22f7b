//! The loss of one prediction.

use super::metric::check_suits;
use super::{Metric, Predictions, Target};
use crate::data::Task;
use crate::diagnostic::{Result, Within};
use crate::math::elementwise::{mismatches, squared_gaps};
use crate::math::kernels::dot;
use crate::math::moments::{mean, scatter, total};
use crate::math::sorted;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Loss {
    Squared,
    Absolute,
    Misclassification,
    Log,
    Brier,
}

impl Metric for Loss {
    fn score(&self, predictions: &Predictions, target: Target, counts: &[f64]) -> f64 {
        dot(&self.each(predictions, target.values), counts) / total(counts)
    }

    fn suits(&self, task: Task) -> bool {
        matches!(self, Self::Squared | Self::Absolute) == task.is_regression()
    }

    fn needs_probabilities(&self) -> bool {
        matches!(self, Self::Log | Self::Brier)
    }
}

impl Loss {
    pub(crate) fn choose(asked: Option<Self>, target: &str, task: Task) -> Result<Self> {
        let loss = asked.unwrap_or(if task.is_regression() { Self::Squared } else { Self::Misclassification });
        check_suits(&loss, &format!("{loss:?}").to_ascii_lowercase(), target, task).within("loss")?;
        Ok(loss)
    }

    /// The loss of the i-th prediction. NaN passes through.
    pub(crate) fn of(self, predictions: &Predictions, i: usize, target: f64) -> f64 {
        let value = predictions.values[i];
        match self {
            _ if value.is_nan() => f64::NAN,
            Self::Squared => (value - target) * (value - target),
            Self::Absolute => (value - target).abs(),
            Self::Misclassification => f64::from(value != target),
            // The floor is scikit-learn's, and keeps one confident mistake from making the mean infinite.
            Self::Log => -libm::log(predictions.probabilities_of(i)[target as usize].max(f64::EPSILON)),
            Self::Brier => {
                let gap = |(class, share): (usize, &f64)| (share - f64::from(class == target as usize)).powi(2);
                predictions.probabilities_of(i).iter().enumerate().map(gap).sum::<f64>() / 2.0
            }
        }
    }

    pub(crate) fn each(self, predictions: &Predictions, targets: &[f64]) -> Vec<f64> {
        match self {
            Self::Squared => squared_gaps(&predictions.values, targets),
            Self::Misclassification => mismatches(&predictions.values, targets),
            _ => targets.iter().enumerate().map(|(i, &target)| self.of(predictions, i, target)).collect(),
        }
    }

    /// The mean loss over all pairs of a prediction and a target, without visiting the pairs.
    pub(crate) fn over_all_pairs(self, predictions: &Predictions, targets: &[f64], task: Task) -> f64 {
        let values = &predictions.values;
        let n = targets.len() as f64;
        match self {
            Self::Squared => (scatter(values) + scatter(targets)) / n + (mean(values) - mean(targets)).powi(2),
            Self::Absolute => {
                // Σ|a − b| over mixed pairs is the sum over all pairs of the union, less those within each.
                let within = |values: &[f64]| {
                    let gaps = sorted(values);
                    let crossings = |i: usize| (i + 1) as f64 * (gaps.len() - i - 1) as f64;
                    gaps.windows(2).enumerate().map(|(i, pair)| (pair[1] - pair[0]) * crossings(i)).sum::<f64>()
                };
                (within(&[values, targets].concat()) - within(values) - within(targets)) / (n * n)
            }
            _ => {
                let classes = task.classes();
                let mut counts = vec![0.0; classes];
                targets.iter().for_each(|&class| counts[class as usize] += 1.0);
                let against =
                    |class: usize| (0..values.len()).map(|i| self.of(predictions, i, class as f64)).sum::<f64>();
                (0..classes).map(|class| counts[class] * against(class)).sum::<f64>() / (n * n)
            }
        }
    }
}
