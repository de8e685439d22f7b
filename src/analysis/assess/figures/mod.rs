//! What the figures of an answer need, as numbers.

mod bands;
mod diagnostics;
mod subgroups;

use super::inspector::Inspector;
use super::planning::{Cases, Setup};
use super::score::Scoring;
use super::trial::{HeldOut, Trial};
use crate::analysis::level_sizes::{LevelSizes, level_sizes};
use crate::api::describe_splits::{SplitsDescription, describe_plan};
use crate::learn::{Loss, Target};
use crate::math::gather;
use crate::math::moments::{mean, scatter};
use crate::metrics::Curves;
use bands::{Band, calibration_bands, roc_band};
use diagnostics::{FeatureUse, FittedCurve, Learning, fitted_curve, importance, learning};
use schemars::JsonSchema;
use serde::Serialize;
use subgroups::{Subgroups, subgroups};
use tsify::Tsify;

const MOST_DESCRIBED: usize = 30;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct Figures {
    /// Whether there is a signal for importance and the learning curve to describe.
    pub has_skill: bool,
    /// For each repeat and each row of `planTable`, the split of that repeat that holds the row out, from 1; 0 if none.
    pub folds: Vec<Vec<u32>>,
    /// For each row of `planTable`, its row in the table, and its line if that was read from a file.
    pub used_rows: Vec<u32>,
    pub lines: Option<Vec<u32>>,
    /// The columns that hold dates, as days since 1970-01-01.
    pub dates: Vec<String>,
    /// How many cases each class of the target has. The rows of one subject count as one.
    #[tsify(type = "Record<string, Record<string, number>>")]
    pub level_sizes: LevelSizes,
    pub held_out: HeldOutRows,
    /// If the classes were balanced, the rows that each had before.
    pub true_sizes: Option<Vec<f64>>,
    /// Of those rows, for a target of amounts.
    pub mean_miss: Option<f64>,
    /// R², unless later rows are forecast: no forecast could have known their mean.
    pub explained: Option<f64>,
    /// Of those rows, for a target of classes.
    pub curves: Option<Curves>,
    /// The share caught, at even steps of the false alarms.
    pub roc_band: Vec<Band>,
    /// The share of events in each bin of `curves.calibration`.
    pub calibration_bands: Vec<Band>,
    /// Counts by true class, then by predicted class.
    pub confusion: Vec<Vec<u32>>,
    /// From the most used feature down; empty if it was not measured.
    pub importance: Vec<FeatureUse>,
    pub learning: Option<Learning>,
    pub fit: Option<FittedCurve>,
    pub subgroups: Vec<Subgroups>,
    /// Its row numbers are those of `planTable`.
    pub splits: SplitsDescription,
}

/// Each tested row's first held-out prediction. A class is its position in `classes`.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct HeldOutRows {
    /// As `planTable` numbers them.
    pub cases: Vec<u32>,
    /// As the table does.
    pub rows: Vec<u32>,
    pub splits: Vec<u32>,
    #[serde(serialize_with = "crate::schema::numbers")]
    pub targets: Vec<f64>,
    #[serde(serialize_with = "crate::schema::numbers")]
    pub predictions: Vec<f64>,
    /// Of the class that is looked for.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub probabilities: Vec<f64>,
    /// Empty unless later rows are forecast by a column of times.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub times: Vec<f64>,
}

impl Figures {
    pub(super) fn new(trial: &Trial, scoring: &Scoring, inspector: &Inspector, has_skill: bool) -> Self {
        let data = trial.problem.data();
        let (cases, splits, predictions) = trial.first_predictions();
        let targets = gather(data.targets(), &cases);
        let classes = data.task().classes();
        let curves = (classes > 0).then(|| Curves::new(&predictions, Target::within(data, &targets)));
        let mut confusion = vec![vec![0; classes]; classes];
        for (&target, &predicted) in targets.iter().zip(predictions.values()).filter(|_| classes > 0) {
            confusion[target as usize][predicted as usize] += 1;
        }
        let mean_loss = |loss: Loss| (classes == 0).then(|| mean(&loss.each(&predictions, &targets)));
        let squared_error = match trial.setup.loss {
            Loss::Squared => trial.tally.errors.error(trial.nested()),
            _ => mean_loss(Loss::Squared),
        };
        let variance = scatter(&targets) / targets.len() as f64;
        let Setup { cases: Cases { table, rows, lines, .. }, roles, plan, .. } = &trial.setup;
        let times = roles.time().and_then(|name| table.find(name));
        let with_classes = if classes > 0 { vec![&plan.target[..]] } else { Vec::new() };
        let held_out = HeldOutRows {
            times: times.map_or(Vec::new(), |times| gather(&times.values, &cases)),
            rows: gather(rows, &cases),
            probabilities: predictions.of_class(data.positive()),
            predictions: predictions.values().to_vec(),
            targets: targets.clone(),
            cases,
            splits,
        };
        let described =
            if trial.plan.per_repeat > 1 { trial.plan.per_repeat.min(2 * MOST_DESCRIBED) } else { MOST_DESCRIBED };
        Self {
            has_skill,
            used_rows: rows.clone(),
            lines: lines.clone(),
            dates: table.columns().filter(|(_, column)| column.date).map(|(name, _)| name.into()).collect(),
            level_sizes: level_sizes(table, &with_classes, roles.groups.as_deref()),
            folds: trial.splits.chunks(trial.plan.per_repeat).map(|repeat| folds_of(repeat, data.rows())).collect(),
            true_sizes: trial.setup.cases.true_sizes.clone(),
            mean_miss: mean_loss(Loss::Absolute),
            explained: squared_error
                .filter(|_| trial.setup.cases.history.is_none())
                .map(|error| 1.0 - error / variance),
            roc_band: curves.as_ref().map_or(Vec::new(), |_| roc_band(trial, &scoring.precision, &held_out)),
            calibration_bands: curves
                .as_ref()
                .map_or(Vec::new(), |curves| calibration_bands(trial, &scoring.precision, &held_out, curves)),
            importance: importance(trial, has_skill),
            learning: learning(trial, has_skill),
            fit: fitted_curve(trial, inspector),
            subgroups: subgroups(trial, scoring),
            splits: describe_plan(&trial.plan, &trial.problem.selection, described),
            held_out,
            curves,
            confusion,
        }
    }
}

fn folds_of(repeat: &[HeldOut], rows: usize) -> Vec<u32> {
    let mut folds = vec![0; rows];
    for (number, split) in (1..).zip(repeat) {
        split.rows.iter().for_each(|&row| folds[row as usize] = number);
    }
    folds
}
