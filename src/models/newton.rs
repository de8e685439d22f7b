//! Newton's method for the multinomial likelihood, with the first class as reference.

use crate::math::cholesky::Triangle;
use crate::math::kernels::{
    BLOCK, Lines, Matrix, add_combination, add_dots, add_scaled, dot, multiply, update, update_with,
};
use crate::math::pair::Pair;

const MOST_STEPS: usize = 100;

pub(super) struct Likelihood<'a> {
    /// Only the first `terms` lines are used. The first is constant.
    pub lines: &'a Matrix,
    pub terms: usize,
    pub weights: &'a [f64],
    /// For each class but the reference, 1 where a row has it.
    pub indicators: &'a [Vec<f64>],
    pub lambda: f64,
}

pub(super) struct Optimum {
    /// The coefficients of each class but the reference, end to end.
    pub coefficients: Vec<f64>,
    /// Whether the likelihood still rises towards infinite coefficients.
    pub separated: bool,
}

/// Half the penalized deviance, with its downhill gradient and its Hessian's lower triangle.
struct Slope {
    objective: f64,
    downhill: Vec<f64>,
    hessian: Matrix,
}

impl Likelihood<'_> {
    pub fn maximize(&self, mut coefficients: Vec<f64>) -> Optimum {
        let mut here = self.slope(&coefficients);
        for _ in 0..MOST_STEPS {
            let mut step = here.downhill.clone();
            Triangle::cholesky(here.hessian, 1e-13).solve(&mut step);
            let gain = dot(&step, &here.downhill);
            // Near a true optimum the gain is tiny because the step is; under separation, despite it.
            if gain < 1e-7 && self.largest_change(&step) < 1e-3 {
                add_scaled(&mut coefficients, 1.0, &step);
                return Optimum { coefficients, separated: self.lambda == 0.0 && here.objective < 1e-6 };
            }
            let attempt = |halvings: i32| {
                let mut trial = coefficients.clone();
                add_scaled(&mut trial, 0.5f64.powi(halvings), &step);
                let there = self.slope(&trial);
                (there.objective <= here.objective * (1.0 + 1e-12)).then_some((trial, there))
            };
            let Some(next) = (0..30).take_while(|_| gain > 1e-10).find_map(attempt) else {
                break;
            };
            (coefficients, here) = next;
        }
        Optimum { coefficients, separated: self.lambda == 0.0 }
    }

    /// The most that a step moves any training row's log-odds.
    fn largest_change(&self, step: &[f64]) -> f64 {
        let change = |step: &[f64]| {
            let mut changes = vec![0.0; self.weights.len()];
            add_combination(&mut changes, step, self.lines.entries(), self.lines.ncols());
            let larger = |most: f64, (change, &weight): (&f64, &f64)| {
                if change.abs() > most && weight > 0.0 { change.abs() } else { most }
            };
            changes.iter().zip(self.weights).fold(0.0, larger)
        };
        step.chunks(self.terms).map(change).fold(0.0, f64::max)
    }

    fn slope(&self, coefficients: &[f64]) -> Slope {
        let (terms, size) = (self.terms, coefficients.len());
        let mut slope = Slope { objective: 0.0, downhill: vec![0.0; size], hessian: Matrix::zeros((size, size)) };
        let block_length = self.weights.len().min(BLOCK);
        let mut shares = vec![vec![0.0; block_length]; self.indicators.len()];
        let (mut by_row, mut weighted) = (vec![0.0; block_length], vec![0.0; block_length]);
        for (block, weights) in self.weights.chunks(BLOCK).enumerate() {
            let (lines, stride) = (&self.lines.entries()[block * BLOCK..], self.lines.ncols());
            [&mut by_row, &mut weighted]
                .into_iter()
                .chain(&mut shares)
                .for_each(|buffer| buffer.truncate(weights.len()));
            for ((scores, coefficients), indicator) in
                shares.iter_mut().zip(coefficients.chunks(terms)).zip(self.indicators)
            {
                scores.fill(0.0);
                add_combination(scores, coefficients, lines, stride);
                multiply(&mut by_row, weights, &indicator[block * BLOCK..]);
                slope.objective -= dot(&by_row, scores);
            }
            slope.objective += normalize(&mut shares, weights, &mut by_row, &mut weighted);
            for (a, own) in shares.iter().enumerate() {
                by_row.copy_from_slice(&self.indicators[a][block * BLOCK..][..weights.len()]);
                update_with(&mut by_row, own, weights, |observed, share, weight| weight * (observed - share));
                add_dots(&mut slope.downhill[a * terms..][..terms], &by_row, lines, stride);
                for (b, other) in shares[..=a].iter().enumerate() {
                    let same = Pair::both(f64::from(a == b));
                    multiply(&mut by_row, weights, own);
                    update(&mut by_row, other, |share, other| share * (same - other));
                    for i in 0..terms {
                        multiply(&mut weighted, &by_row, &lines[i * stride..]);
                        let entries = &mut slope.hessian.line_mut(a * terms + i)[b * terms..];
                        add_dots(&mut entries[..if a == b { i + 1 } else { terms }], &weighted, lines, stride);
                    }
                }
            }
        }
        self.penalize(coefficients, &mut slope);
        slope
    }

    /// Beyond two classes the penalty is on each class's distance from their mean, as in scikit-learn,
    /// so that it does not matter which is the reference.
    fn penalize(&self, coefficients: &[f64], slope: &mut Slope) {
        let others = self.indicators.len();
        let shared = if others == 1 { 0.0 } else { 1.0 / (others + 1) as f64 };
        for (a, b, i) in
            (0..others).flat_map(|a| (0..others).flat_map(move |b| (1..self.terms).map(move |i| (a, b, i))))
        {
            let (strength, row, column) =
                (self.lambda * (f64::from(a == b) - shared), a * self.terms + i, b * self.terms + i);
            slope.objective += strength * coefficients[row] * coefficients[column] / 2.0;
            slope.downhill[row] -= strength * coefficients[column];
            slope.hessian[(row, column)] += strength;
        }
    }
}

/// Turns scores into probabilities, and returns Σ w · log Σ exp(score), where the reference scores 0.
fn normalize(scores: &mut [Vec<f64>], weights: &[f64], tops: &mut [f64], totals: &mut [f64]) -> f64 {
    tops.fill(0.0);
    scores.iter().for_each(|scores| update(tops, scores, Pair::at_least));
    let exp_less_top = |values: &mut [f64]| update(values, tops, |value, top| (value - top).exp_of_negative());
    totals.fill(0.0);
    exp_less_top(totals);
    for scores in scores.iter_mut() {
        exp_less_top(scores);
        add_scaled(totals, 1.0, scores);
    }
    scores.iter_mut().for_each(|scores| update(scores, totals, |score, total| score / total));
    // Rows of weight 1 share a logarithm: each total is at most the number of classes, so 64 cannot overflow.
    let shared_log = |(totals, weights): (&[f64], &[f64])| {
        libm::log(totals.iter().zip(weights).map(|(&total, &weight)| if weight == 1.0 { total } else { 1.0 }).product())
    };
    let repeated = totals.iter().zip(weights).filter(|(_, weight)| **weight > 1.0);
    let repeated: f64 = repeated.map(|(&total, weight)| weight * libm::log(total)).sum();
    dot(tops, weights) + totals.chunks(64).zip(weights.chunks(64)).map(shared_log).sum::<f64>() + repeated
}
