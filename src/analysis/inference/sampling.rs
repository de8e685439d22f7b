//! The fields that say how a table's rows were sampled, and how sure an answer should be.

use crate::analysis::methods::InferenceMethod;
use crate::resample::Rng;

/// Left out, it is judged from the table; null says that there is none.
type Role = Option<Option<String>>;

#[derive(Clone)]
pub(crate) struct Sampling {
    pub groups: Role,
    pub time: Role,
    pub series: Option<bool>,
    pub copies: Option<bool>,
    pub counts: Role,
    pub weights: Option<String>,
    pub level: Option<f64>,
    pub method: Option<InferenceMethod>,
    pub repeats: Option<u32>,
    pub seed: Option<u32>,
    pub rng: Rng,
}

/// Declares a request, adding those fields. Serde cannot both flatten them in and refuse unknown ones.
macro_rules! sampling_request {
    ($(#[$doc:meta])* struct $name:ident { $($fields:tt)* }) => {
        $crate::schema::extensible! {
            $(#[$doc])*
            #[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize, tsify::Tsify, schemars::JsonSchema)]
            #[serde(rename_all = "camelCase", deny_unknown_fields)]
            pub struct $name {
                $($fields)*
                /// The column of subjects or clusters. Null says that there are none.
                #[serde(default, deserialize_with = "crate::schema::nullable", skip_serializing_if = "Option::is_none")]
                #[tsify(type = "string | null")]
                pub groups: Option<Option<String>>,
                /// The column that holds the time. Null says that none does.
                #[serde(default, deserialize_with = "crate::schema::nullable", skip_serializing_if = "Option::is_none")]
                #[tsify(type = "string | null")]
                pub time: Option<Option<String>>,
                /// Whether the rows are a series, in order of `time` or else of the table.
                #[serde(skip_serializing_if = "Option::is_none")]
                pub series: Option<bool>,
                /// Whether rows that are the same are copies, which count once.
                #[serde(skip_serializing_if = "Option::is_none")]
                pub copies: Option<bool>,
                /// A column that says how many cases a row stands for. Null says that each row is one.
                #[serde(default, deserialize_with = "crate::schema::nullable", skip_serializing_if = "Option::is_none")]
                #[tsify(type = "string | null")]
                pub counts: Option<Option<String>>,
                /// A column of survey weights.
                #[serde(skip_serializing_if = "Option::is_none")]
                pub weights: Option<String>,
                /// 0.95 unless given.
                #[serde(skip_serializing_if = "Option::is_none")]
                pub level: Option<f64>,
                #[serde(skip_serializing_if = "Option::is_none")]
                pub method: Option<$crate::analysis::methods::InferenceMethod>,
                /// How many resamples to draw.
                #[serde(skip_serializing_if = "Option::is_none")]
                pub repeats: Option<u32>,
                /// Drawn afresh when left out, and echoed in the result.
                #[serde(skip_serializing_if = "Option::is_none")]
                pub seed: Option<u32>,
                #[serde(default)]
                pub rng: $crate::resample::Rng,
            }
        }

        impl $name {
            pub(super) fn sampling(&self) -> $crate::analysis::inference::Sampling {
                let Self { groups, time, series, copies, counts, weights, level, method, repeats, seed, rng, .. } = self.clone();
                $crate::analysis::inference::Sampling { groups, time, series, copies, counts, weights, level, method, repeats, seed, rng }
            }

            pub(super) fn with_sampling(self, sampling: $crate::analysis::inference::Sampling) -> Self {
                let $crate::analysis::inference::Sampling { groups, time, series, copies, counts, weights, level, method, repeats, seed, rng } = sampling;
                Self { groups, time, series, copies, counts, weights, level, method, repeats, seed, rng, ..self }
            }
        }
    };
}

pub(crate) use sampling_request;
