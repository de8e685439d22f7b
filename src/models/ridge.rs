//! Ridge regression, with a free intercept.

use super::Model;
use super::registry::declare::model;
use super::registry::family::{Family, Predicts, Setting, check_not_negative};
use super::registry::suggestion::{Suggestion, TableShape};
use crate::data::{Data, Rows};
use crate::diagnostic::{Notes, Result};
use crate::fitting::basis::ALIASED;
use crate::fitting::centred::{CentredDesign, NormalEquations};
use crate::fitting::coding::refit_lone_levels;
use crate::fitting::design::{Scale, check_degree, check_size};
use crate::fitting::dual::DualProblem;
use crate::fitting::monomials::term_count;
use crate::learn::{FitDescription, Fitted, Memory, Predictions, Prepared, Seed, Smoother};
use crate::math::cholesky::Cholesky;
use crate::math::elementwise::plus;
use crate::math::kernels::{Matrix, RowSlices, all_finite, dot, multiply, plain_gram, times};
use crate::math::moments::mean;
use crate::math::product::product;
use crate::math::shifted::{Inverses, Solutions, inverses};
use crate::resample::Sample;

model! {
    /// Least squares with a penalty of `lambda` times the sum of the squared coefficients.
    Ridge "ridge" {
        required { lambda: f64 }
        defaults { degree: u32 = 1, scale: Scale = Scale::Train }
    }
}

impl Model {
    pub fn ridge(lambdas: impl IntoIterator<Item = f64>) -> Self {
        Self::Ridge { lambda: Some(lambdas.into_iter().collect()), degree: None, scale: None, features: None }
    }
}

impl Family for Ridge {
    const PREDICTS: Predicts = Predicts::Numbers;

    fn prepare(path: &[Self], data: &Data, _: &Setting) -> Result<Box<dyn Prepared>> {
        let Self { degree, scale, .. } = path[0];
        check_size("ridge", data, degree, 1)?;
        let lambdas = path.iter().map(|candidate| candidate.lambda).collect();
        Ok(Box::new(PreparedRidge { data: data.clone(), lambdas, degree, scale }))
    }

    fn suggest(_: &TableShape) -> Option<Suggestion> {
        let model = Model::ridge([1e4, 1000.0, 100.0, 10.0, 1.0, 0.1, 0.01]);
        Some(Suggestion::new("Ridge", model).along("lambda", "penalty λ").usual_if(true))
    }

    fn check(&self) -> Result<()> {
        check_degree(self.degree, 1)?;
        check_not_negative("lambda", self.lambda)
    }

    fn shares_fit_with(&self, other: &Self) -> bool {
        self.degree == other.degree && self.scale == other.scale
    }

    fn complexity(&self) -> Vec<f64> {
        vec![self.degree.into(), -self.lambda]
    }
}

struct PreparedRidge {
    data: Data,
    lambdas: Vec<f64>,
    degree: u32,
    scale: Scale,
}

/// A sample's least-squares problem.
struct System<'a> {
    design: CentredDesign,
    equations: NormalEquations,
    weights: &'a [f64],
}

/// The coefficients for some of the penalties.
struct Solved {
    /// Positions on the path.
    members: Vec<usize>,
    coefficients: Solutions,
    notes: Notes,
}

struct FittedRidge {
    design: CentredDesign,
    solved: Vec<Solved>,
}

impl<'a> System<'a> {
    fn new(ridge: &PreparedRidge, weights: &'a [f64]) -> Self {
        let (design, equations) = CentredDesign::fit(&ridge.data, weights, ridge.scale, ridge.degree);
        Self { design, equations, weights }
    }

    /// Also gives the whitened terms, if the system was too near to singular for `inverse` to be trusted.
    fn solve(&self, inverse: &Inverses, lambdas: &[f64]) -> (Solved, Option<Matrix>) {
        let members = inverse.members.clone();
        if !inverse.is_weak {
            let notes = Notes::RANK_DEFICIENT.when(inverse.dropped_terms);
            return (Solved { members, coefficients: inverse.solve(&self.equations.cross_products), notes }, None);
        }
        let factor = self.factor_from_terms(lambdas[members[0]]);
        let whitened = factor.whiten(self.equations.terms.clone());
        let mut coefficients = times(&whitened, &self.equations.targets);
        factor.backward(&mut coefficients);
        let notes = Notes::RANK_DEFICIENT.when(!factor.is_full_rank());
        (Solved { members, coefficients: Solutions::one(&coefficients), notes }, Some(whitened))
    }

    /// The factor of XᵀWX + λI from the terms themselves, which keeps the digits that XᵀWX would lose.
    fn factor_from_terms(&self, lambda: f64) -> Cholesky {
        let (size, rows) = self.equations.terms.dim();
        let roots: Vec<f64> = self.weights.iter().map(|weight| weight.sqrt()).collect();
        let mut augmented = Matrix::zeros((size, rows + size));
        for i in 0..size {
            multiply(&mut augmented.row_slice_mut(i)[..rows], self.equations.terms.row_slice(i), &roots);
            augmented[(i, rows + i)] = lambda.sqrt();
        }
        Cholesky::orthogonalize(augmented, ALIASED)
    }
}

