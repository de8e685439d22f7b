//! Proportions where each subject has one outcome in every arm: McNemar's exact test, with Newcombe's (1998) interval for pairs.

use super::contrasts::{Arms, Pair};
use super::interval::NORMAL;
use super::wilson;
use crate::math::distribution::binomial_tail;
use crate::math::kernels::dot;
use crate::math::moments::{mean, weighted_mean};
use crate::resample::Sample;

pub(crate) struct Matched {
    /// For each arm, 1 for each subject who had the event.
    events: Vec<Vec<f64>>,
    shares: Vec<f64>,
}

impl Matched {
    pub fn new(events: Vec<Vec<f64>>) -> Self {
        Self { shares: events.iter().map(|own| mean(own)).collect(), events }
    }

    fn subjects(&self) -> f64 {
        self.events[0].len() as f64
    }

    /// How many subjects had the event in both arms, and in each of them.
    fn counts(&self, arms: [usize; 2]) -> [f64; 3] {
        let [first, second] = arms.map(|arm| &self.events[arm][..]);
        [dot(first, second), dot(first, first), dot(second, second)]
    }
}

impl Arms for Matched {
    fn values(&self) -> &[f64] {
        &self.shares
    }

    fn on_resample(&self, units: &Sample) -> Vec<f64> {
        self.events.iter().map(|own| weighted_mean(own, units.weights())).collect()
    }

    fn pair(&self, arms: [usize; 2]) -> Pair {
        let (size, [both, first, second]) = (self.subjects(), self.counts(arms));
        let together = size * both - first * second;
        // Without this correction, subjects who all agree would leave no margin.
        let corrected = if together > 0.0 { (together - size / 2.0).max(0.0) } else { together };
        let most = (first * (size - first) * second * (size - second)).sqrt();
        Pair { df: NORMAL, correlation: if most > 0.0 { corrected / most } else { 0.0 } }
    }

    fn margins(&self, arms: [usize; 2], z: f64) -> [[f64; 2]; 2] {
        arms.map(|arm| wilson::margins(self.shares[arm], self.subjects(), z))
    }

    /// The chance of the subjects who changed splitting so unevenly.
    fn exact_p(&self, arms: [usize; 2]) -> Option<f64> {
        let [both, first, second] = self.counts(arms);
        let [gains, losses] = [first - both, second - both].map(|count| count as usize);
        Some(if gains == losses { 1.0 } else { (2.0 * binomial_tail(gains.max(losses), gains + losses, 0.5)).min(1.0) })
    }
}
