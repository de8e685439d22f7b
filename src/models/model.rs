//! Models as a request states them, and their expansion into candidates.

use super::design::Scale;
use crate::diagnostic::{Result, limits, require};
use crate::schema::{Values, tagged};
use serde::{Deserialize, Serialize};

use tsify::Tsify;

/// An option's value in a candidate, where it has only one.
pub(crate) fn single<T: Copy>(option: &Option<Values<T>>) -> Option<T> {
    option.as_ref()?.as_slice().first().copied()
}

/// How a tuned model picks among its candidates.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Rule {
    #[default]
    Min,
    OneSe,
}

/// Declares [`Model`] and its expansion from one list of options and their defaults.
macro_rules! models {
    ($($(#[$doc:meta])* $variant:ident $kind:literal { $($option:ident: $type:ty = $default:expr),* })*) => {
        tagged! {
            /// A model. Where several options are lists, the first one here varies slowest.
            pub enum Model by "type" {
                $($(#[$doc])* #[serde(rename_all = "camelCase")] $variant {
                    $(#[serde(skip_serializing_if = "Option::is_none")] $option: Option<Values<$type>>,)*
                    #[serde(skip_serializing_if = "Option::is_none")]
                    features: Option<Vec<String>>,
                },)*
                /// Picks among `models` by resampling its own training rows, then refits.
                Tuned {
                    models: Vec<Model>,
                    scheme: crate::resample::Scheme,
                    #[serde(default)]
                    rule: Rule,
                    #[serde(skip_serializing_if = "Option::is_none")]
                    features: Option<Vec<String>>,
                },
                /// Fits `model` on the `keep` features most correlated with the target. With `leak`, they are
                /// chosen once from all rows, which is the mistake.
                Screened {
                    model: Box<Model>,
                    keep: u32,
                    #[serde(default)]
                    leak: bool,
                    #[serde(skip_serializing_if = "Option::is_none")]
                    features: Option<Vec<String>>,
                },
            }
        }

        impl Model {
            pub(crate) fn kind(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => $kind,)*
                    Self::Tuned { .. } => "tuned",
                    Self::Screened { .. } => "screened",
                }
            }

            pub(crate) fn features(&self) -> Option<&[String]> {
                match self {
                    $(Self::$variant { features, .. })|* | Self::Tuned { features, .. } | Self::Screened { features, .. } => features.as_deref(),
                }
            }

            /// One model for each combination of options, with the defaults filled in.
            fn expand(&self) -> Result<Vec<Self>> {
                let mut candidates = vec![self.clone()];
                match self {
                    $(Self::$variant { $($option,)* .. } => {$(
                        let values = choices(stringify!($option), $option, $default, candidates.len())?;
                        candidates = vary(&candidates, values.len(), &|model, i| {
                            if let Self::$variant { $option: slot, .. } = model {
                                *slot = values[i].map(Values::One);
                            }
                        });
                    )*})*
                    Self::Tuned { .. } | Self::Screened { .. } => {}
                }
                Ok(candidates)
            }
        }
    };
}

models! {
    /// The training mean, or the commonest class.
    Baseline "baseline" {}
    Linear "linear" { degree: u32 = Some(1) }
    Ridge "ridge" { lambda: f64 = None, degree: u32 = Some(1), scale: Scale = Some(Scale::Train) }
    KernelRidge "kernelRidge" { lambda: f64 = None, gamma: f64 = None, intercept: bool = Some(true), scale: Scale = Some(Scale::All) }
    Spline "spline" { lambda: f64 = None, df: f64 = None }
    Knn "knn" { k: u32 = None, scale: Scale = Some(Scale::Train) }
    Logistic "logistic" { degree: u32 = Some(1), lambda: f64 = Some(0.0) }
    Lda "lda" {}
    Qda "qda" {}
    Tree "tree" { max_depth: u32 = None, max_leaves: u32 = None, min_leaf: u32 = Some(1), min_split: u32 = Some(2) }
}

fn choices<T: Copy>(
    name: &str,
    option: &Option<Values<T>>,
    default: Option<T>,
    so_far: usize,
) -> Result<Vec<Option<T>>> {
    let Some(values) = option.as_ref().map(Values::as_slice) else {
        return Ok(vec![default]);
    };
    require!(
        !values.is_empty(),
        custom(
            "",
            format!(
                "{} is an empty list; give at least one value.",
                name.replace("_d", "D").replace("_l", "L").replace("_s", "S")
            )
        )
    );
    limits::CANDIDATES.check("A model", so_far as f64 * values.len() as f64)?;
    Ok(values.iter().copied().map(Some).collect())
}

fn vary(models: &[Model], count: usize, set: &dyn Fn(&mut Model, usize)) -> Vec<Model> {
    let mut varied = Vec::new();
    for (model, i) in models.iter().flat_map(|model| (0..count).map(move |i| (model, i))) {
        let mut model = model.clone();
        set(&mut model, i);
        varied.push(model);
    }
    varied
}

impl Model {
    /// Least squares of these degrees.
    pub fn linear(degrees: impl IntoIterator<Item = u32>) -> Self {
        Self::Linear { degree: Some(Values::Many(degrees.into_iter().collect())), features: None }
    }

    pub(crate) fn candidates(models: &[Self]) -> Result<Vec<Self>> {
        require!(
            !models.is_empty(),
            custom("", format!("models is empty; list at least one, such as {{ type: \"linear\" }}."))
        );
        let mut candidates = Vec::new();
        for model in models {
            candidates.extend(model.expand()?);
            limits::CANDIDATES.check("The list of models", candidates.len() as f64)?;
        }
        Ok(candidates)
    }

    /// Visits this model and those inside it, each with the features that apply to it.
    pub(crate) fn walk<'a>(&'a self, inherited: &'a [String], visit: &mut dyn FnMut(&'a Self, &'a [String])) {
        let features = self.features().unwrap_or(inherited);
        visit(self, features);
        match self {
            Self::Tuned { models, .. } => models.iter().for_each(|model| model.walk(features, visit)),
            Self::Screened { model, .. } => model.walk(features, visit),
            _ => {}
        }
    }

    /// This candidate without the options that one fit serves. Candidates with the same key share a learner.
    pub(crate) fn path_key(&self) -> Self {
        let mut key = self.clone();
        match &mut key {
            Self::Linear { degree, .. } => *degree = None,
            Self::Ridge { lambda, .. } | Self::KernelRidge { lambda, .. } => *lambda = None,
            Self::Spline { lambda, df, .. } => (*lambda, *df) = (None, None),
            Self::Knn { k, .. } => *k = None,
            Self::Logistic { degree, lambda, .. } => (*degree, *lambda) = (None, None),
            Self::Tree { max_depth, max_leaves: None, .. } => *max_depth = None,
            Self::Tree { max_leaves, .. } => *max_leaves = Some(Values::One(0)),
            _ => {}
        }
        key
    }
}
