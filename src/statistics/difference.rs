//! The difference between two groups' means.

use super::mean::SampleMean;
use super::{Bound, Definition, Measure};
use crate::data::Table;
use crate::diagnostic::{Result, refuse};
use crate::math::gather;
use crate::resample::Sample;
use crate::schema::variant;

variant! {
    /// The mean of `column` in the first of the two groups of `by`, in sorted order, less that in the second.
    Difference { column: String, by: String }
}

impl Definition for Difference {
    fn columns(&self) -> Vec<&str> {
        vec![&self.column, &self.by]
    }

    fn bind(&self, table: &Table) -> Result<Bound> {
        let labels = table.column(&self.by)?;
        let values = table.numbers("column", &self.column)?;
        let groups = <[Vec<u32>; 2]>::try_from(labels.rows_by_value())
            .map_err(|groups| refuse::not_two_groups("by", &self.by, groups.len()))?;
        let levels: Vec<String> = groups.iter().map(|rows| labels.text(rows[0] as usize)).collect();
        let term = levels.join(" − ");
        let means = GroupMeans(groups.map(|rows| (SampleMean::new(&gather(values, &rows)), rows)));
        Ok(Bound { terms: vec![term], measure: Box::new(means) })
    }
}

/// Each group's mean and its rows, ascending.
struct GroupMeans([(SampleMean, Vec<u32>); 2]);

impl Measure for GroupMeans {
    fn measure(&self, sample: &Sample, values: &mut Vec<f64>) {
        let [first, second] =
            self.0.each_ref().map(|(mean, rows)| mean.of(&Sample::new(gather(sample.counts(), rows))));
        values.push(first - second);
    }

    fn without(&self, row: usize, values: &mut Vec<f64>) -> bool {
        let [first, second] =
            self.0.each_ref().map(|(mean, rows)| mean.omitting(rows.binary_search(&(row as u32)).ok()));
        values.push(first - second);
        true
    }
}
