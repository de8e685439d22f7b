//! The terms of a polynomial in several features.

use crate::data::Data;

/// The monomials of degree 2 and up, each as its ascending list of factors.
pub(crate) fn higher_monomials(variables: usize, degree: u32) -> impl Iterator<Item = Vec<u32>> {
    let extend = move |factors: Vec<u32>| {
        (factors.last().copied().unwrap_or(0)..variables as u32).map(move |next| [&factors[..], &[next]].concat())
    };
    (2..=degree).flat_map(move |degree| {
        (0..degree).fold(vec![Vec::new()], |shorter, _| shorter.into_iter().flat_map(extend).collect())
    })
}

/// The intercept, the dummies, and the monomials up to this degree.
pub(crate) fn term_count(data: &Data, degree: u32) -> f64 {
    let dummies = if degree == 0 { 0 } else { data.dummy_count() };
    monomial_count(data.numeric_features().len() as f64, degree) + dummies as f64
}

/// Of every degree from 0 up to this one.
pub(crate) fn monomial_count(variables: f64, degree: u32) -> f64 {
    (1..=degree).map(f64::from).fold(1.0, |count, step| count * (variables + step) / step)
}
