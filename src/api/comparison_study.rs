//! `comparisonStudy`: how often each test declares two models different.

use super::draws::Draws;
use super::job::Job;
use super::problem::{Problem, Question};
use super::request::request;
use crate::diagnostic::{Result, Warning, require};
use crate::estimate::paired::tests;
use crate::estimate::tally::Tally;
use crate::math::finite;
use crate::models::Model;
use crate::populations::Population;
use crate::resample::{Needs, Scheme};
use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;

const SIGNIFICANCE: f64 = 0.05;

request! {
    struct ComparisonStudyRequest {
        pub population: Population,
        pub n: u32,
        pub datasets: u32,
        /// Two candidates.
        pub models: Vec<Model>,
        pub scheme: Scheme,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ComparisonStudyResult {
    pub corrected_t: Rejections,
    pub wilcoxon: Rejections,
    /// How many data sets are done.
    pub datasets: usize,
    pub seed: u32,
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct Rejections {
    /// One for each data set.
    pub p: Vec<Option<f64>>,
    /// The share of data sets with p below 0.05.
    pub rate: Option<f64>,
}

/// The job of [`comparison_study`]. Each unit is a data set.
pub struct ComparisonStudy {
    draws: Draws,
    request: ComparisonStudyRequest,
    p_values: Vec<[Option<f64>; 2]>,
    /// What the first data set's splits show.
    warnings: Vec<Warning>,
}

pub fn comparison_study(request: &ComparisonStudyRequest) -> Result<ComparisonStudyResult> {
    ComparisonStudy::new(request)?.finish()
}

impl ComparisonStudy {
    pub fn new(request: &ComparisonStudyRequest) -> Result<Self> {
        let draws = Draws::new(&request.population, request.n, request.datasets, request.seeding())?;
        let mut study = Self { draws, request: request.clone(), p_values: Vec::new(), warnings: Vec::new() };
        let problem = study.prepare(0)?;
        require!(problem.candidates.len() == 2, not_two_candidates("models", problem.candidates.len()));
        let plan = problem.plan(&request.scheme)?;
        study.draws.check_work(problem.cost(&plan, false))?;
        study.warnings = plan.all_warnings();
        Ok(study)
    }

    fn prepare(&self, dataset: usize) -> Result<Problem> {
        let features = self.draws.population.features();
        let seeding = self.draws.seeding_of(dataset);
        let question = Question::new("y", &features, &self.request.models, seeding).under(&self.request.scheme);
        question.prepare(&self.draws.table(dataset)?.0, Needs::default())
    }
}

impl Job for ComparisonStudy {
    type Record = [Option<f64>; 2];
    type Output = ComparisonStudyResult;

    fn units(&self) -> usize {
        self.draws.datasets
    }

    fn run(&self, dataset: usize) -> Result<Self::Record> {
        let problem = self.prepare(dataset)?;
        let (corrected, wilcoxon) =
            tests(&Tally::of(&problem.scorer(), &problem.plan(&self.request.scheme)?, self.draws.datasets)?);
        Ok([corrected.and_then(|test| test.p), wilcoxon.map(|test| test.p)])
    }

    fn absorb(&mut self, record: Self::Record) {
        self.p_values.push(record);
    }

    fn output(&self) -> ComparisonStudyResult {
        let [corrected_t, wilcoxon] = [0, 1].map(|test| {
            let p: Vec<Option<f64>> = self.p_values.iter().map(|both| both[test]).collect();
            let rejected = p.iter().flatten().filter(|&&p| p < SIGNIFICANCE).count();
            Rejections { rate: finite(rejected as f64 / p.iter().flatten().count() as f64), p }
        });
        ComparisonStudyResult {
            corrected_t,
            wilcoxon,
            datasets: self.p_values.len(),
            seed: self.draws.seeding.seed,
            warnings: self.warnings.clone(),
        }
    }
}
