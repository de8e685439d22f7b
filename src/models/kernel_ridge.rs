//! Kernel ridge regression with a Gaussian kernel.

use super::Model;
use super::registry::declare::model;
use super::registry::family::{Family, Predicts, Setting, check_positive};
use super::registry::suggestion::{Suggestion, TableShape};
use crate::data::{Data, Rows};
use crate::diagnostic::{Notes, Result, limits};
use crate::fitting::coding::refit_lone_levels;
use crate::fitting::design::{Design, Scale, check_size};
use crate::fitting::dual::{Dual, DualProblem};
use crate::learn::{Fitted, Memory, Predictions, Prepared, Seed, Smoother};
use crate::math::distance::{add_axis, gaussian_kernel};
use crate::math::gather;
use crate::math::kernels::{Matrix, RowSlices, dot, gather_columns, stack};
use crate::math::shifted::FACTORS_PER_EIGEN;
use crate::resample::Sample;

model! {
    /// Ridge regression with the kernel exp(−`gamma` · distance²).
    KernelRidge "kernelRidge" {
        required { lambda: f64, gamma: f64 }
        defaults { intercept: bool = true, scale: Scale = Scale::All }
    }
}

impl Model {
    pub fn kernel_ridge(lambdas: impl IntoIterator<Item = f64>, gammas: impl IntoIterator<Item = f64>) -> Self {
        let lambda = Some(lambdas.into_iter().collect());
        let gamma = Some(gammas.into_iter().collect());
        Self::KernelRidge { lambda, gamma, intercept: None, scale: None, features: None }
    }
}

impl Family for KernelRidge {
    const PREDICTS: Predicts = Predicts::Numbers;

    fn prepare(path: &[Self], data: &Data, _: &Setting) -> Result<Box<dyn Prepared>> {
        check_size("kernelRidge", data, 1, 1)?;
        limits::KERNEL_ROWS.check("The data for kernel ridge", data.rows() as f64)?;
        let Self { gamma, intercept, scale, .. } = path[0];
        let lambdas = path.iter().map(|candidate| candidate.lambda).collect();
        Ok(Box::new(PreparedKernelRidge { data: data.clone(), lambdas, gamma, intercept, scale }))
    }

    fn suggest(shape: &TableShape) -> Option<Suggestion> {
        let model = Model::kernel_ridge([10.0, 1.0, 0.1, 0.01], [1.0 / shape.width.max(1.0)]);
        Some(Suggestion::new("Kernel ridge", model).along("lambda", "penalty λ"))
    }

    fn check(&self) -> Result<()> {
        check_positive("lambda", self.lambda)?;
        check_positive("gamma", self.gamma)
    }

    fn shares_fit_with(&self, other: &Self) -> bool {
        self.gamma == other.gamma && self.intercept == other.intercept && self.scale == other.scale
    }

    fn complexity(&self) -> Vec<f64> {
        vec![self.gamma, -self.lambda]
    }
}

struct PreparedKernelRidge {
    data: Data,
    lambdas: Vec<f64>,
    gamma: f64,
    intercept: bool,
    scale: Scale,
}

struct FittedKernelRidge {
    design: Design,
    /// The distinct training rows, scaled.
    centres: Matrix,
    gamma: f64,
    duals: Vec<Dual>,
}

/// The kernel between one of `points` and each of `centres`.
fn similarities(centres: &Matrix, points: &Matrix, point: usize, gamma: f64) -> Vec<f64> {
    let mut values = vec![0.0; centres.ncols()];
    (0..centres.nrows()).for_each(|axis| add_axis(&mut values, centres.row_slice(axis), points[(axis, point)], 1.0));
    gaussian_kernel(&mut values, gamma);
    values
}

impl PreparedKernelRidge {
    fn solve(&self, train: &Sample, with_diagonal: bool) -> FittedKernelRidge {
        let members = train.rows();
        let (design, points) = Design::fit(&self.data, train.weights(), self.scale, 1);
        let centres = gather_columns(&points, &members);
        let problem = DualProblem {
            kernel: stack(members.len(), (0..members.len()).map(|i| similarities(&centres, &centres, i, self.gamma))),
            weights: &gather(train.weights(), &members),
            targets: &gather(self.data.targets(), &members),
            intercept: self.intercept,
        };
        FittedKernelRidge { duals: problem.solve(&self.lambdas, with_diagonal), design, centres, gamma: self.gamma }
    }
}

impl Prepared for PreparedKernelRidge {
    fn fit(&self, train: &Sample, _: Seed) -> Result<Box<dyn Fitted>> {
        Ok(Box::new(self.solve(train, false)))
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        let per_pair = (self.data.coded_width() + self.lambdas.len() + 20) as f64;
        train_rows.powi(3) * self.lambdas.len().min(FACTORS_PER_EIGEN) as f64
            + train_rows * (train_rows + test_rows) * per_pair
    }

    fn memory(&self) -> Memory {
        let rows = self.data.rows() as f64;
        let width = self.data.coded_width() as f64;
        let system = rows * 6.0 * (rows + self.lambdas.len() as f64);
        Memory { shared: 0.0, per_fit: system + rows * (2.0 * width + 10.0) }
    }

    fn has_shortcut(&self) -> bool {
        self.scale != Scale::Train
    }

    fn smooth(&self) -> Vec<Smoother> {
        let targets = self.data.targets();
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
        let duals = self.solve(&Sample::all(self.data.rows()), true).duals;
        let mut fits: Vec<Smoother> = duals.into_iter().zip(&self.lambdas).map(smoother).collect();
        refit_lone_levels(&self.data, &mut fits);
        fits
    }
}

impl Fitted for FittedKernelRidge {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        let points = self.design.apply(rows);
        let mut path = vec![Predictions::default(); self.duals.len()];
        for point in 0..rows.count() {
            let similarities = similarities(&self.centres, &points, point, self.gamma);
            for (predictions, dual) in path.iter_mut().zip(&self.duals) {
                predictions.values.push(dual.intercept + dot(&similarities, &dual.coefficients));
            }
        }
        Ok(path)
    }
}
