//! Design matrices of scaled polynomial terms. They are held transposed, so that a term's values are adjacent.

use super::coding::Coding;
use super::monomials::{higher_monomials, term_count};
use super::own_units::in_own_units;
use crate::data::{Data, Rows};
use crate::diagnostic::{Result, limits, require};
use crate::learn::Coefficient;
use crate::math::kernels::{Matrix, RowSlices, rescale, stack};
use crate::math::moments::weighted_spread;
use crate::math::polynomials::times_line;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use tsify::Tsify;

const HIGHEST_DEGREE: u32 = 30;

/// Which rows give the mean and SD that features are standardized by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Scale {
    Train,
    All,
    None,
}

/// The scaled features and dummies, then the higher monomials of the scaled numeric features.
pub(crate) struct Design {
    coding: Coding,
    scaling: Vec<Standardization>,
    degree: u32,
}

/// What to subtract, and then what to multiply by.
#[derive(Clone, Copy)]
pub(crate) struct Standardization {
    pub centre: f64,
    pub factor: f64,
}

/// One for each coded feature. A constant one is left unscaled.
pub(crate) fn scaling(coded: &Matrix, weights: &[f64], scale: Scale) -> Vec<Standardization> {
    let weights: Cow<[f64]> = match scale {
        Scale::None => return vec![Standardization { centre: 0.0, factor: 1.0 }; coded.nrows()],
        Scale::All => vec![1.0; weights.len()].into(),
        Scale::Train => weights.into(),
    };
    let standardize = |i: usize| {
        let (centre, spread) = weighted_spread(coded.row_slice(i), &weights);
        Standardization { centre, factor: if spread > 0.0 { 1.0 / spread } else { 1.0 } }
    };
    (0..coded.nrows()).map(standardize).collect()
}

impl Design {
    /// A sample's design, and its matrix over all rows.
    pub fn fit(data: &Data, weights: &[f64], scale: Scale, degree: u32) -> (Self, Matrix) {
        let coding = Coding::new(data, weights);
        let coded = coding.apply(Rows::of(data.features()));
        let design = Self { scaling: scaling(&coded, weights, scale), coding, degree };
        let matrix = design.expand(coded);
        (design, matrix)
    }

    pub fn apply(&self, rows: Rows) -> Matrix {
        self.expand(self.coding.apply(rows))
    }

    /// Of `intercept` plus the terms times their `weights`.
    pub fn coefficients(&self, intercept: f64, weights: &[f64]) -> Vec<Coefficient> {
        let factor = |feature: usize, power: usize| {
            let Standardization { centre, factor } = self.scaling[feature];
            (0..power).fold(vec![1.0], |lower, _| times_line(&lower, centre, factor))
        };
        in_own_units(&self.coding, self.degree, &[&[intercept], weights].concat(), &factor)
    }

    fn expand(&self, mut coded: Matrix) -> Matrix {
        for (i, &Standardization { centre, factor }) in self.scaling.iter().enumerate() {
            rescale(coded.row_slice_mut(i), centre, factor);
        }
        if self.degree == 1 {
            return coded;
        }
        let monomial = |factors: Vec<u32>| -> Vec<f64> {
            (0..coded.ncols()).map(|row| factors.iter().map(|&i| coded[(i as usize, row)]).product()).collect()
        };
        let first = (0..coded.nrows()).map(|i| coded.row_slice(i).to_vec());
        stack(coded.ncols(), first.chain(higher_monomials(self.coding.numeric_count(), self.degree).map(monomial)))
    }
}

pub(crate) fn with_intercept(terms: &Matrix) -> Matrix {
    let ones = vec![1.0; terms.ncols()];
    stack(terms.ncols(), [&ones[..]].into_iter().chain((0..terms.nrows()).map(|i| terms.row_slice(i))))
}

pub(crate) fn check_degree(degree: u32, least: u32) -> Result<()> {
    require!((least..=HIGHEST_DEGREE).contains(&degree), out_of_range("degree", degree, least, HIGHEST_DEGREE));
    Ok(())
}

/// Refuses a design that is too large, for a model that has so many `coefficients_per_term`.
pub(crate) fn check_size(model: &str, data: &Data, degree: u32, coefficients_per_term: usize) -> Result<()> {
    let terms = term_count(data, degree);
    limits::TERMS.check(&format!("The {model} model"), terms * coefficients_per_term as f64)?;
    limits::HELD.check(&format!("The {model} model's design"), terms * data.rows() as f64)
}
