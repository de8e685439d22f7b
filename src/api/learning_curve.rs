//! `learningCurve`: the error as the training set grows.

use super::job::Job;
use super::problem::Problem;
use super::request::request;
use crate::data::Table;
use crate::diagnostic::{Notes, Result, limits, require};
use crate::estimate::scoring::{Scorer, Scores};
use crate::estimate::tally::Tally;
use crate::learn::{Loss, MetricTally, Staged, complete};
use crate::math::finite;
use crate::math::moments::mean;
use crate::models::Model;
use crate::resample::random::{Draw, Purpose};
use crate::resample::{Needs, Plan, Sample, Split, Usage};
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeMap;
use tsify::Tsify;

request! {
    validating struct LearningCurveRequest {
        /// Numbers of training rows. One up to 1 is a share of the smallest training set.
        pub sizes: Vec<f64>,
        /// False takes each training set's first rows.
        #[tsify(optional)]
        pub shuffle: Option<bool>,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct LearningCurveResult {
    /// As numbers of rows.
    pub sizes: Vec<usize>,
    pub candidates: Vec<CandidateCurve>,
    pub loss: Loss,
    #[serde(flatten)]
    pub usage: Usage,
}

/// Each list has an entry for each size.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct CandidateCurve {
    pub model: Model,
    /// Pooled over the held-out rows.
    pub errors: Vec<Option<f64>>,
    /// The mean over splits of the error on the rows trained on.
    pub train_errors: Vec<Option<f64>>,
    /// Held out, as `selectBy` would judge them.
    #[tsify(type = "Record<string, (number | null)[]>")]
    pub metrics: BTreeMap<String, Vec<Option<f64>>>,
}

/// The job of [`learning_curve`]. Each unit is one size of one split.
pub struct LearningCurve {
    problem: Problem,
    plan: Plan,
    sizes: Vec<usize>,
    takes_first_rows: bool,
    /// Under a scheme that keeps time, a short training set is the latest rows and not a random few.
    by_time: Option<Vec<u32>>,
    /// One for each size.
    tallies: Vec<(Tally, MetricTally)>,
    done: usize,
}

/// Cross-validates with only part of each training set. A smaller part is always within a larger one.
pub fn learning_curve(table: &Table, request: &LearningCurveRequest) -> Result<LearningCurveResult> {
    LearningCurve::new(table, request)?.finish()
}

fn row_count(field: &str, size: f64, most: usize) -> Result<usize> {
    require!(size <= 1.0 || size.fract() == 0.0, fractional_rows(field, size));
    let count = if size <= 1.0 { (size * most as f64 * (1.0 + 1e-14)).floor() } else { size };
    require!(count >= 1.0 && count <= most as f64, bad_training_size(field, size, most));
    Ok(count as usize)
}

impl LearningCurve {
    pub fn new(table: &Table, request: &LearningCurveRequest) -> Result<Self> {
        let problem = request.question().under(&request.scheme).prepare(table, Needs::default())?;
        let plan = problem.plan(&request.scheme)?;
        require!(!request.sizes.is_empty(), empty_list("sizes"));
        let count = request.sizes.len() as f64;
        let candidates = problem.candidates.len();
        limits::SPLITS.check("The learning curve", count * plan.splits as f64)?;
        let tallied = count * candidates as f64 * (2.0 * plan.splits as f64 + problem.metric_tally().memory(&plan));
        limits::HELD.check("The fold errors", tallied)?;
        let rows = problem.rows() as f64;
        let per_fit = problem.candidates.cost(rows, rows) + problem.scoring_cost(plan.test_rows()) + 20.0 * rows;
        limits::WORK.check("The request", count * plan.splits as f64 * per_fit)?;
        problem.check_memory(tallied + rows * candidates as f64, 0.0)?;

        let smallest = plan.smallest_training_set();
        let size = |(i, &size): (usize, &f64)| row_count(&format!("sizes[{i}]"), size, smallest);
        let sizes = request.sizes.iter().enumerate().map(size).collect::<Result<Vec<_>>>()?;
        let by_time = request.scheme.clock().map(|clock| clock.order(&problem.selection.table)).transpose()?;
        let tallies = sizes.iter().map(|_| (Tally::new(&plan, candidates, 0), problem.metric_tally())).collect();
        Ok(Self { problem, plan, sizes, takes_first_rows: request.shuffle == Some(false), by_time, tallies, done: 0 })
    }

    async fn score(&self, unit: usize) -> Result<Scores> {
        let index = unit / self.sizes.len();
        let whole = self.plan.split(index);
        let fingerprint = Some(whole.fingerprint());
        let mut rows = self.by_time.as_ref().map_or_else(|| whole.train.copies(), |order| whole.train.copies_in(order));
        match self.by_time {
            _ if self.takes_first_rows => {}
            Some(_) => rows.reverse(),
            None => self.problem.seeding.stream(Purpose::Subsample, index).shuffle(&mut rows),
        }
        let train = Sample::of(self.problem.rows(), &rows[..self.sizes[unit % self.sizes.len()]]);
        let keeps_predictions = !self.problem.reported.metrics.is_empty();
        let scorer = Scorer { keeps_train_errors: true, keeps_predictions, ..self.problem.scorer() };
        Ok(Scores { fingerprint, ..scorer.split(&Split { train, test: whole.test }).await? })
    }

    fn curve(&self, candidate: usize) -> CandidateCurve {
        let by_size = |value: &dyn Fn(&Tally, &MetricTally) -> Option<f64>| {
            self.tallies.iter().map(|(tally, metrics)| value(tally, metrics)).collect()
        };
        CandidateCurve {
            model: self.problem.models[candidate].clone(),
            errors: by_size(&|tally, _| tally.errors.error(candidate)),
            train_errors: by_size(&|tally, _| finite(mean(&tally.candidates[candidate].train_errors))),
            metrics: self.problem.reported.by_name(|metric| by_size(&|_, metrics| metrics.headline(candidate, metric))),
        }
    }
}

impl Job for LearningCurve {
    type Record = Scores;
    type Output = LearningCurveResult;

    fn units(&self) -> usize {
        self.plan.splits * self.sizes.len()
    }

    fn run(&self, unit: usize) -> Result<Scores> {
        complete(self.score(unit))
    }

    fn run_in_stages(&self, unit: usize) -> Staged<'_, Scores> {
        Box::pin(self.score(unit))
    }

    fn absorb(&mut self, scores: Scores) {
        let (tally, metrics) = &mut self.tallies[self.done % self.sizes.len()];
        tally.add(&scores);
        scores.add_to(metrics);
        self.done += 1;
    }

    fn output(&self) -> LearningCurveResult {
        let mut notes = vec![Notes::NONE; self.problem.models.len()];
        for (tally, _) in self.tallies.iter().take(self.done) {
            notes.iter_mut().zip(tally.notes()).for_each(|(all, own)| *all |= own);
        }
        LearningCurveResult {
            sizes: self.sizes.clone(),
            candidates: (0..notes.len()).map(|candidate| self.curve(candidate)).collect(),
            loss: self.problem.loss,
            usage: self.problem.usage(Some(&self.plan), &notes).with(self.tallies[0].0.warnings(&self.plan)),
        }
    }
}
