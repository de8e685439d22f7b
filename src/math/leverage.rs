//! The leave-one-out formula of a linear smoother.

use multiversion::multiversion;

/// yᵢ − eᵢ/(1 − hᵢ), or NaN where that would have lost its digits.
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn held_out(fitted: &[f64], leverages: &[f64], targets: &[f64]) -> Vec<f64> {
    let held_out = |((fitted, leverage), target): ((&f64, &f64), &f64)| {
        let divisor = 1.0 - leverage;
        let residual = target - fitted;
        let prediction = target - residual / divisor;
        // A residual that is mostly rounding may be magnified far less.
        let least_divisor = if residual.abs() < target.abs() * 1e-10 { 1e-2 } else { 1e-6 };
        if least_divisor < divisor { prediction } else { f64::NAN }
    };
    fitted.iter().zip(leverages).zip(targets).map(held_out).collect()
}
