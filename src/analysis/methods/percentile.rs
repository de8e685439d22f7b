//! The expanded percentile interval (Hesterberg 2015), for a statistic of which nothing is known but its values.

use super::interval::{Interval, NORMAL, rank_of_tail};
use super::units::{Units, degrees_of_freedom};
use super::{Method, Replicate, across};
use crate::diagnostic::Result;
use crate::math::distribution::critical_t;
use crate::math::{defined, sorted};
use crate::resample::Sample;
use crate::statistics::Measure;

pub(crate) struct Percentile {
    measure: Box<dyn Measure>,
    values: Vec<f64>,
    units: Units,
}

impl Percentile {
    pub fn new(measure: Box<dyn Measure>, units: Units) -> Result<Self> {
        let mut values = Vec::new();
        measure.measure(&Sample::all(units.of_row.len()), &mut values)?;
        Ok(Self { measure, values, units })
    }
}

impl Method for Percentile {
    fn replicate(&self, units: &Sample, _: usize) -> Result<Replicate> {
        let mut values = Vec::new();
        self.measure.measure(&self.units.spread_over(units, 0..self.units.of_row.len() as u32), &mut values)?;
        Ok(values)
    }

    fn intervals(&self, drawn: &[Replicate]) -> Vec<Interval<'_>> {
        self.values.iter().enumerate().map(|(term, &value)| self.interval(value, &across(drawn, term))).collect()
    }
}

impl Percentile {
    fn interval(&self, value: f64, replicates: &[f64]) -> Interval<'_> {
        let replicates = sorted(&defined(replicates));
        let (count, df) = (self.units.count as f64, degrees_of_freedom(&self.units.sizes()));
        // Resamples vary as if the variance were known, and had the divisor n.
        let narrowness = (self.units.inflation * count / (count - 1.0)).sqrt();
        let ends = move |alpha: f64| {
            let rank = rank_of_tail(alpha / 2.0, replicates.len());
            if rank == 0 || replicates[rank - 1] == replicates[replicates.len() - rank] {
                return [f64::NAN; 2];
            }
            let expansion = narrowness * critical_t(alpha, df) / critical_t(alpha, NORMAL);
            [replicates[rank - 1], replicates[replicates.len() - rank]].map(|end| value + expansion * (end - value))
        };
        Interval::new(value, ends).with_df(df)
    }
}
