//! Bounds the rounding in a statistic, so that a permutation test can tell ties from small differences.

use crate::math::moments::total;

/// As a share of the numbers that are summed, once they are centred.
pub(super) const IN_ARITHMETIC: f64 = 100.0 * f64::EPSILON;

pub(super) fn mean_size(values: &[f64]) -> f64 {
    total(&values.iter().map(|value| value.abs()).collect::<Vec<_>>()) / values.len() as f64
}

/// As a share of their size, in a mean of so many of the `values`, from their being stored in binary. Whole numbers are
/// stored exactly, and the errors of the others partly cancel.
pub(super) fn in_storage(values: &[f64], averaged: usize) -> f64 {
    let is_exact = values.iter().all(|value| value.fract() == 0.0 && value.abs() < 9e15);
    if is_exact { 0.0 } else { 2.0 * f64::EPSILON * (4.0 / (averaged as f64).sqrt()).min(1.0) }
}
