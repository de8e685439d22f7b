//! Leave-one-out from one fit, and the price of the rows that it cannot serve.

use crate::learn::{Prepared, PreparedSet, Smoother};
use crate::math::kernels::all_finite;
use crate::resample::Plan;
use std::ops::Range;

/// How many closed-form splits are scored at once.
const ROWS_PER_SPAN: usize = 1024;

/// The subject of a refusal.
pub(crate) const REFITTING: &str = "Refitting the rows whose leverage is too near 1 for the closed form";

pub(crate) struct Shortcut {
    /// For each candidate that has one.
    pub smoothers: Vec<Option<Smoother>>,
    /// For each row, whether any candidate must be refitted without it.
    needs_refit: Vec<bool>,
    /// The operations, in one pass over the rows, of the refits that smoothers turned out to need.
    pass_cost: f64,
}

impl Shortcut {
    /// Fits every smoother to all rows.
    pub fn new(candidates: &PreparedSet) -> Self {
        let rows = candidates.data.rows();
        let smoothers = candidates.smoothers();
        let mut needs_refit = vec![smoothers.iter().any(Option::is_none); rows];
        let mut pass_cost = 0.0;
        for path in &candidates.paths {
            let held_out = path.members.iter().flat_map(|&member| &smoothers[member]).map(|fit| &fit.held_out);
            let incomplete: Vec<&Vec<f64>> = held_out.filter(|values| !all_finite(values)).collect();
            if incomplete.is_empty() {
                continue;
            }
            for row in (0..rows).filter(|&row| incomplete.iter().any(|values| !values[row].is_finite())) {
                needs_refit[row] = true;
                pass_cost += path.learner.cost(rows as f64, 1.0);
            }
        }
        Self { smoothers, needs_refit, pass_cost }
    }

    pub fn needs_refit(&self, row: usize) -> bool {
        self.needs_refit[row]
    }

    /// The operations that the plan takes beyond its price with shortcuts.
    pub fn refit_cost(&self, plan: &Plan) -> f64 {
        self.pass_cost * (plan.splits / plan.per_repeat) as f64
    }
}

/// The runs of splits to score at once. A run holds one refit at most, so that it can be cancelled soon.
pub(crate) struct Spans {
    /// Where each run starts, and where the last one ends.
    edges: Vec<usize>,
}

impl Spans {
    pub fn new(plan: &Plan, shortcut: Option<&Shortcut>) -> Self {
        let shortcut = shortcut.filter(|_| plan.is_leave_one_out());
        let ends_span = |split: usize| {
            let end = split + 1;
            shortcut.is_none_or(|shortcut| shortcut.needs_refit[split])
                || end.is_multiple_of(ROWS_PER_SPAN)
                || end == plan.splits
        };
        let ends = (0..plan.splits).filter(|&split| ends_span(split)).map(|split| split + 1);
        Self { edges: std::iter::once(0).chain(ends).collect() }
    }

    pub fn len(&self) -> usize {
        self.edges.len() - 1
    }

    pub fn get(&self, index: usize) -> Range<usize> {
        self.edges[index]..self.edges[index + 1]
    }
}
