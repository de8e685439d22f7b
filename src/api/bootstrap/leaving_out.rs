//! Measures a statistic without each row, or each group, for the jackknife.

use crate::diagnostic::Result;
use crate::math::defined;
use crate::math::moments::mean;
use crate::resample::{Plan, Sample};
use crate::statistics::Bound;

pub(super) struct LeavingOut {
    rows: usize,
    /// The sets of rows that are left out in turn, stratum after stratum; each row alone, in order, unless given.
    sets: Option<Vec<Vec<u32>>>,
    /// How many sets each stratum has.
    strata: Vec<usize>,
    /// Whether leaving one out can cost as much as a replicate, so that it belongs in the job's units.
    is_costly: bool,
    /// About how many have no closed form.
    pub refits: usize,
}

impl LeavingOut {
    pub fn new(plan: &Plan, rows: usize, statistic: &Bound, has_groups: bool) -> Self {
        let clusters = plan.clusters();
        let strata: Vec<usize> = clusters.as_ref().map_or(vec![rows], |strata| strata.iter().map(Vec::len).collect());
        let refits = if has_groups { Some(strata.iter().sum()) } else { statistic.measure.jackknife_refits() };
        Self {
            rows,
            sets: clusters.map(|strata| strata.concat()),
            is_costly: refits.is_some(),
            // A closed form fails only at rows of leverage 1, and each of those takes up a term.
            refits: refits.unwrap_or(statistic.terms.len() - 1),
            strata,
        }
    }

    fn count(&self) -> usize {
        self.strata.iter().sum()
    }

    pub fn has_single_rows(&self) -> bool {
        self.count() == self.rows
    }

    /// How many of them the job's units measure.
    pub fn in_units(&self) -> usize {
        if self.is_costly { self.count() } else { 0 }
    }

    /// Appends the terms without the set at `index`.
    pub fn measure(&self, statistic: &Bound, index: usize, values: &mut Vec<f64>) -> Result<()> {
        let alone = [index as u32];
        let members = self.sets.as_ref().map_or(&alone[..], |sets| &sets[index]);
        match members {
            &[row] if statistic.measure.without(row as usize, values) => Ok(()),
            _ => statistic.measure.measure(&Sample::without(self.rows, members), values),
        }
    }

    /// The terms without each set, given those that the job's units measured.
    pub fn all_values(&self, statistic: &Bound, from_units: &[f64]) -> Vec<f64> {
        let mut values = from_units.to_vec();
        for index in self.in_units()..self.count() {
            self.measure(statistic, index, &mut values).expect("only a caller's own statistic fails, and it is costly");
        }
        values
    }

    /// Divides a value for each set among the strata.
    pub fn by_stratum(&self, values: &[f64]) -> Vec<Vec<f64>> {
        let mut values = values.iter().copied();
        self.strata.iter().map(|&count| values.by_ref().take(count).collect()).collect()
    }

    /// Each row's influence: its stratum's mean value less the value without it, or 0 if that is undefined.
    pub fn by_row(&self, strata: &[Vec<f64>]) -> Vec<f64> {
        let mut influences = vec![0.0; self.rows];
        let mut index = 0;
        for values in strata {
            let centre = mean(&defined(values));
            for value in values {
                let row = self.sets.as_ref().map_or(index, |sets| sets[index][0] as usize);
                influences[row] = if value.is_finite() { centre - value } else { 0.0 };
                index += 1;
            }
        }
        influences
    }
}
