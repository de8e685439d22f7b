//! Sets of classes that hold a new row's own at a stated level (Sadinle, Lei and Wasserman 2019).

use crate::learn::Predictions;
use crate::math::order;

/// Undoes the balancing of classes that had these sizes, by Bayes' rule.
pub(super) fn with_true_shares(probabilities: &[f64], true_sizes: Option<&[f64]>) -> Vec<f64> {
    let Some(sizes) = true_sizes else { return probabilities.to_vec() };
    let sum: f64 = probabilities.iter().zip(sizes).map(|(probability, size)| probability * size).sum();
    probabilities.iter().zip(sizes).map(|(probability, size)| probability * size / sum).collect()
}

pub(super) struct Sets {
    /// The held-out rows' own classes were at least this probable, as often as the level says.
    least: f64,
}

impl Sets {
    pub fn new(held_out: &Predictions, targets: &[f64], true_sizes: Option<&[f64]>, level: f64) -> Self {
        let tested = (0..held_out.values().len()).filter(|&row| !held_out.values()[row].is_nan());
        let scored = |row: usize| {
            let class = targets[row] as usize;
            (
                with_true_shares(held_out.probabilities_of(row), true_sizes)[class],
                true_sizes.map_or(1.0, |sizes| sizes[class]),
            )
        };
        let (probabilities, weights): (Vec<f64>, Vec<f64>) = tested.map(scored).unzip();
        // The new row counts among them, and might be the least probable.
        let of_new_row = weights.iter().copied().fold(0.0, f64::max);
        let mut allowed = (1.0 - level) * (weights.iter().sum::<f64>() + of_new_row) * (1.0 + 1e-9) - of_new_row;
        let mut least = 0.0;
        for row in order(&probabilities).into_iter().map(|row| row as usize) {
            if allowed < 0.0 {
                break;
            }
            least = probabilities[row];
            allowed -= weights[row];
        }
        Self { least }
    }

    /// From the most probable class down. That one is always in.
    pub fn of(&self, probabilities: &[f64]) -> Vec<u32> {
        let downwards = order(&probabilities.iter().map(|probability| -probability).collect::<Vec<_>>());
        let count = probabilities.iter().filter(|&&probability| probability >= self.least).count();
        downwards[..count.max(1)].to_vec()
    }
}
