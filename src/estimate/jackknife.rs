//! The standard error and the acceleration that leave-one-out values give.

use crate::math::moments::{mean, scatter};
use crate::math::{defined, finite};

/// What a term's leave-one-out values say.
#[derive(Clone, Copy)]
pub(crate) struct Jackknife {
    pub se: Option<f64>,
    pub acceleration: Option<f64>,
}

impl Jackknife {
    /// Takes each stratum's leave-one-out values.
    pub fn new(strata: &[Vec<f64>]) -> Self {
        let variance_from = |values: &Vec<f64>| scatter(values) * (1.0 - 1.0 / values.len() as f64);
        let variance: f64 = strata.iter().filter(|values| !values.is_empty()).map(variance_from).sum();
        Self { se: finite(variance.sqrt()), acceleration: acceleration(strata) }
    }
}

/// BCa's acceleration; `None` if the leave-one-out values do not vary.
fn acceleration(strata: &[Vec<f64>]) -> Option<f64> {
    let mut influences = Vec::new();
    let mut largest = 0.0f64;
    let mut size = 0.0f64;
    for values in strata {
        let values = defined(values);
        let centre = mean(&values);
        let n = values.len() as f64;
        for value in values {
            influences.push((centre - value) * (n - 1.0) / n);
            (largest, size) = (largest.max((centre - value).abs()), size.max(value.abs()));
        }
    }
    let moment = |power| influences.iter().map(|influence| (influence / largest).powi(power)).sum::<f64>();
    finite(moment(3) / (6.0 * moment(2) * moment(2).sqrt())).filter(|_| largest > 4.0 * f64::EPSILON * size)
}
