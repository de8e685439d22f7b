//! Newton's method for the multinomial likelihood, with the first class as reference.

use super::cholesky::Cholesky;
use super::kernels::{BLOCK, Matrix, RowSlices, add_combination, add_dots, add_gram, add_scaled, dot, multiply};
use super::logit::{binomial_terms, curvatures, log_of_repeats, multinomial_terms, weighted_residuals};
use super::moments::any_beyond;

const MOST_STEPS: usize = 100;
/// A change in log-odds so small that one more step ends the search.
const SETTLED: f64 = 1e-3;
/// A step that gains less than this is the last.
const LAST_GAIN: f64 = 1e-7;
/// After a step that gains less than this, the Hessian is nearly what it was.
const SMALL_GAIN: f64 = 1e-3;

pub(crate) struct Likelihood<'a> {
    /// Only its first `terms` terms are used. The first is constant. Without a penalty they are orthonormal, over
    /// these rows or more.
    pub design: &'a Matrix,
    pub terms: usize,
    pub weights: &'a [f64],
    /// For each class but the reference, 1 where a row has it.
    pub indicators: &'a [Vec<f64>],
    pub lambda: f64,
}

pub(crate) struct Optimum {
    /// The coefficients of each class but the reference, end to end.
    pub coefficients: Vec<f64>,
    /// Whether the likelihood still rises towards infinite coefficients.
    pub separated: bool,
    /// The last point at which the Hessian was measured, unless the search was given up.
    pub last: Option<Derivatives>,
}

/// At some coefficients, half the penalized deviance, the score (its gradient, negated) and the lower triangle of
/// its Hessian.
#[derive(Clone)]
pub(crate) struct Derivatives {
    pub coefficients: Vec<f64>,
    objective: f64,
    score: Vec<f64>,
    hessian: Matrix,
}

/// The highest derivative to measure. The first leaves the rows out of the Hessian.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    First,
    Second,
}

impl Derivatives {
    /// The factor of the Hessian. A direction that no row informs gets a variance of 10¹², and not of infinity.
    pub fn information(mut self) -> Cholesky {
        (0..self.coefficients.len()).for_each(|term| self.hessian[(term, term)] += 1e-12);
        Cholesky::new(self.hessian, 0.0)
    }

    /// Takes out the part that is due to the rows of `absent`.
    pub fn without(&self, absent: &Likelihood) -> Self {
        let mut rest = self.clone();
        let part = absent.derivatives(self.coefficients.clone());
        rest.objective -= part.objective;
        add_scaled(&mut rest.score, -1.0, &part.score);
        add_scaled(rest.hessian.entries_mut(), -1.0, part.hessian.entries());
        rest
    }
}

