//! `listModels`: the models that suit a target and its features.

use crate::data::{Data, Table};
use crate::diagnostic::{Result, Warning, Within};
use crate::math::moments::variance;
use crate::math::{defined, distinct, finite};
use crate::models::{Suggestion, TableShape, suggestions};
use crate::schema::extensible;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

extensible! {
    #[derive(Debug, Clone, Default, Deserialize, Tsify, JsonSchema)]
    #[serde(deny_unknown_fields)]
    pub struct ListModelsRequest {
        pub target: String,
        pub features: Vec<String>,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct ModelList {
    pub models: Vec<Suggestion>,
    pub warnings: Vec<Warning>,
}

/// Offers each model that can predict the target, with a grid of options for a table of this size.
pub fn list_models(table: &Table, request: &ListModelsRequest) -> Result<ModelList> {
    table.column(&request.target).within("target")?;
    let data = Data::new(table, &request.target, &request.features).within("features")?;
    let is_one_number = data.feature_count() == 1 && data.levels(0) == 0;
    let shape = TableShape {
        task: data.task(),
        rows: data.rows() as f64,
        target_sd: finite(variance(&defined(data.targets())).sqrt()).unwrap_or(1.0),
        numeric_features: data.numeric_features().len() as f64,
        width: (0..data.feature_count()).map(|feature| data.levels(feature).max(2) - 1).sum::<usize>() as f64,
        distinct_values: is_one_number.then(|| distinct(&defined(data.feature(0))).len() as f64),
    };
    Ok(ModelList { models: suggestions(&shape), warnings: Vec::new() })
}
