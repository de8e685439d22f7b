//! JavaScript functions as a statistic, a learner or a metric. `js/own/` has checked what each one returns.

use super::Thrown;
use crate::calls::Callbacks;
use crate::data::{Data, Rows};
use crate::diagnostic::{Error, Result, refuse};
use crate::learn::{Fitted, Learner, Metric, Predictions, Prepared, RowStatistic, Seed, Target};
use crate::math::gather;
use crate::resample::Sample;
use js_sys::{Array, Float64Array, Function};
use std::cell::Cell;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
/**
 * Takes a sample's row numbers, repeats included, and gives a number or several. In a permutation test, each row is to take
 * its cell of the shuffled column from the row at the same place in `donors`.
 */
export type OwnStatistic = (rows: Uint32Array, donors: Uint32Array) => number | null | (number | null)[] | Record<string, number | null>;
/** A number, a class, or each class's probability, by name or in the order of `classes`. */
export type OwnPrediction = number | string | boolean | null | ArrayLike<number> | Record<string, number>;
/** Takes the training rows, and returns a function that predicts rows. */
export type OwnLearner = (train: Uint32Array, about: { classes: string[]; seed: number }) => (rows: Uint32Array) => ArrayLike<OwnPrediction>;
/** Made by `customMetric`. */
export interface OwnMetric { readonly metric: string }
";

#[wasm_bindgen]
extern "C" {
    /// Made by `js/own/`. Which members it has depends on its role.
    #[derive(Clone)]
    type Callback;

    #[wasm_bindgen(method, getter)]
    fn role(this: &Callback) -> String;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Callback) -> String;

    #[wasm_bindgen(method, catch)]
    fn terms(this: &Callback, rows: Vec<u32>) -> Thrown<Option<Vec<String>>>;
    #[wasm_bindgen(method, catch)]
    fn values(this: &Callback, rows: Vec<u32>, donors: Option<Vec<u32>>) -> Thrown<Vec<f64>>;

    #[wasm_bindgen(method, getter, js_name = takesValues)]
    fn takes_values(this: &Callback) -> bool;
    #[wasm_bindgen(method, catch)]
    fn fit(this: &Callback, rows: &JsValue, targets: Vec<f64>, classes: Vec<String>, seed: u32) -> Thrown<Function>;

    #[wasm_bindgen(method, getter, js_name = higherIsBetter)]
    fn higher_is_better(this: &Callback) -> bool;
    #[wasm_bindgen(method, getter, js_name = usesProbabilities)]
    fn uses_probabilities(this: &Callback) -> bool;
    #[wasm_bindgen(method, catch, js_name = score)]
    fn score_rows(
        this: &Callback,
        targets: Vec<f64>,
        values: Vec<f64>,
        shares: Vec<f64>,
        classes: Vec<String>,
        positive: usize,
    ) -> Thrown<f64>;
}

thread_local! {
    /// What a function last threw, while the engine's own error makes its way out. The engine may do without that work.
    static THROWN: Cell<Option<JsValue>> = const { Cell::new(None) };
    /// What a metric threw, which has no way to fail.
    static UNREPORTED: Cell<Option<JsValue>> = const { Cell::new(None) };
}

/// What lies behind the engine's error, if anything was thrown.
pub(super) fn take_thrown(error: &Error) -> Option<JsValue> {
    UNREPORTED.take().or(THROWN.take().filter(|_| error.is_custom()))
}

/// For after each piece of work.
pub(super) fn check_thrown() -> Thrown<()> {
    UNREPORTED.take().map_or(Ok(()), Err)
}

fn kept<T>(outcome: Thrown<T>) -> Result<T> {
    outcome.map_err(|thrown| {
        THROWN.set(Some(thrown));
        Error::custom("The function threw.")
    })
}

