//! Scores of many predictions at once: one file for each, registered here.

mod auc;
mod rmse;

use crate::data::Task;
use crate::diagnostic::{Result, Within, require};
use crate::learn::{Metric, Own, check_suits};
use serde::Deserialize;
use std::sync::Arc;
use tsify::Tsify;

macro_rules! metrics {
    ($($(#[$doc:meta])* $name:literal: $module:ident::$metric:ident),* $(,)?) => {
        /// A metric that a request asks for.
        #[derive(Debug, Clone, PartialEq, Deserialize, Tsify)]
        #[non_exhaustive]
        pub enum NamedMetric {
            $($(#[$doc])* #[serde(rename = $name)] $metric,)*
            #[serde(skip)]
            Custom(Own<dyn Metric>),
        }

        impl NamedMetric {
            /// Its key in a result.
            pub fn name(&self) -> &str {
                match self {
                    $(Self::$metric => $name,)*
                    Self::Custom(own) => own.name(),
                }
            }

            pub(crate) fn metric(&self) -> &dyn Metric {
                match self {
                    $(Self::$metric => &$module::$metric,)*
                    Self::Custom(own) => own.code().as_ref(),
                }
            }
        }
    };
}

metrics! {
    "rmse": rmse::Rmse,
    "auc": auc::Auc,
}

impl NamedMetric {
    /// A metric of your own, or a second [`Loss`](crate::Loss).
    pub fn custom(name: impl Into<String>, metric: impl Metric + 'static) -> Self {
        Self::Custom(Own::new(name, Arc::new(metric)))
    }
}

/// Refuses a list that repeats a name, or that does not suit the `target` column.
pub(crate) fn check_metrics(metrics: &[NamedMetric], target: &str, task: Task) -> Result<()> {
    for (i, metric) in metrics.iter().enumerate() {
        let field = format!("metrics[{i}]");
        let name = metric.name();
        require!(metrics[..i].iter().all(|earlier| earlier.name() != name), repeated_metric(&field, name));
        check_suits(metric.metric(), name, target, task).within(&field)?;
    }
    Ok(())
}
