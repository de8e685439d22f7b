//! Wraps every learner: handles samples of one class, notes unseen levels, and checks the predictions.

use super::predictions::Constant;
use super::{FitDescription, Fitted, Memory, Predictions, Prepared, Seed, Smoother, Staged, complete};
use crate::data::{Data, Rows, Table};
use crate::diagnostic::{Notes, Result, require};
use crate::math::kernels::all_finite;
use crate::math::moments::total;
use crate::resample::Sample;

/// New rows are predicted in batches of this many, or as many as the data has, which `Prepared::memory` covers.
const LEAST_BATCH: usize = 4096;

/// A learner on its own features. It never sees a sample of one class, and its predictions have the right shape.
pub(crate) struct Guard {
    pub prepared: Box<dyn Prepared>,
    pub data: Data,
    pub candidates: usize,
    /// False for a learner made of others, whose guards know which features are used in the end.
    pub watches_levels: bool,
}

struct GuardedFit {
    fitted: Box<dyn Fitted>,
    data: Data,
    candidates: usize,
    notes: Notes,
    /// Each category that the sample lacks a level of, with its weight on each level.
    incomplete: Vec<(usize, Vec<f64>)>,
}

impl Guard {
    pub async fn fit_guarded(&self, train: &Sample, seed: Seed) -> Result<Box<dyn Fitted>> {
        let Self { data, candidates, .. } = self;
        let task = data.task();
        let class_weights = if task.is_regression() { Vec::new() } else { data.class_weights(train.weights()) };
        let is_present: Vec<f64> = class_weights.iter().map(|&weight| f64::from(weight > 0.0)).collect();
        let notes = Notes::MISSING_CLASS.when(is_present.contains(&0.0));
        let fitted = match total(&is_present) == 1.0 {
            true => Box::new(Constant { output: is_present, task, candidates: *candidates }),
            false => self.prepared.fit_in_stages(train, seed).await?,
        };
        let watched = if self.watches_levels { data.category_features() } else { Vec::new() };
        let weighed = watched.into_iter().map(|feature| (feature, data.level_weights(feature, train.weights())));
        let incomplete = weighed.filter(|(_, weights)| weights.contains(&0.0)).collect();
        Ok(Box::new(GuardedFit { fitted, data: data.clone(), candidates: *candidates, notes, incomplete }))
    }
}

impl Prepared for Guard {
    fn fit(&self, train: &Sample, seed: Seed) -> Result<Box<dyn Fitted>> {
        complete(self.fit_in_stages(train, seed))
    }

    fn fit_in_stages<'a>(&'a self, train: &'a Sample, seed: Seed) -> Staged<'a, Box<dyn Fitted>> {
        Box::pin(self.fit_guarded(train, seed))
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        self.prepared.cost(train_rows, test_rows) + 10.0 * train_rows
    }

    fn memory(&self) -> Memory {
        self.prepared.memory()
    }

    fn has_shortcut(&self) -> bool {
        self.data.task().is_regression() && self.prepared.has_shortcut()
    }

    /// Empty, so that every row is refitted, if the learner's answer has the wrong shape.
    fn smooth(&self) -> Vec<Smoother> {
        let smoothers = self.prepared.smooth();
        let is_whole = |fit: &Smoother| [fit.fitted.len(), fit.leverages.len()] == [self.data.rows(); 2];
        if smoothers.len() == self.candidates && smoothers.iter().all(is_whole) { smoothers } else { Vec::new() }
    }
}

impl GuardedFit {
    fn predict_checked(&self, rows: Rows) -> Result<Vec<Predictions>> {
        let mut all = self.fitted.predict(rows)?;
        let is_whole = |predictions: &Predictions| predictions.has_shape(rows.count(), self.data.task());
        require!(
            all.len() == self.candidates && all.iter().all(is_whole),
            wrong_predictions("", rows.count(), self.candidates)
        );
        require!(all.iter().all(Predictions::has_valid_probabilities), not_probabilities(""));
        let meets_unseen_level = |(feature, weights): &(usize, Vec<f64>)| {
            rows.feature(*feature).iter().any(|&level| weights.get(level as usize) == Some(&0.0))
        };
        let notes = self.notes | Notes::UNSEEN_LEVEL.when(self.incomplete.iter().any(meets_unseen_level));
        for predictions in &mut all {
            predictions.notes |= notes | Notes::FAILED.when(!all_finite(&predictions.values));
        }
        Ok(all)
    }

    fn predict_new(&self, table: &Table) -> Result<Vec<Predictions>> {
        let features = table.select(&self.data.features().names())?;
        let size = self.data.rows().max(LEAST_BATCH);
        if features.rows() <= size {
            return self.predict_checked(Rows::of(&features));
        }
        let batch = |start: usize| {
            let rows: Vec<u32> = (start as u32..features.rows().min(start + size) as u32).collect();
            self.predict_checked(Rows::of(&features.rows_at(&rows)))
        };
        let mut all = batch(0)?;
        for start in (size..features.rows()).step_by(size) {
            all.iter_mut().zip(batch(start)?).for_each(|(so_far, later)| so_far.append(&later));
        }
        Ok(all)
    }
}

impl Fitted for GuardedFit {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        match rows.positions() {
            Some(positions) => self.predict_checked(self.data.at(positions)),
            None => self.predict_new(rows.table()),
        }
    }

    fn describe(&self, candidate: usize) -> FitDescription {
        self.fitted.describe(candidate)
    }
}
