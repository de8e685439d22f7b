//! Proportions in independent arms: Fisher's exact test of two, Pearson's chi-squared of more, and Wilson's score intervals,
//! which combine into Newcombe's (1998).

use super::contrasts::{Arms, Pair};
use super::interval::NORMAL;
use super::units::Units;
use super::wilson;
use crate::math::distribution::chi_squared_tail;
use crate::math::distribution::log_of_ways;
use crate::math::moments::total;
use crate::resample::Sample;

/// Cochran's rule: chi-squared needs this many rows to be expected in each cell.
const FEWEST_EXPECTED: f64 = 5.0;

pub(crate) struct Proportions {
    arms: Units,
    /// Of each unit, which is a row.
    is_event: Vec<f64>,
    sizes: Vec<f64>,
    events: Vec<f64>,
    shares: Vec<f64>,
}

impl Proportions {
    pub fn new(is_event: Vec<f64>, arms: Units) -> Self {
        let (sizes, events) = (arms.sizes(), arms.sums(is_event.iter().copied()));
        let shares = events.iter().zip(&sizes).map(|(events, size)| events / size).collect();
        Self { arms, is_event, sizes, events, shares }
    }
}

impl Arms for Proportions {
    fn values(&self) -> &[f64] {
        &self.shares
    }

    fn on_resample(&self, units: &Sample) -> Vec<f64> {
        let copies = || units.weights().iter().copied();
        let events = self.arms.sums(copies().zip(&self.is_event).map(|(copies, is_event)| copies * is_event));
        events.iter().zip(self.arms.sums(copies())).map(|(events, size)| events / size).collect()
    }

    fn pair(&self, _: [usize; 2]) -> Pair {
        Pair { df: NORMAL, correlation: 0.0 }
    }

    fn margins(&self, arms: [usize; 2], z: f64) -> [[f64; 2]; 2] {
        arms.map(|arm| wilson::margins(self.shares[arm], self.sizes[arm], z))
    }

    /// The chance of a table with these margins that is no likelier than this one.
    fn exact_p(&self, mut arms: [usize; 2]) -> Option<f64> {
        arms.sort_unstable();
        let ([first, second], [seen, other]) =
            (arms.map(|arm| self.sizes[arm] as u64), arms.map(|arm| self.events[arm] as u64));
        let events = seen + other;
        let ways = |own: u64| log_of_ways(first, own) + log_of_ways(second, events - own);
        let (as_rare, all) = (ways(seen) + 1e-7, log_of_ways(first + second, events));
        let tables = (events.saturating_sub(second)..=events.min(first)).map(ways);
        Some(tables.filter(|&ways| ways <= as_rare).map(|ways| libm::exp(ways - all)).sum::<f64>().min(1.0))
    }

    fn overall_p(&self) -> Option<f64> {
        let share = total(&self.events) / total(&self.sizes);
        let is_large = self.sizes.iter().all(|size| size * share.min(1.0 - share) >= FEWEST_EXPECTED);
        let scatter: f64 = self.sizes.iter().zip(&self.shares).map(|(size, own)| size * (own - share).powi(2)).sum();
        is_large.then(|| chi_squared_tail(scatter / (share * (1.0 - share)), self.sizes.len() as f64 - 1.0))
    }
}
