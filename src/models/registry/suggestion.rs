//! The models on offer for a table, each with a grid of options that suits it.

use crate::data::Task;
use crate::fitting::monomials::monomial_count;
use crate::models::Model;
use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct Suggestion {
    pub label: &'static str,
    /// Its candidates run from the simplest to the most flexible.
    pub model: Model,
    pub axis: Option<Axis>,
    /// Whether it is worth trying unasked, and finishes soon on this table.
    pub is_usual: bool,
}

/// The option that a grid varies.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct Axis {
    pub option: &'static str,
    pub label: &'static str,
    /// What the candidates become along it.
    pub trend: &'static str,
}

impl Suggestion {
    pub(crate) fn new(label: &'static str, model: Model) -> Self {
        Self { label, model, axis: None, is_usual: false }
    }

    pub(crate) fn along(self, option: &'static str, label: &'static str) -> Self {
        self.with_axis(option, label, "more flexible")
    }

    pub(crate) fn with_axis(self, option: &'static str, label: &'static str, trend: &'static str) -> Self {
        Self { axis: Some(Axis { option, label, trend }), ..self }
    }

    pub(crate) fn usual_if(self, is_usual: bool) -> Self {
        Self { is_usual, ..self }
    }
}

/// What a grid depends on.
pub(crate) struct TableShape {
    pub task: Task,
    pub rows: f64,
    /// Of a numeric target.
    pub target_sd: f64,
    pub numeric_features: f64,
    /// The features once categories are dummy-coded.
    pub width: f64,
    /// How many values the feature has, if there is only one and it is numeric.
    pub distinct_values: Option<f64>,
}

impl TableShape {
    /// The degrees up to `most` that leave eight rows for each term, and stay quick.
    pub(crate) fn degrees(&self, most: u32) -> Vec<u32> {
        let most_terms = (self.rows / 8.0).min(130.0).min(1e7 / self.rows);
        let dummies = self.width - self.numeric_features;
        let fits = |&degree: &u32| monomial_count(self.numeric_features, degree) + dummies <= most_terms;
        let higher = (2..=most).filter(|_| self.numeric_features > 0.0).filter(fits);
        [1].into_iter().chain(higher).collect()
    }
}

/// The `values` up to `most`, and always the least of them.
pub(crate) fn up_to(values: &[u32], most: f64) -> Vec<u32> {
    let least = values.iter().min();
    values.iter().filter(|&value| f64::from(*value) <= most || Some(value) == least).copied().collect()
}
