//! The points of the ROC, precision-recall and calibration curves, for the positive class against the rest.

use super::thresholds::{Called, thresholds};
use crate::learn::{Predictions, Target};
use crate::math::moments::quantile;
use crate::math::{defined, sorted};
use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;

const CALIBRATION_BINS: usize = 10;

/// The lists before `calibration` have one entry for each threshold.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Curves {
    /// Each distinct probability, downwards. A row at or above one is called an event.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub thresholds: Vec<f64>,
    #[serde(serialize_with = "crate::schema::numbers")]
    pub true_positives: Vec<f64>,
    #[serde(serialize_with = "crate::schema::numbers")]
    pub false_positives: Vec<f64>,
    /// Also called recall.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub true_positive_rate: Vec<f64>,
    #[serde(serialize_with = "crate::schema::numbers")]
    pub false_positive_rate: Vec<f64>,
    #[serde(serialize_with = "crate::schema::numbers")]
    pub precision: Vec<f64>,
    pub calibration: Vec<CalibrationBin>,
}

/// The rows between two deciles of the probabilities.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct CalibrationBin {
    /// Their mean probability.
    pub predicted: f64,
    /// The share of them that are events.
    pub observed: f64,
    pub rows: usize,
}

impl Curves {
    /// Leaves out the rows that have no prediction.
    pub(crate) fn new(predictions: &Predictions, target: Target) -> Self {
        let counts: Vec<f64> = predictions.values().iter().map(|value| f64::from(!value.is_nan())).collect();
        let steps = thresholds(target.positive, predictions, target, &counts);
        let all = steps[steps.len() - 1];
        let each = |value: &dyn Fn(&Called) -> f64| steps[1..].iter().map(value).collect();
        Self {
            thresholds: each(&|called| called.threshold),
            true_positives: each(&|called| called.events),
            false_positives: each(&|called| called.others),
            true_positive_rate: each(&|called| called.events / all.events),
            false_positive_rate: each(&|called| called.others / all.others),
            precision: each(&Called::precision),
            calibration: calibration(&predictions.of_class(target.positive), target),
        }
    }
}

fn calibration(probabilities: &[f64], target: Target) -> Vec<CalibrationBin> {
    let ordered = sorted(&defined(probabilities));
    let edge = |bin: usize| quantile(&ordered, bin as f64 / CALIBRATION_BINS as f64);
    let edges: Vec<f64> = (1..CALIBRATION_BINS).map(edge).collect();
    let mut bins = vec![CalibrationBin { predicted: 0.0, observed: 0.0, rows: 0 }; CALIBRATION_BINS];
    for (&probability, &class) in probabilities.iter().zip(target.values).filter(|(own, _)| !own.is_nan()) {
        let bin = &mut bins[edges.partition_point(|&edge| edge < probability)];
        bin.predicted += probability;
        bin.observed += f64::from(class == target.positive as f64);
        bin.rows += 1;
    }
    bins.retain(|bin| bin.rows > 0);
    for bin in &mut bins {
        bin.predicted /= bin.rows as f64;
        bin.observed /= bin.rows as f64;
    }
    bins
}
