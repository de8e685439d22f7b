//! Maps a regression in an orthonormal basis back to the data's units.

use crate::data::{Data, Rows};
use crate::fitting::basis::Basis;
use crate::math::cholesky::Cholesky;
use crate::math::kernels::{Matrix, RowSlices, dot, stack};
use crate::math::moments::weighted_mean;

/// One vector for each term: its coefficient as a combination of the basis's effects. NaN if it is aliased.
pub(crate) struct ToUnits(Matrix);

impl ToUnits {
    /// `places` gives each reported term's place among the terms of the `basis`, which was made for these `weights`.
    pub fn new(Basis { kept, factor, .. }: &Basis, data: &Data, places: &[usize], weights: &[f64]) -> Self {
        let centre = |&feature: &usize| weighted_mean(data.feature(feature), weights);
        let centres: Vec<f64> = data.numeric_features().iter().map(centre).collect();
        let mut map = Matrix::zeros((places.len(), kept.len()));
        for (effect, &term) in kept.iter().enumerate() {
            let mut solved: Vec<f64> = (0..factor.size()).map(|other| f64::from(other == term)).collect();
            factor.backward(&mut solved);
            solved[0] -= dot(&solved[1..], &centres);
            for (i, &place) in places.iter().enumerate() {
                map[(i, effect)] = if factor.keeps(place) { solved[place] } else { f64::NAN };
            }
        }
        Self(map)
    }

    pub fn of_polynomial(basis: &Basis, degree: u32) -> Self {
        let effects = basis.kept.len();
        let mut map = Matrix::zeros((basis.factor.size(), effects));
        for effect in 0..effects {
            let alone: Vec<f64> = (0..effects).map(|other| f64::from(other == effect)).collect();
            for (term, coefficient) in basis.coefficients(degree, &alone, 0.0).into_iter().enumerate() {
                map[(term, effect)] = coefficient.value.unwrap_or(f64::NAN);
            }
        }
        Self(map)
    }

    /// Its one term is the fit's value at a row.
    pub fn of_prediction(basis: &Basis, point: Rows) -> Self {
        Self(stack(basis.kept.len(), [basis.at(point).entries()]))
    }

    pub fn combination(&self, term: usize) -> &[f64] {
        self.0.row_slice(term)
    }

    pub fn terms(&self) -> usize {
        self.0.nrows()
    }

    pub fn coefficients(&self, effects: &[f64]) -> impl Iterator<Item = f64> {
        (0..self.terms()).map(|term| dot(self.0.row_slice(term), effects))
    }

    /// Of each coefficient, if the effects' covariance is the inverse of what `information` factors, or else the identity.
    pub fn variances(&self, information: Option<&Cholesky>) -> impl Iterator<Item = f64> {
        let mut whitened = vec![0.0; self.0.ncols()];
        (0..self.terms()).map(move |term| {
            whitened.copy_from_slice(self.0.row_slice(term));
            information.inspect(|factor| factor.forward(&mut whitened));
            whitened.iter().map(|value| value * value).sum()
        })
    }
}
