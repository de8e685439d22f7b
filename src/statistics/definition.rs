//! What a statistic's file says about it.

use crate::data::Table;
use crate::diagnostic::{Result, Warning, Within, refuse};
use crate::resample::{Exchangeable, Needs, Sample};

pub(crate) trait Definition {
    fn columns(&self) -> Vec<&str>;

    /// The column whose values show whether rows depend on each other.
    fn outcome(&self) -> Option<&str> {
        self.columns().pop()
    }

    /// For each row of the table as read, whether the statistic concerns it; `None` if it concerns them all.
    fn concerned_rows(&self, _table: &Table) -> Result<Option<Vec<bool>>> {
        Ok(None)
    }

    /// The fewest operations in measuring one sample, so that a request can be refused before a costly `bind`.
    fn least_work(&self, _table: &Table) -> f64 {
        0.0
    }

    /// Checks the options against a table of complete rows.
    fn bind(&self, table: &Table) -> Result<Bound>;

    /// The same, for a permutation test.
    fn bind_permutable(&self, _table: &Table) -> Result<Permutable> {
        Err(refuse::not_permutable(""))
    }

    /// What it asks of the rows, as the request's `statistic`.
    fn needs(&self, table: &Table) -> Result<Needs<'_>> {
        let concerned = self.concerned_rows(table).within("statistic")?;
        Ok(Needs::default().complete("statistic", self.columns()).among(concerned))
    }
}

/// A statistic bound to its data.
pub(crate) struct Bound {
    /// The name of each.
    pub terms: Vec<String>,
    pub measure: Box<dyn Measure>,
    /// Of terms that rest on very few rows or events.
    pub thin_evidence: Vec<Warning>,
}

impl Bound {
    pub(super) fn one_term(name: impl Into<String>, measure: impl Measure + 'static) -> Self {
        Self { terms: vec![name.into()], measure: Box::new(measure), thin_evidence: Vec::new() }
    }
}

pub(crate) trait Measure: Send + Sync {
    /// Appends one value for each term; NaN if it is undefined on this sample.
    fn measure(&self, sample: &Sample, values: &mut Vec<f64>) -> Result<()>;

    /// Also appends each term's textbook standard error, if the statistic has one.
    fn measure_with_se(&self, sample: &Sample, values: &mut Vec<f64>, _ses: &mut Vec<f64>) -> Result<()> {
        self.measure(sample, values)
    }

    /// The terms without one row, by a closed form. Returns false where that would be inexact.
    fn without(&self, row: usize, values: &mut Vec<f64>) -> bool;

    /// How many rows `without` will refuse, if that may be more than a few.
    fn jackknife_refits(&self) -> Option<usize> {
        None
    }

    /// Roughly how many times it passes over the rows to measure a sample.
    fn passes(&self) -> f64 {
        1.0
    }

    fn warning(&self) -> Option<Warning> {
        None
    }
}

/// Gives a statistic's value for a code in each row.
pub(crate) type OfArrangement = Box<dyn Fn(&[u32]) -> Result<f64> + Send + Sync>;

/// A statistic under a null hypothesis.
pub(crate) struct Permutable {
    pub name: String,
    pub exchangeable: Exchangeable,
    pub value: OfArrangement,
    /// How far apart rounding may put two values that are equal on paper.
    pub slack: f64,
}
