//! Ridge regression in terms of the rows, given their kernel. Its leave-one-out residuals involve no
//! 1 − leverage, so they keep their digits when the fit nearly passes through every row.

use crate::math::kernels::{Matrix, RowSlices, dot};
use crate::math::moments::weighted_mean;
use crate::math::shifted::inverses;

#[derive(Clone, Default)]
pub(crate) struct Dual {
    /// One for each distinct training row.
    pub coefficients: Vec<f64>,
    /// NaN if the system is singular.
    pub intercept: f64,
    /// If asked for, each row's (1 − leverage)/λ.
    pub diagonal: Vec<f64>,
    /// Whether the system is so near to singular that digits were lost.
    pub is_weak: bool,
}

pub(crate) struct DualProblem<'a> {
    pub kernel: Matrix,
    pub weights: &'a [f64],
    pub targets: &'a [f64],
    pub intercept: bool,
}

impl DualProblem<'_> {
    /// For each λ, solves (R·K·R + λI)a = R(y − b), where R holds the roots of the weights.
    pub fn solve(self, lambdas: &[f64], with_diagonal: bool) -> Vec<Dual> {
        let Self { mut kernel, weights, targets, intercept } = self;
        let size = weights.len();
        let roots: Vec<f64> = weights.iter().map(|weight| weight.sqrt()).collect();
        for (i, own) in roots.iter().enumerate() {
            kernel.row_slice_mut(i).iter_mut().zip(&roots).for_each(|(entry, root)| *entry *= root * own);
        }
        let centre = if intercept { weighted_mean(targets, weights) } else { 0.0 };
        let rooted: Vec<f64> = targets.iter().zip(&roots).map(|(y, root)| (y - centre) * root).collect();
        let mut duals = vec![Dual::default(); lambdas.len()];
        for inverse in inverses(&kernel, lambdas) {
            let of_targets = inverse.solve(&rooted).each();
            let of_ones = inverse.solve(&roots).each();
            let diagonals = with_diagonal.then(|| inverse.quadratic_forms(inverse.rotation.clone()));
            for (i, &member) in inverse.members.iter().enumerate() {
                let of_targets = of_targets.row_slice(i);
                let of_ones = of_ones.row_slice(i);
                let freedom = if intercept { 1.0 / dot(of_ones, &roots) } else { 0.0 };
                let shift = dot(of_targets, &roots) * freedom;
                let less_intercept = |(diagonal, one): (&f64, &f64)| diagonal - one * one * freedom;
                duals[member] = Dual {
                    coefficients: (0..size).map(|j| (of_targets[j] - shift * of_ones[j]) * roots[j]).collect(),
                    intercept: if inverse.dropped_terms { f64::NAN } else { centre + shift },
                    diagonal: diagonals.as_ref().map_or(Vec::new(), |diagonals| {
                        diagonals.row_slice(i).iter().zip(of_ones).map(less_intercept).collect()
                    }),
                    is_weak: inverse.is_weak,
                };
            }
        }
        duals
    }
}

impl Dual {
    /// What a fit without each row would predict there, given the diagonal and weights of 1.
    pub fn held_out(&self, targets: &[f64]) -> Vec<f64> {
        if self.intercept.is_nan() {
            return vec![f64::NAN; targets.len()];
        }
        (0..targets.len()).map(|row| targets[row] - self.coefficients[row] / self.diagonal[row]).collect()
    }
}
