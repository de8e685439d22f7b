//! Predicts that an earlier value, which its one feature holds, comes again: the baseline of a season or a panel.

use super::Model;
use super::registry::declare::model;
use super::registry::family::{Family, Predicts, Setting};
use super::registry::suggestion::{Suggestion, TableShape};
use crate::data::{Data, Rows};
use crate::diagnostic::{Result, require};
use crate::learn::{Fitted, Memory, Predictions, Prepared, Seed};
use crate::resample::Sample;

model! {
    /// The value of its one feature. For classes, the shares that followed that value in training.
    Persistence "persistence" {}
}

impl Model {
    /// `earlier` is a column that holds an earlier value of the target.
    pub fn persistence(earlier: impl Into<String>) -> Self {
        Self::Persistence { features: Some(vec![earlier.into()]) }
    }
}

impl Family for Persistence {
    const PREDICTS: Predicts = Predicts::Either;

    fn prepare(_: &[Self], data: &Data, _: &Setting) -> Result<Box<dyn Prepared>> {
        let is_like_target = data.feature_count() == 1 && (data.levels(0) == 0) == data.task().is_regression();
        require!(is_like_target, needs_earlier_value(""));
        Ok(Box::new(PreparedPersistence(data.clone())))
    }

    /// It is what the others are measured against, and not one of them.
    fn suggest(_: &TableShape) -> Option<Suggestion> {
        None
    }
}

struct PreparedPersistence(Data);

struct SameValue;

/// For each earlier class, and then for an unseen one, the probability of each class.
struct Transitions(Vec<Vec<f64>>);

impl Prepared for PreparedPersistence {
    fn fit(&self, train: &Sample, _: Seed) -> Result<Box<dyn Fitted>> {
        let Self(data) = self;
        if data.task().is_regression() {
            return Ok(Box::new(SameValue));
        }
        // One row's worth of the overall shares keeps a change that was never seen from being impossible.
        let overall = data.class_weights(train.weights()).into_iter().map(|weight| weight / train.size() as f64);
        let mut counts = vec![overall.collect::<Vec<f64>>(); data.levels(0) + 1];
        for ((&earlier, &class), weight) in data.feature(0).iter().zip(data.targets()).zip(train.weights()) {
            counts[earlier as usize][class as usize] += weight;
        }
        for own in &mut counts {
            let size: f64 = own.iter().sum();
            own.iter_mut().for_each(|count| *count /= size);
        }
        Ok(Box::new(Transitions(counts)))
    }

    fn memory(&self) -> Memory {
        let Self(data) = self;
        Memory { shared: 0.0, per_fit: (6 * data.rows() + (data.levels(0) + 1) * data.task().classes()) as f64 }
    }
}

impl Fitted for SameValue {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        Ok(vec![Predictions::numbers(rows.feature(0).into_owned())])
    }
}

impl Fitted for Transitions {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        let probabilities = rows.feature(0).iter().flat_map(|&earlier| &self.0[earlier as usize]).copied().collect();
        Ok(vec![Predictions::classes(probabilities, self.0[0].len())])
    }
}
