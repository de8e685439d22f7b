//! A step of the caller's own, and then a model.

use super::Model;
use super::registry::candidates::{after_step, set_after_step};
use super::registry::declare::model;
use super::registry::family::{Family, Features, Parts, Predicts, Setting};
use super::registry::suggestion::{Suggestion, TableShape};
use crate::data::Data;
use crate::diagnostic::Result;
use crate::learn::{self, Learner, Own, Prepared, Step};
use std::sync::Arc;

model! {
    /// Made by [`Model::pipeline`].
    #[serde(skip_deserializing)]
    Pipeline "pipeline" {
        fixed { step: crate::learn::Own<dyn crate::learn::Step>, model: Box<Model> }
    }
}

impl Model {
    /// Fits a step of your own, which results show by `name`, and then `model`, both inside every fold.
    pub fn pipeline(name: impl Into<String>, step: impl Step + 'static, model: Self) -> Self {
        Self::Pipeline { step: Own::new(name, Arc::new(step)), model: Box::new(model), features: None }
    }
}

impl Family for Pipeline {
    const PREDICTS: Predicts = Predicts::Either;
    const FEATURES: Features = Features::Transforms;

    fn prepare(path: &[Self], data: &Data, setting: &Setting) -> Result<Box<dyn Prepared>> {
        let Self { step, model } = &path[0];
        learn::Pipeline { step: step.code().clone(), model: set_after_step(model, setting)?, leaks: false }
            .prepare(data)
    }

    fn suggest(_: &TableShape) -> Option<Suggestion> {
        None
    }

    fn check(&self) -> Result<()> {
        after_step(&self.model).map(drop)
    }

    fn parts(model: &Model) -> Parts<'_> {
        let Model::Pipeline { step, model, .. } = model else { return Parts::default() };
        Parts { models: std::slice::from_ref(model), accepts_gaps: step.code().accepts_gaps(), ..Parts::default() }
    }
}