impl Prepared for PreparedRidge {
    fn fit(&self, train: &Sample, _: Seed) -> Result<Box<dyn Fitted>> {
        let system = System::new(self, train.weights());
        let solved = inverses(&system.equations.gram, &self.lambdas)
            .map(|inverse| system.solve(&inverse, &self.lambdas).0)
            .collect();
        Ok(Box::new(FittedRidge { design: system.design, solved }))
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        let terms = term_count(&self.data, self.degree);
        ((train_rows + 10.0 * terms) * terms + test_rows * self.lambdas.len() as f64 + 10.0 * train_rows) * terms
    }

    fn memory(&self) -> Memory {
        let terms = term_count(&self.data, self.degree);
        let system = (self.data.rows() as f64 + 2.0 * terms) * (4.0 * terms + 10.0);
        Memory { shared: 0.0, per_fit: system + self.lambdas.len() as f64 * terms }
    }

    fn has_shortcut(&self) -> bool {
        self.scale != Scale::Train
    }

    fn smooth(&self) -> Vec<Smoother> {
        let weights = vec![1.0; self.data.rows()];
        let system = System::new(self, &weights);
        let mut fits = vec![Smoother::default(); self.lambdas.len()];
        for inverse in inverses(&system.equations.gram, &self.lambdas) {
            self.smooth_with(&system, &inverse, &mut fits);
        }
        let is_wide = term_count(&self.data, self.degree) >= self.data.rows() as f64;
        if is_wide && fits.iter().any(|fit| !all_finite(&fit.held_out)) {
            self.hold_out_by_rows(&system, &mut fits);
        }
        refit_lone_levels(&self.data, &mut fits);
        fits
    }
}

impl PreparedRidge {
    /// Fills in the fits to all rows of the members of `inverse`.
    fn smooth_with(&self, system: &System, inverse: &Inverses, fits: &mut [Smoother]) {
        let (solved, whitened) = system.solve(inverse, &self.lambdas);
        let fitted = solved.coefficients.times(&system.equations.terms);
        let leverages =
            inverse.quadratic_forms(whitened.unwrap_or_else(|| product(&inverse.rotation, &system.equations.terms)));
        let of_intercept = 1.0 / self.data.rows() as f64;
        for (i, &member) in solved.members.iter().enumerate() {
            let fitted = plus(fitted.row_slice(i), system.design.target_mean);
            let mut fit = Smoother::new(fitted, plus(leverages.row_slice(i), of_intercept), self.data.targets());
            if inverse.is_weak {
                // Dividing by 1 − leverage would magnify what rounding is left.
                let risky = fit.held_out.iter_mut().zip(&fit.leverages).filter(|(_, leverage)| **leverage >= 0.99);
                risky.for_each(|(value, _)| *value = f64::NAN);
            }
            fits[member] = fit.with_notes(solved.notes);
        }
    }

    /// With as many terms as rows, every leverage nears 1 as λ falls, but the dual form needs none.
    fn hold_out_by_rows(&self, system: &System, fits: &mut [Smoother]) {
        let System { equations: NormalEquations { terms, .. }, weights, .. } = system;
        let targets = self.data.targets();
        let mut kernel = plain_gram(&terms.t().as_standard_layout().into_owned());
        // Centring made the kernel singular. A constant mends that, and the intercept takes it up.
        kernel += mean(&kernel.diag().to_vec()) / kernel.nrows() as f64;
        let problem = DualProblem { kernel, weights, targets, intercept: true };
        // Below this λ a refit may drop terms, and is then not the fit that the dual describes.
        let longest = (0..terms.nrows()).map(|i| dot(terms.row_slice(i), terms.row_slice(i))).fold(0.0, f64::max);
        let least_lambda = (10.0 * ALIASED).powi(2) * longest;
        for ((fit, dual), &lambda) in fits.iter_mut().zip(problem.solve(&self.lambdas, true)).zip(&self.lambdas) {
            if lambda > least_lambda && !dual.is_weak {
                fit.held_out = dual.held_out(targets);
            }
        }
    }
}

impl Fitted for FittedRidge {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        let terms = self.design.apply(rows);
        let mut path = vec![Predictions::default(); self.solved.iter().map(|solved| solved.members.len()).sum()];
        for Solved { members, coefficients, notes } in &self.solved {
            let centred = coefficients.times(&terms);
            for (i, &member) in members.iter().enumerate() {
                path[member] =
                    Predictions::numbers(plus(centred.row_slice(i), self.design.target_mean)).with_notes(*notes);
            }
        }
        Ok(path)
    }

    fn describe(&self, candidate: usize) -> FitDescription {
        let coefficients = |solved: &Solved| {
            let position = solved.members.iter().position(|&member| member == candidate)?;
            Some(solved.coefficients.of(position))
        };
        self.solved.iter().find_map(coefficients).map(|weights| self.design.describe(&weights)).unwrap_or_default()
    }
}
