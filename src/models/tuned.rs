//! A tuner over other models.

use super::Model;
use super::registry::candidates::candidate_set;
use super::registry::declare::model;
use super::registry::family::{Family, Features, Parts, Predicts, Setting};
use super::registry::suggestion::{Suggestion, TableShape};
use crate::data::Data;
use crate::diagnostic::{Result, Within, require};
use crate::learn::{Chooser, Learner, Prepared, Rule, Tuner};
use crate::metrics::NamedMetric;
use crate::resample::random::Purpose;
use crate::resample::{Enclosing, Scheme, TunerScheme};

const MOST_DEPTH: usize = 3;

model! {
    /// Picks among `models` by resampling its own training rows, then refits. Without `selectBy` it chooses as the
    /// request does.
    Tuned "tuned" {
        fixed {
            models: Vec<Model>,
            #[serde(skip_serializing_if = "Option::is_none")]
            scheme: Option<crate::resample::TunerScheme>,
            #[serde(default)]
            rule: crate::learn::Rule,
            #[serde(skip_serializing_if = "Option::is_none")]
            select_by: Option<crate::metrics::NamedMetric>,
        }
    }
}

impl Model {
    /// Picks among `models` by resampling its own training rows, then refits. With `None`, it takes five folds.
    pub fn tuned(models: impl IntoIterator<Item = Self>, scheme: impl Into<Option<Scheme>>, rule: Rule) -> Self {
        let scheme = scheme.into().map(TunerScheme::from);
        Self::Tuned { models: models.into_iter().collect(), scheme, rule, select_by: None, features: None }
    }

    /// As [`tuned`](Self::tuned), choosing by a metric.
    pub fn tuned_by(
        metric: NamedMetric,
        models: impl IntoIterator<Item = Self>,
        scheme: impl Into<Option<Scheme>>,
        rule: Rule,
    ) -> Self {
        let scheme = scheme.into().map(TunerScheme::from);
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
        let used = TunerScheme::within(scheme.as_ref(), &setting.enclosing);
        let inner = Setting { depth: setting.depth + 1, enclosing: Enclosing::of(&used), select_by, ..setting.clone() };
        let chooser = Chooser {
            // A count of folds that was stated for these very units is held to.
            may_lower_folds: scheme.as_ref().is_none_or(|own| *own.stated() != used),
            scheme: used,
            rule: *rule,
            loss: setting.loss,
            select_by: inner.select_by.as_ref().map(NamedMetric::metric),
            seeding: setting.seeding.nested(Purpose::Inner, setting.depth),
        };
        let tuner: &dyn Learner = &Tuner { candidates: candidate_set(models, &inner)?.1, chooser };
        tuner.prepare(data)
    }

    fn suggest(_: &TableShape) -> Option<Suggestion> {
        None
    }

    fn parts(model: &Model) -> Parts<'_> {
        let Model::Tuned { models, scheme, .. } = model else { return Parts::default() };
        Parts { models, tuning: Some(scheme.as_ref()), ..Parts::default() }
    }
}
