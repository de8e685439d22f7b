//! Kernel ridge regression with a Gaussian kernel.

use super::design::{Scale, refit_lone_levels, scaled_terms};
use super::dual::{Dual, DualProblem};
use crate::data::Dataset;
use crate::diagnostic::Notes;
use crate::learn::learner::{Learner, Memory, Prediction, Smoother};
use crate::math::gather;
use crate::math::kernels::{Matrix, RowSlices, dot, gather_columns, stack, transform, update};
use crate::math::shifted::FACTORS_PER_EIGEN;
use crate::resample::Sample;
use std::rc::Rc;

pub(crate) struct KernelRidge {
    pub data: Rc<Dataset>,
    pub lambdas: Vec<f64>,
    pub gamma: f64,
    pub intercept: bool,
    pub scale: Scale,
}

impl KernelRidge {
    /// The kernel between one point of `points` and each of `centres`.
    fn similarities(&self, centres: &Matrix, points: &Matrix, point: usize) -> Vec<f64> {
        let mut distances = vec![0.0; centres.ncols()];
        for i in 0..centres.nrows() {
            let value = points[(i, point)];
            update(&mut distances, centres.row_slice(i), |distance, centre| {
                distance + (centre - value) * (centre - value)
            });
        }
        transform(&mut distances, |distance| {
            let exponent = distance * -self.gamma;
            // Far points get exactly 0, since products of tiny numbers are slow.
            exponent.if_below(-100.0, 0.0, exponent.exp_of_negative())
        });
        distances
    }

    fn solve(&self, centres: &Matrix, weights: &[f64], targets: &[f64], with_diagonal: bool) -> Vec<Dual> {
        let kernel = stack(weights.len(), (0..weights.len()).map(|i| self.similarities(centres, centres, i)));
        DualProblem { kernel, weights, targets, intercept: self.intercept }.solve(&self.lambdas, with_diagonal)
    }
}

impl Learner for KernelRidge {
    fn predict(&self, train: &Sample, rows: &[u32]) -> Vec<Prediction> {
        let (weights, members) = (train.weights(), train.rows());
        let points = scaled_terms(&self.data, weights, self.scale, 1);
        let centres = gather_columns(&points, &members);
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

    fn memory(&self) -> Memory {
        let (rows, width) = (self.data.rows() as f64, self.data.coded_width() as f64);
        let system = rows * 6.0 * (rows + self.lambdas.len() as f64);
        Memory { kept: 0.0, passing: system + self.data.points() as f64 * (2.0 * width + 10.0) }
    }

    fn has_shortcut(&self) -> bool {
        self.scale != Scale::Train
    }

    fn smooth(&self) -> Vec<Smoother> {
        let (weights, targets) = (vec![1.0; self.data.rows()], &self.data.y);
        let points = scaled_terms(&self.data, &weights, self.scale, 1);
        let centres = gather_columns(&points, &Sample::all(weights.len()).rows());
        let smoother = |(dual, lambda): (Dual, &f64)| {
            let fitted = |(y, coefficient): (&f64, &f64)| {
                if dual.intercept.is_nan() { f64::NAN } else { y - lambda * coefficient }
            };
            Smoother {
                fitted: targets.iter().zip(&dual.coefficients).map(fitted).collect(),
                leverages: dual.diagonal.iter().map(|diagonal| 1.0 - lambda * diagonal).collect(),
                held_out: dual.held_out(targets),
                notes: Notes::NONE,
            }
        };
        let mut fits: Vec<Smoother> =
            self.solve(&centres, &weights, targets, true).into_iter().zip(&self.lambdas).map(smoother).collect();
        refit_lone_levels(&self.data, &mut fits);
        fits
    }
}
