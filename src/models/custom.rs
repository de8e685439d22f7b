//! A learner of the caller's own.

use super::registry::declare::model;
use super::registry::family::{Family, Parts, Predicts, Setting};
use super::registry::suggestion::{Suggestion, TableShape};
use super::{Model, custom};
use crate::data::Data;
use crate::diagnostic::Result;
use crate::learn::{Learner, Own, Prepared};
use std::sync::Arc;

/// TypeScript is told only the name, which `wasm/own.rs` declares.
pub type OwnLearner = Own<dyn Learner>;

model! {
    /// In Rust, made by [`Model::custom`]. In JavaScript it is made by `customModel`, or else `fit` takes the training
    /// rows and returns a function that predicts rows. In Python, an estimator may stand alone.
    Custom "custom" {
        fixed {
            #[serde(rename = "fit")]
            learner: custom::OwnLearner,
        }
    }
}

impl Model {
    /// A learner of your own, which results show by `name`.
    pub fn custom(name: impl Into<String>, learner: impl Learner + 'static) -> Self {
        Self::Custom { learner: Own::new(name, Arc::new(learner)), features: None }
    }
}

impl Family for Custom {
    const PREDICTS: Predicts = Predicts::Either;
    const NEEDS_A_FEATURE: bool = false;

    fn prepare(path: &[Self], data: &Data, _: &Setting) -> Result<Box<dyn Prepared>> {
        path[0].learner.code().prepare(data)
    }

    fn suggest(_: &TableShape) -> Option<Suggestion> {
        None
    }

    fn parts(model: &Model) -> Parts<'_> {
        let Model::Custom { learner, .. } = model else { return Parts::default() };
        Parts { own_name: Some(learner.name()), ..Parts::default() }
    }
}
