//! Multinomial logistic regression with a ridge penalty, by L-BFGS. Newton's method would factor a matrix with a row for
//! each term of each class. Here one with a row for each term stands in for all the classes, as in Böhning's bound.

use super::cholesky::Cholesky;
use super::kernels::{Matrix, RowSlices, add_combination, add_dots, add_scaled, dot, gram};
use super::logit::{multinomial_terms, weighted_residuals};
use super::moments::total;

const MOST_STEPS: usize = 200;
/// How many steps shape the next.
const REMEMBERED: usize = 8;
/// The search ends when a step would gain less log-likelihood than this, for each row.
const LAST_GAIN: f64 = 1e-7;

pub(crate) struct PenalizedProblem {
    /// The first term is constant, and is not penalized.
    design: Matrix,
    weights: Vec<f64>,
    gram: Matrix,
}

/// Some coefficients, class after class, with what they give.
struct Point {
    coefficients: Vec<f64>,
    objective: f64,
    /// The gradient, negated.
    score: Vec<f64>,
    /// A typical row's second derivative.
    curvature: f64,
}

/// A step, and the fall in the score along it.
struct Secant {
    step: Vec<f64>,
    change: Vec<f64>,
}

impl PenalizedProblem {
    pub fn new(design: Matrix, weights: Vec<f64>) -> Self {
        Self { gram: gram(&design, &weights), design, weights }
    }

    pub fn terms(&self) -> usize {
        self.design.nrows()
    }

    fn factor(&self, curvature: f64, lambda: f64) -> Cholesky {
        let mut hessian = &self.gram * curvature;
        (1..self.terms()).for_each(|term| hessian[(term, term)] += lambda);
        Cholesky::new(hessian, 1e-13)
    }

    /// The coefficients of ridge regression.
    pub fn least_squares(&self, targets: &[f64], lambda: f64) -> Vec<f64> {
        let weighted: Vec<f64> = targets.iter().zip(&self.weights).map(|(target, weight)| target * weight).collect();
        let mut coefficients = vec![0.0; self.terms()];
        add_dots(&mut coefficients, &weighted, self.design.entries(), self.design.ncols());
        self.factor(1.0, lambda).solve(&mut coefficients);
        coefficients
    }

    /// The coefficients of each class that has an indicator, end to end.
    pub fn logistic(&self, indicators: &[Vec<f64>], lambda: f64, start: Vec<f64>) -> Vec<f64> {
        let mut here = self.measure(indicators, lambda, start);
        let factor = self.factor(here.curvature, lambda);
        let least_gain = LAST_GAIN * total(&self.weights);
        let mut secants: Vec<Secant> = Vec::new();
        for _ in 0..MOST_STEPS {
            let direction = direction(&here.score, &secants, &factor);
            let gain = dot(&direction, &here.score);
            let attempt = |halvings: i32| {
                let length = 0.5f64.powi(halvings);
                let mut trial = here.coefficients.clone();
                add_scaled(&mut trial, length, &direction);
                let there = self.measure(indicators, lambda, trial);
                (there.objective <= here.objective - 1e-4 * length * gain).then_some(there)
            };
            let Some(there) = (0..30).take_while(|_| gain > least_gain).find_map(attempt) else { break };
            let step = difference(&there.coefficients, &here.coefficients);
            secants.push(Secant { step, change: difference(&here.score, &there.score) });
            secants.drain(..secants.len().saturating_sub(REMEMBERED));
            here = there;
        }
        here.coefficients
    }

    fn measure(&self, indicators: &[Vec<f64>], lambda: f64, coefficients: Vec<f64>) -> Point {
        let (terms, rows) = self.design.dim();
        let (first, others) = coefficients.split_at(terms);
        let log_odds_against_first = |own: &[f64]| {
            let mut log_odds = vec![0.0; rows];
            add_combination(&mut log_odds, &difference(own, first), self.design.entries(), rows);
            log_odds
        };
        let mut shares: Vec<Vec<f64>> = others.chunks(terms).map(log_odds_against_first).collect();
        let mut objective = 0.0;
        for (log_odds, indicator) in shares.iter().zip(&indicators[1..]) {
            objective -= (0..rows).map(|row| self.weights[row] * indicator[row] * log_odds[row]).sum::<f64>();
        }
        objective += multinomial_terms(&mut shares, &self.weights);

        let mut score = vec![0.0; coefficients.len()];
        let (of_first, of_others) = score.split_at_mut(terms);
        let mut curvature = 0.0;
        for ((own, shares), indicator) in of_others.chunks_mut(terms).zip(&shares).zip(&indicators[1..]) {
            let mut residuals = indicator.clone();
            weighted_residuals(&mut residuals, shares, &self.weights);
            add_dots(own, &residuals, self.design.entries(), rows);
            // A row's residuals sum to 0.
            add_scaled(of_first, -1.0, own);
            curvature += shares.iter().zip(&self.weights).map(|(p, weight)| weight * p * (1.0 - p)).sum::<f64>();
        }
        for (score, own) in score.chunks_mut(terms).zip(coefficients.chunks(terms)) {
            objective += lambda * dot(&own[1..], &own[1..]) / 2.0;
            add_scaled(&mut score[1..], -lambda, &own[1..]);
        }
        let curvature = (curvature / (shares.len() as f64 * total(&self.weights))).max(1e-6);
        Point { coefficients, objective, score, curvature }
    }
}

fn difference(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

/// The two-loop recursion, with `factor` as each class's first guess at its Hessian.
fn direction(score: &[f64], secants: &[Secant], factor: &Cholesky) -> Vec<f64> {
    let solve = |mut vector: Vec<f64>| {
        vector.chunks_mut(factor.size()).for_each(|of_class| factor.solve(of_class));
        vector
    };
    let mut remainder = score.to_vec();
    let mut shares = Vec::new();
    for Secant { step, change } in secants.iter().rev() {
        let share = dot(step, &remainder) / dot(step, change);
        add_scaled(&mut remainder, -share, change);
        shares.push(share);
    }
    let scale =
        secants.last().map_or(1.0, |Secant { step, change }| dot(step, change) / dot(change, &solve(change.clone())));
    let mut direction: Vec<f64> = solve(remainder).iter().map(|value| value * scale).collect();
    for (Secant { step, change }, share) in secants.iter().zip(shares.iter().rev()) {
        let correction = share - dot(change, &direction) / dot(step, change);
        add_scaled(&mut direction, correction, step);
    }
    direction
}
