//! The leave-one-out formula of a linear smoother.

use super::kernels::update_with;
use super::pair::Pair;

/// yᵢ − eᵢ/(1 − hᵢ), or NaN where that would have lost its digits.
pub(crate) fn held_out(fitted: &[f64], leverages: &[f64], targets: &[f64]) -> Vec<f64> {
    let mut values = fitted.to_vec();
    update_with(&mut values, leverages, targets, |fitted, leverage, target| {
        let divisor = Pair::both(1.0) - leverage;
        let residual = target - fitted;
        // A residual that is mostly rounding may be magnified far less.
        let least_divisor = residual.abs().if_below(target.abs() * 1e-10, 1e-2, 1e-6);
        least_divisor.if_below(divisor, target - residual / divisor, f64::NAN)
    });
    values
}
