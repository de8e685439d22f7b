//! A score of many predictions at once.

use super::Predictions;
use crate::data::{Data, Task};
use crate::diagnostic::{Result, refuse};

/// The truth about the rows that were predicted.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Target<'a> {
    /// Each row's number, or the number of its class.
    pub values: &'a [f64],
    pub task: Task,
    /// The class that counts as an event.
    pub positive: usize,
    /// The names of the classes, within a request.
    pub classes: &'a [String],
}

impl<'a> Target<'a> {
    /// The last class counts as the event.
    pub fn new(values: &'a [f64], task: Task) -> Self {
        Self { values, task, positive: task.classes().saturating_sub(1), classes: &[] }
    }

    /// `values` are those of some rows of the `data`.
    pub(crate) fn within(data: &'a Data, values: &'a [f64]) -> Self {
        Self { values, task: data.task(), positive: data.positive(), classes: data.class_names() }
    }
}

/// Need not be a mean over rows, as a [`Loss`](super::Loss) is.
pub trait Metric: Send + Sync {
    /// Row i stands for `counts[i]` copies of itself. NaN where the metric is undefined.
    fn score(&self, predictions: &Predictions, target: Target, counts: &[f64]) -> f64;

    fn suits(&self, _task: Task) -> bool {
        true
    }

    /// False if the predicted classes are all that it looks at.
    fn needs_probabilities(&self) -> bool {
        true
    }

    /// Turns a score into a number that is lower for a better model, to choose by.
    fn badness(&self, score: f64) -> f64 {
        score
    }
}

/// Refuses a metric or a loss, asked for by `name`, that does not suit the `target` column.
pub(crate) fn check_suits(metric: &dyn Metric, name: &str, target: &str, task: Task) -> Result<()> {
    match task {
        _ if metric.suits(task) => Ok(()),
        Task::Regression => Err(refuse::metric_needs_classes("", name, target)),
        Task::Classification { .. } => Err(refuse::metric_needs_numbers("", name, target)),
    }
}
