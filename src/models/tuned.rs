//! A tuner over other models.

use super::Model;
use super::candidates::candidate_set;
use super::declare::model;
use super::family::{Family, Features, Parts, Predicts, Setting};
use super::suggestion::{Suggestion, TableShape};
use crate::data::Data;
use crate::diagnostic::{Result, require};
use crate::learn::{Learner, Prepared, Rule, Tuner};
use crate::resample::Scheme;
use crate::resample::random::Purpose;

const MOST_DEPTH: usize = 3;

model! {
    /// Picks among `models` by resampling its own training rows, then refits.
    Tuned "tuned" {
        fixed {
            models: Vec<Model>,
            scheme: crate::resample::Scheme,
            #[serde(default)]
            rule: crate::learn::Rule,
        }
    }
}

impl Model {
    /// Picks among `models` by resampling its own training rows, then refits.
    pub fn tuned(models: impl IntoIterator<Item = Self>, scheme: Scheme, rule: Rule) -> Self {
        Self::Tuned { models: models.into_iter().collect(), scheme, rule, features: None }
    }
}

impl Family for Tuned {
    const PREDICTS: Predicts = Predicts::Either;
    const FEATURES: Features = Features::PassesOn;

    fn prepare(path: &[Self], data: &Data, setting: &Setting) -> Result<Box<dyn Prepared>> {
        require!(setting.depth < MOST_DEPTH, tuned_too_deep("", MOST_DEPTH));
        let Self { models, scheme, rule } = &path[0];
        let (_, candidates) = candidate_set(models, &Setting { depth: setting.depth + 1, ..setting.clone() })?;
        let seeding = setting.seeding.nested(Purpose::Inner, setting.depth);
        let tuner: &dyn Learner =
            &Tuner { candidates, scheme: scheme.clone(), rule: *rule, loss: setting.loss, seeding };
        tuner.prepare(data)
    }

    fn suggest(_: &TableShape) -> Option<Suggestion> {
        None
    }

    fn parts(model: &Model) -> Parts<'_> {
        let Model::Tuned { models, scheme, .. } = model else { return Parts::default() };
        Parts { models, scheme: Some(scheme), ..Parts::default() }
    }
}
