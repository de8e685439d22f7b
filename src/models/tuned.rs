//! A tuner over other models.

use super::Model;
use super::registry::candidates::candidate_set;
use super::registry::declare::model;
use super::registry::family::{Family, Features, Parts, Predicts, Setting};
use super::registry::suggestion::{Suggestion, TableShape};
use crate::data::Data;
use crate::diagnostic::{Result, Within, require};
use crate::learn::{Learner, Prepared, Rule, Tuner};
use crate::metrics::NamedMetric;
use crate::resample::Scheme;
use crate::resample::random::Purpose;

const MOST_DEPTH: usize = 3;

model! {
    /// Picks among `models` by resampling its own training rows, then refits. Without `selectBy` it chooses as the
    /// request does.
    Tuned "tuned" {
        fixed {
            models: Vec<Model>,
            scheme: crate::resample::Scheme,
            #[serde(default)]
            rule: crate::learn::Rule,
            #[serde(skip_serializing_if = "Option::is_none")]
            select_by: Option<crate::metrics::NamedMetric>,
        }
    }
}

impl Model {
    /// Picks among `models` by resampling its own training rows, then refits.
    pub fn tuned(models: impl IntoIterator<Item = Self>, scheme: Scheme, rule: Rule) -> Self {
        Self::Tuned { models: models.into_iter().collect(), scheme, rule, select_by: None, features: None }
    }

    /// As [`tuned`](Self::tuned), choosing by a metric.
    pub fn tuned_by(metric: NamedMetric, models: impl IntoIterator<Item = Self>, scheme: Scheme, rule: Rule) -> Self {
        Self::Tuned { models: models.into_iter().collect(), scheme, rule, select_by: Some(metric), features: None }
    }
}

impl Family for Tuned {
    const PREDICTS: Predicts = Predicts::Either;
    const FEATURES: Features = Features::PassesOn;

    fn prepare(path: &[Self], data: &Data, setting: &Setting) -> Result<Box<dyn Prepared>> {
        let Self { models, scheme, rule, select_by } = &path[0];
        if let Some(metric) = select_by {
            metric.check(&setting.target, data.task()).within("selectBy")?;
        }
        require!(setting.depth < MOST_DEPTH, tuned_too_deep("", MOST_DEPTH));
        let select_by = select_by.clone().or_else(|| setting.select_by.clone());
        let inner = Setting { depth: setting.depth + 1, clock: scheme.clock(), select_by, ..setting.clone() };
        let tuner: &dyn Learner = &Tuner {
            candidates: candidate_set(models, &inner)?.1,
            scheme: scheme.clone(),
            rule: *rule,
            loss: setting.loss,
            select_by: inner.select_by.as_ref().map(NamedMetric::metric),
            seeding: setting.seeding.nested(Purpose::Inner, setting.depth),
        };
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
