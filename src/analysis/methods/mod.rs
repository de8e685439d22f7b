//! Ways to put an interval on a number, one to a file. docs/methods.md has their sources and their measured levels.

pub(super) mod adjusted;
pub(super) mod adjusted_shares;
pub(super) mod binomial;
pub(super) mod blocks;
pub(super) mod coefficients;
pub(super) mod contrasts;
pub(super) mod fisher;
pub(super) mod jackknife;
pub(super) mod linearized;
pub(super) mod mapped;
pub(super) mod mcnemar;
pub(super) mod medians;
pub(super) mod order_statistics;
pub(super) mod percentile;
pub(super) mod permutation;
pub(super) mod studentized;
pub(super) mod welch;

// What they share.
mod effective_size;
pub(super) mod interval;
pub(super) mod moments;
mod sandwich;
pub(super) mod units;
pub(super) mod wilson;

use crate::diagnostic::Result;
use crate::resample::Sample;
use interval::Interval;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// How an interval or a p-value is made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum InferenceMethod {
    Studentized,
    Jackknife,
    Binomial,
    OrderStatistics,
    Sandwich,
    Wald,
    Percentile,
    Permutation,
    Welch,
    Fisher,
    Mcnemar,
}

impl InferenceMethod {
    /// Otherwise the resamples serve only the histogram.
    pub(super) fn rests_on_resamples(self) -> bool {
        matches!(self, Self::Studentized | Self::Percentile | Self::Permutation)
    }
}

/// What one resample gives: each term's value, and then whatever else its method needs.
pub(crate) type Replicate = Vec<f64>;

pub(crate) trait Method: Send + Sync {
    /// `units` says how often each unit was drawn in resample number `index`.
    fn replicate(&self, units: &Sample, index: usize) -> Result<Replicate>;

    /// One for each term, from the replicates so far.
    fn intervals(&self, drawn: &[Replicate]) -> Vec<Interval<'_>>;
}

/// The number at one place of every replicate.
pub(super) fn across(drawn: &[Replicate], place: usize) -> Vec<f64> {
    drawn.iter().map(|replicate| replicate[place]).collect()
}
