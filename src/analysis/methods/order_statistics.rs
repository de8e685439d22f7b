//! The exact interval for a quantile: two of the values, chosen by their ranks (Thompson 1936).

use super::effective_size::EffectiveSize;
use super::interval::Interval;
use super::moments::{Centred, Formula};
use super::units::Units;
use super::{Method, Replicate};
use crate::diagnostic::Result;
use crate::math::distribution::binomial_tail;
use crate::math::moments::quantile;
use crate::math::sorted;
use crate::resample::Sample;
use crate::statistics::SampleQuantile;

pub(crate) struct OrderStatistics {
    quantile: SampleQuantile,
    p: f64,
    units: Units,
    size: EffectiveSize,
}

/// 1 for each value on the lower side of the quantile. Ties with it go to whichever side would be empty.
pub(crate) fn sides(values: &[f64], p: f64) -> Vec<f64> {
    let cut = quantile(&sorted(values), p);
    let has_higher = values.iter().any(|&value| value > cut);
    values.iter().map(|&value| f64::from(value < cut || has_higher && value == cut)).collect()
}

/// The share of rows on that side.
pub(crate) fn share_below(values: &[f64], p: f64) -> Centred {
    let sides = sides(values, p);
    Centred::new(Formula::Mean, &sides, &sides, &vec![1.0; values.len()])
}

impl OrderStatistics {
    pub fn new(values: &[f64], p: f64, units: Units) -> Self {
        let size = match units.are_rows() {
            true => EffectiveSize::of_independent(values.len()),
            false => EffectiveSize::new(&share_below(values, p).by(&units), values.len()),
        };
        Self { quantile: SampleQuantile::new(values, p), p, units, size }
    }

    fn ends(&self, alpha: f64) -> [f64; 2] {
        let size = (self.size.at(alpha) + 1e-9) as usize;
        let shares = [self.p, 1.0 - self.p];
        // The chance that even the least value lies above the quantile, and the greatest below it.
        let least_misses = shares.map(|share| libm::pow(1.0 - share, size as f64));
        let worst = least_misses[0].max(least_misses[1]);
        // An end that needs more than its half may borrow from the other.
        let can_borrow = worst > alpha / 2.0 && least_misses[0] + least_misses[1] <= alpha;
        let allowed = |side: usize| match can_borrow {
            true if least_misses[side] == worst => worst * (1.0 + 1e-9),
            true => alpha - worst,
            false => alpha / 2.0,
        };
        let values = &self.quantile.sorted;
        let [from_bottom, from_top] = [0, 1].map(|side| {
            let rank = deepest_rank(size, shares[side], allowed(side));
            // The same share of the way into all the rows.
            ((rank as u64 * (values.len() as u64 + 1) / (size as u64 + 1)) as usize).checked_sub(1)
        });
        [from_bottom.map_or(f64::NAN, |at| values[at]), from_top.map_or(f64::NAN, |at| values[values.len() - 1 - at])]
    }
}

/// The greatest rank, from 1, whose value lies above the quantile at `share` with no more than the `allowed` chance. 0 if none.
fn deepest_rank(size: usize, share: f64, allowed: f64) -> usize {
    let (mut safe, mut unsafe_rank) = (0, size + 1);
    while unsafe_rank - safe > 1 {
        let rank = (safe + unsafe_rank) / 2;
        let miss = binomial_tail(size - rank + 1, size, 1.0 - share);
        (safe, unsafe_rank) = if miss <= allowed { (rank, unsafe_rank) } else { (safe, rank) };
    }
    safe
}

impl Method for OrderStatistics {
    fn replicate(&self, units: &Sample, _: usize) -> Result<Replicate> {
        Ok(vec![self.quantile.of(&self.units.spread_over(units, 0..self.units.of_row.len() as u32))])
    }

    fn intervals(&self, _: &[Replicate]) -> Vec<Interval<'_>> {
        vec![Interval::new(self.quantile.omitting(None), |alpha| self.ends(alpha)).with_size(self.size)]
    }
}
