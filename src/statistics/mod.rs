//! The statistics that can be resampled: one file for each, registered here.

mod coefficients;
mod correlation;
mod custom;
mod difference;
mod mean;
mod median;
mod paired;
mod portfolio;
mod prediction;
mod proportion;
mod quantile;
mod ratio;
mod sd;

// What they share.
mod definition;
mod evidence;
mod least_squares;
mod logistic;
mod regression;
mod rounding;
mod second_moments;
mod to_units;
mod two_groups;

pub(crate) use definition::{Bound, Definition, Measure, OfArrangement, Permutable};
pub(crate) use logistic::fit_logistic;
pub(crate) use quantile::SampleQuantile;
pub(crate) use regression::{Formula, Regression};
pub(crate) use to_units::ToUnits;
pub use two_groups::GroupSummary;

use crate::data::Cell;
use crate::schema::registry;
use std::collections::BTreeMap;

registry! {
    /// A number, or several, that describe a table. Each has a constructor, such as [`Statistic::median`].
    pub enum Statistic: Definition {
        mean, median, quantile, sd, proportion, difference, ratio, paired, correlation, portfolio,
        coefficients, prediction, custom,
    }
}

impl Default for Statistic {
    fn default() -> Self {
        Self::Mean { column: String::new() }
    }
}
