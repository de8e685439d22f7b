//! The exact interval for a proportion (Clopper and Pearson 1934).

use super::effective_size::EffectiveSize;
use super::interval::Interval;
use super::moments::Moments;
use super::{Method, Replicate};
use crate::diagnostic::Result;
use crate::math::distribution::beta_quantile;
use crate::resample::Sample;

pub(crate) struct Binomial {
    moments: Moments,
    size: EffectiveSize,
    se: f64,
}

impl Binomial {
    /// `moments` are those of a mean of 0s and 1s.
    pub fn new(moments: Moments, rows: usize, are_independent: bool) -> Self {
        let share = moments.value();
        let (size, se) = match are_independent {
            true => (EffectiveSize::of_independent(rows), (share * (1.0 - share) / rows as f64).sqrt()),
            false => (EffectiveSize::new(&moments, rows), moments.se_of(|share| share)),
        };
        Self { moments, size, se }
    }
}

impl Method for Binomial {
    fn replicate(&self, units: &Sample, _: usize) -> Result<Replicate> {
        Ok(vec![self.moments.of(units.weights())])
    }

    fn intervals(&self, _: &[Replicate]) -> Vec<Interval<'_>> {
        let share = self.moments.value();
        let ends = move |alpha: f64| {
            let size = self.size.at(alpha);
            let least = |share: f64| match share * size {
                0.0 => 0.0,
                events => beta_quantile(alpha / 2.0, events, size - events + 1.0),
            };
            [least(share), 1.0 - least(1.0 - share)]
        };
        vec![Interval::new(share, ends).with_se(if self.se > 0.0 { self.se } else { f64::NAN }).with_size(self.size)]
    }
}
