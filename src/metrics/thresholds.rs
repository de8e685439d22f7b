//! What each threshold on a class's probability would call an event. Ranking metrics and their curves follow from it.

use crate::learn::{Predictions, Target};
use crate::math::order;

/// The rows whose probability is at least `threshold`.
#[derive(Clone, Copy, Default)]
pub(super) struct Called {
    pub threshold: f64,
    pub events: f64,
    pub others: f64,
}

impl Called {
    pub fn precision(&self) -> f64 {
        self.events / (self.events + self.others)
    }
}

/// From a threshold that calls no row, through each distinct probability downwards.
pub(super) fn thresholds(class: usize, predictions: &Predictions, target: Target, counts: &[f64]) -> Vec<Called> {
    let probabilities = predictions.of_class(class);
    let mut called = Called { threshold: f64::INFINITY, ..Called::default() };
    let mut steps = Vec::new();
    for row in order(&probabilities).into_iter().rev().map(|row| row as usize).filter(|&row| counts[row] > 0.0) {
        if probabilities[row] != called.threshold {
            steps.push(called);
            called.threshold = probabilities[row];
        }
        match target.values[row] == class as f64 {
            true => called.events += counts[row],
            false => called.others += counts[row],
        }
    }
    steps.push(called);
    steps
}

/// The score of the positive class; beyond two classes, the mean of each class against the rest.
pub(super) fn over_classes(
    score: fn(&[Called]) -> f64,
    predictions: &Predictions,
    target: Target,
    counts: &[f64],
) -> f64 {
    let of_class = |class| score(&thresholds(class, predictions, target, counts));
    match target.task.classes() {
        2 => of_class(target.positive),
        classes => (0..classes).map(of_class).sum::<f64>() / classes as f64,
    }
}
