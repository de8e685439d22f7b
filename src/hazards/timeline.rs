//! The times of a series, and the steps between them.

use crate::math::moments::{mean, quantile};
use crate::math::{distinct, sorted};

/// The distinct times of a series, on a grid of its usual step.
pub(crate) struct Timeline {
    pub times: Vec<f64>,
    /// Each time's steps from the first. A weekend or a missed month leaves a hole.
    pub steps: Vec<f64>,
    /// The usual gap between two times.
    pub step: f64,
}

impl Timeline {
    pub fn new(times: &[f64]) -> Self {
        let times = distinct(times);
        let gaps: Vec<f64> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let median = if gaps.is_empty() { 1.0 } else { sorted(&gaps)[(gaps.len() - 1) / 2] };
        // The mean, because months are unequal, and a twelfth of a year is often written as 0.08.
        let near: Vec<f64> = gaps.iter().copied().filter(|gap| (gap / median - 1.0).abs() < 0.25).collect();
        let step = if near.is_empty() { median } else { mean(&near) };
        let mut steps = vec![0.0];
        gaps.iter().for_each(|gap| steps.push(steps[steps.len() - 1] + (gap / step).round().max(1.0)));
        Self { times, steps, step }
    }

    /// The position of a time among the distinct ones.
    pub fn position(&self, time: f64) -> usize {
        self.times.partition_point(|&own| own < time)
    }

    /// The steps from the first time to any time.
    pub fn step_at(&self, time: f64) -> f64 {
        let known = self.times.partition_point(|&own| own <= time).saturating_sub(1);
        self.steps[known] + ((time - self.times[known]) / self.step).round()
    }

    /// Between one time and the next, weekends included but not the rare long holes.
    pub fn mean_gap(&self) -> f64 {
        mean(&self.times.windows(2).map(|pair| (pair[1] - pair[0]).min(4.0 * self.step)).collect::<Vec<_>>())
    }

    /// How long a stretch of so many times lasts, at its longest but for the rare holes.
    pub fn duration_of(&self, count: usize) -> f64 {
        let spans: Vec<f64> = self.times.iter().zip(&self.times[count..]).map(|(from, to)| to - from).collect();
        quantile(&sorted(&spans), 0.9)
    }
}
