//! The fields that requests have in common.

/// Declares a request, adding the fields that all of them take. `modelling` adds those of a request
/// that fits models, and `validating` those of `crossValidate`.
macro_rules! request {
    ($(#[$doc:meta])* validating struct $name:ident { $($fields:tt)* }) => {
        request! {
            $(#[$doc])*
            modelling struct $name {
                pub scheme: $crate::resample::Scheme,
                /// Further results for `crossValidate` to report.
                #[serde(default)]
                pub keep: Vec<$crate::api::cross_validate::Extra>,
                /// False has it refit for each left-out row even where a closed form exists.
                #[tsify(optional)]
                pub shortcut: Option<bool>,
                /// False leaves the lists that have an entry for each split empty, which is quicker for leave-one-out.
                #[tsify(optional)]
                pub per_split: Option<bool>,
                /// False spares the fit to all rows, and so leaves `trainError` out.
                #[tsify(optional)]
                pub train_error: Option<bool>,
                $($fields)*
            }
        }
    };
    ($(#[$doc:meta])* modelling struct $name:ident { $($fields:tt)* }) => {
        request! {
            $(#[$doc])*
            struct $name {
                /// The column to predict. A category means classification.
                pub target: String,
                /// The columns to predict from, for each model that names none of its own.
                #[serde(default)]
                pub features: Vec<String>,
                pub models: Vec<$crate::models::Model>,
                #[tsify(optional)]
                pub loss: Option<$crate::learn::Loss>,
                /// A column whose classes are undersampled to the size of the rarest, before splitting.
                #[tsify(optional)]
                pub balance: Option<String>,
                /// What becomes of a row that lacks a feature.
                #[serde(default)]
                pub missing: $crate::models::Missing,
                /// Scores to report beside the loss.
                #[serde(default)]
                pub metrics: Vec<$crate::metrics::NamedMetric>,
                /// The class that counts as an event; the last in sorted order unless given.
                #[tsify(optional)]
                pub positive: Option<$crate::data::Cell>,
                /// A metric to choose by, in place of the loss.
                #[tsify(optional)]
                pub select_by: Option<$crate::metrics::NamedMetric>,
                $($fields)*
            }
        }

        impl $name {
            pub(crate) fn question(&self) -> $crate::api::problem::Question<'_> {
                $crate::api::problem::Question {
                    target: &self.target,
                    features: &self.features,
                    models: &self.models,
                    loss: self.loss,
                    balance: self.balance.as_deref(),
                    missing: self.missing,
                    expects_new_rows: false,
                    probabilities: $crate::data::Probabilities::Reported,
                    metrics: &self.metrics,
                    positive: self.positive.as_ref(),
                    select_by: self.select_by.as_ref(),
                    scheme: None,
                    groups: None,
                    seeding: self.seeding(),
                }
            }
        }
    };
    ($(#[$doc:meta])* struct $name:ident { $($fields:tt)* }) => {
        $crate::schema::extensible! {
            $(#[$doc])*
            #[derive(Debug, Clone, Default, serde::Deserialize, tsify::Tsify, schemars::JsonSchema)]
            #[serde(rename_all = "camelCase", deny_unknown_fields)]
            pub struct $name {
                $($fields)*
                /// Drawn afresh when left out, and echoed in the result.
                #[tsify(optional)]
                pub seed: Option<u32>,
                #[serde(default)]
                pub rng: $crate::resample::Rng,
            }
        }

        impl $name {
            fn seeding(&self) -> $crate::resample::random::Seeding {
                $crate::resample::random::Seeding::new(self.seed, self.rng)
            }
        }
    };
}

pub(crate) use request;
