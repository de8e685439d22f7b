//! The columns that a list of models uses, those inside others included.

use super::family::Features;
use super::imputing::Missing;
use crate::diagnostic::{Result, require};
use crate::models::Model;
use crate::resample::TunerScheme;
use std::collections::BTreeSet;

#[derive(Default)]
pub(crate) struct Inputs<'a> {
    /// Every feature that is named, once.
    pub features: Vec<&'a str>,
    /// The schemes that tuners state.
    pub schemes: Vec<&'a TunerScheme>,
    missing: Missing,
    named: BTreeSet<&'a str>,
    /// The features that reach a model or a step that takes no gaps, and those that reach a step that does.
    needed_complete: BTreeSet<&'a str>,
    filled: BTreeSet<&'a str>,
    coded: BTreeSet<&'a str>,
}

impl<'a> Inputs<'a> {
    /// `features` are those of a model that names none of its own.
    pub fn of(models: &'a [Model], features: &'a [String], missing: Missing) -> Result<Self> {
        let mut inputs = Self { missing, ..Self::default() };
        models.iter().try_for_each(|model| inputs.add(model, features))?;
        Ok(inputs)
    }

    fn add(&mut self, model: &'a Model, inherited: &'a [String]) -> Result<()> {
        let features = model.features().unwrap_or(inherited);
        let usage = model.family().features();
        let parts = model.family().parts(model);
        let mut own = BTreeSet::new();
        for feature in features.iter().map(String::as_str) {
            if self.named.insert(feature) {
                self.features.push(feature);
            }
            if matches!(usage, Features::Fits | Features::Transforms) {
                require!(own.insert(feature), repeated_feature("features", feature));
                self.coded.extend((!model.prepares_features()).then_some(feature));
                if parts.accepts_gaps { &mut self.filled } else { &mut self.needed_complete }.insert(feature);
            }
        }
        self.schemes.extend(parts.tuning.flatten());
        let passed_on = if usage == Features::PassesOn { features } else { &[] };
        parts.models.iter().try_for_each(|inner| self.add(inner, passed_on))
    }

    /// Whether every model that uses this feature can do without its value in some rows.
    pub fn may_have_gaps(&self, feature: &str) -> bool {
        self.missing == Missing::Impute || self.filled.contains(feature) && !self.needed_complete.contains(feature)
    }

    /// Whether any model or step takes it as the engine has coded it.
    pub fn is_coded(&self, feature: &str) -> bool {
        self.coded.contains(feature)
    }
}
