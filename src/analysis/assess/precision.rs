//! How sure a held-out score is.
//!
//! The spread of a few folds' errors is itself so unsure that a range from it must be very wide. The spread of the rows'
//! losses is well known (Bayle, Bayle, Janson and Mackey 2020), so the range starts from that. It misses how much the
//! fits vary, which the corrected t sees once there are many splits; the wider of the two is then taken.

use super::trial::Trial;
use crate::estimate::corrected::Correction;
use crate::math::distribution::critical_t;
use crate::math::{defined, finite};

const MANY_SPLITS: usize = 20;
/// A panel with fewer origins is judged by how its members differ.
const FEW_ORIGINS: usize = 5;

pub(super) struct Precision<'a> {
    trial: &'a Trial,
    correction: Correction<'a>,
    /// The tested rows, in sets that are independent of each other.
    pub units: Vec<Vec<u32>>,
}

impl<'a> Precision<'a> {
    pub fn new(trial: &'a Trial) -> Self {
        let (cases, roles) = (&trial.setup.cases, &trial.setup.roles);
        let by_column = |name: &String| cases.table.column(name).ok().map(|column| column.rows_by_value());
        let members = roles.groups.as_ref().filter(|_| trial.plan.splits < FEW_ORIGINS).and_then(by_column);
        let mut units = match (&cases.history, members) {
            (Some(_), Some(members)) if members.len() > trial.plan.splits => members,
            // Forecasts from one origin miss together.
            (Some(_), _) => trial.splits.iter().map(|split| split.rows.clone()).collect(),
            (None, _) => {
                let single_rows = || (0..cases.table.rows() as u32).map(|row| vec![row]).collect();
                cases.kept_whole.as_ref().and_then(by_column).unwrap_or_else(single_rows)
            }
        };
        units.iter_mut().for_each(|rows| rows.retain(|&row| trial.tally.times_tested[row as usize] > 0.0));
        units.retain(|rows| !rows.is_empty());
        Self { trial, correction: trial.tally.correction(), units }
    }

    pub fn has_many_splits(&self) -> bool {
        self.trial.tally.errors.evidence(self.trial.tally.errors.test_sizes()).len() >= MANY_SPLITS
    }

    /// Half the width of a 95% range, from each row's influence. Rows that the score leaves out have NaN.
    pub fn by_rows(&self, influences: &[f64]) -> Option<f64> {
        let (mut count, mut squares) = (0.0, 0.0);
        for unit in &self.units {
            let own = unit.iter().map(|&row| influences[row as usize]).filter(|influence| !influence.is_nan());
            if let Some(sum) = own.reduce(|a, b| a + b) {
                (count, squares) = (count + 1.0, squares + sum * sum);
            }
        }
        if count < 2.0 {
            return None;
        }
        // Splits share their training rows, as in the corrected t.
        let overlap = if self.trial.splits.len() > 1 { self.correction.overlap } else { 0.0 };
        finite(critical_t(0.05, count - 1.0) * (squares * count / (count - 1.0) * (1.0 + overlap)).sqrt())
    }

    /// The same by the corrected t, from a value for each split.
    pub fn by_splits(&self, values: &[f64]) -> Option<f64> {
        let has_spread = values.len() == self.trial.splits.len() && defined(values).len() >= 2;
        has_spread.then(|| self.correction.interval(0.0, values)).flatten().map(|[_, margin]| margin)
    }

    pub fn margin(&self, influences: &[f64], by_split: &[f64]) -> Option<f64> {
        let by_splits = self.by_splits(by_split).filter(|_| self.has_many_splits());
        self.by_rows(influences).into_iter().chain(by_splits).reduce(f64::max)
    }
}
