//! The returns of two assets.

use super::Distribution;
use crate::resample::random::Stream;
use crate::schema::variant;
use crate::statistics::Statistic;

variant! {
    /// Returns `X` and `Y` with variances 1 and 1.25 and covariance 0.5. No target.
    #[non_exhaustive]
    Returns {}
}

impl super::Population {
    pub fn returns() -> Self {
        Self::Returns {}
    }
}

impl Distribution for Returns {
    fn features(&self) -> Vec<String> {
        vec!["X".into(), "Y".into()]
    }

    fn rows<'a>(&'a self, stream: &'a mut Stream) -> Box<dyn FnMut(usize) -> Vec<f64> + 'a> {
        Box::new(|_| {
            let x = stream.normal();
            vec![x, 0.5 * x + stream.normal()]
        })
    }

    fn true_value(&self, statistic: &Statistic) -> Option<f64> {
        match statistic {
            Statistic::Portfolio { x, y } if x != y => Some(if x == "X" { 0.6 } else { 0.4 }),
            Statistic::Correlation { x, y } if x != y => Some(0.5 / 1.25f64.sqrt()),
            _ => None,
        }
    }
}
