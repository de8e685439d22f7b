//! A list of candidates, each tied to the learner that fits it.

use super::guard::Guard;
use super::{Complexity, FitDescription, Fitted, Learner, Memory, Predictions, Prepared, Seed, Smoother, each, pause};
use crate::data::{Data, Rows};
use crate::diagnostic::{Result, Within, limits};
use crate::resample::Sample;
use std::sync::Arc;

/// A learner, and the candidates that one fit of it serves.
pub(crate) struct Path {
    pub learner: Box<dyn Learner>,
    /// Positions in the list.
    pub members: Vec<usize>,
    /// All that the data has, unless given.
    pub features: Option<Arc<[String]>>,
    /// Whether it hands its features on to other learners.
    pub is_composite: bool,
    /// Where the request states it, for an error.
    pub field: String,
}

pub(crate) struct CandidateSet {
    pub paths: Vec<Path>,
    /// One for each candidate.
    pub complexities: Vec<Complexity>,
}

pub(crate) struct PreparedPath {
    pub learner: Guard,
    pub members: Vec<usize>,
    field: String,
}

pub(crate) struct PreparedSet {
    pub paths: Vec<PreparedPath>,
    pub complexities: Vec<Complexity>,
    pub data: Data,
}

impl CandidateSet {
    pub fn prepare(&self, data: &Data) -> Result<PreparedSet> {
        let predicted = self.complexities.len() as f64 * (1 + data.task().classes()) as f64 * data.rows() as f64;
        limits::HELD.check("Predicting with every candidate", predicted)?;
        let mut paths = Vec::new();
        // Neighbours mostly have the same features, of which there may be thousands.
        let mut names = &None;
        let mut selected = data.clone();
        for Path { learner, members, features, is_composite, field } in &self.paths {
            if features != names {
                names = features;
                selected = match features {
                    Some(features) => data.with_features(data.features().select(features)?),
                    None => data.clone(),
                };
            }
            let learner = Guard {
                prepared: learner.prepare(&selected).within(field)?,
                data: selected.clone(),
                candidates: members.len(),
                watches_levels: !is_composite,
            };
            paths.push(PreparedPath { learner, members: members.clone(), field: field.clone() });
        }
        Ok(PreparedSet { paths, complexities: self.complexities.clone(), data: data.clone() })
    }
}

impl PreparedSet {
    pub fn len(&self) -> usize {
        self.complexities.len()
    }

    /// Fits every candidate on `train`, and predicts rows of the data.
    pub async fn predict(&self, train: &Sample, seed: Seed, rows: &[u32]) -> Result<Vec<Predictions>> {
        self.predict_where(train, seed, &[self.data.at(rows)], &|_| true).await
    }

    /// Predicts `batches` of rows, end to end. Only the paths that hold a `wanted` candidate are fitted, one to a
    /// thread; the other predictions are empty.
    pub async fn predict_where(
        &self,
        train: &Sample,
        seed: Seed,
        batches: &[Rows<'_>],
        wanted: &dyn Fn(usize) -> bool,
    ) -> Result<Vec<Predictions>> {
        let mut all = vec![Predictions::default(); self.len()];
        let batches: Vec<Rows> = batches.iter().copied().filter(|rows| rows.count() > 0).collect();
        let is_needed = |path: &&PreparedPath| !batches.is_empty() && path.members.iter().any(|&member| wanted(member));
        let paths: Vec<&PreparedPath> = self.paths.iter().filter(is_needed).collect();
        let by_path = each(0..paths.len(), async |i| paths[i].predict(train, seed, &batches).await).await?;
        for (path, predictions) in paths.iter().zip(by_path) {
            path.members.iter().zip(predictions).for_each(|(&member, own)| all[member] = own);
        }
        Ok(all)
    }

    pub async fn fit_one(&self, candidate: usize, train: &Sample, seed: Seed) -> Result<FittedCandidate> {
        let place = |path| Some((path, PreparedPath::place_of(path, candidate)?));
        let (path, place) = self.paths.iter().find_map(place).expect("every candidate is on a path");
        Ok(FittedCandidate { path: path.fit(train, seed).await?, place })
    }

    pub fn has_shortcut(&self) -> bool {
        self.paths.iter().any(|path| path.learner.has_shortcut())
    }

    /// The fit to all rows of each candidate that has a leave-one-out shortcut.
    pub fn smoothers(&self) -> Vec<Option<Smoother>> {
        let mut all = vec![None; self.len()];
        for path in self.paths.iter().filter(|path| path.learner.has_shortcut()) {
            path.members.iter().zip(path.learner.smooth()).for_each(|(&member, smoother)| all[member] = Some(smoother));
        }
        all
    }

    /// The operations in one fit of every path.
    pub fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        self.cost_where(train_rows, test_rows, &|_| true)
    }

    /// The same, when the paths that have a shortcut take it.
    pub fn cost_with_shortcuts(&self, train_rows: f64, test_rows: f64) -> f64 {
        self.cost_where(train_rows, test_rows, &|learner| !learner.has_shortcut())
    }

    fn cost_where(&self, train_rows: f64, test_rows: f64, is_fitted: &dyn Fn(&Guard) -> bool) -> f64 {
        let fitted = self.paths.iter().map(|path| &path.learner).filter(|learner| is_fitted(learner));
        fitted.map(|learner| learner.cost(train_rows, test_rows)).sum::<f64>() + 10.0 * test_rows * self.len() as f64
    }

    /// The learners' own, and the predictions of one fit of all paths.
    pub fn memory(&self) -> Memory {
        let learners = self.paths.iter().map(|path| path.learner.memory()).fold(Memory::default(), Memory::beside);
        let predicted = (self.len() * (2 + self.data.task().classes())) as f64 * self.data.rows() as f64;
        Memory { per_fit: learners.per_fit + predicted, ..learners }
    }
}

impl PreparedPath {
    pub async fn fit(&self, train: &Sample, seed: Seed) -> Result<Box<dyn Fitted>> {
        self.learner.fit_guarded(train, seed).await.within(&self.field)
    }

    /// There is at least one batch.
    async fn predict(&self, train: &Sample, seed: Seed, batches: &[Rows<'_>]) -> Result<Vec<Predictions>> {
        pause().await;
        let fitted = self.fit(train, seed).await?;
        let mut all = fitted.predict(batches[0]).within(&self.field)?;
        for &rows in &batches[1..] {
            let later = fitted.predict(rows).within(&self.field)?;
            all.iter_mut().zip(later).for_each(|(so_far, later)| so_far.append(&later));
        }
        Ok(all)
    }

    fn place_of(&self, candidate: usize) -> Option<usize> {
        self.members.iter().position(|&member| member == candidate)
    }
}

/// One candidate of a fitted path.
pub(crate) struct FittedCandidate {
    path: Box<dyn Fitted>,
    place: usize,
}

impl FittedCandidate {
    pub fn predict(&self, rows: Rows) -> Result<Predictions> {
        Ok(self.path.predict(rows)?.swap_remove(self.place))
    }

    pub fn describe(&self) -> FitDescription {
        self.path.describe(self.place)
    }
}