impl Likelihood<'_> {
    /// The number of coefficients.
    pub fn size(&self) -> usize {
        self.terms * self.indicators.len()
    }

    pub fn maximize(&self, mut here: Derivatives) -> Optimum {
        let mut idle_steps = 0;
        for _ in 0..MOST_STEPS {
            let mut step = here.score.clone();
            let factor = Cholesky::new(here.hessian.clone(), 1e-13);
            factor.solve(&mut step);
            let gain = dot(&step, &here.score);
            // Near a true optimum the gain is tiny because the step is; under separation, despite it.
            if gain < LAST_GAIN && self.is_settled(&step) {
                add_scaled(&mut step, 1.0, &here.coefficients);
                return self.optimum(step, here, &factor);
            }
            if let Some(coefficients) = self.finish_early(&here, &step, &factor) {
                return self.optimum(coefficients, here, &factor);
            }
            // A far row's log-odds settle a step or two after the gain has vanished.
            idle_steps += usize::from(gain <= 1e-10);
            let rounding = if gain < LAST_GAIN { LAST_GAIN } else { 0.0 };
            let attempt = |halvings: i32| {
                let mut trial = here.coefficients.clone();
                add_scaled(&mut trial, 0.5f64.powi(halvings), &step);
                let there = self.derivatives(trial);
                (there.objective <= here.objective * (1.0 + 1e-12) + rounding).then_some(there)
            };
            let Some(next) = (0..30).take_while(|_| idle_steps <= 2).find_map(attempt) else {
                break;
            };
            here = next;
        }
        Optimum { coefficients: here.coefficients, separated: self.lambda == 0.0, last: None }
    }

    fn optimum(&self, coefficients: Vec<f64>, last: Derivatives, factor: &Cholesky) -> Optimum {
        // The terms are independent, so one is dropped only when its rows have become certain.
        let is_certain = last.objective < 1e-6 || !factor.is_full_rank();
        Optimum { coefficients, separated: self.lambda == 0.0 && is_certain, last: Some(last) }
    }

    /// Takes a small `step`, and then one more with the same `factor`, if that is the last. This spares a Hessian,
    /// which is most of the work on a long table.
    fn finish_early(&self, here: &Derivatives, step: &[f64], factor: &Cholesky) -> Option<Vec<f64>> {
        if self.weights.len() <= BLOCK || dot(step, &here.score) > SMALL_GAIN {
            return None;
        }
        let mut coefficients = here.coefficients.clone();
        add_scaled(&mut coefficients, 1.0, step);
        let Derivatives { mut coefficients, score, .. } = self.measure(coefficients, Order::First);
        let mut next_step = score.clone();
        factor.solve(&mut next_step);
        add_scaled(&mut coefficients, 1.0, &next_step);
        // Stricter than a step with a fresh Hessian, to be as exact.
        (dot(&next_step, &score) < LAST_GAIN / 100.0 && self.is_settled(&next_step)).then_some(coefficients)
    }

    /// Whether a step leaves every training row's log-odds nearly as they are.
    fn is_settled(&self, step: &[f64]) -> bool {
        // No row of orthonormal terms is longer than 1.
        if self.lambda == 0.0 && dot(step, step).sqrt() < SETTLED {
            return true;
        }
        let is_small = |step: &[f64]| {
            let mut changes = vec![0.0; self.weights.len()];
            add_combination(&mut changes, step, self.design.entries(), self.design.ncols());
            !any_beyond(&changes, self.weights, SETTLED)
        };
        step.chunks(self.terms).all(is_small)
    }

    pub fn derivatives(&self, coefficients: Vec<f64>) -> Derivatives {
        self.measure(coefficients, Order::Second)
    }

    fn measure(&self, coefficients: Vec<f64>, order: Order) -> Derivatives {
        let size = coefficients.len();
        let score = vec![0.0; size];
        let hessian = Matrix::zeros((size, size));
        let mut sums = Derivatives { coefficients: Vec::new(), objective: 0.0, score, hessian };
        match self.indicators {
            [indicator] => self.add_two_classes(indicator, &coefficients, order, &mut sums),
            _ => self.add_many_classes(&coefficients, order, &mut sums),
        }
        self.penalize(&coefficients, &mut sums);
        Derivatives { coefficients, ..sums }
    }

    fn add_two_classes(&self, indicator: &[f64], coefficients: &[f64], order: Order, sums: &mut Derivatives) {
        let stride = self.design.ncols();
        // Padded to whole fours with rows of no weight.
        let mut buffers = vec![0.0; 3 * self.weights.len().min(BLOCK).next_multiple_of(4)];
        for (block, weights) in self.weights.chunks(BLOCK).enumerate() {
            let design = &self.design.entries()[block * BLOCK..];
            let rows = weights.len();
            let padded = rows.next_multiple_of(4);
            let (logits, rest) = buffers.split_at_mut(padded);
            let (variances, likelier) = rest.split_at_mut(padded);
            bytemuck::fill_zeroes(logits);
            variances[rows..].fill(0.0);
            add_combination(&mut logits[..rows], coefficients, design, stride);
            variances[..rows].copy_from_slice(weights);
            likelier[..rows].copy_from_slice(&indicator[block * BLOCK..][..rows]);
            sums.objective += binomial_terms(logits, variances, likelier) - log_of_repeats(likelier, weights);
            add_dots(&mut sums.score, &logits[..rows], design, stride);
            if order == Order::Second {
                add_gram(sums.hessian.entries_mut(), self.terms, design, stride, &variances[..rows]);
            }
        }
    }

    fn add_many_classes(&self, coefficients: &[f64], order: Order, sums: &mut Derivatives) {
        let stride = self.design.ncols();
        for start in (0..self.weights.len()).step_by(BLOCK) {
            let rows = start..self.weights.len().min(start + BLOCK);
            let design = &self.design.entries()[start..];
            let weights = &self.weights[rows.clone()];
            let mut by_row = vec![0.0; weights.len()];
            let mut probabilities = vec![by_row.clone(); self.indicators.len()];
            for (class, logits) in probabilities.iter_mut().enumerate() {
                add_combination(logits, &coefficients[class * self.terms..][..self.terms], design, stride);
                multiply(&mut by_row, weights, &self.indicators[class][start..]);
                sums.objective -= dot(&by_row, logits);
            }
            sums.objective += multinomial_terms(&mut probabilities, weights);
            for (class, own) in probabilities.iter().enumerate() {
                by_row.copy_from_slice(&self.indicators[class][rows.clone()]);
                weighted_residuals(&mut by_row, own, weights);
                add_dots(&mut sums.score[class * self.terms..][..self.terms], &by_row, design, stride);
                for (other, others) in probabilities[..=class].iter().enumerate().filter(|_| order == Order::Second) {
                    multiply(&mut by_row, weights, own);
                    curvatures(&mut by_row, others, class == other);
                    self.add_hessian_block(&mut sums.hessian, [class, other], design, &by_row);
                }
            }
        }
    }

    /// Adds XᵀWX to the block of two classes; on the diagonal, only its lower triangle.
    fn add_hessian_block(&self, hessian: &mut Matrix, [class, other]: [usize; 2], design: &[f64], weights: &[f64]) {
        let stride = self.design.ncols();
        let mut weighted = vec![0.0; weights.len()];
        for term in 0..self.terms {
            multiply(&mut weighted, weights, &design[term * stride..]);
            let entries = &mut hessian.row_slice_mut(class * self.terms + term)[other * self.terms..];
            let length = if class == other { term + 1 } else { self.terms };
            add_dots(&mut entries[..length], &weighted, design, stride);
        }
    }

    /// Beyond two classes the penalty is on each class's distance from their mean, as in scikit-learn,
    /// so that it does not matter which is the reference.
    fn penalize(&self, coefficients: &[f64], sums: &mut Derivatives) {
        if self.lambda == 0.0 {
            return;
        }
        let others = self.indicators.len();
        let shared = if others == 1 { 0.0 } else { 1.0 / (others + 1) as f64 };
        for (a, b, i) in
            (0..others).flat_map(|a| (0..others).flat_map(move |b| (1..self.terms).map(move |i| (a, b, i))))
        {
            let strength = self.lambda * (f64::from(a == b) - shared);
            let row = a * self.terms + i;
            let column = b * self.terms + i;
            sums.objective += strength * coefficients[row] * coefficients[column] / 2.0;
            sums.score[row] -= strength * coefficients[column];
            sums.hessian[(row, column)] += strength;
        }
    }
}
