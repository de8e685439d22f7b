//! The mean.

use super::{Bound, Definition, Measure};
use crate::data::Table;
use crate::diagnostic::Result;
use crate::math::moments::{counted_sums, total};
use crate::math::sorted;
use crate::resample::Sample;
use crate::schema::variant;

variant! {
    /// The mean of `column`.
    Mean { column: String }
}

impl super::Statistic {
    pub fn mean(column: impl Into<String>) -> Self {
        Self::Mean { column: column.into() }
    }
}

impl Definition for Mean {
    fn columns(&self) -> Vec<&str> {
        vec![&self.column]
    }

    fn bind(&self, table: &Table) -> Result<Bound> {
        Ok(Bound::one_term("mean", SampleMean::new(table.numbers("column", &self.column)?)))
    }
}

pub(super) struct SampleMean {
    offsets: Vec<f64>,
    origin: f64,
    sum: f64,
}

impl SampleMean {
    pub fn new(values: &[f64]) -> Self {
        // Sums keep the most digits about the median.
        let origin = sorted(values)[values.len() / 2];
        let offsets: Vec<f64> = values.iter().map(|value| value - origin).collect();
        Self { sum: total(&offsets), offsets, origin }
    }

    pub fn of(&self, sample: &Sample) -> f64 {
        let [size, sum, _] = counted_sums(&self.offsets, sample.counts());
        self.origin + sum / size
    }

    pub fn omitting(&self, row: Option<usize>) -> f64 {
        let rows = self.offsets.len() - usize::from(row.is_some());
        self.origin + (self.sum - row.map_or(0.0, |row| self.offsets[row])) / rows as f64
    }
}

impl Measure for SampleMean {
    fn measure(&self, sample: &Sample, values: &mut Vec<f64>) -> Result<()> {
        values.push(self.of(sample));
        Ok(())
    }

    fn measure_with_se(&self, sample: &Sample, values: &mut Vec<f64>, ses: &mut Vec<f64>) -> Result<()> {
        let [size, sum, squares] = counted_sums(&self.offsets, sample.counts());
        let scatter = squares - sum * sum / size;
        // What a sample of equal values leaves is rounding.
        let scatter = if scatter > 1e-14 * squares { scatter } else { 0.0 };
        values.push(self.origin + sum / size);
        ses.push((scatter / (size - 1.0) / size).sqrt());
        Ok(())
    }

    fn without(&self, row: usize, values: &mut Vec<f64>) -> bool {
        values.push(self.omitting(Some(row)));
        true
    }
}
