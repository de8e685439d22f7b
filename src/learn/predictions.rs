//! What one candidate predicts for some rows.

use super::learner::Fitted;
use crate::data::{Data, Probabilities, Rows, Task};
use crate::diagnostic::{Notes, Result, require};
use crate::math::gather;
use crate::math::logit::softmax;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use tsify::Tsify;

/// A number for each row, or a class and the probability of every class.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Predictions {
    pub(crate) values: Vec<f64>,
    /// Row by row. Empty in regression.
    pub(crate) probabilities: Vec<f64>,
    pub(crate) notes: Notes,
    /// What a tuner chose to predict with.
    pub(crate) choice: Option<Choice>,
    /// Of a tree.
    pub(crate) leaves: Option<usize>,
}

/// What a tuned model chose.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Choice {
    /// A position among the inner candidates.
    pub index: usize,
    pub inner_error: f64,
}

impl Predictions {
    /// NaN stands for a fit that failed.
    pub fn numbers(values: Vec<f64>) -> Self {
        Self { values, ..Self::default() }
    }

    /// From each row's probability of each class, row by row. Predicts the likeliest class, the first among equals.
    pub fn classes(probabilities: Vec<f64>, classes: usize) -> Self {
        let likeliest = |row: &[f64]| {
            let best = (1..classes).fold(0, |best, class| if row[class] > row[best] { class } else { best });
            if row[best].is_nan() { f64::NAN } else { best as f64 }
        };
        let values = probabilities.chunks_exact(classes.max(1)).map(likeliest).collect();
        Self { values, probabilities, ..Self::default() }
    }

    /// From what a model of another library gives: each row's number or class, its probabilities, or both. The part
    /// that it lacks is empty. A class that comes alone gets all the probability, unless the request needs true ones.
    pub fn of_parts(values: Vec<f64>, probabilities: Vec<f64>, data: &Data) -> Result<Self> {
        let classes = data.task().classes();
        if values.is_empty() {
            return Ok(Self::from_outputs(probabilities, data.task()));
        }
        if classes == 0 || !probabilities.is_empty() {
            return Ok(Self { probabilities, ..Self::numbers(values) });
        }
        require!(data.probabilities() != Probabilities::Needed, no_probabilities(""));
        let of_row =
            |&own: &f64| (0..classes).map(move |class| if own.is_nan() { own } else { f64::from(own == class as f64) });
        Ok(Self { probabilities: values.iter().flat_map(of_row).collect(), ..Self::numbers(values) })
    }

    /// The `targets` and these, with each row as often as it `counts`: for a metric that takes no weights.
    pub fn with_copies(&self, targets: &[f64], counts: &[f64]) -> (Vec<f64>, Self) {
        let rows: Vec<u32> =
            (0..).zip(counts).flat_map(|(row, &count)| std::iter::repeat_n(row, count as usize)).collect();
        (gather(targets, &rows), self.at(&rows))
    }

    /// Every row's probabilities, end to end.
    pub fn probabilities(&self) -> &[f64] {
        &self.probabilities
    }

    /// For each row, the predicted number or class.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The probability of each class, for the i-th row. Empty in regression.
    pub fn probabilities_of(&self, i: usize) -> &[f64] {
        let classes = self.classes_per_row();
        &self.probabilities[i * classes..][..classes]
    }

    /// Each row's probability of one class.
    pub(crate) fn of_class(&self, class: usize) -> Vec<f64> {
        self.probabilities.iter().skip(class).step_by(self.classes_per_row().max(1)).copied().collect()
    }

    /// From a mean or the class probabilities of each row.
    pub(crate) fn from_outputs(outputs: Vec<f64>, task: Task) -> Self {
        match task {
            Task::Regression => Self::numbers(outputs),
            Task::Classification { classes } => Self::classes(outputs, classes),
        }
    }

