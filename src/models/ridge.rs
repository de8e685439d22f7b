//! Ridge regression, with a free intercept.

use super::basis::ALIASED;
use super::design::{Scale, centred_targets, refit_lone_levels, scaled_terms, term_count};
use super::dual::DualProblem;
use crate::data::Dataset;
use crate::diagnostic::Notes;
use crate::learn::learner::{Learner, Memory, Prediction, Smoother};
use crate::math::cholesky::Cholesky;
use crate::math::kernels::{
    Matrix, RowSlices, all_finite, dot, gather_columns, gram, multiply, plain_gram, rescale, stack, times, update,
};
use crate::math::moments::{mean, weighted_mean};
use crate::math::product::product;
use crate::math::shifted::inverses;
use crate::resample::Sample;
use std::rc::Rc;

pub(crate) struct Ridge {
    pub data: Rc<Dataset>,
    pub lambdas: Vec<f64>,
    pub degree: u32,
    pub scale: Scale,
}

fn raised(values: &[f64], amount: f64) -> Vec<f64> {
    let mut raised = values.to_vec();
    rescale(&mut raised, -amount, 1.0);
    raised
}

/// The factor of XᵀWX + λI from the terms themselves, which keeps the digits that XᵀWX would lose.
fn careful_factor(terms: &Matrix, weights: &[f64], lambda: f64) -> Cholesky {
    let (size, rows) = (terms.nrows(), weights.len());
    let roots: Vec<f64> = weights.iter().map(|weight| weight.sqrt()).collect();
    let mut lines = Matrix::zeros((size, rows + size));
    for i in 0..size {
        multiply(&mut lines.row_slice_mut(i)[..rows], terms.row_slice(i), &roots);
        lines[(i, rows + i)] = lambda.sqrt();
    }
    Cholesky::orthogonalize(lines, ALIASED)
}

impl Ridge {
    fn centred_terms(&self, weights: &[f64]) -> Matrix {
        let mut terms = scaled_terms(&self.data, weights, self.scale, self.degree);
        for i in 0..terms.nrows() {
            let centre = weighted_mean(terms.row_slice(i), weights);
            rescale(terms.row_slice_mut(i), centre, 1.0);
        }
        terms
    }

    /// With `leverages`, `rows` must be all rows, and the fits are also held out.
    fn fit(&self, weights: &[f64], rows: &[u32], leverages: bool) -> Vec<Smoother> {
        let terms = self.centred_terms(weights);
        let (targets, centre) = centred_targets(&self.data, weights);
        let pulls = times(&terms, &targets);
        let (gram, asked) = (gram(&terms, weights), gather_columns(&terms, rows));
        let mut fits = vec![Smoother::default(); self.lambdas.len()];
        for mut inverse in inverses(&gram, &self.lambdas) {
            let (fitted, rotated) = if inverse.is_weak {
                // In whitened terms the inverse is the identity, so nothing ill-conditioned is multiplied out.
                let factor = careful_factor(&terms, weights, self.lambdas[inverse.members[0]]);
                inverse.dropped_terms = !factor.is_full_rank();
                let whitened = factor.whiten(terms.clone());
                let (effects, asked) =
                    (stack(factor.size(), [times(&whitened, &targets)]), gather_columns(&whitened, rows));
                (product(&effects, &asked), leverages.then_some(asked))
            } else {
                (inverse.apply(&pulls, Some(&asked)), leverages.then(|| product(&inverse.rotation, &asked)))
            };
            let spread = rotated.map(|rotated| inverse.quadratic_forms(rotated));
            let share = 1.0 / weights.len() as f64;
            for (i, &member) in inverse.members.iter().enumerate() {
                let fit = &mut fits[member];
                fit.fitted = raised(fitted.row_slice(i), centre);
                fit.notes = Notes::RANK_DEFICIENT.when(inverse.dropped_terms);
                let Some(spread) = &spread else { continue };
                fit.leverages = raised(spread.row_slice(i), share);
                fit.hold_out(&self.data.y);
                if inverse.is_weak {
                    // Dividing by 1 − leverage would magnify what rounding is left.
                    update(&mut fit.held_out, &fit.leverages, |value, leverage| {
                        leverage.if_below(0.99, value, f64::NAN)
                    });
                }
            }
        }
        fits
    }

    /// With as many terms as rows, every leverage nears 1 as λ falls, but the dual form needs none.
    fn hold_out_by_rows(&self, fits: &mut [Smoother], all: &Sample) {
        let terms = gather_columns(&self.centred_terms(all.weights()), &all.rows());
        let mut kernel = plain_gram(&terms.t().as_standard_layout().into_owned());
        // Centring made the kernel singular. A constant mends that, and the intercept takes it up.
        kernel += mean(&kernel.diag().to_vec()) / kernel.nrows() as f64;
        let problem = DualProblem { kernel, weights: all.weights(), targets: &self.data.y, intercept: true };
        // Below this λ a refit may drop terms, and is then not the fit that the dual describes.
        let longest = (0..terms.nrows()).map(|i| dot(terms.row_slice(i), terms.row_slice(i))).fold(0.0, f64::max);
        let least_lambda = (10.0 * ALIASED).powi(2) * longest;
        for ((fit, dual), &lambda) in fits.iter_mut().zip(problem.solve(&self.lambdas, true)).zip(&self.lambdas) {
            if lambda > least_lambda && !dual.is_weak {
                fit.held_out = dual.held_out(&self.data.y);
            }
        }
    }
}

impl Learner for Ridge {
    fn predict(&self, train: &Sample, rows: &[u32]) -> Vec<Prediction> {
        self.fit(train.weights(), rows, false)
            .into_iter()
            .map(|fit| Prediction::numbers(fit.fitted, fit.notes))
            .collect()
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        let terms = term_count(&self.data, self.degree);
        ((train_rows + 10.0 * terms) * terms + test_rows * self.lambdas.len() as f64 + 10.0 * train_rows) * terms
    }

    fn memory(&self) -> Memory {
        let (terms, points) = (term_count(&self.data, self.degree), self.data.points() as f64);
        Memory { kept: 0.0, passing: (points + 2.0 * terms) * (4.0 * terms + 10.0) }
    }

    fn has_shortcut(&self) -> bool {
        self.scale != Scale::Train
    }

    fn smooth(&self) -> Vec<Smoother> {
        let all = Sample::all(self.data.rows());
        let mut fits = self.fit(all.weights(), &all.rows(), true);
        let is_wide = term_count(&self.data, self.degree) >= self.data.rows() as f64;
        if is_wide && fits.iter().any(|fit| !all_finite(&fit.held_out)) {
            self.hold_out_by_rows(&mut fits, &all);
        }
        refit_lone_levels(&self.data, &mut fits);
        fits
    }
}
