//! The standard deviation.

use super::second_moments::SecondMoments;
use super::{Bound, Definition};
use crate::data::Table;
use crate::diagnostic::Result;
use crate::schema::variant;

variant! {
    /// The standard deviation, with divisor n − 1.
    #[non_exhaustive]
    Sd { column: String }
}

impl super::Statistic {
    pub fn sd(column: impl Into<String>) -> Self {
        Self::Sd { column: column.into() }
    }
}

impl Definition for Sd {
    fn columns(&self) -> Vec<&str> {
        vec![&self.column]
    }

    fn bind(&self, table: &Table) -> Result<Bound> {
        let values = table.numbers("column", &self.column)?;
        Ok(Bound::one_term(
            "sd",
            SecondMoments::new(values, values, |scatter| (scatter.xx / (scatter.size - 1.0)).sqrt()),
        ))
    }
}
