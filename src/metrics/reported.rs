//! The metrics of one request.

use super::NamedMetric;
use crate::data::{Data, Task};
use crate::diagnostic::{Result, Warning, Within, require, warn};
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

    /// Of the means that cannot be taken at face value.
    pub fn warnings(&self, tally: &MetricTally) -> Vec<Warning> {
        let of_metric = |(position, metric): (usize, &NamedMetric)| {
            let [splits, defined] = tally.fewest_defined(position)?;
            match tally.has_single_rows() {
                true => Some(warn::metric_of_single_rows(metric.name())),
                false => (defined < splits).then(|| warn::metric_in_few_splits(metric.name(), defined, splits)),
            }
        };
        self.metrics.iter().enumerate().filter_map(of_metric).collect()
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
        self.metrics.iter().enumerate().map(|(position, metric)| (metric.name().into(), of(position))).collect()
    }
}
