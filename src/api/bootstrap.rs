//! `bootstrap`: the standard error and intervals of a statistic.

use super::job::Job;
use super::request::request;
use crate::data::Table;
use crate::diagnostic::{Result, Within, limits, require, warn};
use crate::estimate::interval::{Hazards, Term};
use crate::estimate::jackknife::Jackknife;
use crate::resample::{Needs, Plan, Sample, Scheme, Selection, Usage};
use crate::statistics::{Bound, Measure, Statistic};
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

/// The job of [`bootstrap`]. Its units draw the replicates, and then leave out each group, if there are any.
pub struct Bootstrap {
    usage: Usage,
    plan: Plan,
    names: Vec<String>,
    measure: Box<dyn Measure>,
    level: f64,
    /// The rows of each group, stratum by stratum. Leaving one out costs as much as a replicate.
    groups: Vec<Vec<u32>>,
    jackknives: OnceCell<Vec<Jackknife>>,
    /// Sample by sample, each with all its terms.
    values: Vec<f64>,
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
        let seeding = request.seeding();
        let level = request.level.unwrap_or(0.95);
        require!(level > 0.0 && level < 1.0, not_a_share("level", level, 0.95));
        let scheme = Scheme::Bootstrap {
            repeats: request.repeats,
            strata: request.strata.clone(),
            groups: request.groups.clone(),
        };
        let statistic = request.statistic.definition();
        let needs = Needs::default()
            .complete("statistic", statistic.columns())
            .complete("strata", request.strata.as_deref())
            .complete("groups", request.groups.as_deref());
        let selection = Selection::new(table, &needs, seeding)?;
        let plan = Plan::new(&scheme, &selection.table, seeding)?;
        let Bound { terms: names, measure } = statistic.bind(&selection.table).within("statistic")?;
        let groups = request.groups.as_ref().and_then(|_| plan.clusters()).unwrap_or_default().concat();
        // Without groups, the jackknife refits only rows of leverage 1, and each of those takes up a term.
        check_limits(names.len(), selection.table.rows(), plan.splits, groups.len().max(names.len() - 1))?;
        let usage = selection.usage.with(plan.warnings.iter().cloned().chain(measure.warning()));
        Ok(Self { usage, plan, names, measure, level, groups, jackknives: OnceCell::new(), values: Vec::new() })
    }

    fn samples(&self) -> usize {
        self.plan.splits + self.groups.len()
    }

    fn samples_per_unit(&self) -> usize {
        DRAWS_PER_UNIT.div_ceil(self.usage.rows)
    }

    /// One term's values from a list that holds all terms in turn.
    fn term_of(&self, values: &[f64], term: usize) -> Vec<f64> {
        values.iter().skip(term).step_by(self.names.len()).copied().collect()
    }

    fn leave_out(&self, members: &[u32], values: &mut Vec<f64>) {
        if !(members.len() == 1 && self.measure.without(members[0] as usize, values)) {
            self.measure.measure(&Sample::without(self.usage.rows, members), values);
        }
    }

    /// The terms without each of `rows` in turn.
    fn without_rows(&self, rows: impl Iterator<Item = u32>) -> Vec<f64> {
        let mut values = Vec::new();
        rows.for_each(|row| self.leave_out(&[row], &mut values));
        values
    }

    /// From the terms without each group, or else by leaving out each row now.
    fn jackknife(&self, without_groups: &[f64]) -> Vec<Jackknife> {
        let strata: Vec<Vec<f64>> = match self.plan.clusters() {
            None => vec![self.without_rows(0..self.usage.rows as u32)],
            Some(strata) if self.groups.is_empty() => {
                strata.into_iter().map(|rows| self.without_rows(rows.into_iter().flatten())).collect()
            }
            Some(strata) => {
                let mut values = without_groups.iter().copied();
                strata.iter().map(|groups| values.by_ref().take(groups.len() * self.names.len()).collect()).collect()
            }
        };
        let of_term =
            |term| Jackknife::new(&strata.iter().map(|values| self.term_of(values, term)).collect::<Vec<_>>());
        (0..self.names.len()).map(of_term).collect()
    }
}

impl Job for Bootstrap {
    type Record = Vec<f64>;
    type Output = BootstrapResult;

    fn units(&self) -> usize {
        self.samples().div_ceil(self.samples_per_unit())
    }

    fn run(&self, unit: usize) -> Result<Vec<f64>> {
        let start = unit * self.samples_per_unit();
        let mut values = Vec::new();
        for sample in start..self.samples().min(start + self.samples_per_unit()) {
            match sample.checked_sub(self.plan.splits) {
                None => self.measure.measure(&self.plan.train(sample), &mut values),
                Some(group) => self.leave_out(&self.groups[group], &mut values),
            }
        }
        Ok(values)
    }

    fn absorb(&mut self, values: Vec<f64>) {
        self.values.extend(values);
    }

    fn output(&self) -> BootstrapResult {
        let mut estimates = Vec::new();
        let mut hazards = Hazards::default();
        self.measure.measure(&Sample::all(self.usage.rows), &mut estimates);
        let (replicates, without_groups) =
            self.values.split_at(self.values.len().min(self.plan.splits * self.names.len()));
        let has_every_group = without_groups.len() == self.groups.len() * self.names.len();
        let jackknives = has_every_group.then(|| self.jackknives.get_or_init(|| self.jackknife(without_groups)));
        let term = |i: usize| {
            Term::new(
                &self.names[i],
                estimates[i],
                &self.term_of(replicates, i),
                jackknives.map(|jackknives| jackknives[i]),
                self.level,
                &mut hazards,
            )
        };
        let terms: Vec<Term> = (0..self.names.len()).map(term).collect();
        let mut usage = self.usage.with(hazards.warnings(replicates.len() / terms.len()));
        if terms.iter().all(|term| term.estimate.is_none()) {
            usage.warnings.push(warn::undefined_statistic());
        }
        BootstrapResult { terms, level: self.level, usage }
    }
}
