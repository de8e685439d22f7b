//! A shifted log-normal target.

use super::Distribution;
use crate::diagnostic::{Result, require};
use crate::math::distribution::normal_quantile;
use crate::resample::random::Stream;
use crate::schema::variant;
use crate::statistics::Statistic;

variant! {
    /// `y` is (exp(skew·Z) − 1)/skew, or Z at skew 0; `x` is a normal with correlation 0.5 to Z.
    #[non_exhaustive]
    Skewed { skew: f64 }
}

impl super::Population {
    pub fn skewed(skew: f64) -> Self {
        Self::Skewed { skew }
    }
}

impl Skewed {
    fn at(&self, z: f64) -> f64 {
        if self.skew == 0.0 { z } else { libm::expm1(self.skew * z) / self.skew }
    }
}

impl Distribution for Skewed {
    fn check(&self) -> Result<()> {
        require!((0.0..=3.0).contains(&self.skew), out_of_range("skew", self.skew, 0.0, 3.0));
        Ok(())
    }

    fn features(&self) -> Vec<String> {
        vec!["x".into()]
    }

    fn rows<'a>(&'a self, stream: &'a mut Stream) -> Box<dyn FnMut(usize) -> Vec<f64> + 'a> {
        Box::new(|_| {
            let z = stream.normal();
            vec![0.5 * z + 0.75f64.sqrt() * stream.normal(), self.at(z)]
        })
    }

    fn true_value(&self, statistic: &Statistic) -> Option<f64> {
        let skew = self.skew;
        let value = match *statistic {
            Statistic::Median { .. } => 0.0,
            Statistic::Quantile { p, .. } if p > 0.0 && p < 1.0 => self.at(normal_quantile(p)),
            Statistic::Mean { .. } => self.at(skew / 2.0),
            Statistic::Sd { .. } if skew == 0.0 => 1.0,
            Statistic::Sd { .. } => (libm::expm1(skew * skew) * libm::exp(skew * skew)).sqrt() / skew,
            _ => return None,
        };
        (statistic.definition().columns() == ["y"]).then_some(value)
    }
}
