//! The studentized bootstrap (Efron 1979; Hall 1988), for a mean or a variance.

use super::interval::{Interval, rank_of_tail};
use super::moments::{Formula, Moments};
use super::{Method, Replicate};
use crate::diagnostic::Result;
use crate::math::sorted;
use crate::resample::Sample;

pub(crate) struct Studentized {
    moments: Moments,
    value: f64,
    se: f64,
}

impl Studentized {
    pub fn new(moments: Moments) -> Self {
        let [value, se] = moments.with_se(&vec![1.0; moments.units()]);
        // A standard error of 0 shows only that the units are alike.
        Self { moments, value, se: if se > 0.0 { se } else { f64::NAN } }
    }

    /// A variance is reported as its root.
    fn reported(&self) -> fn(f64) -> f64 {
        match self.moments.formula {
            Formula::Variance => |variance| if variance < 0.0 { 0.0 } else { variance.sqrt() },
            _ => |mean| mean,
        }
    }
}

impl Method for Studentized {
    /// The value, and how many of its own standard errors it lies from the estimate.
    fn replicate(&self, units: &Sample, _: usize) -> Result<Replicate> {
        let [value, se] = self.moments.with_se(units.weights());
        Ok(vec![self.reported()(value), (value - self.value) / se])
    }

    fn intervals(&self, drawn: &[Replicate]) -> Vec<Interval<'_>> {
        let pivots = drawn.iter().map(|replicate| replicate[1]).filter(|pivot| !pivot.is_nan());
        let pivots = sorted(&pivots.collect::<Vec<_>>());
        let ends = move |alpha: f64| match rank_of_tail(alpha / 2.0, pivots.len()) {
            0 => [f64::NAN; 2],
            rank => [pivots[pivots.len() - rank], pivots[rank - 1]].map(|pivot| self.value - pivot * self.se),
        };
        vec![Interval::new(self.value, ends).mapped(self.reported()).with_se(self.moments.se_of(self.reported()))]
    }
}
