//! One reading of a table: its cases, its method, and the resamples drawn so far.

use super::cases::Cases;
use crate::analysis::methods::interval::Interval;
use crate::analysis::methods::{InferenceMethod, Method, Replicate};
use crate::api::bootstrap::DRAWS_PER_UNIT;
use crate::data::Table;
use crate::diagnostic::{Result, limits, require};
use crate::resample::{Plan, Scheme};
use serde_json::json;

/// Beyond this many units, the chance in a few thousand resamples is more than they would correct.
pub(crate) const MOST_RESAMPLED: usize = 100_000;
/// In operations, for resamples that serve only a histogram.
const HISTOGRAM_WORK: f64 = 4e8;

pub(crate) struct Study<M: ?Sized> {
    pub cases: Cases,
    pub name: InferenceMethod,
    pub method: Box<M>,
    pub drawn: Vec<Replicate>,
    resamples: Plan,
}

/// The method that was asked for, or else the first of those that are `suitable`.
pub(crate) fn choose_method(cases: &Cases, suitable: &[InferenceMethod]) -> Result<InferenceMethod> {
    let method = cases.plan.method.unwrap_or(suitable[0]);
    require!(suitable.contains(&method), unsuitable_method("method", json!(method), json!(suitable)));
    Ok(method)
}

impl<M: Method + ?Sized> Study<M> {
    pub fn new(mut cases: Cases, name: InferenceMethod, method: Box<M>, terms: usize) -> Result<Self> {
        let work = cases.rows.len() as f64 * (terms as f64 + 4.0);
        let usual = match (name.rests_on_resamples(), cases.rows.len()) {
            (false, _) => (HISTOGRAM_WORK / work / 100.0).clamp(2.0, 20.0) as u32 * 100,
            (true, ..=2000) => 9999,
            (true, ..=20_000) => 4999,
            (true, _) => 1999,
        };
        let repeats = cases.plan.repeats.unwrap_or(usual);
        let scheme = Scheme::Bootstrap { repeats, strata: None, groups: None };
        let resamples = Plan::new(&scheme, &Table::derived(cases.units.count, Vec::new()), cases.seeding)?;
        limits::HELD.check("The replicates", (terms as f64 + 4.0) * f64::from(repeats))?;
        limits::WORK.check("The request", work * f64::from(repeats))?;
        (cases.plan.method, cases.plan.repeats) = (Some(name), Some(repeats));
        Ok(Self { cases, name, method, drawn: Vec::new(), resamples })
    }

    pub fn repeats(&self) -> usize {
        self.resamples.splits
    }

    pub fn is_done(&self) -> bool {
        self.drawn.len() == self.repeats()
    }

    pub fn intervals(&self) -> Vec<Interval<'_>> {
        self.method.intervals(&self.drawn)
    }

    fn batch_size(&self) -> usize {
        DRAWS_PER_UNIT.div_ceil(self.cases.rows.len())
    }

    pub(super) fn batches(&self) -> usize {
        self.repeats().div_ceil(self.batch_size())
    }

    pub(super) fn draw(&self, batch: usize) -> Result<Vec<Replicate>> {
        let start = batch * self.batch_size();
        let indices = start..self.repeats().min(start + self.batch_size());
        indices.map(|index| self.method.replicate(&self.resamples.train(index), index)).collect()
    }
}

impl<M: Method + 'static> Study<M> {
    pub fn erased(self) -> Study<dyn Method> {
        let Self { cases, name, method, drawn, resamples } = self;
        Study { cases, name, method, drawn, resamples }
    }
}
