//! What every model offers.

use crate::Notes;
use crate::split::Sample;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A path of candidates that one fit serves, such as all degrees or all k.
///
/// Fitting and predicting are one step, because resampling always knows which rows it will ask about,
/// and a neighbour search or a tree can then skip work for all others.
pub(crate) trait Learner {
    /// Fits on `train` and predicts `rows`, which may be probes: one prediction for each candidate.
    fn predict(&self, train: &Sample, rows: &[u32]) -> Vec<Prediction>;

    /// Roughly the operations that one call of `predict` takes.
    fn cost(&self, train_rows: f64, test_rows: f64) -> f64;

    /// Whether `smooth` applies.
    fn has_shortcut(&self) -> bool {
        false
    }

    /// Each candidate's fit to all rows, offered only if eᵢ/(1 − Sᵢᵢ) equals refitting without row i.
    fn smooth(&self) -> Vec<Smoother> {
        Vec::new()
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Prediction {
    /// For each row, the predicted number or class; NaN if the fit failed.
    pub values: Vec<f64>,
    /// For each row, the probability of each class. Empty in regression.
    pub probabilities: Vec<f64>,
    pub notes: Notes,
    pub choice: Option<Choice>,
    pub leaves: Option<usize>,
}

/// What a tuned model chose.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Choice {
    /// A position among the inner candidates.
    pub index: usize,
    pub inner_error: f64,
}

impl Prediction {
    pub fn numbers(values: Vec<f64>, notes: Notes) -> Self {
        Self { values, notes, ..Self::default() }
    }

    /// Predicts the likeliest class, the first among equals.
    pub fn classes(probabilities: Vec<f64>, classes: usize, notes: Notes) -> Self {
        let likeliest = |row: &[f64]| {
            let best = (1..classes).fold(0, |best, class| if row[class] > row[best] { class } else { best });
            if row[best].is_nan() { f64::NAN } else { best as f64 }
        };
        Self {
            values: probabilities.chunks_exact(classes).map(likeliest).collect(),
            probabilities,
            notes,
            ..Self::default()
        }
    }

    /// From one line of log-probabilities per class, each row known only up to a constant.
    pub fn from_scores(scores: &[Vec<f64>], notes: Notes) -> Self {
        let mut probabilities = Vec::with_capacity(scores.len() * scores[0].len());
        for row in 0..scores[0].len() {
            let (top, start) =
                (scores.iter().map(|line| line[row]).fold(f64::NEG_INFINITY, f64::max), probabilities.len());
            probabilities.extend(scores.iter().map(
                |line| {
                    if line[row] == top { 1.0 } else { libm::exp(line[row] - top) }
                },
            ));
            let total: f64 = probabilities[start..].iter().sum();
            probabilities[start..].iter_mut().for_each(|share| *share /= total);
        }
        Self::classes(probabilities, scores.len(), notes)
    }

    pub fn failed(rows: usize, classes: usize) -> Self {
        Self { probabilities: vec![f64::NAN; rows * classes], ..Self::numbers(vec![f64::NAN; rows], Notes::FAILED) }
    }

    /// The probabilities of the i-th predicted row.
    pub fn probabilities_of(&self, i: usize) -> &[f64] {
        let classes = self.probabilities.len() / self.values.len();
        &self.probabilities[i * classes..][..classes]
    }
}

/// A linear smoother's fit to all rows.
#[derive(Clone, Default)]
pub(crate) struct Smoother {
    pub fitted: Vec<f64>,
    pub leverages: Vec<f64>,
    /// Rows for which the formula does not hold.
    pub refit: Vec<usize>,
    pub notes: Notes,
}

impl Smoother {
    /// What a fit without `row` would predict there. Near leverage 1 the formula loses its digits.
    #[inline]
    pub fn held_out(&self, row: usize, target: f64) -> Option<f64> {
        let room = 1.0 - self.leverages[row];
        (room > 1e-6 && !self.refit.contains(&row)).then(|| target - (target - self.fitted[row]) / room)
    }
}
