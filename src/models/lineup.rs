//! A request's candidates, each tied to the learner that fits it.

use super::model::Model;
use crate::data::Dataset;
use crate::diagnostic::{Notes, Warning, fit_warnings};
use crate::learn::learner::{Learner, Memory, Prediction, Smoother};
use crate::math::kernels::all_finite;
use crate::resample::Sample;
use std::rc::Rc;

/// A learner, and the positions of its candidates in the lineup.
pub(crate) struct Path {
    pub learner: Box<dyn Learner>,
    pub data: Rc<Dataset>,
    pub members: Vec<usize>,
}

pub(crate) struct Lineup {
    pub candidates: Vec<Model>,
    pub paths: Vec<Path>,
}

impl Path {
    pub fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        self.learner.cost(train_rows, test_rows) + 10.0 * train_rows
    }

    /// Handles, for every model alike, a sample that lacks classes or levels.
    fn predict(&self, train: &Sample, rows: &[u32]) -> Vec<Prediction> {
        let data = &self.data;
        if data.classes == 0 && data.dummy_count() == 0 {
            return self.learner.predict(train, rows);
        }
        let weights = train.weights();
        let shares: Vec<f64> = if data.classes == 0 { Vec::new() } else { data.class_weights(weights) };
        let present = shares.iter().filter(|&&weight| weight > 0.0).count();
        let mut predictions = if present == 1 {
            let certain: Vec<f64> = shares.iter().map(|&weight| f64::from(weight > 0.0)).collect();
            vec![
                Prediction::classes(certain.repeat(rows.len()), data.classes, Notes::MISSING_CLASS);
                self.members.len()
            ]
        } else {
            self.learner.predict(train, rows)
        };
        let notes = Notes::MISSING_CLASS.when(present < data.classes) | data.unseen_levels(weights, rows);
        predictions.iter_mut().for_each(|prediction| prediction.notes |= notes);
        predictions
    }
}

impl Lineup {
    pub fn len(&self) -> usize {
        self.candidates.len()
    }

    pub fn predict(&self, train: &Sample, rows: &[u32]) -> Vec<Prediction> {
        self.predict_where(train, rows, &|_| true)
    }

    /// Fits only the paths that hold a `wanted` candidate. The other predictions are empty.
    pub fn predict_where(&self, train: &Sample, rows: &[u32], wanted: &dyn Fn(usize) -> bool) -> Vec<Prediction> {
        let mut all = Vec::new();
        all.resize_with(self.len(), Prediction::default);
        for path in
            self.paths.iter().filter(|path| !rows.is_empty() && path.members.iter().any(|&member| wanted(member)))
        {
            for (&member, mut prediction) in path.members.iter().zip(path.predict(train, rows)) {
                prediction.notes |= Notes::FAILED.when(!all_finite(&prediction.values));
                all[member] = prediction;
            }
        }
        all
    }

    pub fn predict_one(&self, train: &Sample, rows: &[u32], candidate: usize) -> Prediction {
        self.predict_where(train, rows, &|other| other == candidate).swap_remove(candidate)
    }

    /// The fit to all rows of each candidate that has a leave-one-out shortcut.
    pub fn smoothers(&self) -> Vec<Option<Smoother>> {
        let mut all = vec![None; self.len()];
        for path in self.paths.iter().filter(|path| path.learner.has_shortcut()) {
            path.members.iter().zip(path.learner.smooth()).for_each(|(&member, smoother)| all[member] = Some(smoother));
        }
        all
    }

    /// The operations in one fit of every path, or only of those without a shortcut.
    pub fn cost(&self, train_rows: f64, test_rows: f64, with_shortcuts: bool) -> f64 {
        let refitted = self.paths.iter().filter(|path| !(with_shortcuts && path.learner.has_shortcut()));
        refitted.map(|path| path.cost(train_rows, test_rows)).sum::<f64>() + 10.0 * test_rows * self.len() as f64
    }

    /// The learners' own, and the predictions of one fit of all paths.
    pub fn memory(&self) -> Memory {
        let learners = self.paths.iter().map(|path| path.learner.memory()).fold(Memory::default(), Memory::beside);
        let predicted = |path: &Path| (path.members.len() * (2 + path.data.classes)) as f64 * path.data.points() as f64;
        Memory { passing: learners.passing + self.paths.iter().map(predicted).sum::<f64>(), ..learners }
    }

    pub fn warnings(&self, notes: &[Notes]) -> Vec<Warning> {
        fit_warnings(&self.candidates.iter().map(Model::kind).collect::<Vec<_>>(), notes)
    }
}
