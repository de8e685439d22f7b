//! A statistic of the caller's own.

use super::{Bound, Definition, Measure, Permutable, Statistic, custom};
use crate::data::Table;
use crate::diagnostic::{Result, refuse, require};
use crate::learn::{Own, RowStatistic};
use crate::math::gather;
use crate::resample::{Exchangeable, Sample};
use crate::schema::variant;
use std::sync::Arc;

/// Values within this share of each other tie, since nothing is known of how the caller's code rounds.
const ROUNDING: f64 = 1e-12;

/// TypeScript is told only the name, which `wasm/own.rs` declares.
pub type OwnStatistic = Own<dyn RowStatistic>;

variant! {
    /// In Rust, made by [`Statistic::custom`]. In JavaScript, the function may stand alone.
    #[non_exhaustive]
    Custom {
        of: custom::OwnStatistic,
        /// In a permutation test, the column whose cells trade places.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        shuffle: Option<String>,
    }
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
        Self::Custom { of: Own::new(name, Arc::new(statistic)), shuffle: None }
    }

    /// The same, for a permutation test that shuffles this `column`.
    pub fn custom_shuffling(
        name: impl Into<String>,
        statistic: impl RowStatistic + 'static,
        column: impl Into<String>,
    ) -> Self {
        Self::Custom { of: Own::new(name, Arc::new(statistic)), shuffle: Some(column.into()) }
    }
}

impl Definition for Custom {
    fn columns(&self) -> Vec<&str> {
        self.shuffle.as_deref().into_iter().collect()
    }

    fn outcome(&self) -> Option<&str> {
        None
    }

    fn bind(&self, table: &Table) -> Result<Bound> {
        let terms = self.terms(table)?;
        let measure = OwnMeasure { code: self.of.code().clone(), table: table.clone(), terms: terms.len() };
        Ok(Bound { terms, measure: Box::new(measure), thin_evidence: Vec::new() })
    }

    fn bind_permutable(&self, table: &Table) -> Result<Permutable> {
        let name = self.shuffle.clone().ok_or_else(|| refuse::nothing_to_permute(""))?;
        let mut terms = self.terms(table)?;
        require!(terms.len() == 1, several_terms_permuted("", terms.len()));
        // Rows that hold the same value cannot be told apart, so the first of them stands for all.
        let mut codes = vec![0; table.rows()];
        for alike in table.column(&name)?.rows_by_value() {
            alike.iter().for_each(|&row| codes[row as usize] = alike[0]);
        }
        let (code, rows) = (self.of.code().clone(), all_row_numbers(table));
        let value = move |codes: &[u32]| code.shuffled(&rows, &name, &gather(&rows, codes));
        let slack = ROUNDING * value(&codes)?.abs();
        Ok(Permutable {
            name: terms.remove(0),
            exchangeable: Exchangeable::Codes(codes),
            value: Box::new(value),
            slack,
        })
    }
}

impl Custom {
    fn terms(&self, table: &Table) -> Result<Vec<String>> {
        let terms = self.of.code().terms(&all_row_numbers(table))?;
        Ok(terms.filter(|terms| !terms.is_empty()).unwrap_or_else(|| vec![self.of.name().into()]))
    }
}

fn all_row_numbers(table: &Table) -> Vec<u32> {
    table.row_numbers(&Sample::all(table.rows()).rows())
}

struct OwnMeasure {
    code: Arc<dyn RowStatistic>,
    table: Table,
    terms: usize,
}

impl Measure for OwnMeasure {
    fn measure(&self, sample: &Sample, values: &mut Vec<f64>) -> Result<()> {
        let own = self.code.values(&self.table.row_numbers(&sample.copies()))?;
        require!(own.len() == self.terms, changing_terms("statistic", own.len(), self.terms));
        values.extend(own);
        Ok(())
    }

    fn without(&self, _: usize, _: &mut Vec<f64>) -> bool {
        false
    }

    fn jackknife_refits(&self) -> Option<usize> {
        Some(self.table.rows())
    }
}
