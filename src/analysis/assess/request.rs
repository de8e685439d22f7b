//! What `assess` takes. A plan is the same, with every choice spelt out.

use crate::data::Cell;
use crate::diagnostic::{Facts, Result, refuse};
use crate::learn::Loss;
use crate::models::{Missing, Model};
use crate::resample::Rng;
use crate::schema::{extensible, nullable, parse_request};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tsify::Tsify;

extensible! {
    /// What is left out is judged from the table.
    #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify, JsonSchema)]
    #[serde(rename_all = "camelCase", deny_unknown_fields)]
    pub struct AssessRequest {
        /// The column to predict.
        pub target: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub features: Option<Vec<String>>,
        /// Columns to add to the features, and to take from them.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub include: Vec<String>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub exclude: Vec<String>,
        /// The line-up. The baselines are always added.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub models: Option<Vec<Model>>,
        #[serde(default)]
        pub effort: Effort,

        /// The column of subjects. Null says that there are none.
        #[serde(default, deserialize_with = "nullable", skip_serializing_if = "Option::is_none")]
        #[tsify(type = "string | null")]
        pub groups: Option<Option<String>>,
        /// The column that holds the time. Null says that none does.
        #[serde(default, deserialize_with = "nullable", skip_serializing_if = "Option::is_none")]
        #[tsify(type = "string | null")]
        pub time: Option<Option<String>>,
        /// A column that says how many cases a row stands for. Null says that each row is one.
        #[serde(default, deserialize_with = "nullable", skip_serializing_if = "Option::is_none")]
        #[tsify(type = "string | null")]
        pub counts: Option<Option<String>>,
        /// Two columns of coordinates, by which whole areas are held out.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub places: Option<[String; 2]>,
        /// Whether rows that are the same are copies, which stay together.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub copies: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub scheme: Option<Splitting>,

        /// How many of the table's times to look ahead. 0 cuts the whole record into equal blocks.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub horizon: Option<u32>,
        /// The periods of a series, in steps.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub seasons: Option<Vec<f64>>,
        /// Whether a series' earlier values are features.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub lags: Option<bool>,

        /// False takes a target of two numbers as amounts.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub classes: Option<bool>,
        /// The class to look for; the rarest unless given.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub positive: Option<Cell>,
        /// Undersamples the classes to the size of the rarest.
        #[serde(default)]
        pub balance: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub loss: Option<Loss>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub missing: Option<Missing>,

        /// False settles a question, by its code, in favour of what the answer assumes.
        #[serde(default)]
        #[tsify(type = "Partial<Record<Topic, boolean>>")]
        pub ask: BTreeMap<Topic, bool>,
        /// What `fitPlan` fits. `assess` ignores it, and writes it into its plan.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub winner: Option<Model>,
        /// Drawn afresh when left out, and echoed in the result.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub seed: Option<u32>,
        #[serde(default)]
        pub rng: Rng,
    }
}

extensible! {
    /// A scheme, of which any part may be left to the table. Its groups and time are the request's.
    #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify, JsonSchema)]
    #[serde(rename_all = "camelCase", deny_unknown_fields)]
    pub struct Splitting {
        #[serde(skip_serializing_if = "Option::is_none")]
        pub method: Option<SplittingMethod>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub k: Option<u32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub repeats: Option<u32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub test: Option<f64>,
        #[serde(default, deserialize_with = "nullable", skip_serializing_if = "Option::is_none")]
        #[tsify(type = "string | null")]
        pub strata: Option<Option<String>>,
        /// Of fold labels, for `custom`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub column: Option<String>,
        /// The most folds or origins on which each training set chooses its model.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub inner_folds: Option<u32>,
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum SplittingMethod {
    Kfold,
    Holdout,
    MonteCarlo,
    Loo,
    Bootstrap,
    RollingOrigin,
    Custom,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Effort {
    /// Leaves out the models and figures that would be slow.
    #[default]
    Quick,
    Full,
}

/// The code of a question.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Topic {
    NewGroup,
    LaterTime,
    NewPlace,
    KnownInAdvance,
}

impl AssessRequest {
    /// With everything else left to the table.
    pub fn of(target: impl Into<String>) -> Self {
        Self { target: target.into(), ..Self::default() }
    }

    /// With the `changes` of a decision, a question or a warning.
    pub fn changed(&self, changes: &Facts) -> Result<Self> {
        // A model may hold the caller's code, which has no JSON.
        let plain = Self { models: None, winner: None, ..self.clone() };
        let mut fields = serde_json::to_value(plain).map_err(|_| refuse::not_json(""))?;
        changes.iter().for_each(|(name, value)| fields[name] = value.clone());
        let changed: Self = parse_request(&fields)?;
        Ok(Self { models: changed.models.clone().or_else(|| self.models.clone()), ..changed })
    }

    pub(super) fn counts(&self) -> Option<&str> {
        self.counts.as_ref()?.as_deref()
    }

    pub(super) fn splitting(&self) -> Splitting {
        let asked = self.scheme.clone().unwrap_or_default();
        Splitting { method: asked.method.or(asked.column.as_ref().map(|_| SplittingMethod::Custom)), ..asked }
    }

    /// Whether the request leaves each question open.
    pub(super) fn open_topics(&self) -> BTreeMap<Topic, bool> {
        let method = self.splitting().method;
        let units_are_open = self.groups.is_none() && self.places.is_none() && method != Some(SplittingMethod::Custom);
        let by_default = [
            (Topic::NewGroup, units_are_open),
            (Topic::LaterTime, method.is_none() && self.time != Some(None)),
            (Topic::NewPlace, units_are_open),
            (Topic::KnownInAdvance, true),
        ];
        by_default.into_iter().chain(self.ask.clone()).collect()
    }
}
