//! A statistic of the caller's own.

use super::{Bound, Definition, Measure, Statistic, custom};
use crate::data::Table;
use crate::diagnostic::Result;
use crate::learn::{Own, RowStatistic};
use crate::resample::Sample;
use crate::schema::variant;
use std::sync::Arc;

/// TypeScript is told only the name, which `wasm/own.rs` declares.
pub type OwnStatistic = Own<dyn RowStatistic>;

variant! {
    /// In Rust, made by [`Statistic::custom`]. In JavaScript, the function may stand alone.
    #[non_exhaustive]
    Custom { of: custom::OwnStatistic }
}

impl Statistic {
    /// A statistic of your own, whose term is called `name`.
    ///
    /// ```
    /// use resample_lab::{BootstrapRequest, Statistic, Table, bootstrap};
    /// let waits = [3.5, 4.0, 12.0, 6.0, 5.5];
    /// let longest = move |rows: &[u32]| rows.iter().map(|&row| waits[row as usize]).fold(0.0, f64::max);
    /// let request = BootstrapRequest { statistic: Statistic::custom("longest", longest), repeats: 99, ..Default::default() };
    /// let table = Table::from_columns([("wait", waits.to_vec().into())])?;
    /// assert_eq!(bootstrap(&table, &request)?.terms[0].estimate, Some(12.0));
    /// # Ok::<(), resample_lab::Error>(())
    /// ```
    pub fn custom(name: impl Into<String>, statistic: impl RowStatistic + 'static) -> Self {
        Self::Custom { of: Own::new(name, Arc::new(statistic)) }
    }
}

impl Definition for Custom {
    fn columns(&self) -> Vec<&str> {
        Vec::new()
    }

    fn bind(&self, table: &Table) -> Result<Bound> {
        Ok(Bound::one_term(self.of.name(), OwnMeasure { code: self.of.code().clone(), table: table.clone() }))
    }
}

struct OwnMeasure {
    code: Arc<dyn RowStatistic>,
    table: Table,
}

impl Measure for OwnMeasure {
    fn measure(&self, sample: &Sample, values: &mut Vec<f64>) -> Result<()> {
        values.push(self.code.value(&self.table.row_numbers(&sample.copies()))?);
        Ok(())
    }

    fn without(&self, _: usize, _: &mut Vec<f64>) -> bool {
        false
    }

    fn jackknife_refits(&self) -> Option<usize> {
        Some(self.table.rows())
    }
}
