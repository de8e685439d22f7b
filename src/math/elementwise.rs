//! Small operations on lists, element by element.

use super::kernels::{transform, update};
use super::lanes::Quad;
use super::moments::weighted_mean;

/// (aᵢ − bᵢ)²
pub(crate) fn squared_gaps(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).collect()
}

/// 1 where two whole numbers differ, and otherwise 0. A NaN in `a` stays.
pub(crate) fn mismatches(a: &[f64], b: &[f64]) -> Vec<f64> {
    let mut flags = a.to_vec();
    update(&mut flags, b, |a, b| Quad::all(0.5).if_below((a - b).abs(), 1.0, a * 0.0));
    flags
}

/// 1 where a whole number is `wanted`, and otherwise 0.
pub(crate) fn indicator(codes: &[f64], wanted: f64) -> Vec<f64> {
    let mut flags = codes.to_vec();
    transform(&mut flags, |code| (code - wanted).abs().if_below(0.5, 1.0, 0.0));
    flags
}

/// wᵢ(xᵢ − x̄), and that weighted mean.
pub(crate) fn weighted_deviations(values: &[f64], weights: &[f64]) -> (Vec<f64>, f64) {
    let centre = weighted_mean(values, weights);
    (values.iter().zip(weights).map(|(value, weight)| (value - centre) * weight).collect(), centre)
}

/// targetᵢ += aᵢ²
pub(crate) fn add_squares(target: &mut [f64], a: &[f64]) {
    update(target, a, |sum, value| sum + value * value);
}

/// valueᵢ + amount
pub(crate) fn plus(values: &[f64], amount: f64) -> Vec<f64> {
    values.iter().map(|value| value + amount).collect()
}
