//! Recognizes a feature that is a function of the target: a copy, a logarithm, a rank, or bands of it.

use super::clock::is_evenly_spaced;
use super::{correlation, is_sorted, ranks};
use crate::data::Column;
use crate::math::moments::{extent, quantile};
use crate::math::{distinct, gather, order, sort_by_number, sorted};

const FEWEST_ROWS: usize = 10;
/// With fewer values, a precise measurement may rise with its cause at every step.
const FEWEST_IN_STEP: usize = 30;
/// Bands count only if the rows could have been dealt into them in this many ways for each that is in order.
const LEAST_ODDS: f64 = 1e6;
const LEAST_PER_BAND: usize = 4;

/// No cell may be missing.
pub(super) fn is_copy(feature: &Column, target: &Column, is_series: bool) -> bool {
    let (x, y) = (&feature.values, &target.values);
    // In a series that only rises, whatever else only rises is in step with it.
    let may_be_any_function = target.levels.is_none() && !(is_series && is_sorted(y));
    match (&feature.levels, &target.levels) {
        _ if x.len() < FEWEST_ROWS => false,
        (None, None) => is_usual_transform(x, y) || may_be_any_function && (is_in_step(x, y) || are_bands(feature, y)),
        _ => determines(feature, target) || may_be_any_function && are_bands(feature, y),
    }
}

fn is_usual_transform(x: &[f64], y: &[f64]) -> bool {
    let transforms: [fn(f64) -> f64; 5] = [libm::log, libm::log1p, f64::sqrt, f64::recip, libm::exp];
    let is_linear_in = |transform: &fn(f64) -> f64| {
        correlation(x, &y.iter().map(|&value| transform(value)).collect::<Vec<_>>()).abs() > 0.99999
    };
    let linear = correlation(x, y).abs();
    linear > 0.999 || linear > 0.3 && transforms.iter().any(is_linear_in)
}

/// Whether the two have one order, but for rounding.
fn is_in_step(x: &[f64], y: &[f64]) -> bool {
    if correlation(x, y).abs() < 0.1 {
        return false;
    }
    let values = distinct(x);
    // Even steps are the doses of an experiment, unless they count from the first place.
    let is_design = || is_evenly_spaced(&values, 0.02) && values[0] > 1.0;
    values.len() >= FEWEST_IN_STEP && correlation(&ranks(x), &ranks(y)).abs() > 0.9998 && !is_design()
}

/// Whether each of the feature's values has a stretch of the target to itself, and the stretches touch. A feature with a
/// large effect also parts the target, but leaves a gap.
fn are_bands(feature: &Column, y: &[f64]) -> bool {
    let bands = feature.rows_by_value();
    let ends: Vec<[f64; 2]> = bands.iter().map(|rows| extent(&gather(y, rows))).collect();
    // Where rows or subjects repeat, any two measurements pair off, but in no order.
    let is_in_order = ends.is_sorted_by_key(|[low, _]| *low) || ends.is_sorted_by_key(|[low, _]| -low);
    if LEAST_PER_BAND * bands.len() > y.len() || feature.levels.is_none() && !is_in_order {
        return false;
    }
    let ends = sort_by_number(ends, |[low, _]| *low);
    if bands.len() < 2 || ends.windows(2).any(|pair| pair[0][1] >= pair[1][0]) {
        return false;
    }
    let log_factorial = |count: usize| libm::lgamma(count as f64 + 1.0);
    let within: f64 = bands.iter().map(|rows| log_factorial(rows.len())).sum();
    let log_odds = log_factorial(y.len()) - within - log_factorial(bands.len());

    let values = distinct(y);
    let gaps: Vec<f64> = values.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let gap_over_neighbours = |band: &[f64; 2]| {
        let at = values.partition_point(|&value| value < band[1]);
        let near = (at.saturating_sub(3)..gaps.len().min(at + 4)).filter(|&other| other != at);
        gaps[at] / near.map(|other| gaps[other]).fold(0.0, f64::max)
    };
    let ratios: Vec<f64> = ends[..ends.len() - 1].iter().map(gap_over_neighbours).collect();
    let do_touch = values.len() == bands.len() || quantile(&sorted(&ratios), 0.5) < 4.0;
    log_odds > libm::log(LEAST_ODDS) && do_touch
}

/// Whether the feature gives one target for each of its levels, or for each run of its numbers in order.
fn determines(feature: &Column, target: &Column) -> bool {
    let y = &target.values;
    let targets = gather(y, &order(&feature.values));
    let changes = targets.windows(2).filter(|pair| pair[0] != pair[1]).count();
    let is_pure = |rows: &Vec<u32>| rows.iter().all(|&row| y[row as usize] == y[rows[0] as usize]);
    let most_runs = if feature.levels.is_some() { feature.level_count() } else { target.level_count() };
    (1..most_runs).contains(&changes) && feature.rows_by_value().iter().all(is_pure)
}
