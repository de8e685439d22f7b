//! Python objects as a learner, a metric or a statistic. `resample_lab/own/` makes them, and checks what they return.

use crate::failure::{fatal, going_on, kept};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use resample_lab::Result;
use resample_lab::calls::Callbacks;
use resample_lab::learn::*;
use std::sync::Arc;

/// Nothing is known of the caller's model, so a fit is priced as a forest's in scikit-learn, and `assess` takes few.
const PER_FIT: f64 = 1e8;
const PER_PREDICTION: f64 = 3e6;
const PER_TRAINING_CELL: f64 = 500.0;
const PER_TEST_CELL: f64 = 50.0;

/// `code` has an object for each position that the request refers to.
pub fn callbacks(code: Vec<Bound<PyAny>>) -> PyResult<Callbacks> {
    let mut callbacks = Callbacks::default();
    for own in code {
        let (role, name): (String, String) = (own.getattr("role")?.extract()?, own.getattr("name")?.extract()?);
        let code = OwnCode(Arc::new(own.clone().unbind()));
        match &role[..] {
            "model" => callbacks.add_learner(&name, code),
            "metric" => {
                let flag = |name| own.getattr(name)?.is_truthy();
                let (higher_is_better, probabilities) = (flag("higher_is_better")?, flag("probabilities")?);
                callbacks.add_metric(&name, OwnMetric { code, higher_is_better, probabilities });
            }
            _ => callbacks.add_statistic(&name, code),
        }
    }
    Ok(callbacks)
}

#[derive(Clone)]
struct OwnCode(Arc<Py<PyAny>>);

impl OwnCode {
    fn call<T>(
        &self,
        method: &str,
        arguments: impl for<'py> FnOnce(Python<'py>) -> PyResult<Bound<'py, PyTuple>>,
        read: impl FnOnce(Bound<PyAny>) -> PyResult<T>,
    ) -> Result<T> {
        going_on()?;
        kept(Python::attach(|py| read(self.0.bind(py).call_method1(method, arguments(py)?)?)))
    }
}

/// NumPy reads a list of numbers from its bytes.
fn bytes<T: bytemuck::Pod>(numbers: &[T]) -> &[u8] {
    bytemuck::cast_slice(numbers)
}

fn numbers(array: Bound<PyAny>) -> PyResult<Vec<f64>> {
    PyBuffer::get(&array)?.to_vec(array.py())
}

impl RowStatistic for OwnCode {
    fn value(&self, rows: &[u32]) -> Result<f64> {
        Ok(self.values(rows)?[0])
    }

    fn terms(&self, rows: &[u32]) -> Result<Option<Vec<String>>> {
        self.call("terms", |py| (bytes(rows),).into_pyobject(py), |terms| terms.extract())
    }

    fn values(&self, rows: &[u32]) -> Result<Vec<f64>> {
        self.call("values", |py| (bytes(rows),).into_pyobject(py), numbers)
    }

    fn shuffled(&self, rows: &[u32], column: &str, donors: &[u32]) -> Result<f64> {
        Ok(self.call("shuffled", |py| (bytes(rows), column, bytes(donors)).into_pyobject(py), numbers)?[0])
    }
}

struct OwnMetric {
    code: OwnCode,
    higher_is_better: bool,
    probabilities: bool,
}

impl Metric for OwnMetric {
    fn score(&self, predictions: &Predictions, target: Target, counts: &[f64]) -> f64 {
        let (targets, own) = predictions.with_copies(target.values, counts);
        let arguments =
            (bytes(&targets), bytes(own.values()), bytes(own.probabilities()), target.classes, target.positive);
        // A metric has no way to fail.
        fatal(self.code.call("score", |py| arguments.into_pyobject(py), |score| score.extract())).unwrap_or(f64::NAN)
    }

    fn needs_probabilities(&self) -> bool {
        self.probabilities
    }

    fn badness(&self, score: f64) -> f64 {
        if self.higher_is_better { -score } else { score }
    }
}

impl Learner for OwnCode {
    fn prepare(&self, data: &Data) -> Result<Box<dyn Prepared>> {
        Ok(Box::new(OnData { code: self.clone(), data: data.clone() }))
    }

    fn prepares_features(&self) -> bool {
        true
    }
}

/// Either stage of a learner: the object that fits, or the one that it returned.
struct OnData {
    code: OwnCode,
    data: Data,
}

/// Neighbouring features that are the same rows of one frame, with that frame and those rows. A feature that the engine
/// made stands alone, with no frame and with its values.
type Block<'a> = (Vec<&'a str>, Option<Py<PyAny>>, Vec<u8>);

impl OnData {
    fn blocks<'a>(&'a self, py: Python, rows: Rows) -> Vec<Block<'a>> {
        let mut blocks: Vec<Block> = Vec::new();
        for (feature, (name, _)) in self.data.features().columns().enumerate() {
            let trace = rows.trace(feature);
            let source = trace.as_ref().and_then(|trace| trace.source().downcast_ref::<Py<PyAny>>());
            match (trace.as_ref().zip(source), blocks.last_mut()) {
                (Some((trace, _)), Some((names, Some(_), last))) if bytes(trace.rows()) == last => names.push(name),
                (Some((trace, source)), _) => {
                    blocks.push((vec![name], Some(source.clone_ref(py)), bytes(trace.rows()).into()))
                }
                (None, _) => blocks.push((vec![name], None, bytes(&rows.feature(feature)).into())),
            }
        }
        blocks
    }
}

impl Prepared for OnData {
    fn fit(&self, train: &Sample, seed: Seed) -> Result<Box<dyn Fitted>> {
        let (data, rows) = (&self.data, train.copies());
        let numbers = data.row_numbers(&rows);
        let fitted = self.code.call(
            "fit",
            |py| (self.blocks(py, data.at(&rows)), bytes(&numbers), data.class_names(), seed.value()).into_pyobject(py),
            |fitted| Ok(fitted.unbind()),
        )?;
        Ok(Box::new(Self { code: OwnCode(Arc::new(fitted)), data: data.clone() }))
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        let cells = PER_TRAINING_CELL * train_rows + PER_TEST_CELL * test_rows;
        PER_FIT + PER_PREDICTION * f64::from(test_rows > 0.0) + cells * self.data.feature_count() as f64
    }
}

impl Fitted for OnData {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        let wants_probabilities = self.data.probabilities() != Probabilities::Unused;
        let (values, probabilities) = self.code.call(
            "predict",
            |py| (self.blocks(py, rows), wants_probabilities).into_pyobject(py),
            |parts| Ok((numbers(parts.get_item(0)?)?, numbers(parts.get_item(1)?)?)),
        )?;
        Ok(vec![Predictions::of_parts(values, probabilities, &self.data)?])
    }
}