/// `code` has a callback for each position that the request refers to.
pub(super) fn callbacks(code: &Array) -> Callbacks {
    let mut callbacks = Callbacks::default();
    for own in code.iter().map(Callback::unchecked_from_js) {
        match &own.role()[..] {
            "model" => callbacks.add_learner(&own.name(), OwnCode(own)),
            "metric" => callbacks.add_metric(&own.name(), OwnCode(own)),
            _ => callbacks.add_statistic(&own.name(), OwnCode(own)),
        }
    }
    callbacks
}

struct OwnCode(Callback);

impl RowStatistic for OwnCode {
    fn value(&self, rows: &[u32]) -> Result<f64> {
        Ok(self.values(rows)?[0])
    }

    fn terms(&self, rows: &[u32]) -> Result<Option<Vec<String>>> {
        kept(self.0.terms(rows.to_vec()))
    }

    fn values(&self, rows: &[u32]) -> Result<Vec<f64>> {
        kept(self.0.values(rows.to_vec(), None))
    }

    fn shuffled(&self, rows: &[u32], _: &str, donors: &[u32]) -> Result<f64> {
        Ok(kept(self.0.values(rows.to_vec(), Some(donors.to_vec())))?[0])
    }
}

impl Metric for OwnCode {
    fn score(&self, predictions: &Predictions, target: Target, counts: &[f64]) -> f64 {
        let (targets, predictions) = predictions.with_copies(target.values, counts);
        let Predictions { values, probabilities, .. } = predictions;
        let score = self.0.score_rows(targets, values, probabilities, target.classes.to_vec(), target.positive);
        score.map_err(|thrown| UNREPORTED.set(UNREPORTED.take().or(Some(thrown)))).unwrap_or(f64::NAN)
    }

    fn needs_probabilities(&self) -> bool {
        self.0.uses_probabilities()
    }

    fn badness(&self, score: f64) -> f64 {
        if self.0.higher_is_better() { -score } else { score }
    }
}

impl Learner for OwnCode {
    fn prepare(&self, data: &Data) -> Result<Box<dyn Prepared>> {
        Ok(Box::new(OnData { code: self.0.clone(), data: data.clone() }))
    }

    fn needs_row_numbers(&self) -> bool {
        !self.0.takes_values()
    }
}

#[derive(Clone)]
struct OnData {
    code: Callback,
    data: Data,
}

impl OnData {
    /// Their numbers, or else `[count, ...features]` with a `[name, values, levels]` for each feature.
    fn handed(&self, rows: Rows) -> Result<JsValue> {
        if !self.code.takes_values() {
            let positions = rows.positions().ok_or_else(|| refuse::custom_needs_row_numbers("models"))?;
            return Ok(self.data.row_numbers(positions).into());
        }
        let handed = Array::of1(&rows.count().into());
        for (feature, (name, column)) in self.data.features().columns().enumerate() {
            let values = Float64Array::from(&rows.feature(feature)[..]);
            handed.push(&Array::of3(&name.into(), &values, &column.levels.clone().into()));
        }
        Ok(handed.into())
    }
}

impl Prepared for OnData {
    fn fit(&self, train: &Sample, seed: Seed) -> Result<Box<dyn Fitted>> {
        let (data, rows) = (&self.data, train.copies());
        let targets = gather(data.targets(), &rows);
        let predict =
            kept(self.code.fit(&self.handed(data.at(&rows))?, targets, data.class_names().to_vec(), seed.value()))?;
        Ok(Box::new(OwnFit { predict, on: self.clone() }))
    }
}

struct OwnFit {
    /// Returns `[values, probabilities]`, of which one may be empty.
    predict: Function,
    on: OnData,
}

impl Fitted for OwnFit {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        let predicted: Array = kept(self.predict.call1(&JsValue::UNDEFINED, &self.on.handed(rows)?))?.unchecked_into();
        let [values, probabilities] = [0, 1].map(|part| Float64Array::unchecked_from_js(predicted.get(part)).to_vec());
        Ok(vec![Predictions::of_parts(values, probabilities, &self.on.data)?])
    }
}
