//! A decision, a question or a warning of an analysis.

use crate::diagnostic::{Facts, Warning};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use std::ops::Deref;
use tsify::Tsify;

/// The one number to report, with its range.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify, JsonSchema)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct Estimate {
    pub metric: EstimateMetric,
    pub value: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub rows: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum EstimateMetric {
    Rmse,
    Mae,
    Auc,
    /// A term of `estimate`, or a contrast of `compareGroups`.
    Statistic,
}

/// It has a warning's fields.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct Notice {
    #[serde(flatten)]
    pub warning: Warning,
    /// The fields to set in the request, to overrule a decision, give a question its other answer, or heed a warning.
    #[tsify(type = "Partial<AssessRequest & EstimateRequest & CompareGroupsRequest>")]
    #[schemars(with = "super::assess::AssessRequest")]
    pub changes: Facts,
    /// What those changes give, where that was tried.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate: Option<Estimate>,
}

impl Notice {
    /// `changes` is an object.
    pub(crate) fn new(warning: Warning, changes: Value) -> Self {
        Self { warning, changes: changes.as_object().cloned().unwrap_or_default(), estimate: None }
    }
}

impl From<Warning> for Notice {
    fn from(warning: Warning) -> Self {
        Self::new(warning, Value::Null)
    }
}

impl Deref for Notice {
    type Target = Warning;

    fn deref(&self) -> &Warning {
        &self.warning
    }
}

/// What planning has to say.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct Notices {
    /// What was chosen for the caller, and why.
    pub decisions: Vec<Notice>,
    /// What limits the answer.
    pub warnings: Vec<Notice>,
    /// What the table suggests but the request denies, with the changes that would heed it.
    pub overruled: Vec<Notice>,
}

impl Notices {
    pub(crate) fn decide(&mut self, warning: Warning, changes: Value) {
        self.decisions.push(Notice::new(warning, changes));
    }

    /// Each is given once.
    pub(crate) fn warn(&mut self, warnings: impl IntoIterator<Item = impl Into<Notice>>) {
        for notice in warnings.into_iter().map(Into::into) {
            if !self.warnings.contains(&notice) {
                self.warnings.push(notice);
            }
        }
    }
}
