//! What `assess` gives.

use super::figures::Figures;
use super::request::AssessRequest;
use crate::analysis::notice::{Estimate, Notice, Notices};
use crate::learn::Loss;
use crate::models::Model;
use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct AssessResult {
    /// How far a job has come. The estimates mean nothing before `checking`.
    pub stage: Stage,
    /// The first sentence of the summary, which says what it assumes.
    pub headline: String,
    pub summary: String,
    /// A paragraph fit for a paper.
    pub methods: String,
    /// Of the whole procedure: each training set chose its own model.
    pub estimate: Estimate,
    /// Of the best baseline, on the same splits.
    pub baseline: Estimate,
    /// The values of those two as the summary has them.
    pub written: [String; 2],
    pub verdict: Verdict,
    /// What models are chosen and compared by.
    pub loss: Loss,
    /// Empty if the target holds amounts.
    pub classes: Vec<String>,
    /// The best candidate of each kind, from the best down. Winning flatters the first.
    pub ranking: Vec<Ranked>,
    /// The procedure's own error, to set beside those.
    pub nested: ErrorRange,
    /// Null until every split is done.
    pub figures: Option<Figures>,
    /// Given back as the request, it repeats the answer.
    pub plan: AssessRequest,
    /// What the table cannot settle.
    pub questions: Vec<Notice>,
    #[serde(flatten)]
    pub notices: Notices,
    pub seed: u32,
    pub rows: usize,
    pub dropped_rows: Vec<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Stage {
    /// The ranking is empty, or of the quick models on one split.
    FirstLook,
    Comparing,
    /// The estimate is final, and other readings of the table are being tried.
    Checking,
    Done,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    Better,
    Unclear,
    NoBetter,
}

/// A mean loss, as its root if it is squared, with its 95% range.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify, JsonSchema)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct ErrorRange {
    pub error: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct Ranked {
    pub kind: String,
    pub model: Model,
    /// What it does, if it is a baseline, such as "always guessing the mean".
    pub baseline: Option<String>,
    #[serde(flatten)]
    pub range: ErrorRange,
    /// In how many splits the training rows chose this kind.
    pub times_chosen: usize,
}
