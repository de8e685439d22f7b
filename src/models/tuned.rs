//! `Model::Tuned`, which Rust programs write out field by field. A further field would break them, so one with
//! `selectBy` is a `TunedBy`.

use super::Model;
use super::declare::model;
use super::family::{Family, Features, Parts, Predicts, Setting};
use super::suggestion::{Suggestion, TableShape};
use super::tuned_by::prepare_tuner;
use crate::data::Data;
use crate::diagnostic::Result;
use crate::learn::{Prepared, Rule};
use crate::resample::Scheme;

model! {
    /// [`TunedBy`](Self::TunedBy) without a metric of its own.
    #[serde(skip_deserializing)]
    Tuned "tuned" {
        fixed { models: Vec<Model>, scheme: crate::resample::Scheme, rule: crate::learn::Rule }
    }
}

impl Model {
    /// Picks among `models` by resampling its own training rows, then refits.
    pub fn tuned(models: impl IntoIterator<Item = Self>, scheme: Scheme, rule: Rule) -> Self {
        Self::Tuned { models: models.into_iter().collect(), scheme, rule, features: None }
    }

    /// What JSON is read into, so that a program that matches on `Tuned` still finds it.
    pub(super) fn in_released_form(self) -> Self {
        match self {
            Self::TunedBy { models, scheme, rule, select_by: None, features } => {
                Self::Tuned { models, scheme, rule, features }
            }
            other => other,
        }
    }
}

impl Family for Tuned {
    const PREDICTS: Predicts = Predicts::Either;
    const FEATURES: Features = Features::PassesOn;

    fn prepare(path: &[Self], data: &Data, setting: &Setting) -> Result<Box<dyn Prepared>> {
        let Self { models, scheme, rule } = &path[0];
        prepare_tuner((models, scheme, *rule), data, setting)
    }

    fn suggest(_: &TableShape) -> Option<Suggestion> {
        None
    }

    fn parts(model: &Model) -> Parts<'_> {
        let Model::Tuned { models, scheme, .. } = model else { return Parts::default() };
        Parts { models, scheme: Some(scheme), ..Parts::default() }
    }
}
