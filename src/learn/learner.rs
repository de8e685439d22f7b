//! What every model offers.

use crate::diagnostic::Notes;
use crate::math::kernels::{add_scaled, divide, update, update_with};
use crate::math::pair::Pair;
use crate::resample::Sample;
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

    /// An upper bound on what it holds, beyond its data set and its predictions.
    fn memory(&self) -> Memory;

    /// Whether `smooth` applies.
    fn has_shortcut(&self) -> bool {
        false
    }

    /// Each candidate's fit to all rows, from which its fits without one row follow.
    fn smooth(&self) -> Vec<Smoother> {
        Vec::new()
    }
}

/// In numbers of 8 bytes.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Memory {
    /// From the first fit on, for all samples to share.
    pub kept: f64,
    /// During one fit.
    pub passing: f64,
}

impl Memory {
    /// Of two learners that fit in turn.
    pub fn beside(self, other: Self) -> Self {
        Self { kept: self.kept + other.kept, passing: self.passing.max(other.passing) }
    }

    pub fn total(self) -> f64 {
        self.kept + self.passing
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
    pub fn from_scores(mut scores: Vec<Vec<f64>>, notes: Notes) -> Self {
        let (classes, mut tops) = (scores.len(), scores[0].clone());
        scores.iter().for_each(|line| update(&mut tops, line, Pair::at_least));
        let mut totals = vec![0.0; tops.len()];
        for line in &mut scores {
            update(line, &tops, |score, top| (score - top).if_below(-700.0, 0.0, (score - top).exp_of_negative()));
            add_scaled(&mut totals, 1.0, line);
        }
        let mut probabilities = vec![0.0; classes * totals.len()];
        for (class, line) in scores.iter_mut().enumerate() {
            divide(line, &totals);
            line.iter().enumerate().for_each(|(row, &share)| probabilities[row * classes + class] = share);
        }
        Self::classes(probabilities, classes, notes)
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
    /// What a fit without each row would predict there; NaN where only refitting can tell.
    pub held_out: Vec<f64>,
    pub notes: Notes,
}

impl Smoother {
    /// Fills in `held_out` from the leverages: the residual grows to eᵢ/(1 − Sᵢᵢ).
    pub fn hold_out(&mut self, targets: &[f64]) {
        self.held_out = self.fitted.clone();
        update_with(&mut self.held_out, &self.leverages, targets, |fitted, leverage, target| {
            let (room, residual) = (Pair::both(1.0) - leverage, target - fitted);
            // Near leverage 1 the formula loses its digits; sooner, if the residual is mostly rounding.
            let least_room = residual.abs().if_below(target.abs() * 1e-10, 1e-2, 1e-6);
            least_room.if_below(room, target - residual / room, f64::NAN)
        });
    }
}
