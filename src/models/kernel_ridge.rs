//! Kernel ridge regression with a Gaussian kernel.

use super::design::{Scale, refit_lone_levels, scaled_terms};
use crate::Notes;
use crate::dataset::Dataset;
use crate::learner::{Learner, Prediction, Smoother};
use crate::math::gather;
use crate::math::kernels::{Lines, Matrix, dot, gather_lines, stack, transform, update};
use crate::math::moments::weighted_mean;
use crate::math::shifted::{FACTORS_PER_EIGEN, inverses};
use crate::split::Sample;
use std::rc::Rc;

pub(crate) struct KernelRidge {
    pub data: Rc<Dataset>,
    pub lambdas: Vec<f64>,
    pub gamma: f64,
    pub intercept: bool,
    pub scale: Scale,
}

#[derive(Clone, Default)]
struct Dual {
    /// One for each distinct training row.
    coefficients: Vec<f64>,
    intercept: f64,
    /// 1 − leverage, if asked for.
    room: Vec<f64>,
}

impl KernelRidge {
    /// The kernel between one point of `points` and each of `centres`.
    fn similarities(&self, centres: &Matrix, points: &Matrix, point: usize) -> Vec<f64> {
        let mut distances = vec![0.0; centres.ncols()];
        for i in 0..centres.nrows() {
            let value = points[(i, point)];
            update(&mut distances, centres.line(i), |distance, centre| distance + (centre - value) * (centre - value));
        }
        transform(&mut distances, |distance| {
            let exponent = distance * -self.gamma;
            // Far points get exactly 0, since products of tiny numbers are slow.
            exponent.if_below(-100.0, 0.0, exponent.exp_of_negative())
        });
        distances
    }

    /// Solves (R·K·R + λI)a = R(y − b), where R holds the roots of the weights.
    fn solve(&self, centres: &Matrix, weights: &[f64], targets: &[f64], leverages: bool) -> Vec<Dual> {
        let size = weights.len();
        let roots: Vec<f64> = weights.iter().map(|weight| weight.sqrt()).collect();
        let mut kernel = stack(size, (0..size).map(|i| self.similarities(centres, centres, i)));
        (0..size).for_each(|i| update(kernel.line_mut(i), &roots, |entry, root| entry * (root * roots[i])));
        let centre = if self.intercept { weighted_mean(targets, weights) } else { 0.0 };
        let rooted: Vec<f64> = targets.iter().zip(&roots).map(|(y, root)| (y - centre) * root).collect();
        let mut duals = vec![Dual::default(); self.lambdas.len()];
        for inverse in inverses(&kernel, &self.lambdas) {
            let (of_targets, of_ones) = (inverse.apply(&rooted, None), inverse.apply(&roots, None));
            let diagonals = leverages.then(|| inverse.quadratic_forms(inverse.rotation.clone()));
            for (i, &member) in inverse.members.iter().enumerate() {
                let (of_targets, of_ones) = (of_targets.line(i), of_ones.line(i));
                let freedom = if self.intercept { 1.0 / dot(of_ones, &roots) } else { 0.0 };
                let shift = dot(of_targets, &roots) * freedom;
                let room = |(diagonal, one): (&f64, &f64)| self.lambdas[member] * (diagonal - one * one * freedom);
                duals[member] = Dual {
                    coefficients: (0..size).map(|j| (of_targets[j] - shift * of_ones[j]) * roots[j]).collect(),
                    intercept: if inverse.dropped_terms { f64::NAN } else { centre + shift },
                    room: diagonals
                        .as_ref()
                        .map_or(Vec::new(), |diagonals| diagonals.line(i).iter().zip(of_ones).map(room).collect()),
                };
            }
        }
        duals
    }
}

impl Learner for KernelRidge {
    fn predict(&self, train: &Sample, rows: &[u32]) -> Vec<Prediction> {
        let (weights, members) = (train.weights(), train.rows());
        let points = scaled_terms(&self.data, weights, self.scale, 1);
        let centres = gather_lines(&points, &members);
        let duals = self.solve(&centres, &gather(weights, &members), &gather(&self.data.y, &members), false);
        let mut predictions = vec![Prediction::default(); duals.len()];
        for &row in rows {
            let similarities = self.similarities(&centres, &points, row as usize);
            for (prediction, dual) in predictions.iter_mut().zip(&duals) {
                prediction.values.push(dual.intercept + dot(&similarities, &dual.coefficients));
            }
        }
        predictions
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        let per_pair = (self.data.coded_width() + self.lambdas.len() + 20) as f64;
        train_rows.powi(3) * self.lambdas.len().min(FACTORS_PER_EIGEN) as f64
            + train_rows * (train_rows + test_rows) * per_pair
    }

    fn has_shortcut(&self) -> bool {
        self.scale != Scale::Train
    }

    fn smooth(&self) -> Vec<Smoother> {
        let (weights, targets) = (vec![1.0; self.data.rows()], &self.data.y);
        let points = scaled_terms(&self.data, &weights, self.scale, 1);
        let centres = gather_lines(&points, &Sample::all(weights.len()).rows());
        let smoother = |(dual, lambda): (Dual, &f64)| {
            let fitted = |(y, coefficient): (&f64, &f64)| {
                if dual.intercept.is_nan() { f64::NAN } else { y - lambda * coefficient }
            };
            Smoother {
                fitted: targets.iter().zip(&dual.coefficients).map(fitted).collect(),
                leverages: dual.room.iter().map(|room| 1.0 - room).collect(),
                refit: Vec::new(),
                notes: Notes::NONE,
            }
        };
        let mut fits: Vec<Smoother> =
            self.solve(&centres, &weights, targets, true).into_iter().zip(&self.lambdas).map(smoother).collect();
        refit_lone_levels(&self.data, &mut fits);
        fits
    }
}
