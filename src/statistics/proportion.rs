//! The share of rows that hold a value.

use super::mean::SampleMean;
use super::{Bound, Definition};
use crate::data::{Cell, Table};
use crate::diagnostic::{Result, require};
use crate::schema::variant;

variant! {
    /// The share of rows whose cell is `value`.
    Proportion { column: String, value: Cell }
}

impl Definition for Proportion {
    fn columns(&self) -> Vec<&str> {
        vec![&self.column]
    }

    fn bind(&self, table: &Table) -> Result<Bound> {
        Ok(Bound::one_term("proportion", SampleMean::new(&events(table, &self.column, &self.value)?)))
    }
}

/// 1 for each row whose cell is `value`, and otherwise 0.
pub(super) fn events(table: &Table, name: &str, value: &Cell) -> Result<Vec<f64>> {
    let column = table.column(name)?;
    let matches = value.matches(column);
    require!(matches.contains(&true), value_never_held("value", value.fact(), name, column.text(0)));
    Ok(matches.into_iter().map(f64::from).collect())
}
