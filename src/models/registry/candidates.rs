//! From the models of a request to the candidates that learners fit.

use super::family::{Features, Setting};
use super::imputing::{Missing, imputing};
use crate::diagnostic::{Result, Within, limits, require};
use crate::learn::{CandidateSet, Complexity, Path};
use crate::models::Model;
use std::mem::discriminant;
use std::sync::Arc;

/// How many learners fill their own gaps, and code their own levels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Preparers {
    None,
    Some,
    All,
}

impl Model {
    /// Its `type` in a request, or the caller's name for a learner of their own.
    pub(crate) fn name(&self) -> &str {
        self.family().parts(self).own_name.unwrap_or(self.family().name())
    }

    /// One for each combination of options, with the defaults filled in.
    pub(crate) fn candidates(&self) -> Result<Vec<Self>> {
        self.family().expand(self)
    }

    /// The candidates that it chooses among, if it is a tuner or leads to one.
    pub(crate) fn inner_candidates(&self) -> Vec<Self> {
        let parts = self.family().parts(self);
        let inner = parts.models.iter();
        match parts.tuning {
            Some(_) => inner.flat_map(Self::candidates).flatten().collect(),
            None => inner.flat_map(Self::inner_candidates).collect(),
        }
    }

    /// Whether it holds a learner that cannot predict new or shuffled rows.
    pub(crate) fn needs_row_numbers(&self) -> bool {
        let is_so_itself = matches!(self, Self::Custom { learner, .. } if learner.code().needs_row_numbers());
        is_so_itself || self.family().parts(self).models.iter().any(Self::needs_row_numbers)
    }

    /// Whether it holds a learner of the caller's that reads the features.
    pub(crate) fn hands_on_values(&self) -> bool {
        let is_so_itself = matches!(self, Self::Custom { .. }) && !self.needs_row_numbers();
        is_so_itself || self.family().parts(self).models.iter().any(Self::hands_on_values)
    }

    /// Whether it is a learner that [prepares the features](crate::learn::Learner::prepares_features) itself.
    pub(crate) fn prepares_features(&self) -> bool {
        matches!(self, Self::Custom { learner, .. } if learner.code().prepares_features())
    }

    /// Which of the learners in these models do so. Those that use no features do not count.
    pub(crate) fn preparers(models: &[Self]) -> Preparers {
        let of_model = |model: &Self| match model.family().features() {
            Features::Ignores => None,
            Features::PassesOn => Some(Self::preparers(model.family().parts(model).models)),
            _ => Some(if model.prepares_features() { Preparers::All } else { Preparers::None }),
        };
        let joined = |a, b| if a == b { a } else { Preparers::Some };
        models.iter().filter_map(of_model).reduce(joined).unwrap_or(Preparers::None)
    }

    pub(crate) fn is_comparable_with(&self, other: &Self) -> Result<bool> {
        Ok(self.is_alike(other) && self.family().are_comparable(self, other)?)
    }

    fn shares_fit_with(&self, other: &Self) -> Result<bool> {
        Ok(self.is_alike(other) && self.family().share_a_fit(self, other)?)
    }

    fn is_alike(&self, other: &Self) -> bool {
        discriminant(self) == discriminant(other) && self.features() == other.features()
    }
}

/// The candidates of the request's `models`, and their learners.
pub(crate) fn candidate_set(models: &[Model], setting: &Setting) -> Result<(Vec<Model>, CandidateSet)> {
    require!(!models.is_empty(), no_models("models"));
    let mut candidates = Vec::new();
    let mut fields = Vec::new();
    for (i, model) in models.iter().enumerate() {
        let field = format!("models[{i}]");
        candidates.extend(model.candidates().within(&field)?);
        limits::CANDIDATES.check("The list of models", candidates.len() as f64).within("models")?;
        fields.resize(candidates.len(), field);
    }
    let set = set_of(&candidates, &fields, setting)?;
    Ok((candidates, set))
}

/// The one candidate that follows a step, which a request states as `model`.
pub(crate) fn after_step(model: &Model) -> Result<Model> {
    require!(model.features().is_none(), inner_model_has_features("model"));
    let mut candidates = model.candidates().within("model")?;
    require!(candidates.len() == 1, inner_model_has_lists("model"));
    Ok(candidates.remove(0))
}

/// Its learner.
pub(crate) fn set_after_step(model: &Model, setting: &Setting) -> Result<Arc<CandidateSet>> {
    let setting = Setting { features: None, missing: Missing::Drop, ..setting.clone() };
    set_of(&[after_step(model)?], &["model".into()], &setting).map(Arc::new)
}

fn set_of(candidates: &[Model], fields: &[String], setting: &Setting) -> Result<CandidateSet> {
    let mut paths = Vec::new();
    for members in groups(candidates, Model::shares_fit_with)? {
        let first = &candidates[members[0]];
        let usage = first.family().features();
        let features = first.features().map(Arc::from).or_else(|| setting.features.clone());
        let options: Vec<&Model> = members.iter().map(|&member| &candidates[member]).collect();
        let path = Path {
            learner: first.family().learner(&options, Setting { features: features.clone(), ..setting.clone() })?,
            features: match usage {
                Features::Fits | Features::Transforms => features,
                Features::Ignores => Some(Arc::default()),
                Features::PassesOn => None,
            },
            is_composite: matches!(usage, Features::Transforms | Features::PassesOn) || first.prepares_features(),
            field: fields[members[0]].clone(),
            members,
        };
        let takes_gaps = first.prepares_features()
            || first.family().parts(first).accepts_gaps
            || matches!(usage, Features::Ignores | Features::PassesOn);
        let imputes = setting.missing == Missing::Impute && !takes_gaps;
        paths.push(if imputes { imputing(path, setting.expects_new_rows) } else { path });
    }
    Ok(CandidateSet { paths, complexities: complexities(candidates)? })
}

fn complexities(candidates: &[Model]) -> Result<Vec<Complexity>> {
    let mut families = vec![0; candidates.len()];
    for (family, members) in groups(candidates, Model::is_comparable_with)?.iter().enumerate() {
        members.iter().for_each(|&member| families[member] = family);
    }
    let place =
        |(model, family): (&Model, usize)| Ok(Complexity { family, measures: model.family().complexity(model)? });
    candidates.iter().zip(families).map(place).collect()
}

/// The positions of the candidates that belong together, in order of first appearance.
fn groups(candidates: &[Model], belong: fn(&Model, &Model) -> Result<bool>) -> Result<Vec<Vec<usize>>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    'candidates: for (index, candidate) in candidates.iter().enumerate() {
        for group in &mut groups {
            if belong(&candidates[group[0]], candidate)? {
                group.push(index);
                continue 'candidates;
            }
        }
        groups.push(vec![index]);
    }
    Ok(groups)
}
