//! Puts the splits' closer looks together: the features' importance, the learning curve and the fitted curve.

use crate::analysis::assess::inspector::{Inspection, Inspector, LearningPoint};
use crate::analysis::assess::score::in_units;
use crate::analysis::assess::trial::Trial;
use crate::math::kernels::all_finite;
use crate::math::moments::{mean, weighted_mean};
use crate::math::{defined, finite, sort_by_number};
use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;

/// From half the rows to all, the share by which the error must fall, or the AUC's rise, to count as still learning.
const STILL_FALLING: f64 = 0.03;
const STILL_RISING: f64 = 0.01;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct FeatureUse {
    pub name: String,
    /// How much the error, in its own units, rises when the feature is shuffled.
    pub rise: f64,
    /// The same in mean loss, and its standard error.
    pub increase: f64,
    pub se: Option<f64>,
    /// Whether the model has skill, and the increase is over twice its standard error.
    pub is_clear: bool,
}

/// Each list has an entry for each size. Errors are in their own units.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct Learning {
    pub sizes: Vec<f64>,
    pub errors: Vec<Option<f64>>,
    pub train_errors: Vec<Option<f64>>,
    pub aucs: Vec<Option<f64>>,
    pub outlook: Outlook,
}

/// What the last doubling of the rows did.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Outlook {
    ErrorFalls,
    AucRises,
    Levels,
    /// There is too little left to gain.
    NearPerfect,
    NoSkill,
    Unknown,
}

/// The mean of the splits' fits along the one feature, and each case's value of it.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct FittedCurve {
    pub feature: String,
    pub grid: Vec<f64>,
    pub curve: Vec<f64>,
    #[serde(serialize_with = "crate::schema::numbers")]
    #[tsify(type = "(number | null)[]")]
    pub values: Vec<f64>,
}

/// Each with its split's number of test rows.
fn looks(trial: &Trial) -> impl Iterator<Item = (&Inspection, f64)> {
    trial.splits.iter().filter_map(|split| Some((split.inspection.as_ref()?, split.rows.len() as f64)))
}

pub(super) fn importance(trial: &Trial, has_skill: bool) -> Vec<FeatureUse> {
    let is_whole = |look: &Inspection| {
        !look.increases.is_empty() && look.increases.iter().all(|[increase, _]| increase.is_finite())
    };
    let (looks, sizes): (Vec<&Inspection>, Vec<f64>) = looks(trial).filter(|(look, _)| is_whole(look)).unzip();
    let Some(error) = trial.tally.errors.error(trial.nested()).filter(|_| !looks.is_empty()) else { return Vec::new() };
    let correction = trial.tally.correction();
    let feature = |(position, name): (usize, &str)| {
        let increases: Vec<f64> = looks.iter().map(|look| look.increases[position][0]).collect();
        let increase = weighted_mean(&increases, &sizes);
        let se = if looks.len() > 1 { correction.se(&increases) } else { finite(looks[0].increases[position][1]) };
        let rise = in_units(trial.setup.loss, (error + increase).max(0.0)) - in_units(trial.setup.loss, error);
        FeatureUse {
            name: name.into(),
            rise,
            increase,
            se,
            is_clear: has_skill && se.is_some_and(|se| increase > 2.0 * se),
        }
    };
    let features: Vec<FeatureUse> =
        trial.problem.data().features().names().into_iter().enumerate().map(feature).collect();
    sort_by_number(features, |own| -own.increase)
}

pub(super) fn learning(trial: &Trial, has_skill: bool) -> Option<Learning> {
    let (looks, weights): (Vec<&Inspection>, Vec<f64>) =
        looks(trial).filter(|(look, _)| !look.learning.is_empty()).unzip();
    let count = looks.first()?.learning.len();
    let at = |size: usize, part: fn(&LearningPoint) -> f64| {
        looks.iter().map(|look| part(&look.learning[size])).collect::<Vec<_>>()
    };
    let pooled = |part| {
        (0..count)
            .map(|size| finite(in_units(trial.setup.loss, weighted_mean(&at(size, part), &weights))))
            .collect::<Vec<_>>()
    };
    let errors = pooled(|point| point.error);
    let aucs: Vec<Option<f64>> = (0..count).map(|size| finite(mean(&defined(&at(size, |point| point.auc))))).collect();

    let fall = errors[count - 2].zip(errors[count - 1]).map(|(half, all)| 1.0 - all / half).and_then(finite);
    let rise = aucs[count - 2].zip(aucs[count - 1]).map_or(0.0, |(half, all)| all - half);
    let outlook = match fall {
        _ if !has_skill => Outlook::NoSkill,
        _ if aucs[count - 1].is_some_and(|auc| auc > 1.0 - STILL_RISING) => Outlook::NearPerfect,
        None => Outlook::Unknown,
        Some(STILL_FALLING..) => Outlook::ErrorFalls,
        // Where the signal is weak, much can be learnt while the log loss hardly moves.
        Some(fall) if fall > 0.0 && rise >= STILL_RISING => Outlook::AucRises,
        Some(_) => Outlook::Levels,
    };
    let sizes = (0..count).map(|size| mean(&at(size, |point| point.rows)).round()).collect();
    Some(Learning { sizes, errors, train_errors: pooled(|point| point.train_error), aucs, outlook })
}

pub(super) fn fitted_curve(trial: &Trial, inspector: &Inspector) -> Option<FittedCurve> {
    let (feature, points) = inspector.grid.as_ref()?.columns().next()?;
    let grid = points.values.clone();
    let curves: Vec<&Vec<f64>> = looks(trial).map(|(look, _)| &look.curve).filter(|curve| all_finite(curve)).collect();
    let curve =
        (0..grid.len()).map(|point| mean(&curves.iter().map(|curve| curve[point]).collect::<Vec<_>>())).collect();
    (!curves.is_empty()).then(|| FittedCurve {
        feature: feature.into(),
        grid,
        curve,
        values: trial.problem.data().feature(0).to_vec(),
    })
}
