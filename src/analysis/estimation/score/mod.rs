//! `score`: how good are predictions that were made elsewhere?

mod choice;
mod scored;

use super::words::About;
use super::{EstimatedTerm, conclude};
use crate::analysis::inference::{Findings, Inquiry, sampling_request};
use crate::analysis::methods::{Method, Replicate};
use crate::api::job::Job;
use crate::data::Table;
use crate::diagnostic::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tsify::Tsify;

sampling_request! {
    /// What is left out is judged from the table.
    struct ScoreRequest {
        /// The column that holds the truth.
        pub target: String,
        /// The column of predicted numbers or classes.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub predictions: Option<String>,
        /// In its place: by class, the column of its probability. Of two classes, one will do.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        #[tsify(type = "Record<string, string>")]
        pub probabilities: BTreeMap<String, String>,
        /// The RMSE of numbers, the accuracy of classes or the AUC of probabilities, unless given.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub metric: Option<ScoreMetric>,
        /// A value to test the score against.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub against: Option<f64>,
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ScoreMetric {
    Rmse,
    Mae,
    R2,
    Accuracy,
    Auc,
    LogLoss,
    Brier,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct ScoreResult {
    /// Its name is the metric's.
    pub estimate: EstimatedTerm,
    /// What was estimated, such as `RMSE of "fitted" for "mpg"`.
    pub subject: String,
    /// Given back as the request, it repeats the answer.
    pub plan: ScoreRequest,
    #[serde(flatten)]
    pub findings: Findings,
}

/// The job of [`score`]. Each unit is a batch of resamples.
pub struct ScoreEstimation {
    inquiry: Inquiry<dyn Method>,
    about: About,
    plan: ScoreRequest,
}

/// Scores predictions of rows that their model never saw, with an interval that allows for subjects and series.
///
/// ```
/// use resample_lab::{Column, ScoreRequest, Table, score};
/// let said = |right: usize| Column::categories((0..16).map(|i| Some(if (i % 2 == 0) == (i < right) { "a" } else { "b" })));
/// let table = Table::from_columns([("truth", said(16)), ("guess", said(14))])?;
/// let request = ScoreRequest { target: "truth".into(), predictions: Some("guess".into()), copies: Some(false), series: Some(false), ..Default::default() };
/// assert_eq!(score(&table, &request)?.estimate.written, ["87.5%", "61.7%", "98.4%"]);
/// # Ok::<(), resample_lab::Error>(())
/// ```
pub fn score(table: &Table, request: &ScoreRequest) -> Result<ScoreResult> {
    ScoreEstimation::new(table, request)?.finish()
}

impl ScoreEstimation {
    pub fn new(table: &Table, request: &ScoreRequest) -> Result<Self> {
        let (study, about, metric) = choice::choose(table, request)?;
        let plan = ScoreRequest { metric: Some(metric), ..request.clone() }.with_sampling(study.cases.plan.clone());
        let otherwise = |sampling| Ok(choice::choose(table, &plan.clone().with_sampling(sampling))?.0);
        Ok(Self { inquiry: Inquiry::new(study, &request.sampling(), otherwise), about, plan })
    }
}

impl Job for ScoreEstimation {
    type Record = Vec<Replicate>;
    type Output = ScoreResult;

    fn units(&self) -> usize {
        self.inquiry.units()
    }

    fn run(&self, unit: usize) -> Result<Self::Record> {
        self.inquiry.run(unit)
    }

    fn absorb(&mut self, replicates: Self::Record) {
        self.inquiry.absorb(replicates);
    }

    fn output(&self) -> ScoreResult {
        let (mut terms, mut findings) = conclude(&self.inquiry, &self.about, self.plan.against);
        findings.summary += " It holds for new rows only if these had no part in fitting or choosing the model.";
        ScoreResult {
            estimate: terms.remove(0),
            subject: self.about.subject.clone(),
            plan: self.plan.clone(),
            findings,
        }
    }
}
