//! A statistic of the caller's own.

use crate::diagnostic::Result;

/// A number that describes some rows. Any such closure is one.
pub trait RowStatistic: Send + Sync {
    /// `rows` are numbered as in the table, and repeat as a resample has them. NaN where it is undefined.
    fn value(&self, rows: &[u32]) -> Result<f64>;
}

impl<F: Fn(&[u32]) -> f64 + Send + Sync> RowStatistic for F {
    fn value(&self, rows: &[u32]) -> Result<f64> {
        Ok(self(rows))
    }
}
