//! The median.

use super::quantile::SampleQuantile;
use super::{Bound, Definition};
use crate::data::Table;
use crate::diagnostic::Result;
use crate::schema::variant;

variant! {
    /// The median of `column`.
    #[non_exhaustive]
    Median { column: String }
}

impl super::Statistic {
    pub fn median(column: impl Into<String>) -> Self {
        Self::Median { column: column.into() }
    }
}

impl Definition for Median {
    fn columns(&self) -> Vec<&str> {
        vec![&self.column]
    }

    fn bind(&self, table: &Table) -> Result<Bound> {
        Ok(Bound::one_term("median", SampleQuantile::new(table.numbers("column", &self.column)?, 0.5)))
    }
}
