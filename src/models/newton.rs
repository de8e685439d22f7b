//! Newton's method for the multinomial likelihood, with the first class as reference.

use crate::math::cholesky::Triangle;
use crate::math::kernels::{BLOCK, Lines, Matrix, add_scaled, dot, exp_of_negative, multiply, sum_by};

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
            step.iter().enumerate().for_each(|(i, &step)| add_scaled(&mut changes, step, self.lines.line(i)));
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
            let line = |i: usize| &self.lines.line(i)[block * BLOCK..];
            [&mut by_row, &mut weighted]
                .into_iter()
                .chain(&mut shares)
                .for_each(|buffer| buffer.truncate(weights.len()));
            for ((scores, coefficients), indicator) in
                shares.iter_mut().zip(coefficients.chunks(terms)).zip(self.indicators)
            {
                scores.fill(0.0);
                coefficients.iter().enumerate().for_each(|(i, &coefficient)| add_scaled(scores, coefficient, line(i)));
                multiply(&mut by_row, weights, &indicator[block * BLOCK..]);
                slope.objective -= dot(&by_row, scores);
            }
            slope.objective += normalize(&mut shares, weights, &mut by_row, &mut weighted);
            for (a, own) in shares.iter().enumerate() {
                let observed = self.indicators[a][block * BLOCK..].iter().zip(own).zip(weights);
                by_row
                    .iter_mut()
                    .zip(observed)
                    .for_each(|(residual, ((observed, share), weight))| *residual = weight * (observed - share));
                (0..terms).for_each(|i| slope.downhill[a * terms + i] += dot(&by_row, line(i)));
                for (b, other) in shares[..=a].iter().enumerate() {
                    let (same, pairs) = (f64::from(a == b), own.iter().zip(other).zip(weights));
                    by_row
                        .iter_mut()
                        .zip(pairs)
                        .for_each(|(curvature, ((own, other), weight))| *curvature = weight * own * (same - other));
                    for i in 0..terms {
                        multiply(&mut weighted, &by_row, line(i));
                        let entries = &mut slope.hessian.line_mut(a * terms + i)[b * terms..]
                            [..if a == b { i + 1 } else { terms }];
                        entries.iter_mut().enumerate().for_each(|(j, entry)| *entry += dot(&weighted, line(j)));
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
    if let [scores] = scores {
        // Two classes need only one exponential.
        for ((score, top), total) in scores.iter_mut().zip(&mut *tops).zip(&mut *totals) {
            let lesser = exp_of_negative(-score.abs());
            (*top, *total) = ((*score + score.abs()) * 0.5, 1.0 + lesser);
            *score = if *score > 0.0 { 1.0 } else { lesser } / *total;
        }
    } else {
        tops.fill(0.0);
        for scores in scores.iter() {
            tops.iter_mut().zip(scores).for_each(|(top, &score)| *top = if score > *top { score } else { *top });
        }
        totals.iter_mut().zip(&*tops).for_each(|(total, top)| *total = exp_of_negative(-top));
        for scores in scores.iter_mut() {
            scores.iter_mut().zip(&*tops).for_each(|(score, top)| *score = exp_of_negative(*score - top));
            add_scaled(totals, 1.0, scores);
        }
        scores.iter_mut().for_each(|scores| scores.iter_mut().zip(&*totals).for_each(|(score, total)| *score /= total));
    }
    // Rows of weight 1 share a logarithm: each total is at most the number of classes, so 64 cannot overflow.
    let shared_log = |(totals, weights): (&[f64], &[f64])| {
        libm::log(totals.iter().zip(weights).map(|(&total, &weight)| if weight == 1.0 { total } else { 1.0 }).product())
    };
    let repeated = match weights.iter().fold(false, |any, &weight| any | (weight > 1.0)) {
        true => sum_by(totals, weights, |total, weight| if weight > 1.0 { weight * libm::log(total) } else { 0.0 }),
        false => 0.0,
    };
    dot(tops, weights) + totals.chunks(64).zip(weights.chunks(64)).map(shared_log).sum::<f64>() + repeated
}
