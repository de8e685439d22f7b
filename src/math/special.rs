//! The incomplete beta and gamma functions. Libraries that have them take their logarithms from the system, whose last
//! bits differ from one to another; these take them from `libm`, so native results equal wasm's.

use libm::{exp, lgamma, log, log1p};

/// A fraction takes about the root of its largest shape in steps.
const MOST_STEPS: u32 = 100_000;

/// `first` + a₁/(b₁ + a₂/(b₂ + …)), by Lentz's method, where `term(n)` gives aₙ and bₙ.
fn continued_fraction(first: f64, term: impl Fn(u32) -> [f64; 2]) -> f64 {
    let away_from_zero = |value: f64| if value.abs() < 1e-300 { 1e-300 } else { value };
    let mut value = away_from_zero(first);
    let (mut numerators, mut denominators) = (value, 0.0);
    for step in 1..MOST_STEPS {
        let [a, b] = term(step);
        numerators = away_from_zero(b + a / numerators);
        denominators = 1.0 / away_from_zero(b + a * denominators);
        value *= numerators * denominators;
        if (numerators * denominators - 1.0).abs() <= f64::EPSILON {
            break;
        }
    }
    value
}

/// The chance that a beta variable of shapes `a` and `b` is below `x` (DLMF 8.17.22). NaN outside its domain.
pub(super) fn beta_below(a: f64, b: f64, x: f64) -> f64 {
    if !(a > 0.0 && b > 0.0 && (a + b).is_finite() && (0.0..=1.0).contains(&x)) {
        return f64::NAN;
    }
    let front = exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log1p(-x));
    let tail = |a: f64, b: f64, x: f64| {
        let term = |step: u32| {
            let (m, last) = (f64::from(step / 2), a + f64::from(step));
            let above = if step.is_multiple_of(2) { m * (b - m) } else { -(a + m) * (a + b + m) };
            [above * x / (last * (last - 1.0)), 1.0]
        };
        front / a / continued_fraction(1.0, term)
    };
    // The fraction converges quickly only below the mean.
    if x < (a + 1.0) / (a + b + 2.0) { tail(a, b, x) } else { 1.0 - tail(b, a, 1.0 - x) }
}

/// The chance that a gamma variable of shape `a` is above `x` (DLMF 8.7.1 and 8.9.2). NaN outside its domain.
pub(super) fn gamma_above(a: f64, x: f64) -> f64 {
    if !(a > 0.0 && x >= 0.0 && (a + x).is_finite()) {
        return f64::NAN;
    }
    let front = exp(a * log(x) - x - lgamma(a));
    if x >= a + 1.0 {
        let term = |step: u32| [f64::from(step) * (a - f64::from(step)), x + 1.0 - a + 2.0 * f64::from(step)];
        return front / continued_fraction(x + 1.0 - a, term);
    }
    let (mut sum, mut term, mut divisor) = (0.0, 1.0 / a, a);
    while term > f64::EPSILON * sum {
        sum += term;
        divisor += 1.0;
        term *= x / divisor;
    }
    1.0 - front * sum
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use statrs::function::{beta::beta_reg, gamma::gamma_ur};

    #[test]
    fn both_match_statrs() {
        let shapes = [0.01, 0.5, 1.0, 2.5, 14.0, 300.0];
        let is_close = |own: f64, theirs: f64| (own - theirs).abs() <= 1e-10 * theirs + 1e-300;
        for (a, b) in shapes.into_iter().flat_map(|a| shapes.map(|b| (a, b))) {
            for x in [0.0, 1e-9, 0.01, 0.3, 0.5, 0.9, 0.9999, 1.0] {
                assert!(is_close(beta_below(a, b, x), beta_reg(a, b, x)), "{a} {b} {x}");
            }
            assert!(is_close(gamma_above(a, b), gamma_ur(a, b)), "{a} {b}");
        }
        assert_eq!(gamma_above(2.0, 0.0), 1.0);
        assert!((beta_below(2e6, 2e6, 0.5) - 0.5).abs() < 1e-7);
    }
}
