//! What a fit has learnt.

use super::{Choice, Predictions};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Debug, Clone, Default)]
pub struct FitDescription {
    pub(crate) coefficients: Vec<Coefficient>,
    /// Of every row of the data, by the trees that lacked it; NaN if none did.
    pub(crate) out_of_bag: Option<Predictions>,
    pub(crate) choice: Option<Choice>,
}

/// In its feature's own units.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify, JsonSchema)]
#[tsify(missing_as_null)]
#[expect(clippy::exhaustive_structs, reason = "a learner of your own writes it out")]
pub struct Coefficient {
    pub name: String,
    /// Undefined if the term is constant, or a combination of earlier ones.
    pub value: Option<f64>,
}

impl FitDescription {
    pub fn with_coefficients(coefficients: Vec<Coefficient>) -> Self {
        Self { coefficients, ..Self::default() }
    }
}
