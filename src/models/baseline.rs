//! Predicts the training mean, or the commonest class.

use crate::data::Dataset;
use crate::diagnostic::Notes;
use crate::learn::learner::{Learner, Memory, Prediction};
use crate::math::moments::weighted_mean;
use crate::resample::Sample;
use std::rc::Rc;

pub(crate) struct Baseline(pub Rc<Dataset>);

impl Learner for Baseline {
    fn predict(&self, train: &Sample, rows: &[u32]) -> Vec<Prediction> {
        let (data, weights) = (&self.0, train.weights());
        if data.classes == 0 {
            return vec![Prediction::numbers(vec![weighted_mean(&data.y, weights); rows.len()], Notes::NONE)];
        }
        let shares: Vec<f64> = data.class_weights(weights).iter().map(|weight| weight / train.size() as f64).collect();
        vec![Prediction::classes(shares.repeat(rows.len()), data.classes, Notes::NONE)]
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        5.0 * (train_rows + test_rows)
    }

    fn memory(&self) -> Memory {
        Memory { kept: 0.0, passing: 8.0 * self.0.points() as f64 }
    }
}
