//! A statistic of the caller's own.

use crate::diagnostic::{Result, refuse};

/// A number that describes some rows. Any such closure is one.
pub trait RowStatistic: Send + Sync {
    /// `rows` are numbered as in the table, and repeat as a resample has them. NaN where it is undefined.
    fn value(&self, rows: &[u32]) -> Result<f64>;

    /// The names of its terms, if it has several. It is asked once, with all the rows.
    fn terms(&self, _rows: &[u32]) -> Result<Option<Vec<String>>> {
        Ok(None)
    }

    /// One for each of those terms.
    fn values(&self, rows: &[u32]) -> Result<Vec<f64>> {
        Ok(vec![self.value(rows)?])
    }

    /// For a permutation test: its value if each of the `rows` took its cell of the `column` from the row at the same
    /// place in `donors`.
    fn shuffled(&self, _rows: &[u32], _column: &str, _donors: &[u32]) -> Result<f64> {
        Err(refuse::not_permutable(""))
    }
}

impl<F: Fn(&[u32]) -> f64 + Send + Sync> RowStatistic for F {
    fn value(&self, rows: &[u32]) -> Result<f64> {
        Ok(self(rows))
    }
}
