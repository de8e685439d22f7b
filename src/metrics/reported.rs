//! The metrics of one request.

use super::NamedMetric;
use crate::data::{Data, Task};
use crate::diagnostic::{Result, Within, require};
use crate::learn::{MetricTally, Predictions, Target};
use crate::math::kernels::all_finite;
use std::collections::BTreeMap;

/// The metrics that a request reports: those that it lists, and the one that it selects by.
#[derive(Clone, Default)]
pub(crate) struct Reported {
    pub metrics: Vec<NamedMetric>,
    /// A position among them.
    pub select_by: Option<usize>,
}

impl Reported {
    pub fn new(listed: &[NamedMetric], select_by: Option<&NamedMetric>, target: &str, task: Task) -> Result<Self> {
        for (i, metric) in listed.iter().enumerate() {
            let field = format!("metrics[{i}]");
            let name = metric.name();
            require!(listed[..i].iter().all(|earlier| earlier.name() != name), repeated_metric(&field, name));
            metric.check(target, task).within(&field)?;
        }
        let mut metrics = listed.to_vec();
        let Some(select_by) = select_by else { return Ok(Self { metrics, select_by: None }) };
        select_by.check(target, task).within("selectBy")?;
        let position = listed.iter().position(|metric| metric.name() == select_by.name());
        metrics.extend(position.is_none().then(|| select_by.clone()));
        Ok(Self { metrics, select_by: position.or(Some(listed.len())) })
    }

    pub fn tally(&self, data: &Data, candidates: usize) -> MetricTally {
        MetricTally::new(self.metrics.iter().map(NamedMetric::metric).collect(), data, candidates)
    }

    /// Each one's score; NaN if a fit failed.
    pub fn scores(&self, predictions: &Predictions, target: Target, counts: &[f64]) -> Vec<f64> {
        let score = |named: &NamedMetric| match all_finite(predictions.values()) {
            true => named.metric().score(predictions, target, counts),
            false => f64::NAN,
        };
        self.metrics.iter().map(score).collect()
    }

    /// Something of each, given its position, under its name.
    pub fn by_name<T>(&self, of: impl Fn(usize) -> T) -> BTreeMap<String, T> {
        let mut named = BTreeMap::new();
        // Collecting would bring a sort routine for each kind of value into the wasm.
        for (position, metric) in self.metrics.iter().enumerate() {
            named.insert(metric.name().into(), of(position));
        }
        named
    }
}
