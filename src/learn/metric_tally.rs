//! Scores held-out predictions by metrics, split by split and all at once.

use super::{Metric, Predictions, Target};
use crate::data::Data;
use crate::math::kernels::all_finite;
use crate::math::moments::mean;
use crate::math::{defined, finite, gather};
use crate::resample::Plan;
use std::sync::Arc;

pub(crate) struct MetricTally {
    metrics: Vec<Arc<dyn Metric>>,
    data: Data,
    /// Of every test row so far, split after split.
    targets: Vec<f64>,
    counts: Vec<f64>,
    /// Each candidate's predictions of those.
    predictions: Vec<Predictions>,
    /// By candidate, metric and split.
    folds: Vec<Vec<Vec<f64>>>,
    /// Whether no split so far tested more than one row.
    has_single_rows: bool,
}

impl MetricTally {
    pub fn new(metrics: Vec<Arc<dyn Metric>>, data: &Data, candidates: usize) -> Self {
        Self {
            data: data.clone(),
            targets: Vec::new(),
            counts: Vec::new(),
            predictions: vec![Predictions::default(); candidates],
            folds: vec![vec![Vec::new(); metrics.len()]; candidates],
            has_single_rows: true,
            metrics,
        }
    }

    pub fn is_wanted(&self) -> bool {
        !self.metrics.is_empty()
    }

    /// The numbers that it will hold for one candidate.
    pub fn memory(&self, plan: &Plan) -> f64 {
        let splits = plan.splits as f64;
        let held_out = if self.is_wanted() { splits * plan.test_rows() } else { 0.0 };
        // A list that grows may hold twice its length.
        2.0 * (held_out * (2 + self.data.task().classes()) as f64 + splits * self.metrics.len() as f64)
    }

    /// Roughly the operations in scoring so many `rows`. Some metrics sort them, or fit a line to them.
    pub fn cost(&self, rows: f64) -> f64 {
        200.0 * rows * (self.predictions.len() * self.metrics.len() * self.data.task().classes().max(1)) as f64
    }

    /// Takes the next split's test `rows`, the copies that each stands for, and each candidate's predictions.
    pub fn add_split(&mut self, rows: &[u32], counts: &[f64], predictions: &[Predictions]) {
        if !self.is_wanted() {
            return;
        }
        let targets = gather(self.data.targets(), rows);
        for (candidate, own) in predictions.iter().enumerate() {
            for metric in 0..self.metrics.len() {
                let score = self.score(metric, own, &targets, counts);
                self.folds[candidate][metric].push(score);
            }
            self.predictions[candidate].append(own);
        }
        self.targets.extend(targets);
        self.counts.extend(counts);
        self.has_single_rows &= rows.len() <= 1;
    }

    fn score(&self, metric: usize, predictions: &Predictions, targets: &[f64], counts: &[f64]) -> f64 {
        if targets.is_empty() || !all_finite(predictions.values()) {
            return f64::NAN;
        }
        self.metrics[metric].score(predictions, Target::within(&self.data, targets), counts)
    }

    pub fn has_single_rows(&self) -> bool {
        self.has_single_rows
    }

    /// NaN where it is undefined.
    pub fn folds(&self, candidate: usize, metric: usize) -> &[f64] {
        &self.folds[candidate][metric]
    }

    /// Over the splits where it is defined, unless a fit failed.
    pub fn mean(&self, candidate: usize, metric: usize) -> Option<f64> {
        finite(mean(&defined(self.folds(candidate, metric))))
            .filter(|_| all_finite(self.predictions[candidate].values()))
    }

    pub fn pooled(&self, candidate: usize, metric: usize) -> Option<f64> {
        finite(self.score(metric, &self.predictions[candidate], &self.targets, &self.counts))
    }

    /// How many splits there are, and the fewest that any candidate's mean rests on.
    pub fn fewest_defined(&self, metric: usize) -> Option<[usize; 2]> {
        let scored = (0..self.predictions.len()).filter(|&candidate| self.mean(candidate, metric).is_some());
        scored.map(|candidate| self.folds(candidate, metric)).map(|folds| [folds.len(), defined(folds).len()]).min()
    }

    /// The mean, unless the splits are too small to score: one row's RMSE is its absolute error.
    pub fn headline(&self, candidate: usize, metric: usize) -> Option<f64> {
        self.mean(candidate, metric).filter(|_| !self.has_single_rows).or_else(|| self.pooled(candidate, metric))
    }

    /// For each candidate, a number that is lower if it is better.
    pub fn badness(&self, metric: usize) -> Vec<Option<f64>> {
        let candidates = 0..self.predictions.len();
        let gaps = |candidate| self.folds(candidate, metric).iter().map(|score| score.is_finite());
        let scored: Vec<usize> =
            candidates.clone().filter(|&candidate| self.mean(candidate, metric).is_some()).collect();
        // Means over different splits cannot be compared.
        let are_comparable = scored.windows(2).all(|pair| gaps(pair[0]).eq(gaps(pair[1])));
        let score =
            |candidate| if are_comparable { self.headline(candidate, metric) } else { self.pooled(candidate, metric) };
        candidates.map(|candidate| score(candidate).map(|score| self.metrics[metric].badness(score))).collect()
    }
}
