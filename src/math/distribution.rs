//! The normal, t, F, chi-squared, beta and binomial distributions.

use super::special::{beta_below, gamma_above};
use libm::lgamma;
use std::f64::consts::{PI, SQRT_2, TAU};

pub(crate) fn normal_density(z: f64) -> f64 {
    libm::exp(-z * z / 2.0) / TAU.sqrt()
}

pub(crate) fn normal_cdf(z: f64) -> f64 {
    libm::erfc(-z / SQRT_2) / 2.0
}

pub(crate) fn normal_quantile(p: f64) -> f64 {
    let tail = p.min(1.0 - p);
    if tail <= 0.0 || tail == 0.5 {
        return if tail == 0.5 { 0.0 } else { f64::INFINITY.copysign(p - 0.5) };
    }
    // The logarithm of the tail is concave, so Newton's steps from beyond z come steadily in.
    let mut z = (-2.0 * libm::log(2.0 * tail)).sqrt();
    loop {
        let beyond = normal_cdf(-z);
        let step = libm::log(tail / beyond) * beyond / normal_density(z);
        z -= step;
        if step.is_nan() || step < 1e-9 {
            return z.copysign(p - 0.5);
        }
    }
}

/// Of the number of ways to choose so many `of` all.
pub(crate) fn log_of_ways(all: u64, of: u64) -> f64 {
    let log_factorial = |count: u64| lgamma(count as f64 + 1.0);
    if of > all { f64::NEG_INFINITY } else { log_factorial(all) - log_factorial(of) - log_factorial(all - of) }
}

pub(crate) fn two_sided_t(t: f64, df: f64) -> f64 {
    beta_below(df / 2.0, 0.5, df / (df + t * t))
}

/// The chance of an F ratio at least this large.
pub(crate) fn f_tail(f: f64, between_df: f64, within_df: f64) -> f64 {
    beta_below(within_df / 2.0, between_df / 2.0, within_df / (within_df + between_df * f))
}

pub(crate) fn chi_squared_tail(value: f64, df: f64) -> f64 {
    gamma_above(df / 2.0, value / 2.0)
}

/// The chance of at least so many `events`, from 1, in so many `trials`.
pub(crate) fn binomial_tail(events: usize, trials: usize, chance: f64) -> f64 {
    beta_below(events as f64, (trials - events + 1) as f64, chance)
}

/// By bisection, which settles on any shapes, however large or tiny.
pub(crate) fn beta_quantile(p: f64, a: f64, b: f64) -> f64 {
    let [mut low, mut high] = [0.0, 1.0];
    for _ in 0..56 {
        let middle = (low + high) / 2.0;
        let is_too_low = beta_below(a, b, middle) < p;
        [low, high] = if is_too_low { [middle, high] } else { [low, middle] };
    }
    low
}

/// The t that `two_sided_t` gives this `p` for.
pub(crate) fn critical_t(p: f64, df: f64) -> f64 {
    let z = normal_quantile(1.0 - p / 2.0);
    if df > 1000.0 {
        // Fisher's expansion is exact to rounding here, where the continued fraction converges slowly.
        let s = z * z;
        let third = (((3.0 * s + 19.0) * s + 17.0) * s - 15.0) / 384.0;
        return z * (1.0 + ((s + 1.0) / 4.0 + (((5.0 * s + 16.0) * s + 3.0) / 96.0 + third / df) / df) / df);
    }
    let peak = libm::exp(lgamma((df + 1.0) / 2.0) - lgamma(df / 2.0)) / (df * PI).sqrt();
    let density = |t: f64| peak * libm::exp(-(df + 1.0) / 2.0 * libm::log(1.0 + t * t / df));
    // The tail is convex, so Newton's steps from z rise steadily to t.
    let mut t = z;
    loop {
        let step = (two_sided_t(t, df) - p) / (2.0 * density(t));
        t += step;
        if step.is_nan() || step < 1e-9 * t {
            return t;
        }
    }
}
