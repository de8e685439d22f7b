//! The arms' medians, each bounded by its own order statistics. Two arms share the critical value in proportion to their
//! spreads (Hettmansperger 1984), so neither is assumed to be shaped like the other.

use super::adjusted::Adjusted;
use super::contrasts::{Arms, Pair};
use super::interval::NORMAL;
use super::units::Units;
use crate::math::gather;
use crate::math::moments::{mean, quantile};
use crate::resample::Sample;
use crate::statistics::SampleQuantile;

/// The values of fewer rows bound no median.
const FEWEST_ROWS: usize = 3;

struct Arm {
    rows: Vec<u32>,
    median: SampleQuantile,
    /// The standard error of the rank of the true median.
    rank_se: f64,
}

pub(crate) struct Medians {
    arms: Vec<Arm>,
    medians: Vec<f64>,
    units: Units,
    /// Where rows depend on each other, the shares of rows below each arm's median show by how much.
    shares: Option<Adjusted>,
}

impl Medians {
    /// `sides` is 1 for each row below its arm's median, and `shares` are its means.
    pub fn new(values: &[f64], sides: &[f64], arms: &Units, units: Units, shares: Option<Adjusted>) -> Self {
        let arm = |(arm, rows): (usize, Vec<u32>)| {
            let (size, share) = (rows.len() as f64, mean(&gather(sides, &rows)));
            let if_independent = share * (1.0 - share) / size;
            let design_effect = shares
                .as_ref()
                .filter(|_| if_independent > 0.0)
                .map_or(1.0, |own| own.ses[arm].powi(2) / if_independent);
            let rank_se = (size * design_effect.max(1.0)).sqrt() / 2.0;
            Arm { median: SampleQuantile::new(&gather(values, &rows), 0.5), rows, rank_se }
        };
        let arms: Vec<Arm> = arms.members().into_iter().enumerate().map(arm).collect();
        Self { medians: arms.iter().map(|arm| arm.median.omitting(None)).collect(), arms, units, shares }
    }

    /// How far to either side of the middle the true median may lie, as a share of the arm's values.
    fn reach(&self, arm: usize, critical: f64) -> f64 {
        critical * self.arms[arm].rank_se / (self.arms[arm].rows.len() - 1) as f64
    }

    /// Infinite beyond the least and the greatest value.
    fn margins_at(&self, arm: usize, reach: f64) -> [f64; 2] {
        if reach > 0.5 {
            return [f64::INFINITY; 2];
        }
        [0.5 - reach, 0.5 + reach].map(|p| (quantile(&self.arms[arm].median.sorted, p) - self.medians[arm]).abs())
    }
}

impl Arms for Medians {
    fn values(&self) -> &[f64] {
        &self.medians
    }

    fn on_resample(&self, units: &Sample) -> Vec<f64> {
        self.arms.iter().map(|arm| arm.median.of(&self.units.spread_over(units, arm.rows.iter().copied()))).collect()
    }

    fn pair(&self, arms: [usize; 2]) -> Pair {
        let pair = self.shares.as_ref().map_or(Pair { df: NORMAL, correlation: 0.0 }, |shares| shares.relation(arms));
        let are_enough = arms.iter().all(|&arm| self.arms[arm].rows.len() >= FEWEST_ROWS);
        // A few subjects often fall on the same side of both medians by luck, which would leave no margin at all.
        let most = (1.0 - 4.0 / self.units.count as f64).max(0.0);
        Pair { df: if are_enough { pair.df } else { f64::NAN }, correlation: pair.correlation.min(most) }
    }

    fn margins(&self, arms: [usize; 2], critical: f64) -> [[f64; 2]; 2] {
        let spreads = arms.map(|arm| {
            let reach = self.reach(arm, critical);
            self.margins_at(arm, reach.min(0.5)).iter().sum::<f64>() * reach / reach.min(0.5)
        });
        [0, 1].map(|i| {
            let share = if spreads[i] > 0.0 { spreads[i] / libm::hypot(spreads[0], spreads[1]) } else { 1.0 };
            self.margins_at(arms[i], self.reach(arms[i], share * critical)).map(|margin| margin / share)
        })
    }
}
