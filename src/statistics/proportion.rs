//! The share of rows that hold a value.

use super::evidence::few_events_in_all;
use super::mean::SampleMean;
use super::{Bound, Definition, Measure};
use crate::data::{Cell, Table};
use crate::diagnostic::{Result, require};
use crate::resample::Sample;
use crate::schema::variant;

variant! {
    /// The share of rows whose cell is `value`.
    #[non_exhaustive]
    Proportion { column: String, value: Cell }
}

impl super::Statistic {
    pub fn proportion(column: impl Into<String>, value: Cell) -> Self {
        Self::Proportion { column: column.into(), value }
    }
}

impl Definition for Proportion {
    fn columns(&self) -> Vec<&str> {
        vec![&self.column]
    }

    fn bind(&self, table: &Table) -> Result<Bound> {
        let events = events(table, &self.column, &self.value)?;
        let thin_evidence = few_events_in_all(&self.column, &events, &["proportion".into()]).into_iter().collect();
        Ok(Bound { thin_evidence, ..Bound::one_term("proportion", Share(SampleMean::new(&events))) })
    }
}

/// A mean without its standard error, which is too closely tied to a share to studentize it.
struct Share(SampleMean);

impl Measure for Share {
    fn measure(&self, sample: &Sample, values: &mut Vec<f64>) -> Result<()> {
        self.0.measure(sample, values)
    }

    fn without(&self, row: usize, values: &mut Vec<f64>) -> bool {
        self.0.without(row, values)
    }
}

/// 1 for each row whose cell is `value`, and otherwise 0.
pub(super) fn events(table: &Table, name: &str, value: &Cell) -> Result<Vec<f64>> {
    let column = table.column(name)?;
    let matches = value.matches(column);
    require!(matches.contains(&true), value_never_held("value", value.fact(), name, column.text(0)));
    Ok(matches.into_iter().map(f64::from).collect())
}
