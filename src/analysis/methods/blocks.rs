//! Cuts a series into a few long blocks, which are nearly independent, and allows for what they still share.

use super::units::Units;
use crate::math::kernels::dot;

/// The series' memory is measured on this many stretches of it. Row by row, noise would hide a slow drift.
const MOST_STEPS: usize = 100;
const FEWEST_BLOCKS: f64 = 5.0;
const MOST_BLOCKS: f64 = 25.0;
/// In times the length of the memory.
const BLOCK_LENGTH: f64 = 2.0;
/// For a period that is compared with others.
const FEWEST_IN_PERIOD: usize = 3;

pub(crate) struct Blocks {
    pub units: Units,
    /// About how many independent values the whole series is worth, if that is under `MOST_STEPS`.
    pub worth: f64,
}

/// `times` has a unit for each time, in order. `influences` has each term's influence of each row, and the term with the
/// longest memory decides. No block spans two `periods`, which are given by their numbers of times.
pub(crate) fn cut(times: &Units, influences: impl Iterator<Item = Vec<f64>>, periods: &[usize]) -> Blocks {
    let steps = divided(times, &[(times.count, times.count.min(MOST_STEPS))]);
    let memory = Memory(influences.map(|own| correlation(&steps, own)).fold(0.0, f64::max));
    let length = steps.count as f64;
    let worth = length / memory.length();
    let wanted = (worth / BLOCK_LENGTH).clamp(FEWEST_BLOCKS, MOST_BLOCKS).floor();
    let blocks_in = |period: usize| {
        let share = period as f64 / times.count as f64;
        ((wanted * share).round() as usize).max(FEWEST_IN_PERIOD).min(period)
    };
    let parts: Vec<(usize, usize)> = periods.iter().map(|&period| (period, blocks_in(period))).collect();
    let inflation_in = |&(period, blocks): &(usize, usize)| {
        memory.inflation(length * period as f64 / times.count as f64, blocks as f64)
    };
    let inflation = parts.iter().map(inflation_in).fold(1.0, f64::max);
    Blocks { units: Units { inflation, ..divided(times, &parts) }, worth }
}

/// Each part is so many times in a row, to be cut into so many equal units.
fn divided(times: &Units, parts: &[(usize, usize)]) -> Units {
    let (mut of_time, mut count) = (Vec::new(), 0);
    for &(length, units) in parts {
        of_time.extend((0..length as u64).map(|time| (count as u64 + time * units as u64 / length as u64) as u32));
        count += units;
    }
    Units { of_row: times.of_row.iter().map(|&time| of_time[time as usize]).collect(), count, inflation: 1.0 }
}

/// From each step to the next, less its bias (Kendall 1954), and short of a random walk's.
fn correlation(steps: &Units, influences: Vec<f64>) -> f64 {
    let sums: Vec<f64> =
        steps.sums(influences).iter().zip(steps.sizes()).map(|(sum, size)| sum / size.sqrt()).collect();
    let count = sums.len() as f64;
    let seen = dot(&sums[1..], &sums[..sums.len() - 1]) / dot(&sums, &sums);
    if seen.is_nan() { 0.0 } else { (seen + (1.0 + 4.0 * seen) / count).min(1.0 - 2.0 / count) }
}

/// A first-order autoregression with this correlation.
struct Memory(f64);

impl Memory {
    /// How many steps are worth one independent value.
    fn length(&self) -> f64 {
        (1.0 + self.0) / (1.0 - self.0)
    }

    fn variance_of_mean(&self, steps: f64) -> f64 {
        let Self(correlation) = *self;
        let at_edges = 2.0 * correlation * (1.0 - libm::pow(correlation, steps)) / (1.0 - correlation).powi(2);
        (self.length() - at_edges / steps) / steps
    }

    /// The variance of the mean of so many steps, over what the scatter of its blocks would put it at.
    fn inflation(&self, steps: f64, blocks: f64) -> f64 {
        let whole = self.variance_of_mean(steps);
        let ratio = whole * (blocks - 1.0) / (self.variance_of_mean((steps / blocks).max(1.0)) - whole);
        if self.0 > 0.0 && steps >= blocks { ratio } else { 1.0 }
    }
}