    /// From each class's log-probabilities, known for each row only up to a constant.
    pub(crate) fn from_scores(mut scores: Vec<Vec<f64>>) -> Self {
        let classes = scores.len();
        softmax(&mut scores);
        let mut probabilities = vec![0.0; classes * scores[0].len()];
        for (class, shares) in scores.iter().enumerate() {
            shares.iter().enumerate().for_each(|(row, &share)| probabilities[row * classes + class] = share);
        }
        Self::classes(probabilities, classes)
    }

    pub(crate) fn failed(rows: usize, task: Task) -> Self {
        let probabilities = vec![f64::NAN; rows * task.classes()];
        Self { probabilities, ..Self::numbers(vec![f64::NAN; rows]) }
    }

    pub(crate) fn with_notes(mut self, notes: Notes) -> Self {
        self.notes |= notes;
        self
    }

    pub(crate) fn has_shape(&self, rows: usize, task: Task) -> bool {
        let is_class = |&value: &f64| value.is_nan() || (0.0..task.classes() as f64).contains(&value);
        self.values.len() == rows
            && self.probabilities.len() == rows * task.classes()
            && (task.is_regression() || self.values.iter().all(is_class))
    }

    /// Whether each row's are 0 or more and sum to 1. NaN passes, since it marks a failed fit.
    pub(crate) fn has_valid_probabilities(&self) -> bool {
        let is_invalid = |row: &[f64]| row.iter().any(|&p| p < 0.0) || (row.iter().sum::<f64>() - 1.0).abs() > 1e-6;
        !self.probabilities.chunks_exact(self.classes_per_row().max(1)).any(is_invalid)
    }

    /// The values and probabilities of a run of rows.
    pub(crate) fn slice(&self, rows: Range<usize>) -> Self {
        let classes = self.classes_per_row();
        let probabilities = self.probabilities[rows.start * classes..rows.end * classes].to_vec();
        Self { probabilities, ..Self::numbers(self.values[rows].to_vec()) }
    }

    /// The same, of any rows.
    pub(crate) fn at(&self, rows: &[u32]) -> Self {
        let probabilities = rows.iter().flat_map(|&row| self.probabilities_of(row as usize)).copied().collect();
        Self { probabilities, ..Self::numbers(gather(&self.values, rows)) }
    }

    /// Makes `row`, one of so many `rows`, the i-th prediction of `source`. Rows that are never set are NaN.
    pub(crate) fn set(&mut self, row: usize, rows: usize, source: &Self, i: usize) {
        let probabilities = source.probabilities_of(i);
        self.values.resize(rows, f64::NAN);
        self.probabilities.resize(rows * probabilities.len(), f64::NAN);
        self.values[row] = source.values[i];
        self.probabilities[row * probabilities.len()..][..probabilities.len()].copy_from_slice(probabilities);
    }

    /// Each row's probabilities, unless it has no prediction.
    pub(crate) fn probabilities_by_row(&self) -> Vec<Option<Vec<f64>>> {
        let of_row = |i: usize| (!self.values[i].is_nan()).then(|| self.probabilities_of(i).to_vec());
        (0..self.values.len()).map(of_row).collect()
    }

    pub(crate) fn append(&mut self, later: &Self) {
        self.values.extend(&later.values);
        self.probabilities.extend(&later.probabilities);
        self.notes |= later.notes;
    }

    fn classes_per_row(&self) -> usize {
        self.probabilities.len() / self.values.len().max(1)
    }
}

/// A fit that predicts the same for every row.
pub(crate) struct Constant {
    /// The number, or each class's probability.
    pub output: Vec<f64>,
    pub task: Task,
    pub candidates: usize,
}

impl Constant {
    pub fn failed(task: Task) -> Self {
        Self { output: vec![f64::NAN; task.classes().max(1)], task, candidates: 1 }
    }
}

impl Fitted for Constant {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        Ok(vec![Predictions::from_outputs(self.output.repeat(rows.count()), self.task); self.candidates])
    }
}
