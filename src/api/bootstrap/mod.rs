//! `bootstrap`: the standard error and intervals of a statistic.

mod in_blocks;
mod leaving_out;

use super::independence::Independence;
use super::job::Job;
use super::request::request;
use crate::data::Table;
use crate::diagnostic::{Result, Warning, Within, limits, require, warn};
use crate::estimate::interval::{Hazards, Term};
use crate::estimate::jackknife::Jackknife;
use crate::hazards::RowOrder;
use crate::resample::{Block, Needs, Plan, Sample, Scheme, Selection, Usage};
use crate::statistics::{Bound, Statistic};
use leaving_out::LeavingOut;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;
use tsify::Tsify;

/// A unit draws about this many rows, so that small tables do not drown in bookkeeping.
pub(crate) const DRAWS_PER_UNIT: usize = 1 << 15;

request! {
    struct BootstrapRequest {
        #[tsify(type = "Statistic | OwnStatistic")]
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
        /// Resample runs of neighbouring rows.
        #[tsify(optional)]
        pub block: Option<Block>,
        /// The column that puts the rows of blocks in order; their own order unless given.
        #[tsify(optional)]
        pub time: Option<String>,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct BootstrapResult {
    pub terms: Vec<Term>,
    pub level: f64,
    /// With `block`: as given, or as chosen.
    pub block_length: Option<f64>,
    #[serde(flatten)]
    pub usage: Usage,
}

/// Sample by sample, each with all its terms.
#[derive(Default, Serialize, Deserialize)]
pub struct Measured {
    values: Vec<f64>,
    /// By the statistic's formula, if it has one. Only for resamples.
    ses: Vec<f64>,
}

/// The job of [`bootstrap`]. Its units draw the replicates, and then do any costly part of the jackknife.
pub struct Bootstrap {
    usage: Usage,
    plan: Plan,
    statistic: Bound,
    level: f64,
    whole: Measured,
    drawn: Measured,
    /// Blocks have none, since leaving out one row says little about a series.
    leaving_out: Option<LeavingOut>,
    /// Only where rows are drawn one by one.
    row_order: Option<RowOrder>,
    jackknife: OnceLock<(Vec<Jackknife>, Option<Warning>)>,
}

/// Resamples the rows with replacement, and reports how the statistic varies.
pub fn bootstrap(table: &Table, request: &BootstrapRequest) -> Result<BootstrapResult> {
    Bootstrap::new(table, request)?.finish()
}

/// Prices a statistic that is kept for each of `replicates` samples, and measured on `others` besides.
pub(super) fn check_limits(statistic: &Bound, rows: usize, replicates: usize, others: usize) -> Result<()> {
    let terms = statistic.terms.len() as f64;
    limits::HELD.check("The replicates", terms * replicates as f64)?;
    let per_sample = statistic.measure.passes() * (rows as f64 + terms) * (terms * terms + 10.0);
    limits::WORK.check("The request", (replicates as f64 + others as f64) * per_sample)
}

/// One term's values from a list that holds all `terms` in turn.
fn of_term(values: &[f64], term: usize, terms: usize) -> Vec<f64> {
    values.iter().skip(term).step_by(terms).copied().collect()
}

impl Bootstrap {
    pub fn new(table: &Table, request: &BootstrapRequest) -> Result<Self> {
        let BootstrapRequest { repeats, strata, groups, .. } = request.clone();
        let seeding = request.seeding();
        let level = request.level.unwrap_or(0.95);
        require!(level > 0.0 && level < 1.0, not_a_share("level", level, 0.95));
        require!(request.block.is_some() || request.time.is_none(), time_without_block("time"));
        let definition = request.statistic.definition();
        let roles = Needs::of_roles(&request.strata, &request.groups).complete("time", request.time.as_deref());
        let selection = Selection::new(table, &definition.needs(table)?.and(roles), seeding)?;
        let rows = selection.table.rows();
        // This checks `repeats` and the roles for blocks too.
        let of_rows = Plan::new(&Scheme::Bootstrap { repeats, strata, groups }, &selection.table, seeding)?;
        limits::WORK.check("The request", of_rows.splits as f64 * definition.least_work(&selection.table))?;
        let statistic = definition.bind(&selection.table).within("statistic")?;
        let (leaving_out, plan) = match request.block {
            Some(block) => (None, in_blocks::plan(request, block, &selection.table, &statistic, seeding)?),
            None => (Some(LeavingOut::new(&of_rows, rows, &statistic, request.groups.is_some())), of_rows),
        };
        check_limits(&statistic, rows, plan.splits, leaving_out.as_ref().map_or(0, |own| own.refits))?;

        let mut whole = Measured::default();
        let all =
            plan.blocks().map_or_else(|| Sample::all(rows), |blocks| Sample::in_sequence(rows, blocks.by_time.clone()));
        statistic.measure.measure_with_se(&all, &mut whole.values, &mut whole.ses)?;
        let warnings = plan.warnings.iter().chain(&statistic.thin_evidence).cloned().chain(statistic.measure.warning());
        let is_row_by_row = leaving_out.as_ref().is_some_and(LeavingOut::has_single_rows);
        Ok(Self {
            usage: selection.usage.with(warnings).with(Independence::of_statistic(
                table,
                &*definition,
                &plan.assumes,
                None,
            )),
            row_order: is_row_by_row.then(|| RowOrder::new(table, &selection.row_numbers, &definition.columns())),
            drawn: Measured::default(),
            jackknife: OnceLock::new(),
            plan,
            statistic,
            level,
            whole,
            leaving_out,
        })
    }

    fn samples(&self) -> usize {
        self.plan.splits + self.leaving_out.as_ref().map_or(0, LeavingOut::in_units)
    }

    fn samples_per_unit(&self) -> usize {
        DRAWS_PER_UNIT.div_ceil(self.usage.rows)
    }

    /// Once its units are done: each term's jackknife, and whether the rows' influences follow their order.
    fn jackknife(&self, from_units: &[f64]) -> Option<&(Vec<Jackknife>, Option<Warning>)> {
        let terms = self.statistic.terms.len();
        let leaving_out = self.leaving_out.as_ref().filter(|own| from_units.len() == own.in_units() * terms)?;
        Some(self.jackknife.get_or_init(|| {
            let values = leaving_out.all_values(&self.statistic, from_units);
            let mut jackknives = Vec::new();
            let mut correlations = Vec::new();
            for term in 0..terms {
                let strata = leaving_out.by_stratum(&of_term(&values, term, terms));
                jackknives.push(Jackknife::new(&strata));
                let row_order = self.row_order.as_ref().filter(|_| self.whole.values[term].is_finite());
                correlations.extend(row_order.and_then(|order| order.dependence(&leaving_out.by_row(&strata), terms)));
            }
            (jackknives, correlations.into_iter().reduce(f64::max).map(warn::alike_neighbours))
        }))
    }
}

impl Job for Bootstrap {
    type Record = Measured;
    type Output = BootstrapResult;

    fn units(&self) -> usize {
        self.samples().div_ceil(self.samples_per_unit())
    }

    fn run(&self, unit: usize) -> Result<Measured> {
        let start = unit * self.samples_per_unit();
        let mut values = Vec::new();
        let mut ses = Vec::new();
        for sample in start..self.samples().min(start + self.samples_per_unit()) {
            match sample.checked_sub(self.plan.splits).zip(self.leaving_out.as_ref()) {
                None => self.statistic.measure.measure_with_se(&self.plan.train(sample), &mut values, &mut ses)?,
                Some((index, leaving_out)) => leaving_out.measure(&self.statistic, index, &mut values)?,
            }
        }
        Ok(Measured { values, ses })
    }

    fn absorb(&mut self, Measured { values, ses }: Measured) {
        self.drawn.values.extend(values);
        self.drawn.ses.extend(ses);
    }

    fn output(&self) -> BootstrapResult {
        let names = &self.statistic.terms;
        let Measured { values, ses } = &self.drawn;
        let (replicates, left_out) = values.split_at(values.len().min(self.plan.splits * names.len()));
        let (jackknives, autocorrelated) = self.jackknife(left_out).cloned().unwrap_or_default();
        let mut hazards = Hazards::default();
        let term = |i: usize| {
            let drawn = of_term(replicates, i, names.len());
            let term = Term::new(
                &names[i],
                self.whole.values[i],
                &drawn,
                jackknives.get(i).copied(),
                self.level,
                &mut hazards,
            );
            match self.whole.ses.get(i) {
                Some(&se) => term.studentize(se, &drawn, &of_term(ses, i, names.len()), self.level),
                None => term,
            }
        };
        let terms: Vec<Term> = (0..names.len()).map(term).collect();
        let mut usage = self.usage.with(hazards.warnings(replicates.len() / terms.len())).with(autocorrelated);
        if terms.iter().all(|term| term.estimate.is_none()) && self.statistic.measure.warning().is_none() {
            usage.warnings.push(warn::undefined_statistic());
        }
        BootstrapResult {
            terms,
            level: self.level,
            block_length: self.plan.blocks().map(|blocks| blocks.length),
            usage,
        }
    }
}
