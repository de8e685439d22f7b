//! What a model's file says about it.

use super::declare::Options;
use super::imputing::Missing;
use super::suggestion::{Suggestion, TableShape};
use crate::data::{Data, Task};
use crate::diagnostic::{Result, require};
use crate::learn::{Learner, Loss, Prepared};
use crate::metrics::NamedMetric;
use crate::models::Model;
use crate::resample::random::Seeding;
use crate::resample::{Enclosing, TunerScheme};
use std::marker::PhantomData;
use std::sync::Arc;

/// The targets that a model can predict.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Predicts {
    Numbers,
    Classes,
    Either,
}

/// What a model does with its features.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Features {
    Fits,
    Ignores,
    /// Gives the models inside it what a step makes of them.
    Transforms,
    /// Leaves each model inside it to take its own.
    PassesOn,
}

/// What a request settles for all its models.
#[derive(Clone)]
pub(crate) struct Setting {
    /// Its name, for an error.
    pub target: String,
    pub loss: Loss,
    /// What a tuner chooses by, unless it names its own.
    pub select_by: Option<NamedMetric>,
    pub missing: Missing,
    /// Whether rows from another table will be predicted, which may have gaps of their own.
    pub expects_new_rows: bool,
    /// By the nearest scheme.
    pub enclosing: Enclosing,
    pub seeding: Seeding,
    /// Of a model that names none of its own; `None` after a step, when it takes all that there are.
    pub features: Option<Arc<[String]>>,
    /// How many tuners enclose the model.
    pub depth: usize,
}

/// What a model holds that bears on the rest of a request.
#[derive(Default)]
pub(crate) struct Parts<'a> {
    pub models: &'a [Model],
    /// Of a tuner, the scheme that it states, if any.
    pub tuning: Option<Option<&'a TunerScheme>>,
    pub accepts_gaps: bool,
    /// The caller's name for a learner of their own.
    pub own_name: Option<&'a str>,
}

/// Implemented by the struct that `model!` declares, which holds one candidate's options.
pub(crate) trait Family: Options + Send + Sync + 'static {
    const PREDICTS: Predicts;
    const FEATURES: Features = Features::Fits;
    const NEEDS_A_FEATURE: bool = matches!(Self::FEATURES, Features::Fits);

    /// The learner's first stage, for candidates that share a fit.
    fn prepare(path: &[Self], data: &Data, setting: &Setting) -> Result<Box<dyn Prepared>>;

    /// Its label, and a grid from the simplest candidate to the most flexible, if it can be offered for such a table.
    fn suggest(shape: &TableShape) -> Option<Suggestion>;

    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// Whether one fit can serve both.
    fn shares_fit_with(&self, _other: &Self) -> bool {
        false
    }

    /// Numbers that rise with flexibility. The first decides, and the others break ties in turn.
    fn complexity(&self) -> Vec<f64> {
        Vec::new()
    }

    /// Whether the two complexities are on one scale.
    fn is_comparable_with(&self, _other: &Self) -> bool {
        true
    }

    fn parts(_model: &Model) -> Parts<'_> {
        Parts::default()
    }
}

/// The family's suggestion, if it can predict the target.
pub(crate) fn suggestion<F: Family>(shape: &TableShape) -> Option<Suggestion> {
    F::PREDICTS.check(F::TYPE, shape.task).ok().and_then(|()| F::suggest(shape))
}

/// A [`Family`] with its type erased. Every model that it is given is of that family.
pub(crate) trait AnyFamily {
    fn name(&self) -> &'static str;
    fn features(&self) -> Features;
    fn parts<'a>(&self, model: &'a Model) -> Parts<'a>;
    /// Its candidates, checked.
    fn expand(&self, model: &Model) -> Result<Vec<Model>>;
    fn share_a_fit(&self, first: &Model, second: &Model) -> Result<bool>;
    fn are_comparable(&self, first: &Model, second: &Model) -> Result<bool>;
    fn complexity(&self, candidate: &Model) -> Result<Vec<f64>>;
    fn learner(&self, path: &[&Model], setting: Setting) -> Result<Box<dyn Learner>>;
}

impl<F: Family> AnyFamily for PhantomData<F> {
    fn name(&self) -> &'static str {
        F::TYPE
    }

    fn features(&self) -> Features {
        F::FEATURES
    }

    fn parts<'a>(&self, model: &'a Model) -> Parts<'a> {
        F::parts(model)
    }

    fn expand(&self, model: &Model) -> Result<Vec<Model>> {
        let candidates = F::expand(model)?;
        candidates.iter().try_for_each(|candidate| F::read(candidate)?.check())?;
        Ok(candidates)
    }

    fn share_a_fit(&self, first: &Model, second: &Model) -> Result<bool> {
        Ok(F::read(first)?.shares_fit_with(&F::read(second)?))
    }

    fn are_comparable(&self, first: &Model, second: &Model) -> Result<bool> {
        Ok(F::read(first)?.is_comparable_with(&F::read(second)?))
    }

    fn complexity(&self, candidate: &Model) -> Result<Vec<f64>> {
        Ok(F::read(candidate)?.complexity())
    }

    fn learner(&self, path: &[&Model], setting: Setting) -> Result<Box<dyn Learner>> {
        let mut options = Vec::new();
        for candidate in path {
            options.push(F::read(candidate)?);
        }
        Ok(Box::new(FamilyLearner { path: options, setting }))
    }
}

struct FamilyLearner<F> {
    path: Vec<F>,
    setting: Setting,
}

impl<F: Family> Learner for FamilyLearner<F> {
    fn prepare(&self, data: &Data) -> Result<Box<dyn Prepared>> {
        F::PREDICTS.check(F::TYPE, data.task())?;
        require!(!F::NEEDS_A_FEATURE || data.feature_count() > 0, no_features("", F::TYPE));
        F::prepare(&self.path, data, &self.setting)
    }
}

impl Predicts {
    fn check(self, model: &str, task: Task) -> Result<()> {
        require!(self != Self::Classes || !task.is_regression(), model_needs_classes("", model));
        require!(self != Self::Numbers || task.is_regression(), model_needs_numbers("", model));
        Ok(())
    }
}

pub(crate) fn check_at_least(field: &str, value: u32, least: u32) -> Result<()> {
    require!(value >= least, too_small(field, value, least));
    Ok(())
}

pub(crate) fn check_not_negative(field: &str, value: f64) -> Result<()> {
    require!(value.is_finite() && value >= 0.0, negative(field, value));
    Ok(())
}

pub(crate) fn check_positive(field: &str, value: f64) -> Result<()> {
    require!(value.is_finite() && value > 0.0, not_positive(field, value));
    Ok(())
}
