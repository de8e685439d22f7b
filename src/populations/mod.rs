//! Known populations, whose true error and true statistics can be computed: one file for each, registered here.

mod curve;
mod mixture;
mod noise;
mod returns;
mod rivals;
mod skewed;
mod subjects;
mod truth;
mod twins;
mod walk;

pub use curve::Shape;
pub(crate) use truth::Truth;

use crate::data::{Column, Table};
use crate::diagnostic::{Result, Within, limits, refuse, require};
use crate::resample::random::Stream;
use crate::schema::registry;
use crate::statistics::Statistic;

registry! {
    /// Each has the target `y`, unless it says otherwise.
    pub enum Population: Distribution { curve, mixture, noise, twins, rivals, subjects, walk, returns, skewed }
}

impl Default for Population {
    fn default() -> Self {
        Self::Twins {}
    }
}

pub(crate) trait Distribution: Send + Sync {
    fn check(&self) -> Result<()> {
        Ok(())
    }

    fn features(&self) -> Vec<String>;

    /// Whether `y` holds the classes a and b, drawn as 0 and 1.
    fn has_classes(&self) -> bool {
        false
    }

    /// The features, then any `y`, then any `subject`, of each row in turn. A larger table begins with a smaller one.
    fn rows<'a>(&'a self, stream: &'a mut Stream) -> Box<dyn FnMut(usize) -> Vec<f64> + 'a>;

    /// The regression function, or the probability of class b, if the features have a bearing on it.
    fn function(&self) -> Option<Function<'_>> {
        None
    }

    /// Whether `truth` is the same for every sample.
    fn has_fixed_truth(&self) -> bool {
        self.function().is_some()
    }

    fn truth(&self, _sample: &Table, _stream: &mut Stream) -> Result<Truth> {
        Err(refuse::no_true_error("population"))
    }

    fn true_value(&self, _statistic: &Statistic) -> Option<f64> {
        None
    }
}

/// Of the features at one point.
pub(crate) type Function<'a> = Box<dyn Fn(&[f64]) -> f64 + 'a>;

impl dyn Distribution {
    pub fn check_size(&self, rows: u32) -> Result<()> {
        require!(rows >= 2, too_small("n", rows, 2.0));
        self.check().within("population")?;
        limits::ROWS.check("n", f64::from(rows))?;
        limits::CELLS.check("The simulated table", f64::from(rows) * (self.features().len() + 2) as f64)
    }

    pub fn draw(&self, rows: usize, stream: &mut Stream) -> Result<Table> {
        let mut columns = Vec::new();
        for row in (0..rows).map(self.rows(stream)) {
            columns.resize(row.len(), Vec::new());
            columns.iter_mut().zip(row).for_each(|(column, value)| column.push(value));
        }
        let names = self.features().into_iter().chain(["y".into(), "subject".into()]);
        let column = |(name, values): (String, Vec<f64>)| {
            let levels = (self.has_classes() && name == "y").then(|| vec!["a".into(), "b".into()]);
            (name, Column::coded(values, levels))
        };
        Table::from_columns(names.zip(columns).map(column))
    }
}

/// `x1`, `x2`, …
fn numbered_features(count: u32) -> Vec<String> {
    (1..=count).map(|i| format!("x{i}")).collect()
}
