//! What `crossValidate` takes and gives.

use crate::api::request::request;
use crate::estimate::metric_scores::MetricScores;
use crate::learn::{Choice, Loss};
use crate::metrics::Curves;
use crate::models::Model;
use crate::resample::Usage;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tsify::Tsify;

request! {
    validating struct CrossValidateRequest {}
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Extra {
    /// Each row's first held-out prediction; a confusion matrix too, for classes.
    Predictions,
    /// Each row's first held-out probabilities.
    Probabilities,
    /// The ROC, precision-recall and calibration curves of those.
    Curves,
    Leverages,
    /// The mean over splits of the error on their own training rows.
    SplitTrainError,
    /// The pooled error after each split.
    RunningErrors,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct CrossValidateResult {
    pub candidates: Vec<Candidate>,
    pub best: Option<usize>,
    pub one_se: Option<usize>,
    /// The candidates from the best to the worst; any that failed come last.
    pub ranking: Vec<u32>,
    pub loss: Loss,
    /// The classes that predictions number; empty in regression.
    pub classes: Vec<String>,
    /// For each split, its number of test rows.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub test_sizes: Vec<f64>,
    /// With `predictions` or `probabilities`: the target of each row used, and its number in the table.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub targets: Vec<f64>,
    pub used_rows: Vec<u32>,
    #[serde(flatten)]
    pub usage: Usage,
}

/// In Rust, an undefined entry of a list is NaN; in JSON and JavaScript it is null.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct Candidate {
    pub model: Model,
    pub train_error: Option<f64>,
    pub error: Option<f64>,
    #[serde(serialize_with = "crate::schema::numbers")]
    #[tsify(type = "(number | null)[]")]
    pub fold_errors: Vec<f64>,
    pub mean_of_folds: Option<f64>,
    /// A 95% interval about `meanOfFolds`; undefined for one split.
    pub interval: Option<[f64; 2]>,
    /// The same, taken on the log scale and about `error`, so that it stays above 0.
    pub log_interval: Option<[f64; 2]>,
    pub se: Option<f64>,
    pub point_se: Option<f64>,
    /// Of the rows' held-out losses, with divisor n.
    pub point_variance: Option<f64>,
    /// Whether `error` is within one `pointSe` of the least error.
    pub is_near_best: bool,
    #[tsify(type = "Record<string, MetricScores>")]
    pub metrics: BTreeMap<String, MetricScores>,
    /// The pooled error of each repeat.
    #[serde(serialize_with = "crate::schema::numbers")]
    #[tsify(type = "(number | null)[]")]
    pub repeat_errors: Vec<f64>,
    /// For a tuned model, what it chose on each split.
    pub choices: Vec<Option<Chosen>>,
    pub split_train_error: Option<f64>,
    #[serde(serialize_with = "crate::schema::numbers")]
    #[tsify(type = "(number | null)[]")]
    pub predictions: Vec<f64>,
    /// For each row used, its probability of each class.
    pub probabilities: Vec<Option<Vec<f64>>>,
    pub curves: Option<Curves>,
    /// Counts by true class, then by predicted class.
    pub confusion: Vec<Vec<u32>>,
    #[serde(serialize_with = "crate::schema::numbers")]
    pub leverages: Vec<f64>,
    #[serde(serialize_with = "crate::schema::numbers")]
    pub running_errors: Vec<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct Chosen {
    pub model: Model,
    #[serde(flatten)]
    pub choice: Choice,
}
