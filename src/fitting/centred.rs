//! A design with its terms and its target centred, which leaves a penalized fit's intercept free.

use super::design::{Design, Scale};
use crate::data::{Data, Rows};
use crate::learn::FitDescription;
use crate::math::elementwise::weighted_deviations;
use crate::math::kernels::{Matrix, RowSlices, dot, gram, rescale, times};
use crate::math::moments::weighted_mean;

pub(crate) struct CentredDesign {
    design: Design,
    term_means: Vec<f64>,
    pub target_mean: f64,
}

/// A sample's least-squares problem in such a design.
pub(crate) struct NormalEquations {
    /// Over all rows.
    pub terms: Matrix,
    /// Times the weights.
    pub targets: Vec<f64>,
    /// The lower triangle of XᵀWX, and XᵀWy.
    pub gram: Matrix,
    pub cross_products: Vec<f64>,
}

impl CentredDesign {
    pub fn fit(data: &Data, weights: &[f64], scale: Scale, degree: u32) -> (Self, NormalEquations) {
        let (design, terms) = Design::fit(data, weights, scale, degree);
        let term_means = (0..terms.nrows()).map(|i| weighted_mean(terms.row_slice(i), weights)).collect();
        let (targets, target_mean) = weighted_deviations(data.targets(), weights);
        let centred = Self { design, term_means, target_mean };
        let terms = centred.centre(terms);
        let equations =
            NormalEquations { gram: gram(&terms, weights), cross_products: times(&terms, &targets), terms, targets };
        (centred, equations)
    }

    pub fn apply(&self, rows: Rows) -> Matrix {
        self.centre(self.design.apply(rows))
    }

    fn centre(&self, mut terms: Matrix) -> Matrix {
        self.term_means.iter().enumerate().for_each(|(i, &mean)| rescale(terms.row_slice_mut(i), mean, 1.0));
        terms
    }

    /// The fit that gives the terms these `weights`.
    pub fn describe(&self, weights: &[f64]) -> FitDescription {
        let intercept = self.target_mean - dot(weights, &self.term_means);
        FitDescription::with_coefficients(self.design.coefficients(intercept, weights))
    }
}
