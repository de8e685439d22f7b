//! What a result says of a metric under cross-validation.

use super::corrected::Correction;
use crate::learn::MetricTally;
use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct MetricScores {
    /// For each split. Undefined where, say, it tests one class only.
    #[serde(serialize_with = "crate::schema::numbers")]
    #[tsify(type = "(number | null)[]")]
    pub folds: Vec<f64>,
    /// Over the splits where it is defined; undefined if any fit failed.
    pub mean: Option<f64>,
    /// Of all held-out predictions at once; undefined if any fit failed.
    pub pooled: Option<f64>,
    /// A 95% interval about `mean`; undefined for one split, or for splits of one row.
    pub interval: Option<[f64; 2]>,
}

impl MetricScores {
    pub(crate) fn new(tally: &MetricTally, candidate: usize, metric: usize, correction: &Correction) -> Self {
        let folds = tally.folds(candidate, metric);
        let mean = tally.mean(candidate, metric);
        let interval = mean.filter(|_| !tally.has_single_rows()).and_then(|mean| correction.interval(mean, folds));
        Self { folds: folds.to_vec(), mean, pooled: tally.pooled(candidate, metric), interval }
    }
}
