//! `coverage`: how often bootstrap intervals hold the true value.

use super::bootstrap::{Bootstrap, BootstrapRequest};
use super::draws::Draws;
use super::job::Job;
use super::request::request;
use crate::diagnostic::{Result, Warning, Within, limits, refuse};
use crate::math::finite;
use crate::populations::Population;
use crate::resample::Sample;
use crate::statistics::Statistic;
use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;

const METHODS: [&str; 5] = ["normal", "basic", "percentile", "bca", "studentized"];

request! {
    struct CoverageRequest {
        pub population: Population,
        pub n: u32,
        pub datasets: u32,
        pub statistic: Statistic,
        /// Without it, only the estimates are made: the statistic's sampling distribution.
        #[tsify(optional)]
        pub repeats: Option<u32>,
        #[tsify(optional)]
        pub level: Option<f64>,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct CoverageResult {
    pub true_value: f64,
    /// One for each data set that is done.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub estimates: Vec<f64>,
    pub methods: Vec<MethodCoverage>,
    pub seed: u32,
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct MethodCoverage {
    pub method: &'static str,
    pub intervals: Vec<Option<[f64; 2]>>,
    /// A missing interval counts as a miss.
    pub coverage: Option<f64>,
    /// The Monte Carlo standard error of `coverage`.
    pub se: Option<f64>,
    pub too_low: usize,
    pub too_high: usize,
    pub mean_width: Option<f64>,
}

/// The job of [`coverage`]. Each unit is a data set.
pub struct Coverage {
    draws: Draws,
    request: CoverageRequest,
    true_value: f64,
    records: Vec<<Self as Job>::Record>,
}

pub fn coverage(request: &CoverageRequest) -> Result<CoverageResult> {
    Coverage::new(request)?.finish()
}

impl Coverage {
    pub fn new(request: &CoverageRequest) -> Result<Self> {
        let draws = Draws::new(&request.population, request.n, request.datasets, request.seeding())?;
        draws.check_work(20.0 * draws.rows as f64 * f64::from(request.repeats.unwrap_or(1)))?;
        limits::HELD.check("The study", 15.0 * draws.datasets as f64)?;
        Ok(Self {
            true_value: draws
                .population
                .true_value(&request.statistic)
                .ok_or_else(|| refuse::no_true_value("statistic"))?,
            draws,
            request: request.clone(),
            records: Vec::new(),
        })
    }
}

impl Job for Coverage {
    type Record = (f64, [Option<[f64; 2]>; METHODS.len()]);
    type Output = CoverageResult;

    fn units(&self) -> usize {
        self.draws.datasets
    }

    fn run(&self, dataset: usize) -> Result<Self::Record> {
        let table = self.draws.table(dataset)?.0;
        let statistic = self.request.statistic.clone();
        let Some(repeats) = self.request.repeats else {
            let mut estimate = Vec::new();
            statistic
                .definition()
                .bind(&table)
                .within("statistic")?
                .measure
                .measure(&Sample::all(table.rows()), &mut estimate)?;
            return Ok((estimate[0], Default::default()));
        };
        let seed = Some(self.draws.seeding_of(dataset).seed);
        let request = BootstrapRequest { statistic, repeats, level: self.request.level, seed, ..Default::default() };
        let term = Bootstrap::new(&table, &request)?.finish()?.terms.swap_remove(0);
        Ok((term.estimate.unwrap_or(f64::NAN), [term.normal, term.basic, term.percentile, term.bca, term.studentized]))
    }

    fn absorb(&mut self, record: Self::Record) {
        self.records.push(record);
    }

    fn output(&self) -> CoverageResult {
        let truth = self.true_value;
        let done = self.records.len() as f64;
        let describe = |(index, method): (usize, &'static str)| {
            let intervals: Vec<Option<[f64; 2]>> = self.records.iter().map(|record| record.1[index]).collect();
            let made = || intervals.iter().flatten();
            let too_low = made().filter(|[_, high]| *high < truth).count();
            let too_high = made().filter(|[low, _]| *low > truth).count();
            let share = (made().count() - too_low - too_high) as f64 / done;
            let mean_width = finite(made().map(|[low, high]| high - low).sum::<f64>() / made().count() as f64);
            MethodCoverage {
                method,
                coverage: finite(share),
                se: finite((share * (1.0 - share) / done).sqrt()),
                too_low,
                too_high,
                mean_width,
                intervals,
            }
        };
        let methods = match self.request {
            CoverageRequest { repeats: None, .. } => 0,
            CoverageRequest { statistic: Statistic::Mean { .. }, .. } => METHODS.len(),
            // The others have no formula to studentize by.
            _ => METHODS.len() - 1,
        };
        CoverageResult {
            true_value: truth,
            estimates: self.records.iter().map(|record| record.0).collect(),
            methods: METHODS.into_iter().enumerate().take(methods).map(describe).collect(),
            seed: self.draws.seeding.seed,
            warnings: Vec::new(),
        }
    }
}
