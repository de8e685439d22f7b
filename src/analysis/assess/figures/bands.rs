//! 95% bands for the ROC curve and the calibration figure. Each holds point by point, and counts a subject's rows once.

use super::HeldOutRows;
use crate::analysis::assess::precision::Precision;
use crate::analysis::assess::trial::Trial;
use crate::analysis::methods::wilson;
use crate::math::distribution::normal_quantile;
use crate::math::moments::quantile;
use crate::math::{order, sorted, spaced};
use crate::metrics::Curves;
use crate::resample::random::{Draw, Purpose};
use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;

const RESAMPLES: usize = 200;
const POINTS: usize = 51;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct Band {
    pub at: f64,
    pub low: f64,
    pub high: f64,
}

struct Scored {
    probability: f64,
    unit: usize,
    is_event: bool,
}

/// By a bootstrap of the held-out predictions' units.
pub(super) fn roc_band(trial: &Trial, precision: &Precision, held_out: &HeldOutRows) -> Vec<Band> {
    let mut unit_of = vec![0; trial.problem.rows()];
    for (unit, rows) in precision.units.iter().enumerate() {
        rows.iter().for_each(|&row| unit_of[row as usize] = unit);
    }
    let event = trial.problem.data().positive() as f64;
    let scored = |i: usize| Scored {
        probability: held_out.probabilities[i],
        unit: unit_of[held_out.cases[i] as usize],
        is_event: held_out.targets[i] == event,
    };
    let downwards: Vec<Scored> = order(&held_out.probabilities).into_iter().rev().map(|i| scored(i as usize)).collect();
    let rates = spaced([0.0, 1.0], POINTS);
    let resampled = |index| {
        let copies = trial.setup.seeding.stream(Purpose::Band, index).resample(precision.units.len());
        caught_at(&rates, &downwards, &copies)
    };
    let curves: Vec<Vec<f64>> = (0..RESAMPLES).filter_map(resampled).collect();
    let band = |(point, &at): (usize, &f64)| {
        let caught = sorted(&curves.iter().map(|curve| curve[point]).collect::<Vec<_>>());
        Band { at, low: quantile(&caught, 0.025), high: quantile(&caught, 0.975) }
    };
    rates.iter().enumerate().filter(|_| !curves.is_empty()).map(band).collect()
}

/// The share of events that is caught at each rate of false alarms; `None` unless the resample has both sides.
fn caught_at(rates: &[f64], downwards: &[Scored], copies: &[u32]) -> Option<Vec<f64>> {
    let mut corners = vec![[0.0; 2]];
    for tie in downwards.chunk_by(|a, b| a.probability == b.probability) {
        let mut called = corners[corners.len() - 1];
        tie.iter().for_each(|row| called[usize::from(row.is_event)] += f64::from(copies[row.unit]));
        corners.push(called);
    }
    let [others, events] = corners[corners.len() - 1];
    let caught = |rate: &f64| {
        let next = corners.partition_point(|corner| corner[0] <= rate * others);
        let [x, y] = corners[next - 1];
        corners.get(next).map_or(y, |[next_x, next_y]| y + (next_y - y) * (rate * others - x) / (next_x - x)) / events
    };
    (others > 0.0 && events > 0.0).then(|| rates.iter().map(caught).collect())
}

/// Wilson's interval, on as many rows as the units are worth.
pub(super) fn calibration_bands(
    trial: &Trial,
    precision: &Precision,
    held_out: &HeldOutRows,
    curves: &Curves,
) -> Vec<Band> {
    let event = trial.problem.data().positive() as f64;
    let z = normal_quantile(0.975);
    let mut upwards = order(&held_out.probabilities).into_iter().map(|i| i as usize);
    let mut bands = Vec::new();
    for bin in &curves.calibration {
        let mut gaps = vec![None; trial.problem.rows()];
        for i in upwards.by_ref().take(bin.rows) {
            gaps[held_out.cases[i] as usize] = Some(f64::from(held_out.targets[i] == event) - bin.observed);
        }
        let of_unit = |rows: &Vec<u32>| rows.iter().filter_map(|&row| gaps[row as usize]).reduce(|a, b| a + b);
        let sums: Vec<f64> = precision.units.iter().filter_map(of_unit).collect();
        let (share, rows) = (bin.observed, bin.rows as f64);
        let variance = sums.iter().map(|sum| sum * sum).sum::<f64>() / (rows * rows);
        let worth = if variance > 0.0 { (share * (1.0 - share) / variance).min(rows) } else { sums.len() as f64 };
        let [below, above] = wilson::margins(share, worth, z);
        bands.push(Band { at: bin.predicted, low: (share - below).max(0.0), high: (share + above).min(1.0) });
    }
    bands
}
