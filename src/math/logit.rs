//! From log-odds to probabilities and likelihoods, for many rows at once.

use super::kernels::{BLOCK, add_scaled, divide, dot, sum_by, update, update_with};
use super::lanes::Quad;
use multiversion::multiversion;

pub(crate) fn probability(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

/// Turns each class's log-probabilities, known for each row only up to a constant, into probabilities.
pub(crate) fn softmax(scores: &mut [Vec<f64>]) {
    let mut tops = scores[0].clone();
    scores.iter().for_each(|class| update(&mut tops, class, Quad::at_least));
    let mut totals = vec![0.0; tops.len()];
    for class in scores.iter_mut() {
        update(class, &tops, |score, top| (score - top).if_below(-700.0, 0.0, (score - top).exp_of_negative()));
        add_scaled(&mut totals, 1.0, class);
    }
    scores.iter_mut().for_each(|class| divide(class, &totals));
}

/// Turns a class's indicators into the weighted residuals w(y − p).
pub(crate) fn weighted_residuals(indicators: &mut [f64], probabilities: &[f64], weights: &[f64]) {
    update_with(indicators, probabilities, weights, |observed, probability, weight| weight * (observed - probability));
}

/// Turns wpₐ into wpₐ(δ − p_b), the weight of a row in the Hessian's block for classes a and b.
pub(crate) fn curvatures(weighted: &mut [f64], others: &[f64], is_same_class: bool) {
    let same = Quad::all(f64::from(is_same_class));
    update(weighted, others, |own, other| own * (same - other));
}

/// Turns scores into probabilities, and returns Σ w · log Σ exp(score), where the reference scores 0.
pub(crate) fn multinomial_terms(scores: &mut [Vec<f64>], weights: &[f64]) -> f64 {
    let mut tops = vec![0.0; weights.len()];
    scores.iter().for_each(|scores| update(&mut tops, scores, Quad::at_least));
    let exp_less_top = |values: &mut [f64]| update(values, &tops, |value, top| (value - top).exp_of_negative());
    let mut totals = vec![0.0; weights.len()];
    exp_less_top(&mut totals);
    for scores in scores.iter_mut() {
        exp_less_top(scores);
        add_scaled(&mut totals, 1.0, scores);
    }
    scores.iter_mut().for_each(|scores| divide(scores, &totals));
    // Rows share a logarithm: each total is at most the number of classes, so 64 cannot overflow.
    let shared_log = |(totals, weights): (&[f64], &[f64])| {
        libm::log(totals.iter().zip(weights).map(|(&total, &weight)| if weight > 0.0 { total } else { 1.0 }).product())
    };
    dot(&tops, weights)
        + totals.chunks(64).zip(weights.chunks(64)).map(shared_log).sum::<f64>()
        + log_of_repeats(&totals, weights)
}

/// For two classes, turns scores into weighted residuals, weights into curvatures, and indicators into
/// the likelier class's probability. Returns the negative log-likelihood, but for `log_of_repeats`.
/// Takes a multiple of four rows, up to a `BLOCK`.
#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
pub(crate) fn binomial_terms(scores: &mut [f64], weights: &mut [f64], indicators: &mut [f64]) -> f64 {
    // In a loop of their own, the exponentials of several rows overlap in the processor.
    let mut fractions = [[[0.0; 4]; 2]; BLOCK / 4];
    for (fraction, scores) in fractions.iter_mut().zip(scores.as_chunks().0) {
        let (lesser, greater) = (Quad::all(0.0) - Quad::new(*scores).abs()).exp_as_fraction();
        *fraction = [lesser.values(), greater.values()];
    }
    // Hidden from the wasm compiler, which would build a constant afresh on every pass of the loop.
    let one = Quad::all(std::hint::black_box(1.0));
    let mut margins = Quad::all(0.0);
    // Rows share a logarithm: each probability is at least ½, so a block cannot underflow.
    let mut product = one;
    let rows = scores.as_chunks_mut().0.iter_mut().zip(weights.as_chunks_mut().0).zip(indicators.as_chunks_mut().0);
    for (((scores, weights), indicators), fraction) in rows.zip(&fractions) {
        let score = Quad::new(*scores);
        let weight = Quad::new(*weights);
        let observed = Quad::new(*indicators);
        let lesser = Quad::new(fraction[0]);
        let greater = Quad::new(fraction[1]);
        let unit = one / (lesser + greater);
        let rarer = lesser * unit;
        let likelier = greater * unit;
        margins = margins + weight * (score.at_least(0.0) - observed * score);
        product = product * weight.if_below(one, one, likelier);
        *scores = (weight * (observed - score.if_below(0.0, rarer, likelier))).values();
        (*weights, *indicators) = ((weight * rarer * likelier).values(), likelier.values());
    }
    margins.sum() - libm::log(product.values().iter().product())
}

/// Σ log(value) over the second and later copies of rows.
pub(crate) fn log_of_repeats(values: &[f64], weights: &[f64]) -> f64 {
    if sum_by(weights, weights, |weight, _| weight * (weight - 1.0)) == 0.0 {
        return 0.0;
    }
    let repeated = values.iter().zip(weights).filter(|(_, weight)| **weight > 1.0);
    repeated.map(|(&value, weight)| (weight - 1.0) * libm::log(value)).sum()
}
