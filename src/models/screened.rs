//! A pipeline that screens the features, and then fits a model.

use super::Model;
use super::registry::candidates::{after_step, set_after_step};
use super::registry::declare::model;
use super::registry::family::{Family, Features, Parts, Predicts, Setting};
use super::registry::suggestion::{Suggestion, TableShape};
use crate::data::Data;
use crate::diagnostic::Result;
use crate::learn::{Learner, Pipeline, Prepared};
use crate::steps::Screen;
use std::sync::Arc;

model! {
    /// Fits `model` on the `keep` features most correlated with the target. With `leak`, they are
    /// chosen once from all rows, which is the mistake.
    Screened "screened" {
        fixed {
            model: Box<Model>,
            keep: u32,
            #[serde(default)]
            leak: bool,
        }
    }
}

impl Model {
    /// Fits `model` on the `keep` features most correlated with the target in its training rows.
    pub fn screened(keep: u32, model: Self) -> Self {
        Self::Screened { model: Box::new(model), keep, leak: false, features: None }
    }
}

impl Family for Screened {
    const PREDICTS: Predicts = Predicts::Either;
    const FEATURES: Features = Features::Transforms;

    fn prepare(path: &[Self], data: &Data, setting: &Setting) -> Result<Box<dyn Prepared>> {
        let Self { model, keep, leak } = &path[0];
        let step = Arc::new(Screen { keep: *keep as usize });
        let pipeline: &dyn Learner = &Pipeline { step, model: set_after_step(model, setting)?, leaks: *leak };
        pipeline.prepare(data)
    }

    fn suggest(_: &TableShape) -> Option<Suggestion> {
        None
    }

    fn check(&self) -> Result<()> {
        after_step(&self.model).map(drop)
    }

    fn complexity(&self) -> Vec<f64> {
        let inner = self.model.family().complexity(&self.model).unwrap_or_default();
        [vec![f64::from(self.keep)], inner].concat()
    }

    fn is_comparable_with(&self, other: &Self) -> bool {
        self.model.is_comparable_with(&other.model) == Ok(true)
    }

    fn parts(model: &Model) -> Parts<'_> {
        let Model::Screened { model, .. } = model else { return Parts::default() };
        Parts { models: std::slice::from_ref(model), ..Parts::default() }
    }
}
