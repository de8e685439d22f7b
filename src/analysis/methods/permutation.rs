//! Checks Welch's tests against shuffles of whole units among the arms (Janssen 1997; Westfall and Young 1993). Welch's hold
//! for normal values however the arms vary, and the shuffles for any shape that the arms share, so the larger p is taken.

use super::interval::rank_of_tail;
use super::welch::Totals;
use super::{Replicate, across};
use crate::math::sorted;
use crate::resample::random::{Draw, Purpose, Seeding};
use std::sync::Arc;

/// Rounding may part two p-values that are equal on paper by this share.
const TIE: f64 = 1e-7;

pub(crate) struct Permutation {
    pub totals: Totals,
    pub arm_of_unit: Vec<u32>,
    pub arms: usize,
    pub seeding: Seeding,
}

impl Permutation {
    /// The overall p-value of one shuffle, and the least of its contrasts'.
    pub(super) fn shuffle(&self, index: usize, reference: usize) -> [f64; 2] {
        let mut arm_of_unit = self.arm_of_unit.clone();
        self.seeding.stream(Purpose::Permutation, index).shuffle(&mut arm_of_unit);
        let tests = self.totals.tested(&arm_of_unit);
        let others = (0..self.arms).filter(|&arm| arm != reference);
        let least = others.map(|arm| tests.p([arm, reference])).fold(1.0, f64::min);
        [if self.arms == 2 { least } else { tests.overall_p().min(1.0) }, least]
    }

    /// A replicate has the contrasts, and then what its shuffle gave.
    pub(super) fn shuffles(&self, drawn: &[Replicate]) -> Shuffles {
        let [overall, least] = [self.arms - 1, self.arms].map(|place| sorted(&across(drawn, place)).into());
        Shuffles { overall, least }
    }

    /// The overall p-value of the units as they are.
    pub fn observed(&self) -> f64 {
        self.totals.tested(&self.arm_of_unit).overall_p()
    }
}

/// The p-values of the shuffles, ascending.
#[derive(Clone)]
pub(crate) struct Shuffles {
    pub overall: Arc<[f64]>,
    least: Arc<[f64]>,
}

impl Shuffles {
    /// The alpha for each contrast at which they hold together; NaN if the shuffles are too few to tell.
    pub(super) fn alpha_for_each(&self, alpha: f64) -> f64 {
        let rank = rank_of_tail(alpha, self.least.len()).min(self.least.len());
        rank.checked_sub(1).map_or(f64::NAN, |at| alpha.min(self.least[at] * (1.0 - TIE)))
    }

    pub(super) fn overall_p(&self, welch_p: f64) -> f64 {
        let as_extreme = self.overall.partition_point(|&p| p <= welch_p * (1.0 + TIE));
        welch_p.max((1 + as_extreme) as f64 / (1 + self.overall.len()) as f64)
    }
}
