//! `selectModel`: choose on validation rows, refit, and score once on test rows.

use super::job::Job;
use super::problem::Problem;
use super::request::request;
use crate::data::Table;
use crate::diagnostic::{Notes, Result, Warning, limits, require};
use crate::estimate::scoring::Scorer;
use crate::learn::{Staged, Target, complete};
use crate::math::moments::{mean, total};
use crate::math::{finite, gather, least};
use crate::models::Model;
use crate::resample::random::Purpose;
use crate::resample::{Needs, Plan, Scheme, Split, Usage, held_rows, uneven_warning};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tsify::Tsify;

request! {
    modelling struct SelectModelRequest {
        /// Each is a count, or a share of all rows.
        pub validation: f64,
        pub test: f64,
        #[tsify(optional)]
        pub strata: Option<String>,
        #[tsify(optional)]
        pub groups: Option<String>,
        /// Repeats the whole procedure on fresh splits. 1 unless given.
        #[tsify(optional)]
        pub repeats: Option<u32>,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct SelectModelResult {
    pub candidates: Vec<Model>,
    pub trials: Vec<Trial>,
    /// Means over the trials, for each one's winner.
    pub validation_error: Option<f64>,
    pub test_error: Option<f64>,
    #[serde(flatten)]
    pub usage: Usage,
}

/// One three-way split.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct Trial {
    /// The rows of the first trial; the other rows train. Empty in later trials.
    pub validation_rows: Vec<u32>,
    pub test_rows: Vec<u32>,
    /// One for each candidate.
    pub validation_errors: Vec<Option<f64>>,
    pub chosen: Option<usize>,
    /// Of the chosen candidate, refitted on the training and validation rows.
    pub test_error: Option<f64>,
    /// The same, by each metric.
    #[tsify(type = "Record<string, number | null>")]
    pub test_metrics: BTreeMap<String, Option<f64>>,
}

#[derive(Serialize, Deserialize)]
pub struct TrialRecord {
    trial: Trial,
    notes: Vec<Notes>,
    validation_size: f64,
    test_size: f64,
}

/// The job of [`select_model`]. Each unit is a trial.
pub struct ModelSelection {
    problem: Problem,
    plan: Plan,
    inner: Scheme,
    trials: Vec<Trial>,
    notes: Vec<Notes>,
    validation_rows: usize,
    uneven: Option<Warning>,
}

pub fn select_model(table: &Table, request: &SelectModelRequest) -> Result<SelectModelResult> {
    ModelSelection::new(table, request)?.finish()
}

impl ModelSelection {
    pub fn new(table: &Table, request: &SelectModelRequest) -> Result<Self> {
        let strata = request.strata.clone();
        let groups = request.groups.clone();
        let repeats = request.repeats.unwrap_or(1);
        let outer = Scheme::MonteCarlo { test: request.test, repeats, strata: strata.clone(), groups: groups.clone() };
        let problem = request
            .question()
            .grouped_by(&request.groups)
            .prepare(table, Needs::of_roles(&request.strata, &request.groups))?;
        let rows = problem.rows();
        let validation = held_rows("validation", request.validation, rows)?;
        let test = held_rows("test", request.test, rows)?;
        require!(validation + test < rows, nothing_to_train_on("validation", validation, test, rows));
        let plan = problem.plan_within("", &outer)?;
        limits::HELD.check("The trials", plan.splits as f64 * (problem.candidates.len() + 10) as f64)?;
        limits::WORK.check("The request", 2.0 * problem.cost(&plan, false))?;
        let (inner, notes) =
            (Scheme::Holdout { test: validation as f64, strata, groups }, vec![Notes::NONE; problem.candidates.len()]);
        Ok(Self { problem, plan, inner, trials: Vec::new(), notes, validation_rows: validation, uneven: None })
    }

    async fn trial(&self, unit: usize) -> Result<TrialRecord> {
        let problem = &self.problem;
        let Split { train, test } = self.plan.split(unit);
        let labels = problem.selection.table.select(&self.inner.columns())?.take(&train.rows());
        let inner = Plan::new(&self.inner, &labels, problem.seeding.nested(Purpose::Inner, unit))?
            .split(0)
            .within(&train, &train.rows());
        let average = |losses: &[f64]| finite(total(losses) / losses.len() as f64);
        let mut metrics = problem.metric_tally();
        let scores = Scorer { keeps_predictions: metrics.is_wanted(), ..problem.scorer() }.split(&inner).await?;
        scores.add_to(&mut metrics);
        let scores = scores.candidates;
        let validation_errors: Vec<Option<f64>> = scores.iter().map(|scores| average(&scores.losses)).collect();
        let mut notes: Vec<Notes> = scores.iter().map(|scores| scores.notes).collect();
        let badness = problem.reported.select_by.map(|metric| metrics.badness(metric));
        let chosen = least(badness.unwrap_or_else(|| validation_errors.clone()));
        let mut test_metrics = BTreeMap::new();
        let mut test_error = None;
        if let Some(chosen) = chosen {
            let refit =
                problem.candidates.fit_one(chosen, &train, problem.seed()).await?.predict(problem.data().at(&test))?;
            notes[chosen] |= refit.notes;
            let targets = gather(problem.data().targets(), &test);
            test_error = average(&problem.loss.each(&refit, &targets));
            let scores =
                problem.reported.scores(&refit, Target::within(problem.data(), &targets), &vec![1.0; test.len()]);
            test_metrics = problem.reported.by_name(|metric| finite(scores[metric]));
        }
        let numbered = |rows: &[u32]| {
            if unit == 0 { gather(&problem.selection.row_numbers, rows) } else { Vec::new() }
        };
        let validation_rows = numbered(&inner.test);
        let test_rows = numbered(&test);
        Ok(TrialRecord {
            trial: Trial { validation_rows, test_rows, validation_errors, chosen, test_error, test_metrics },
            notes,
            validation_size: inner.test.len() as f64,
            test_size: test.len() as f64,
        })
    }
}

impl Job for ModelSelection {
    type Record = TrialRecord;
    type Output = SelectModelResult;

    fn units(&self) -> usize {
        self.plan.splits
    }

    fn run(&self, unit: usize) -> Result<Self::Record> {
        complete(self.trial(unit))
    }

    fn run_in_stages(&self, unit: usize) -> Staged<'_, Self::Record> {
        Box::pin(self.trial(unit))
    }

    fn absorb(&mut self, TrialRecord { trial, notes, validation_size, test_size }: TrialRecord) {
        self.uneven = (self.uneven.take())
            .or_else(|| self.plan.uneven_warning(&[test_size]))
            .or_else(|| uneven_warning(self.validation_rows as f64, &[validation_size]));
        self.trials.push(trial);
        self.notes.iter_mut().zip(notes).for_each(|(all, own)| *all |= own);
    }

    fn output(&self) -> SelectModelResult {
        let average = |error: &dyn Fn(&Trial) -> Option<f64>| {
            finite(mean(&self.trials.iter().map(error).collect::<Option<Vec<_>>>()?))
        };
        SelectModelResult {
            candidates: self.problem.models.clone(),
            validation_error: average(&|trial| trial.validation_errors[trial.chosen?]),
            test_error: average(&|trial| trial.test_error),
            trials: self.trials.clone(),
            usage: self.problem.usage(Some(&self.plan), &self.notes).with(self.uneven.clone()),
        }
    }
}
