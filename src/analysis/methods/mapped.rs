//! Another method's one term on a new scale, such as the root of a mean.

use super::interval::Interval;
use super::{Method, Replicate};
use crate::diagnostic::Result;
use crate::resample::Sample;

pub(crate) struct Mapped {
    pub method: Box<dyn Method>,
    pub rising: fn(f64) -> f64,
}

impl Method for Mapped {
    fn replicate(&self, units: &Sample, index: usize) -> Result<Replicate> {
        let own = self.method.replicate(units, index)?;
        Ok([&[(self.rising)(own[0])], &own[..]].concat())
    }

    fn intervals(&self, drawn: &[Replicate]) -> Vec<Interval<'_>> {
        let own: Vec<Replicate> = drawn.iter().map(|replicate| replicate[1..].to_vec()).collect();
        self.method.intervals(&own).into_iter().map(|interval| interval.mapped(self.rising)).collect()
    }
}
