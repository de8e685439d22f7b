//! The loss of one prediction.

use super::learner::Prediction;
use crate::diagnostic::{Result, require};
use crate::math::kernels::update;
use crate::math::moments::{mean, scatter};
use crate::math::pair::Pair;
use crate::math::sorted;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Loss {
    Squared,
    Absolute,
    Misclassification,
    Log,
    Brier,
}

fn squared_errors(mut values: Vec<f64>, targets: &[f64]) -> Vec<f64> {
    update(&mut values, targets, |value, target| (value - target) * (value - target));
    values
}

impl Loss {
    pub(crate) fn choose(asked: Option<Self>, target: &str, classes: usize) -> Result<Self> {
        let loss = asked.unwrap_or(if classes == 0 { Self::Squared } else { Self::Misclassification });
        let (name, target) = (format!("{loss:?}").to_ascii_lowercase(), format!("{target:?}"));
        let for_numbers = matches!(loss, Self::Squared | Self::Absolute);
        require!(
            for_numbers || classes > 0,
            custom(
                "",
                format!(
                    "loss is {name}, but {target} holds numbers; use squared or absolute, or read it as a category."
                )
            )
        );
        require!(
            !for_numbers || classes == 0,
            custom("", format!("loss is {name}, but {target} is a category; use misclassification, log or brier."))
        );
        Ok(loss)
    }

    /// The loss of the i-th prediction. NaN passes through.
    pub(crate) fn of(self, prediction: &Prediction, i: usize, target: f64) -> f64 {
        let value = prediction.values[i];
        match self {
            _ if value.is_nan() => f64::NAN,
            Self::Squared => (value - target) * (value - target),
            Self::Absolute => (value - target).abs(),
            Self::Misclassification => f64::from(value != target),
            // The floor is scikit-learn's, and keeps one confident mistake from making the mean infinite.
            Self::Log => -libm::log(prediction.probabilities_of(i)[target as usize].max(f64::EPSILON)),
            Self::Brier => {
                let gap = |(class, share): (usize, &f64)| (share - f64::from(class == target as usize)).powi(2);
                prediction.probabilities_of(i).iter().enumerate().map(gap).sum::<f64>() / 2.0
            }
        }
    }

    pub(crate) fn each(self, prediction: &Prediction, targets: &[f64]) -> Vec<f64> {
        match self {
            Self::Squared => squared_errors(prediction.values.clone(), targets),
            Self::Misclassification => {
                let mut losses = prediction.values.clone();
                // Classes are whole numbers, and NaN is not above ½.
                update(&mut losses, targets, |value, target| {
                    Pair::both(0.5).if_below((value - target).abs(), 1.0, value * 0.0)
                });
                losses
            }
            _ => targets.iter().enumerate().map(|(i, &target)| self.of(prediction, i, target)).collect(),
        }
    }

    /// As `each`, but free to take the predicted values, to spare a copy.
    pub(crate) fn each_taking(self, prediction: &mut Prediction, targets: &[f64]) -> Vec<f64> {
        match self {
            Self::Squared => squared_errors(std::mem::take(&mut prediction.values), targets),
            _ => self.each(prediction, targets),
        }
    }

    /// The mean loss over all pairs of a prediction and a target, without visiting the pairs.
    pub(crate) fn over_all_pairs(self, prediction: &Prediction, targets: &[f64], classes: usize) -> f64 {
        let (values, n) = (&prediction.values, targets.len() as f64);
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
                let mut counts = vec![0.0; classes];
                targets.iter().for_each(|&class| counts[class as usize] += 1.0);
                let against =
                    |class: usize| (0..values.len()).map(|i| self.of(prediction, i, class as f64)).sum::<f64>();
                (0..classes).map(|class| counts[class] * against(class)).sum::<f64>() / (n * n)
            }
        }
    }
}
