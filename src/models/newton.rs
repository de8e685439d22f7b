//! Newton's method for the multinomial likelihood, with the first class as reference.

use crate::math::cholesky::Cholesky;
use crate::math::kernels::{
    BLOCK, Matrix, RowSlices, add_combination, add_dots, add_gram, add_scaled, divide, dot, multiply, sum_by, update,
    update_with,
};
use crate::math::pair::Pair;

const MOST_STEPS: usize = 100;
/// A change in log-odds so small that one more step ends the search.
const SETTLED: f64 = 1e-3;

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
    /// The last point that was measured on the way, unless the search was given up.
    pub last: Option<Slope>,
}

/// At some coefficients, half the penalized deviance, its downhill gradient and its Hessian's lower triangle.
#[derive(Clone)]
pub(super) struct Slope {
    pub coefficients: Vec<f64>,
    objective: f64,
    downhill: Vec<f64>,
    hessian: Matrix,
}

impl Slope {
    /// Takes out the part that is due to the rows of `absent`.
    pub fn without(&self, absent: &Likelihood) -> Self {
        let (mut rest, part) = (self.clone(), absent.slope(self.coefficients.clone()));
        rest.objective -= part.objective;
        add_scaled(&mut rest.downhill, -1.0, &part.downhill);
        add_scaled(rest.hessian.entries_mut(), -1.0, part.hessian.entries());
        rest
    }
}

impl Likelihood<'_> {
    /// The number of coefficients.
    pub fn size(&self) -> usize {
        self.terms * self.indicators.len()
    }

    pub fn maximize(&self, mut here: Slope) -> Optimum {
        let mut idle_steps = 0;
        for _ in 0..MOST_STEPS {
            let mut step = here.downhill.clone();
            let factor = Cholesky::new(here.hessian.clone(), 1e-13);
            factor.solve(&mut step);
            let gain = dot(&step, &here.downhill);
            // Near a true optimum the gain is tiny because the step is; under separation, despite it.
            if gain < 1e-7 && self.is_settled(&step) {
                add_scaled(&mut step, 1.0, &here.coefficients);
                // The terms are independent, so one is dropped only when its rows have become certain.
                let is_certain = here.objective < 1e-6 || !factor.is_full_rank();
                return Optimum { coefficients: step, separated: self.lambda == 0.0 && is_certain, last: Some(here) };
            }
            // A far row's log-odds settle a step or two after the gain has vanished.
            idle_steps += usize::from(gain <= 1e-10);
            let rounding = if gain < 1e-7 { 1e-7 } else { 0.0 };
            let attempt = |halvings: i32| {
                let mut trial = here.coefficients.clone();
                add_scaled(&mut trial, 0.5f64.powi(halvings), &step);
                let there = self.slope(trial);
                (there.objective <= here.objective * (1.0 + 1e-12) + rounding).then_some(there)
            };
            let Some(next) = (0..30).take_while(|_| idle_steps <= 2).find_map(attempt) else {
                break;
            };
            here = next;
        }
        Optimum { coefficients: here.coefficients, separated: self.lambda == 0.0, last: None }
    }

    /// Whether a step leaves every training row's log-odds nearly as they are.
    fn is_settled(&self, step: &[f64]) -> bool {
        let is_small = |step: &[f64]| {
            let mut changes = vec![0.0; self.weights.len()];
            add_combination(&mut changes, step, self.lines.entries(), self.lines.ncols());
            // A sum of excesses is 0 only if there is none.
            sum_by(&changes, self.weights, |change, weight| (change.abs() - SETTLED).at_least(0.0) * weight) == 0.0
        };
        step.chunks(self.terms).all(is_small)
    }

    pub fn slope(&self, coefficients: Vec<f64>) -> Slope {
        let size = coefficients.len();
        let (downhill, hessian) = (vec![0.0; size], Matrix::zeros((size, size)));
        let mut slope = Slope { coefficients: Vec::new(), objective: 0.0, downhill, hessian };
        match self.indicators {
            [indicator] => self.add_two_classes(indicator, &coefficients, &mut slope),
            _ => self.add_many_classes(&coefficients, &mut slope),
        }
        self.penalize(&coefficients, &mut slope);
        Slope { coefficients, ..slope }
    }

    fn add_two_classes(&self, indicator: &[f64], coefficients: &[f64], slope: &mut Slope) {
        let stride = self.lines.ncols();
        // Padded to whole pairs with a row of no weight.
        let mut buffers = vec![0.0; 3 * self.weights.len().min(BLOCK).next_multiple_of(2)];
        for (block, weights) in self.weights.chunks(BLOCK).enumerate() {
            let (lines, rows) = (&self.lines.entries()[block * BLOCK..], weights.len());
            let padded = rows.next_multiple_of(2);
            let (scores, rest) = buffers.split_at_mut(padded);
            let (curvatures, likelier) = rest.split_at_mut(padded);
            bytemuck::fill_zeroes(scores);
            curvatures[padded - 1] = 0.0;
            add_combination(&mut scores[..rows], coefficients, lines, stride);
            curvatures[..rows].copy_from_slice(weights);
            likelier[..rows].copy_from_slice(&indicator[block * BLOCK..][..rows]);
            slope.objective += weigh_rows(scores, curvatures, likelier) - log_of_repeats(likelier, weights);
            add_dots(&mut slope.downhill, &scores[..rows], lines, stride);
            add_gram(slope.hessian.entries_mut(), self.terms, lines, stride, &curvatures[..rows]);
        }
    }

    fn add_many_classes(&self, coefficients: &[f64], slope: &mut Slope) {
        let terms = self.terms;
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
                        let entries = &mut slope.hessian.row_slice_mut(a * terms + i)[b * terms..];
                        add_dots(&mut entries[..if a == b { i + 1 } else { terms }], &weighted, lines, stride);
                    }
                }
            }
        }
    }

    /// Beyond two classes the penalty is on each class's distance from their mean, as in scikit-learn,
    /// so that it does not matter which is the reference.
    fn penalize(&self, coefficients: &[f64], slope: &mut Slope) {
        if self.lambda == 0.0 {
            return;
        }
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
    scores.iter_mut().for_each(|scores| divide(scores, totals));
    // Rows share a logarithm: each total is at most the number of classes, so 64 cannot overflow.
    let shared_log = |(totals, weights): (&[f64], &[f64])| {
        libm::log(totals.iter().zip(weights).map(|(&total, &weight)| if weight > 0.0 { total } else { 1.0 }).product())
    };
    dot(tops, weights)
        + totals.chunks(64).zip(weights.chunks(64)).map(shared_log).sum::<f64>()
        + log_of_repeats(totals, weights)
}

