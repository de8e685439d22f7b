//! `bootstrap`: the standard error and intervals of a statistic.

use crate::error::{Result, require};
use crate::estimate::interval::{Hazards, Jackknife, Term};
use crate::request::request;
use crate::split::{Plan, Sample};
use crate::statistic::Measure;
use crate::table::Selection;
use crate::{Job, Scheme, Statistic, Table, Usage, limits};
use serde::Serialize;
use std::cell::OnceCell;
use tsify::Tsify;

/// A unit draws about this many rows, so that small tables do not drown in bookkeeping.
const DRAWS_PER_UNIT: usize = 1 << 15;

request! {
    struct BootstrapRequest {
        pub statistic: Statistic,
        pub repeats: u32,
        /// 0.95 unless given.
        #[tsify(optional)]
        pub level: Option<f64>,
        /// Resample within each stratum of this column.
        #[tsify(optional)]
        pub strata: Option<String>,
        /// Resample whole groups of this column.
        #[tsify(optional)]
        pub groups: Option<String>,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct BootstrapResult {
    pub terms: Vec<Term>,
    pub level: f64,
    #[serde(flatten)]
    pub usage: Usage,
}

/// The job of [`bootstrap`].
pub struct Bootstrap {
    usage: Usage,
    plan: Plan,
    names: Vec<String>,
    measure: Box<dyn Measure>,
    level: f64,
    jackknives: OnceCell<Vec<Jackknife>>,
    /// Replicate by replicate, each with all its terms.
    replicates: Vec<f64>,
}

/// Resamples the rows with replacement, and reports how the statistic varies.
pub fn bootstrap(table: &Table, request: &BootstrapRequest) -> Result<BootstrapResult> {
    Bootstrap::new(table, request)?.finish()
}

/// Prices a statistic that is kept for each of `replicates` samples, and measured on `others` besides.
pub(super) fn check_limits(terms: usize, rows: usize, replicates: usize, others: usize) -> Result<()> {
    let terms = terms as f64;
    limits::HELD.check("The replicates", terms * replicates as f64)?;
    limits::WORK
        .check("The request", (replicates as f64 + others as f64) * (rows as f64 + terms) * (terms * terms + 10.0))
}

impl Bootstrap {
    pub fn new(table: &Table, request: &BootstrapRequest) -> Result<Self> {
        let (seeding, level) = (request.seeding(), request.level.unwrap_or(0.95));
        require!(level > 0.0 && level < 1.0, "level is {level}; use a share between 0 and 1, such as 0.95.");
        let scheme = Scheme::Bootstrap {
            repeats: request.repeats,
            strata: request.strata.clone(),
            groups: request.groups.clone(),
        };
        let selection =
            Selection::new(table, &[request.statistic.columns(), scheme.columns()].concat(), None, seeding)?;
        let plan = Plan::new(&scheme, &selection.table, seeding)?;
        let (names, measure) = request.statistic.bind(&selection.table)?;
        let groups =
            request.groups.as_ref().and_then(|_| plan.clusters()).map_or(0, |strata| strata.iter().map(Vec::len).sum());
        check_limits(names.len(), selection.table.rows(), plan.splits, groups)?;
        let usage = selection.usage.with(plan.warnings.iter().cloned().chain(measure.warning()));
        Ok(Self { usage, plan, names, measure, level, jackknives: OnceCell::new(), replicates: Vec::new() })
    }

    fn replicates_per_unit(&self) -> usize {
        DRAWS_PER_UNIT.div_ceil(self.usage.rows)
    }

    /// One term's values from a list that holds all terms in turn.
    fn term_of(&self, values: &[f64], term: usize) -> Vec<f64> {
        values.iter().skip(term).step_by(self.names.len()).copied().collect()
    }

    /// Leaves out, in turn, each row or group that a resample draws.
    fn jackknife(&self) -> Vec<Jackknife> {
        let rows = self.usage.rows;
        let leave_out = |members: &[u32], values: &mut Vec<f64>| {
            if !(members.len() == 1 && self.measure.without(members[0] as usize, values)) {
                self.measure.measure(&Sample::without(rows, members), values);
            }
        };
        let clusters = self.plan.clusters();
        let mut strata = vec![Vec::new(); clusters.as_ref().map_or(1, Vec::len)];
        match clusters {
            None => (0..rows as u32).for_each(|row| leave_out(&[row], &mut strata[0])),
            Some(clusters) => {
                for (units, values) in clusters.iter().zip(&mut strata) {
                    units.iter().for_each(|members| leave_out(members, values));
                }
            }
        }
        let of_term =
            |term| Jackknife::new(&strata.iter().map(|values| self.term_of(values, term)).collect::<Vec<_>>());
        (0..self.names.len()).map(of_term).collect()
    }
}

impl Job for Bootstrap {
    type Record = Vec<f64>;
    type Output = BootstrapResult;

    fn units(&self) -> usize {
        self.plan.splits.div_ceil(self.replicates_per_unit())
    }

    fn run(&self, unit: usize) -> Result<Vec<f64>> {
        let (start, mut values) = (unit * self.replicates_per_unit(), Vec::new());
        for replicate in start..self.plan.splits.min(start + self.replicates_per_unit()) {
            self.measure.measure(&self.plan.train(replicate), &mut values);
        }
        Ok(values)
    }

    fn absorb(&mut self, values: Vec<f64>) {
        self.replicates.extend(values);
    }

    fn output(&self) -> BootstrapResult {
        let (mut estimates, mut hazards) = (Vec::new(), Hazards::default());
        self.measure.measure(&Sample::all(self.usage.rows), &mut estimates);
        let jackknives = self.jackknives.get_or_init(|| self.jackknife());
        let term = |i: usize| {
            Term::new(
                &self.names[i],
                estimates[i],
                &self.term_of(&self.replicates, i),
                jackknives[i],
                self.level,
                &mut hazards,
            )
        };
        let terms: Vec<Term> = (0..self.names.len()).map(term).collect();
        let mut usage = self.usage.with(hazards.warnings(self.replicates.len() / terms.len()));
        if terms.iter().all(|term| term.estimate.is_none()) {
            usage.warnings.push(crate::Warning::new(
                "degenerate",
                "The statistic is undefined on this data, as a column or a gap between columns is constant.",
            ));
        }
        BootstrapResult { terms, level: self.level, usage }
    }
}
