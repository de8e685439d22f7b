//! Minimizes βᵀGβ/2 − cᵀβ + l1·‖β‖₁ + l2·‖β‖²/2.
//!
//! Coordinate descent finds which coefficients are not 0, and their signs. On correlated features it then crawls, so a
//! linear solve on those coefficients finishes the job.

use super::cholesky::Cholesky;
use super::kernels::{Matrix, RowSlices, add_scaled};

const MOST_ROUNDS: usize = 200;
/// A sweep that lowers the objective by less than this share of the target's variance is the last.
const SETTLED: f64 = 1e-22;
/// With this much left after all rounds, the solution cannot be trusted.
const UNSETTLED: f64 = 1e-14;
/// Added to the diagonal, as a share. Where the terms are dependent the step is then long, and ends at a zero.
const DAMPING: f64 = 1e-11;

#[derive(Clone, Copy)]
pub(crate) struct Penalty {
    pub l1: f64,
    pub l2: f64,
}

/// Each solution is the start of the next.
pub(crate) struct ElasticNet {
    gram: Matrix,
    target_variance: f64,
    coefficients: Vec<f64>,
    /// c − Gβ: each term's covariance with the residuals.
    covariances: Vec<f64>,
    /// The last factor, with the terms and the l2 that it was made for.
    factor: Option<(Vec<usize>, f64, Cholesky)>,
}

impl ElasticNet {
    /// Takes the lower triangle of `gram`.
    pub fn new(mut gram: Matrix, covariances: Vec<f64>, target_variance: f64) -> Self {
        let size = covariances.len();
        (0..size).for_each(|i| (0..i).for_each(|j| gram[(j, i)] = gram[(i, j)]));
        Self { gram, target_variance, coefficients: vec![0.0; size], covariances, factor: None }
    }

    /// Before any solve, the least l1 at which every coefficient is 0.
    pub fn largest_covariance(&self) -> f64 {
        self.covariances.iter().fold(0.0, |largest, covariance| covariance.abs().max(largest))
    }

    /// NaN if it does not converge.
    pub fn solve(&mut self, penalty: Penalty) -> Vec<f64> {
        let mut gain = 0.0;
        for _ in 0..MOST_ROUNDS {
            while !self.step_within_signs(penalty) {}
            gain = self.sweep(penalty);
            if gain <= SETTLED * self.target_variance {
                break;
            }
            // A term that enters only to leave again costs a factorization, and these sweeps cost less.
            for _ in 0..self.active().len() / 16 {
                self.sweep(penalty);
            }
        }
        let is_settled = gain <= UNSETTLED * self.target_variance;
        if is_settled { self.coefficients.clone() } else { vec![f64::NAN; self.coefficients.len()] }
    }

    fn active(&self) -> Vec<usize> {
        (0..self.coefficients.len()).filter(|&term| self.coefficients[term] != 0.0).collect()
    }

    fn set(&mut self, term: usize, value: f64) {
        add_scaled(&mut self.covariances, self.coefficients[term] - value, self.gram.row_slice(term));
        self.coefficients[term] = value;
    }

    /// Minimizes over each coefficient in turn, and gives roughly the largest gain.
    fn sweep(&mut self, Penalty { l1, l2 }: Penalty) -> f64 {
        let mut gain = 0.0f64;
        for term in 0..self.coefficients.len() {
            let variance = self.gram[(term, term)];
            let old = self.coefficients[term];
            let alone = self.covariances[term] + variance * old;
            let new =
                if variance > 0.0 && alone.abs() > l1 { (alone - l1.copysign(alone)) / (variance + l2) } else { 0.0 };
            if new != old {
                self.set(term, new);
                gain = gain.max(variance * (new - old) * (new - old));
            }
        }
        gain
    }

    /// Moves to the minimum for the present signs. If a coefficient reaches 0 first, stops there and returns false.
    fn step_within_signs(&mut self, Penalty { l1, l2 }: Penalty) -> bool {
        let active = self.active();
        let descent = |&term: &usize| {
            let value = self.coefficients[term];
            self.covariances[term] - l2 * value - l1.copysign(value)
        };
        let mut step: Vec<f64> = active.iter().map(descent).collect();
        self.factor_of(&active, l2).solve(&mut step);

        let mut share = 1.0;
        let mut leaving = None;
        for (&term, change) in active.iter().zip(&step).filter(|_| l1 > 0.0) {
            let to_zero = -self.coefficients[term] / change;
            if to_zero > 0.0 && to_zero < share {
                share = to_zero;
                leaving = Some(term);
            }
        }
        for (&term, change) in active.iter().zip(&step) {
            self.set(term, if leaving == Some(term) { 0.0 } else { self.coefficients[term] + share * change });
        }
        leaving.is_none()
    }

    fn factor_of(&mut self, active: &[usize], l2: f64) -> &Cholesky {
        let known = self.factor.take().filter(|(terms, own_l2, _)| terms == active && *own_l2 == l2);
        let factor = known.unwrap_or_else(|| {
            let mut system = Matrix::zeros((active.len(), active.len()));
            for (i, &term) in active.iter().enumerate() {
                let source = self.gram.row_slice(term);
                let entries = &mut system.row_slice_mut(i)[..=i];
                entries.iter_mut().zip(active).for_each(|(entry, &other)| *entry = source[other]);
                entries[i] += DAMPING * entries[i] + l2;
            }
            (active.to_vec(), l2, Cholesky::new(system, 0.0))
        });
        &self.factor.insert(factor).2
    }
}
