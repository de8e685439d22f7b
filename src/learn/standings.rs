//! Ranks the candidates, by their loss or by a metric, and chooses one.

use super::complexity::simplest;
use super::{Complexity, MetricTally, SplitErrors};
use crate::math::{least, order};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// How a tuned model picks among its candidates.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Rule {
    #[default]
    Min,
    OneSe,
}

pub(crate) struct Standings {
    /// For each candidate; lower is better.
    badness: Vec<Option<f64>>,
    pub best: Option<usize>,
    /// Of the best.
    se: Option<f64>,
}

impl Standings {
    /// By the metric at position `select_by`, or else by the loss.
    pub fn new(errors: &SplitErrors, metrics: &MetricTally, select_by: Option<usize>) -> Self {
        let badness = match select_by {
            Some(metric) => metrics.badness(metric),
            None => (0..errors.sums.len()).map(|candidate| errors.error(candidate)).collect(),
        };
        let best = least(badness.iter().copied());
        let se = best.and_then(|best| match select_by {
            Some(metric) => errors.se(metrics.folds(best, metric)),
            None => errors.se(&errors.fold_errors(best)),
        });
        Self { badness, best, se }
    }

    pub fn choose(&self, rule: Rule, candidates: &[Complexity]) -> Option<usize> {
        let best = self.best?;
        if rule == Rule::Min {
            return Some(best);
        }
        let reach = self.badness[best]? + self.se.unwrap_or(0.0);
        simplest(candidates, best, |candidate| self.badness[candidate].is_some_and(|own| own <= reach))
    }

    /// From the best to the worst; any that failed come last.
    pub fn ranking(&self) -> Vec<u32> {
        order(&self.badness.iter().map(|own| own.unwrap_or(f64::INFINITY)).collect::<Vec<_>>())
    }
}
