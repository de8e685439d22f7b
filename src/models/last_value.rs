//! Predicts that nothing changes: the baseline of a series in time.

use super::Model;
use super::registry::declare::model;
use super::registry::family::{Family, Features, Predicts, Setting};
use super::registry::suggestion::{Suggestion, TableShape};
use crate::data::{Data, Task};
use crate::diagnostic::{Result, refuse};
use crate::learn::{Constant, Fitted, Memory, Prepared, Seed};
use crate::resample::Sample;

model! {
    /// The target of the latest training row. Only under `rollingOrigin`.
    LastValue "lastValue" {}
}

impl Model {
    pub fn last_value() -> Self {
        Self::LastValue { features: None }
    }
}

impl Family for LastValue {
    const PREDICTS: Predicts = Predicts::Either;
    const FEATURES: Features = Features::Ignores;

    fn prepare(_: &[Self], data: &Data, setting: &Setting) -> Result<Box<dyn Prepared>> {
        let clock = setting.enclosing.clock.as_ref().ok_or_else(|| refuse::needs_time_order(""))?;
        Ok(Box::new(PreparedLastValue { by_time: clock.order(data.source())?, data: data.clone() }))
    }

    /// It is what the others are measured against, and not one of them.
    fn suggest(_: &TableShape) -> Option<Suggestion> {
        None
    }
}

struct PreparedLastValue {
    data: Data,
    by_time: Vec<u32>,
}

impl Prepared for PreparedLastValue {
    fn fit(&self, train: &Sample, _: Seed) -> Result<Box<dyn Fitted>> {
        let latest = self.by_time.iter().rfind(|&&row| train.counts()[row as usize] > 0);
        let target = latest.map_or(f64::NAN, |&row| self.data.targets()[row as usize]);
        let task = self.data.task();
        let output = match task {
            Task::Regression => vec![target],
            Task::Classification { classes } => (0..classes).map(|class| f64::from(class as f64 == target)).collect(),
        };
        Ok(Box::new(Constant { output, task, candidates: 1 }))
    }

    fn memory(&self) -> Memory {
        Memory { shared: self.data.rows() as f64, per_fit: 6.0 * self.data.rows() as f64 }
    }
}
