//! `bootstrapError`: optimism, out-of-bag, .632 and .632+.

use super::job::Job;
use super::problem::Problem;
use super::request::request;
use crate::data::Table;
use crate::diagnostic::{Result, limits, refuse, require};
use crate::estimate::bootstrap_error::{BagScores, BagTally, CorrectedMetric, ErrorEstimates};
use crate::learn::{Loss, Staged, complete};
use crate::models::Model;
use crate::resample::{Needs, Plan, RowSplit, Scheme, Usage};
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeMap;
use tsify::Tsify;

request! {
    modelling struct BootstrapErrorRequest {
        #[tsify(optional)]
        pub repeats: Option<u32>,
        /// Explicit resamples, as row numbers, in place of `repeats`.
        #[tsify(optional)]
        pub resamples: Option<Vec<Vec<u32>>>,
        #[tsify(optional)]
        pub strata: Option<String>,
        #[tsify(optional)]
        pub groups: Option<String>,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct BootstrapErrorResult {
    pub candidates: Vec<BootstrapCandidate>,
    pub loss: Loss,
    #[serde(flatten)]
    pub usage: Usage,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct BootstrapCandidate {
    pub model: Model,
    #[serde(flatten)]
    pub estimates: ErrorEstimates,
    #[tsify(type = "Record<string, CorrectedMetric>")]
    pub metrics: BTreeMap<String, CorrectedMetric>,
}

/// The job of [`bootstrap_error`]. Unit 0 fits all rows; the others fit one resample each.
pub struct BootstrapError {
    problem: Problem,
    plan: Plan,
    tally: BagTally,
}

/// Estimates each candidate's error from fits to bootstrap resamples.
pub fn bootstrap_error(table: &Table, request: &BootstrapErrorRequest) -> Result<BootstrapErrorResult> {
    BootstrapError::new(table, request)?.finish()
}

impl BootstrapError {
    pub fn new(table: &Table, request: &BootstrapErrorRequest) -> Result<Self> {
        let scheme = Scheme::Bootstrap {
            repeats: request.repeats.unwrap_or(0),
            strata: request.strata.clone(),
            groups: request.groups.clone(),
        };
        let problem = request
            .question()
            .grouped_by(&request.groups)
            .prepare(table, Needs::of_roles(&request.strata, &request.groups))?;
        let plan = match (request.repeats, &request.resamples) {
            (Some(_), None) => problem.plan_within("", &scheme)?,
            (None, Some(resamples)) if !resamples.is_empty() && scheme.columns().is_empty() => {
                let convert = |(i, rows): (usize, &Vec<u32>)| {
                    let train = problem.selection.positions(&format!("resamples[{i}]"), rows)?;
                    require!(!train.is_empty(), empty_resample(&format!("resamples[{i}]")));
                    Ok(RowSplit { train, test: Vec::new() })
                };
                Plan::listed(problem.rows(), resamples.iter().enumerate().map(convert).collect::<Result<_>>()?)
            }
            _ => {
                return Err(refuse::repeats_or_resamples(""));
            }
        };
        let rows = problem.rows() as f64;
        let per_resample = problem.candidates.cost(rows, rows) + problem.scoring_cost(2.0 * rows);
        limits::WORK.check("The request", plan.splits as f64 * per_resample)?;
        problem.check_memory(rows * problem.candidates.len() as f64, 0.0)?;
        Ok(Self { problem, plan, tally: BagTally::default() })
    }
}

impl Job for BootstrapError {
    type Record = BagScores;
    type Output = BootstrapErrorResult;

    fn units(&self) -> usize {
        1 + self.plan.splits
    }

    fn run(&self, unit: usize) -> Result<Self::Record> {
        complete(self.run_in_stages(unit))
    }

    fn run_in_stages(&self, unit: usize) -> Staged<'_, Self::Record> {
        Box::pin(async move {
            let resample = unit.checked_sub(1).map(|index| self.plan.train(index));
            BagScores::new(&self.problem.scorer(), &self.problem.reported, resample).await
        })
    }

    fn absorb(&mut self, scores: BagScores) {
        self.tally.add(self.problem.rows(), scores);
    }

    fn output(&self) -> BootstrapErrorResult {
        let candidate = |(index, estimates): (usize, ErrorEstimates)| BootstrapCandidate {
            model: self.problem.models[index].clone(),
            estimates,
            metrics: self.problem.reported.by_name(|metric| self.tally.metric(index, metric)),
        };
        BootstrapErrorResult {
            candidates: self.tally.estimates().into_iter().enumerate().map(candidate).collect(),
            loss: self.problem.loss,
            usage: self.problem.usage(Some(&self.plan), &self.tally.notes()).with(self.tally.warning()),
        }
    }
}
