//! Means, variances and quantiles. Sums are taken about a member of the data, so that a constant
//! column has a variance of exactly zero.

use super::kernels::sum_by;
use super::lanes::Quad;
use multiversion::multiversion;

pub(crate) fn mean(values: &[f64]) -> f64 {
    let origin = values.first().copied().unwrap_or(f64::NAN);
    origin + sum_by(values, values, |value, _| value - origin) / values.len() as f64
}

/// The sum of squares about the mean.
pub(crate) fn scatter(values: &[f64]) -> f64 {
    let centre = mean(values);
    sum_by(values, values, |value, _| (value - centre) * (value - centre))
}

/// The sum of products about the means.
pub(crate) fn cross_scatter(x: &[f64], y: &[f64]) -> f64 {
    let x_mean = mean(x);
    let y_mean = mean(y);
    sum_by(x, y, |x, y| (x - x_mean) * (y - y_mean))
}

/// Whether any value that has a weight is further from 0 than `bound`, or is NaN.
pub(crate) fn any_beyond(values: &[f64], weights: &[f64], bound: f64) -> bool {
    sum_by(values, weights, |value, weight| (value.abs() - bound).at_least(0.0) * weight) != 0.0
}

/// With divisor n − 1; NaN for fewer than two values.
pub(crate) fn variance(values: &[f64]) -> f64 {
    if values.len() < 2 { f64::NAN } else { scatter(values) / (values.len() - 1) as f64 }
}

pub(crate) fn total(values: &[f64]) -> f64 {
    sum_by(values, values, |value, _| value)
}

pub(crate) fn weighted_mean(values: &[f64], weights: &[f64]) -> f64 {
    let origin = weights.iter().position(|&weight| weight > 0.0).map_or(f64::NAN, |first| values[first]);
    origin + sum_by(values, weights, |value, weight| weight * (value - origin)) / total(weights)
}

/// The number, the sum and the sum of squares of `counts[i]` copies of each value, which should lie about 0.
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn counted_sums(values: &[f64], counts: &[u32]) -> [f64; 3] {
    let (value_runs, value_rest) = values.as_chunks::<8>();
    let (count_runs, count_rest) = counts.as_chunks::<8>();
    let [mut sizes, mut sums, mut squares] = [Quad::all(0.0); 3];
    for (values, counts) in value_runs.iter().zip(count_runs) {
        let count = |i: usize| Quad::of_counts(counts.as_chunks().0[i]);
        let value = |i: usize| Quad::new(values.as_chunks().0[i]);
        let [a, b] = [count(0), count(1)];
        sizes = sizes + (a + b);
        let [a, b] = [a * value(0), b * value(1)];
        sums = sums + (a + b);
        squares = squares + (a * value(0) + b * value(1));
    }
    let [mut size, mut sum, mut square] = [sizes.sum(), sums.sum(), squares.sum()];
    for (value, &count) in value_rest.iter().zip(count_rest) {
        size += f64::from(count);
        sum += value * f64::from(count);
        square += value * value * f64::from(count);
    }
    [size, sum, square]
}

/// The mean and the divisor-n standard deviation.
pub(crate) fn weighted_spread(values: &[f64], weights: &[f64]) -> (f64, f64) {
    let centre = weighted_mean(values, weights);
    let scatter = sum_by(values, weights, |value, weight| weight * (value - centre) * (value - centre));
    (centre, (scatter / total(weights)).sqrt())
}

/// The type 7 quantile of `count` values, given the value at each rank.
pub(crate) fn quantile_by(count: usize, p: f64, mut at_rank: impl FnMut(usize) -> f64) -> f64 {
    if count == 0 || p.is_nan() {
        return f64::NAN;
    }
    let position = p * (count - 1) as f64;
    let rank = position as usize;
    let low = at_rank(rank);
    low + (position - rank as f64) * (at_rank((rank + 1).min(count - 1)) - low)
}

pub(crate) fn quantile(sorted: &[f64], p: f64) -> f64 {
    quantile_by(sorted.len(), p, |rank| sorted[rank])
}

/// The least and greatest values, ignoring NaN.
pub(crate) fn extent(values: &[f64]) -> [f64; 2] {
    let widen = |[low, high]: [f64; 2], &value: &f64| [low.min(value), high.max(value)];
    values.iter().fold([f64::INFINITY, f64::NEG_INFINITY], widen)
}
