//! Dummy coding, scaling and polynomial terms.

use crate::data::Dataset;
use crate::learn::learner::Smoother;
use crate::math::gather;
use crate::math::kernels::{Matrix, RowSlices, add_scaled, rescale, stack, update};
use crate::math::moments::{weighted_mean, weighted_spread};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use tsify::Tsify;

/// Which rows give the mean and SD that features are standardized by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Scale {
    Train,
    All,
    None,
}

/// One line for each level but the first. A level with no weight gets the mean of the others' rows.
pub(super) fn dummies<'a>(data: &'a Dataset, weights: &'a [f64]) -> impl Iterator<Item = Vec<f64>> + 'a {
    (0..data.levels.len()).filter(|&feature| data.levels[feature] > 0).flat_map(move |feature| {
        let seen = data.level_weights(feature, weights);
        let total: f64 = seen.iter().sum();
        (1..seen.len()).map(move |level| {
            let code = |&code: &f64| {
                if seen[code as usize] > 0.0 { f64::from(code as usize == level) } else { seen[level] / total }
            };
            data.x.row_slice(feature).iter().map(code).collect()
        })
    })
}

/// A numeric feature, made constant if its rows differ only by rounding, as 0.3 and 0.1 + 0.2 do.
pub(super) fn settled(data: &Dataset, feature: usize) -> Cow<'_, [f64]> {
    let line = data.x.row_slice(feature);
    let is_flat = line[..data.rows()].iter().all(|value| (value - line[0]).abs() <= 4.0 * f64::EPSILON * line[0].abs());
    if is_flat { vec![line[0]; line.len()].into() } else { line.into() }
}

/// The numeric features and then the dummies, over all points.
pub(super) fn coded(data: &Dataset, weights: &[f64]) -> Matrix {
    let mut lines = Matrix::zeros((data.coded_width(), data.points()));
    let numeric = data.numeric_features();
    for (i, &feature) in numeric.iter().enumerate() {
        lines.row_slice_mut(i).copy_from_slice(&settled(data, feature));
    }
    for (i, dummy) in dummies(data, weights).enumerate() {
        lines.row_slice_mut(numeric.len() + i).copy_from_slice(&dummy);
    }
    lines
}

/// For each coded line, what to subtract and then what to multiply by. A constant line is left unscaled.
pub(super) fn scaling(lines: &Matrix, weights: &[f64], scale: Scale) -> Vec<(f64, f64)> {
    let everyone = vec![1.0; if scale == Scale::All { weights.len() } else { 0 }];
    let standardize = |i: usize| {
        let (centre, spread) =
            weighted_spread(lines.row_slice(i), if scale == Scale::All { &everyone } else { weights });
        (centre, if spread > 0.0 { 1.0 / spread } else { 1.0 })
    };
    (0..lines.nrows()).map(|i| if scale == Scale::None { (0.0, 1.0) } else { standardize(i) }).collect()
}

/// The scaled features and dummies, then the higher monomials of the scaled numeric features.
pub(super) fn scaled_terms(data: &Dataset, weights: &[f64], scale: Scale, degree: u32) -> Matrix {
    let mut lines = coded(data, weights);
    for (i, (centre, factor)) in scaling(&lines, weights, scale).into_iter().enumerate() {
        rescale(lines.row_slice_mut(i), centre, factor);
    }
    if degree == 1 {
        return lines;
    }
    let monomial = |factors: Vec<u32>| {
        (0..data.points())
            .map(|point| factors.iter().map(|&i| lines[(i as usize, point)]).product())
            .collect::<Vec<f64>>()
    };
    let higher = (2..=degree).flat_map(|degree| monomials(data.numeric_features().len(), degree)).map(monomial);
    stack(data.points(), (0..lines.nrows()).map(|i| lines.row_slice(i).to_vec()).chain(higher))
}

/// The monomials of exactly this degree, each as its ascending list of factors.
pub(super) fn monomials(variables: usize, degree: u32) -> Vec<Vec<u32>> {
    let extend = |factors: Vec<u32>| {
        (factors.last().copied().unwrap_or(0)..variables as u32).map(move |next| [&factors[..], &[next]].concat())
    };
    (0..degree).fold(vec![Vec::new()], |shorter, _| shorter.into_iter().flat_map(extend).collect())
}

/// The intercept, the dummies, and the monomials up to this degree.
pub(crate) fn term_count(data: &Dataset, degree: u32) -> f64 {
    let variables = data.numeric_features().len() as f64;
    let monomials = (1..=degree).fold(1.0, |count, step| count * (variables + f64::from(step)) / f64::from(step));
    monomials + if degree == 0 { 0.0 } else { data.dummy_count() as f64 }
}

/// The targets less their weighted mean, times their weights; and that mean.
pub(super) fn centred_targets(data: &Dataset, weights: &[f64]) -> (Vec<f64>, f64) {
    let centre = weighted_mean(&data.y, weights);
    let mut targets = data.y.clone();
    update(&mut targets, weights, |y, weight| (y - centre) * weight);
    (targets, centre)
}

/// Σ coefficient · line, at `rows`.
pub(super) fn combine(lines: &Matrix, coefficients: &[f64], rows: &[u32]) -> Vec<f64> {
    let mut values = vec![0.0; rows.len()];
    for (i, &coefficient) in coefficients.iter().enumerate() {
        add_scaled(&mut values, coefficient, &gather(lines.row_slice(i), rows));
    }
    values
}

/// Withdraws the shortcut for rows that alone hold a level: held out, they are coded differently.
pub(super) fn refit_lone_levels(data: &Dataset, fits: &mut [Smoother]) {
    let everyone = vec![1.0; data.rows()];
    for feature in (0..data.levels.len()).filter(|&feature| data.levels[feature] > 0) {
        let counts = data.level_weights(feature, &everyone);
        for row in (0..data.rows()).filter(|&row| counts[data.x[(feature, row)] as usize] == 1.0) {
            fits.iter_mut().for_each(|fit| fit.held_out[row] = f64::NAN);
        }
    }
}