/// For two classes, turns scores into weighted residuals, weights into curvatures, and indicators into
/// the likelier class's probability. Returns the negative log-likelihood, but for `log_of_repeats`.
#[inline(never)]
fn weigh_rows(scores: &mut [f64], weights: &mut [f64], indicators: &mut [f64]) -> f64 {
    // Rows share a logarithm: each probability is at least ½, so a block cannot underflow.
    let one = Pair::both(std::hint::black_box(1.0));
    let (mut margins, mut product) = (Pair::both(0.0), one);
    let rows = scores.as_chunks_mut().0.iter_mut().zip(weights.as_chunks_mut().0).zip(indicators.as_chunks_mut().0);
    for ((scores, weights), indicators) in rows {
        let (score, weight, observed) = (Pair::new(*scores), Pair::new(*weights), Pair::new(*indicators));
        let (lesser, greater) = (Pair::both(0.0) - score.abs()).exp_as_fraction();
        let unit = one / (lesser + greater);
        let (rarer, likelier) = (lesser * unit, greater * unit);
        margins = margins + weight * (score.at_least(0.0) - observed * score);
        product = product * weight.if_below(one, one, likelier);
        *scores = (weight * (observed - score.if_below(0.0, rarer, likelier))).values();
        (*weights, *indicators) = ((weight * rarer * likelier).values(), likelier.values());
    }
    margins.sum() - libm::log(product.values()[0] * product.values()[1])
}

/// Σ log(value) over the second and later copies of rows.
fn log_of_repeats(values: &[f64], weights: &[f64]) -> f64 {
    if sum_by(weights, weights, |weight, _| weight * (weight - 1.0)) == 0.0 {
        return 0.0;
    }
    let repeated = values.iter().zip(weights).filter(|(_, weight)| **weight > 1.0);
    repeated.map(|(&value, weight)| (weight - 1.0) * libm::log(value)).sum()
}
