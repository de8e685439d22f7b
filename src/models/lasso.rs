//! The lasso and the elastic net, with a free intercept. One pass down the penalties serves them all.

use super::Model;
use super::registry::declare::model;
use super::registry::family::{Family, Predicts, Setting, check_not_negative};
use super::registry::suggestion::{Suggestion, TableShape};
use crate::data::{Data, Rows};
use crate::diagnostic::{Result, require};
use crate::fitting::centred::CentredDesign;
use crate::fitting::design::{Scale, check_size};
use crate::fitting::monomials::term_count;
use crate::learn::{FitDescription, Fitted, Memory, Predictions, Prepared, Seed, Staged, complete, pause};
use crate::math::elastic_net::{ElasticNet, Penalty};
use crate::math::elementwise::plus;
use crate::math::kernels::{Matrix, RowSlices};
use crate::math::moments::weighted_spread;
use crate::math::order;
use crate::math::product::product;
use crate::resample::Sample;

/// A solve is quick only from a nearby solution, so the path also stops at each halving of the largest penalty.
const HALVINGS: i32 = 20;

model! {
    /// Minimizes RSS/2n + `lambda` · (`mix` · ‖β‖₁ + (1 − `mix`) · ‖β‖²/2).
    Lasso "lasso" {
        required { lambda: f64 }
        defaults { mix: f64 = 1.0, scale: Scale = Scale::Train }
    }
}

impl Model {
    pub fn lasso(lambdas: impl IntoIterator<Item = f64>) -> Self {
        Self::Lasso { lambda: Some(lambdas.into_iter().collect()), mix: None, scale: None, features: None }
    }
}

impl Family for Lasso {
    const PREDICTS: Predicts = Predicts::Numbers;

    fn prepare(path: &[Self], data: &Data, _: &Setting) -> Result<Box<dyn Prepared>> {
        let Self { mix, scale, .. } = path[0];
        check_size("lasso", data, 1, 1)?;
        let lambdas = path.iter().map(|candidate| candidate.lambda).collect();
        Ok(Box::new(PreparedLasso { data: data.clone(), lambdas, mix, scale }))
    }

    /// The penalty is in the target's units, and at its SD every coefficient is 0.
    fn suggest(shape: &TableShape) -> Option<Suggestion> {
        let top = (2.0 * libm::log10(shape.target_sd.max(1e-100))).floor() as i32;
        let lambda = |half_powers: i32| {
            let digit = if half_powers % 2 == 0 { 1 } else { 3 };
            format!("{digit}e{}", half_powers.div_euclid(2)).parse().unwrap_or(0.0)
        };
        Some(Suggestion::new("Lasso", Model::lasso((top - 6..=top).rev().map(lambda))).along("lambda", "penalty λ"))
    }

    fn check(&self) -> Result<()> {
        require!((0.0..=1.0).contains(&self.mix), out_of_range("mix", self.mix, 0.0, 1.0));
        check_not_negative("lambda", self.lambda)
    }

    fn shares_fit_with(&self, other: &Self) -> bool {
        self.mix == other.mix && self.scale == other.scale
    }

    fn complexity(&self) -> Vec<f64> {
        vec![-self.lambda, -self.mix]
    }
}

struct PreparedLasso {
    data: Data,
    lambdas: Vec<f64>,
    mix: f64,
    scale: Scale,
}

struct FittedLasso {
    design: CentredDesign,
    /// One vector for each penalty.
    coefficients: Matrix,
}

impl PreparedLasso {
    async fn fit_path(&self, train: &Sample) -> Result<Box<dyn Fitted>> {
        let (design, equations) = CentredDesign::fit(&self.data, train.weights(), self.scale, 1);
        let size = train.size() as f64;
        let covariances: Vec<f64> = equations.cross_products.iter().map(|sum| sum / size).collect();
        let mut coefficients = Matrix::zeros((self.lambdas.len(), covariances.len()));
        let (_, target_sd) = weighted_spread(self.data.targets(), train.weights());
        let mut solver = ElasticNet::new(equations.gram / size, covariances, target_sd * target_sd);

        let penalty = |lambda: f64| Penalty { l1: lambda * self.mix, l2: lambda * (1.0 - self.mix) };
        let largest = solver.largest_covariance() / self.mix;
        let mut stops = (1..=HALVINGS).map(|halvings| largest * 0.5f64.powi(halvings)).peekable();
        for member in order(&self.lambdas).into_iter().rev().map(|member| member as usize) {
            let lambda = self.lambdas[member];
            while let Some(stop) = stops.next_if(|&stop| stop > lambda) {
                if stop > 1.5 * lambda && stop.is_finite() {
                    solver.solve(penalty(stop));
                    pause().await;
                }
            }
            coefficients.row_slice_mut(member).copy_from_slice(&solver.solve(penalty(lambda)));
            pause().await;
        }
        Ok(Box::new(FittedLasso { design, coefficients }))
    }
}

impl Prepared for PreparedLasso {
    fn fit(&self, train: &Sample, _: Seed) -> Result<Box<dyn Fitted>> {
        complete(self.fit_path(train))
    }

    fn fit_in_stages<'a>(&'a self, train: &'a Sample, _: Seed) -> Staged<'a, Box<dyn Fitted>> {
        Box::pin(self.fit_path(train))
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        let terms = term_count(&self.data, 1);
        let penalties = self.lambdas.len() as f64;
        let active = if self.mix == 1.0 { terms.min(train_rows) } else { terms };
        let solves = (penalties + f64::from(HALVINGS)) * active * active * terms;
        (train_rows * (terms + 10.0) + test_rows * penalties) * terms + solves
    }

    fn memory(&self) -> Memory {
        let terms = term_count(&self.data, 1);
        let system = (self.data.rows() as f64 + 2.0 * terms) * (2.0 * terms + 10.0);
        Memory { shared: 0.0, per_fit: system + 4.0 * self.lambdas.len() as f64 * terms }
    }
}

impl Fitted for FittedLasso {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        let centred = product(&self.coefficients, &self.design.apply(rows));
        Ok((0..centred.nrows())
            .map(|i| Predictions::numbers(plus(centred.row_slice(i), self.design.target_mean)))
            .collect())
    }

    fn describe(&self, candidate: usize) -> FitDescription {
        self.design.describe(self.coefficients.row_slice(candidate))
    }
}
