//! `missing: "impute"`: fills the gaps inside every fold, before any model sees them.

use crate::data::Data;
use crate::diagnostic::Result;
use crate::learn::{CandidateSet, Complexity, Learner, Path, Pipeline, Prepared};
use crate::math::kernels::all_finite;
use crate::steps::Impute;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use tsify::Tsify;

/// What becomes of a row that lacks a feature.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Missing {
    #[default]
    Drop,
    /// Its gaps are filled, from the training rows alone.
    Impute,
}

struct Imputing {
    pipeline: Pipeline,
    expects_new_rows: bool,
}

/// The same path, with its features imputed first.
pub(crate) fn imputing(path: Path, expects_new_rows: bool) -> Path {
    let Path { learner, members, features, is_composite, field } = path;
    let inner =
        Path { learner, members: (0..members.len()).collect(), features: None, is_composite, field: String::new() };
    let complexities = vec![Complexity::default(); members.len()];
    let model = Arc::new(CandidateSet { paths: vec![inner], complexities });
    let learner =
        Box::new(Imputing { pipeline: Pipeline { step: Arc::new(Impute), model, leaks: false }, expects_new_rows });
    Path { learner, members, features, is_composite: true, field }
}

impl Learner for Imputing {
    fn prepare(&self, data: &Data) -> Result<Box<dyn Prepared>> {
        if self.expects_new_rows || data.features().columns().any(|(_, column)| !all_finite(column.values())) {
            return self.pipeline.prepare(data);
        }
        // With nothing to fill, the splits can share their work and leave-one-out keeps its closed form.
        Ok(Box::new(self.pipeline.model.prepare(data)?.paths.swap_remove(0).learner))
    }
}
