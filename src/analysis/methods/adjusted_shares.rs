//! Proportions that are adjusted, weighted or dependent. By the sandwich alone an arm with no events would seem certain, so
//! each arm gets Wilson's interval, on the number of rows that it is worth.

use super::adjusted::Adjusted;
use super::contrasts::{Arms, Pair};
use super::units::Units;
use super::wilson;
use crate::math::gather;
use crate::math::kernels::dot;
use crate::math::moments::{total, weighted_mean};
use crate::resample::Sample;

pub(crate) struct AdjustedShares {
    adjusted: Adjusted,
    /// With no adjustment.
    shares: Vec<f64>,
    sizes: Vec<f64>,
}

fn is_mixed(share: f64) -> bool {
    share > 1e-12 && share < 1.0 - 1e-12
}

impl AdjustedShares {
    pub fn new(adjusted: Adjusted, is_event: &[f64], weights: &[f64], arms: &Units, units: &Units) -> Self {
        let (mut shares, mut sizes) = (Vec::new(), Vec::new());
        for (rows, se) in arms.members().iter().zip(&adjusted.ses) {
            let share = weighted_mean(&gather(is_event, rows), &gather(weights, rows));
            let mut of_units = vec![0.0; units.count];
            rows.iter().for_each(|&row| of_units[units.of_row[row as usize] as usize] += weights[row as usize]);
            // With no event, nothing shows that a unit's rows are worth more than one.
            let as_units = total(&of_units).powi(2) / dot(&of_units, &of_units);
            shares.push(share);
            sizes.push(if is_mixed(share) {
                (share * (1.0 - share) / se.powi(2)).min(rows.len() as f64)
            } else {
                as_units
            });
        }
        Self { adjusted, shares, sizes }
    }
}

impl Arms for AdjustedShares {
    fn values(&self) -> &[f64] {
        self.adjusted.values()
    }

    fn on_resample(&self, units: &Sample) -> Vec<f64> {
        self.adjusted.on_resample(units)
    }

    fn pair(&self, arms: [usize; 2]) -> Pair {
        match arms.iter().all(|&arm| is_mixed(self.shares[arm])) {
            true => self.adjusted.pair(arms),
            false => Pair { correlation: 0.0, ..self.adjusted.relation(arms) },
        }
    }

    fn margins(&self, arms: [usize; 2], critical: f64) -> [[f64; 2]; 2] {
        arms.map(|arm| wilson::margins(self.shares[arm], self.sizes[arm], critical))
    }
}
