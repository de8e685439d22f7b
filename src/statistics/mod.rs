//! The statistics that can be resampled: one file for each, registered here.

mod coefficients;
mod correlation;
mod difference;
mod least_squares;
mod mean;
mod median;
mod portfolio;
mod proportion;
mod quantile;
mod sd;
mod second_moments;

use crate::data::{Cell, Table};
use crate::diagnostic::{Result, Warning};
use crate::resample::Sample;
use crate::schema::registry;

registry! {
    /// A number, or several, that describe a table.
    pub enum Statistic: Definition {
        mean, median, quantile, sd, proportion, difference, correlation, portfolio, coefficients,
    }
}

impl Default for Statistic {
    fn default() -> Self {
        Self::Mean { column: String::new() }
    }
}

pub(crate) trait Definition {
    fn columns(&self) -> Vec<&str>;

    /// Checks the options against a table of complete rows.
    fn bind(&self, table: &Table) -> Result<Bound>;
}

/// A statistic bound to its data.
pub(crate) struct Bound {
    /// The name of each.
    pub terms: Vec<String>,
    pub measure: Box<dyn Measure>,
}

impl Bound {
    fn one_term(name: impl Into<String>, measure: impl Measure + 'static) -> Self {
        Self { terms: vec![name.into()], measure: Box::new(measure) }
    }
}

pub(crate) trait Measure {
    /// Appends one value for each term; NaN if it is undefined on this sample.
    fn measure(&self, sample: &Sample, values: &mut Vec<f64>);

    /// The terms without one row, by a closed form. Returns false where that would be inexact.
    fn without(&self, row: usize, values: &mut Vec<f64>) -> bool;

    fn warning(&self) -> Option<Warning> {
        None
    }
}
