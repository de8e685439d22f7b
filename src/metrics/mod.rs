//! Scores of many predictions at once: one file for each, registered here.

mod auc;
mod average_precision;
mod balanced_accuracy;
mod calibration_slope;
mod mae;
mod r2;
mod rmse;

// What they share.
mod curves;
mod reported;
mod thresholds;

pub use curves::{CalibrationBin, Curves};
pub(crate) use reported::Reported;

use crate::data::Task;
use crate::diagnostic::Result;
use crate::learn::{Metric, Own, check_suits};
use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use std::sync::Arc;
use wasm_bindgen::prelude::wasm_bindgen;

macro_rules! metrics {
    ($($(#[$doc:meta])* $name:literal: $module:ident::$metric:ident),* $(,)?) => {
        /// A metric that a request asks for.
        #[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
        #[non_exhaustive]
        pub enum NamedMetric {
            $($(#[$doc])* #[serde(rename = $name)] $metric,)*
            #[serde(untagged)]
            Custom(Own<dyn Metric>),
        }

        #[wasm_bindgen(typescript_custom_section)]
        const _: &str = concat!("export type NamedMetric =", $(" \"", $name, "\" |",)* " OwnMetric;");

        /// Serde's untagged enums would not list the names on a mistake.
        impl<'de> Deserialize<'de> for NamedMetric {
            fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
                let value = Value::deserialize(input)?;
                match value.as_str() {
                    $(Some($name) => Ok(Self::$metric),)*
                    name => Own::deserialize(&value)
                        .map(Self::Custom)
                        .map_err(|_| D::Error::unknown_variant(name.unwrap_or_default(), &[$($name),*])),
                }
            }
        }

        impl NamedMetric {
            /// Its key in a result.
            pub fn name(&self) -> &str {
                match *self {
                    $(Self::$metric => $name,)*
                    Self::Custom(ref own) => own.name(),
                }
            }

            pub(crate) fn metric(&self) -> Arc<dyn Metric> {
                match *self {
                    $(Self::$metric => Arc::new($module::$metric),)*
                    Self::Custom(ref own) => own.code().clone(),
                }
            }
        }
    };
}

metrics! {
    "rmse": rmse::Rmse,
    "mae": mae::Mae,
    "r2": r2::R2,
    "auc": auc::Auc,
    "averagePrecision": average_precision::AveragePrecision,
    "balancedAccuracy": balanced_accuracy::BalancedAccuracy,
    "calibrationSlope": calibration_slope::CalibrationSlope,
}

impl NamedMetric {
    /// A metric of your own, or a second [`Loss`](crate::Loss).
    pub fn custom(name: impl Into<String>, metric: impl Metric + 'static) -> Self {
        Self::Custom(Own::new(name, Arc::new(metric)))
    }

    /// Refuses one that does not suit the `target` column.
    pub(crate) fn check(&self, target: &str, task: Task) -> Result<()> {
        check_suits(self.metric().as_ref(), self.name(), target, task)
    }
}
