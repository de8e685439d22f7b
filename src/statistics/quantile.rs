//! A quantile, from one sort of the data.

use super::{Bound, Definition, Measure};
use crate::data::Table;
use crate::diagnostic::{Result, require};
use crate::math::moments::quantile_by;
use crate::math::{gather, order};
use crate::resample::Sample;
use crate::schema::variant;

variant! {
    /// The quantile at the share `p`, of type 7.
    #[non_exhaustive]
    Quantile { column: String, p: f64 }
}

impl super::Statistic {
    pub fn quantile(column: impl Into<String>, p: f64) -> Self {
        Self::Quantile { column: column.into(), p }
    }
}

impl Definition for Quantile {
    fn columns(&self) -> Vec<&str> {
        vec![&self.column]
    }

    fn bind(&self, table: &Table) -> Result<Bound> {
        require!((0.0..=1.0).contains(&self.p), out_of_range("p", self.p, 0.0, 1.0));
        Ok(Bound::one_term(
            format!("quantile {}", self.p),
            SampleQuantile::new(table.numbers("column", &self.column)?, self.p),
        ))
    }
}

pub(crate) struct SampleQuantile {
    p: f64,
    by_value: Vec<u32>,
    pub sorted: Vec<f64>,
    ranks: Vec<usize>,
}

impl SampleQuantile {
    pub fn new(values: &[f64], p: f64) -> Self {
        let by_value = order(values);
        let mut ranks = vec![0; values.len()];
        by_value.iter().enumerate().for_each(|(rank, &row)| ranks[row as usize] = rank);
        Self { p, sorted: gather(values, &by_value), by_value, ranks }
    }

    pub fn of(&self, sample: &Sample) -> f64 {
        let mut passed = 0;
        let mut copies = 0;
        quantile_by(sample.size(), self.p, |rank| {
            while copies <= rank {
                copies += sample.counts()[self.by_value[passed] as usize] as usize;
                passed += 1;
            }
            self.sorted[passed - 1]
        })
    }

    pub fn omitting(&self, row: Option<usize>) -> f64 {
        let omitted = row.map_or(usize::MAX, |row| self.ranks[row]);
        let rows = self.sorted.len() - usize::from(row.is_some());
        quantile_by(rows, self.p, |rank| self.sorted[rank + usize::from(rank >= omitted)])
    }
}

impl Measure for SampleQuantile {
    fn measure(&self, sample: &Sample, values: &mut Vec<f64>) -> Result<()> {
        values.push(self.of(sample));
        Ok(())
    }

    fn without(&self, row: usize, values: &mut Vec<f64>) -> bool {
        values.push(self.omitting(Some(row)));
        true
    }
}
