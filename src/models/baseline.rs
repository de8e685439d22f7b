//! Predicts the training mean, or the commonest class.

use super::Model;
use super::registry::declare::model;
use super::registry::family::{Family, Features, Predicts, Setting};
use super::registry::suggestion::{Suggestion, TableShape};
use crate::data::{Data, Task};
use crate::diagnostic::Result;
use crate::learn::{Constant, Fitted, Memory, Prepared, Seed};
use crate::math::moments::weighted_mean;
use crate::resample::Sample;

model! {
    /// The training mean, or the commonest class.
    Baseline "baseline" {}
}

impl Model {
    pub fn baseline() -> Self {
        Self::Baseline { features: None }
    }
}

impl Family for Baseline {
    const PREDICTS: Predicts = Predicts::Either;
    const FEATURES: Features = Features::Ignores;

    fn prepare(_: &[Self], data: &Data, _: &Setting) -> Result<Box<dyn Prepared>> {
        Ok(Box::new(PreparedBaseline(data.clone())))
    }

    /// It is what the others are measured against, and not one of them.
    fn suggest(_: &TableShape) -> Option<Suggestion> {
        None
    }
}

struct PreparedBaseline(Data);

impl Prepared for PreparedBaseline {
    fn fit(&self, train: &Sample, _: Seed) -> Result<Box<dyn Fitted>> {
        let Self(data) = self;
        let output = match data.task() {
            Task::Regression => vec![weighted_mean(data.targets(), train.weights())],
            Task::Classification { .. } => {
                data.class_weights(train.weights()).iter().map(|weight| weight / train.size() as f64).collect()
            }
        };
        Ok(Box::new(Constant { output, task: data.task(), candidates: 1 }))
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        5.0 * (train_rows + test_rows)
    }

    fn memory(&self) -> Memory {
        Memory { shared: 0.0, per_fit: 8.0 * self.0.rows() as f64 }
    }
}
