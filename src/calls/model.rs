//! A model of either call that fits one.

use crate::analysis::fit_plan::PlannedModel;
use crate::api::fit::{FittedModel, NewPredictions, PredictOptions};
use crate::data::Table;
use crate::diagnostic::Result;

#[non_exhaustive]
pub enum AnyModel {
    Plain(Box<FittedModel>),
    Planned(Box<PlannedModel>),
}

impl AnyModel {
    /// The fields that both have.
    pub fn summary(&self) -> &FittedModel {
        match self {
            Self::Plain(model) => model,
            Self::Planned(model) => model,
        }
    }

    pub fn predict(&self, table: &Table, options: &PredictOptions) -> Result<NewPredictions> {
        match self {
            Self::Plain(model) => model.predict(table, options),
            Self::Planned(model) => model.predict(table, options),
        }
    }
}

impl From<FittedModel> for AnyModel {
    fn from(model: FittedModel) -> Self {
        Self::Plain(Box::new(model))
    }
}

impl From<PlannedModel> for AnyModel {
    fn from(model: PlannedModel) -> Self {
        Self::Planned(Box::new(model))
    }
}
