//! `fitPlan`: an assessment's winner, fitted to all rows.

mod forecast;
mod model;
mod sets;
mod spread;

pub use model::PlannedModel;

use super::assess::AssessRequest;
use super::assess::planning::Setup;
use crate::api::fit::{FitRecord, FitRequest, Fitting};
use crate::api::job::Job;
use crate::data::Table;
use crate::diagnostic::Result;
use crate::learn::{Rule, Staged};
use crate::models::Model;
use crate::resample::Scheme;
use std::sync::Arc;

const FOLDS: u32 = 5;

/// The job of [`fit_plan`]. Unit 0 fits all rows; the others each fit a split, whose misses set the intervals.
pub struct PlanFitting {
    /// As it was read. The plan may have left rows out, and made numbers into classes.
    table: Table,
    setup: Arc<Setup>,
    scheme: Scheme,
    fitting: Fitting,
}

/// Fits the winner of an [`assess`](super::assess::assess) result's `plan` to all rows. A request that has no winner
/// chooses one first.
pub fn fit_plan(table: &Table, plan: &AssessRequest) -> Result<PlannedModel> {
    PlanFitting::new(table, plan)?.finish()
}

/// Intervals need every row held out once, or else forecasts.
fn scheme_for_intervals(setup: &Setup) -> Result<Scheme> {
    let (strata, groups) = setup.scheme.strata_and_groups();
    let folds = |k| Scheme::Kfold {
        k,
        strata: strata.map(String::from),
        groups: groups.map(String::from),
        repeats: None,
        shuffle: None,
    };
    match setup.scheme {
        Scheme::RollingOrigin { .. } | Scheme::Custom { .. } => Ok(setup.scheme.clone()),
        Scheme::Kfold { k, .. } => Ok(folds(k)),
        _ => folds(FOLDS).with_possible_folds(&setup.cases.table),
    }
}

impl PlanFitting {
    pub fn new(table: &Table, plan: &AssessRequest) -> Result<Self> {
        let setup = Setup::new(table, plan)?;
        let scheme = scheme_for_intervals(&setup)?;
        let tuned = || Model::tuned(setup.models.clone(), None, Rule::Min);
        let request = FitRequest {
            target: plan.target.clone(),
            features: setup.features.clone(),
            models: vec![plan.winner.clone().unwrap_or_else(tuned)],
            loss: Some(setup.loss),
            missing: setup.missing,
            positive: setup.plan.positive.clone(),
            scheme: Some(scheme.clone()),
            seed: setup.plan.seed,
            rng: plan.rng,
            ..Default::default()
        };
        let fitting = Fitting::new(&setup.cases.table, &request)?;
        Ok(Self { table: table.clone(), setup: Arc::new(setup), scheme, fitting })
    }
}

impl Job for PlanFitting {
    type Record = FitRecord;
    type Output = PlannedModel;

    fn units(&self) -> usize {
        self.fitting.units()
    }

    fn run(&self, unit: usize) -> Result<FitRecord> {
        self.fitting.run(unit)
    }

    fn run_in_stages(&self, unit: usize) -> Staged<'_, FitRecord> {
        self.fitting.run_in_stages(unit)
    }

    fn absorb(&mut self, record: FitRecord) {
        self.fitting.absorb(record);
    }

    fn output(&self) -> PlannedModel {
        let mut fitted = self.fitting.output();
        fitted.table = self.table.clone();
        PlannedModel::new(fitted, self.setup.clone(), self.scheme.clone())
    }
}
