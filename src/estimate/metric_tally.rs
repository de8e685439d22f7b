//! Scores held-out predictions by metrics, split by split and all at once.

use super::scoring::Scores;
use crate::data::Task;
use crate::learn::{Predictions, Target};
use crate::math::kernels::all_finite;
use crate::math::moments::mean;
use crate::math::{finite, gather};
use crate::metrics::NamedMetric;
use crate::resample::Plan;
use serde::Serialize;
use std::collections::BTreeMap;
use tsify::Tsify;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct MetricScores {
    /// For each split. Undefined where, say, it tests one class only.
    #[serde(serialize_with = "crate::schema::numbers")]
    #[tsify(type = "(number | null)[]")]
    pub folds: Vec<f64>,
    /// Over the splits where it is defined; undefined if any fit failed.
    pub mean: Option<f64>,
    /// Of all held-out predictions at once; undefined if any fit failed.
    pub pooled: Option<f64>,
}

pub(crate) struct MetricTally {
    metrics: Vec<NamedMetric>,
    task: Task,
    /// Of every test row so far, split after split.
    targets: Vec<f64>,
    /// Each candidate's predictions of those.
    predictions: Vec<Predictions>,
    /// By candidate, metric and split.
    folds: Vec<Vec<Vec<f64>>>,
}

impl MetricTally {
    pub fn new(metrics: &[NamedMetric], task: Task, candidates: usize) -> Self {
        Self {
            metrics: metrics.to_vec(),
            task,
            targets: Vec::new(),
            predictions: vec![Predictions::default(); candidates],
            folds: vec![vec![Vec::new(); metrics.len()]; candidates],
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
        2.0 * (held_out * (1 + self.task.classes()) as f64 + splits * self.metrics.len() as f64)
    }

    pub fn add(&mut self, scores: &Scores, all_targets: &[f64]) {
        if !self.is_wanted() {
            return;
        }
        let targets = gather(all_targets, &scores.rows);
        let mut start = 0;
        for &(_, tested) in &scores.sizes {
            let rows = start..start + tested as usize;
            for (candidate, own) in scores.candidates.iter().enumerate() {
                let values = self.score(&own.predictions.slice(rows.clone()), &targets[rows.clone()]);
                self.folds[candidate].iter_mut().zip(values).for_each(|(folds, value)| folds.push(value));
            }
            start = rows.end;
        }
        self.predictions.iter_mut().zip(&scores.candidates).for_each(|(all, own)| all.append(&own.predictions));
        self.targets.extend(targets);
    }

    fn score(&self, predictions: &Predictions, targets: &[f64]) -> Vec<f64> {
        let counts = vec![1.0; targets.len()];
        let score = |named: &NamedMetric| match targets.is_empty() {
            true => f64::NAN,
            false => named.metric().score(predictions, Target::new(targets, self.task), &counts),
        };
        self.metrics.iter().map(score).collect()
    }

    pub fn scores(&self, candidate: usize, with_folds: bool) -> BTreeMap<String, MetricScores> {
        let predictions = &self.predictions[candidate];
        let has_failed = !all_finite(predictions.values());
        let mut by_name = BTreeMap::new();
        let pooled = self.score(predictions, &self.targets);
        for ((metric, folds), pooled) in self.metrics.iter().zip(&self.folds[candidate]).zip(pooled) {
            let defined: Vec<f64> = folds.iter().copied().filter_map(finite).collect();
            let scores = MetricScores {
                folds: if with_folds { folds.clone() } else { Vec::new() },
                mean: finite(mean(&defined)).filter(|_| !has_failed),
                pooled: finite(pooled).filter(|_| !has_failed),
            };
            by_name.insert(metric.name().to_string(), scores);
        }
        by_name
    }
}
