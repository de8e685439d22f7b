//! The jackknife's standard error with Student's t (Tukey 1958). For a mean of rows, that is the usual t interval.

use super::interval::Interval;
use super::moments::{Formula, Moments};
use super::{Method, Replicate};
use crate::diagnostic::Result;
use crate::resample::Sample;

pub(crate) struct Jackknife(pub Moments);

impl Jackknife {
    /// To a scale on which the statistic is nearly normal, and from there to what is reported.
    fn scales(&self) -> [fn(f64) -> f64; 2] {
        match self.0.formula {
            Formula::Variance => [libm::log, |logarithm| libm::exp(logarithm / 2.0)],
            Formula::Correlation => [libm::atanh, libm::tanh],
            Formula::Mean | Formula::Portfolio => [|value| value; 2],
        }
    }

    fn reported(&self, value: f64) -> f64 {
        if self.0.formula == Formula::Variance { value.sqrt() } else { value }
    }
}

impl Method for Jackknife {
    fn replicate(&self, units: &Sample, _: usize) -> Result<Replicate> {
        Ok(vec![self.reported(self.0.of(units.weights()))])
    }

    fn intervals(&self, _: &[Replicate]) -> Vec<Interval<'_>> {
        let (Self(moments), [to_normal, back]) = (self, self.scales());
        let mut interval =
            Interval::of_t(to_normal(moments.value()), moments.se_of(to_normal), moments.df()).mapped(back);
        // There and back is not exact.
        interval.value = self.reported(moments.value());
        vec![interval]
    }
}
