//! A JavaScript function as a statistic or a learner. `js/own.js` has checked what each one returns.

use crate::data::{Data, Rows};
use crate::diagnostic::{Error, Result, refuse, require};
use crate::learn::{Fitted, Learner, Own, Predictions, Prepared, RowStatistic, Seed};
use crate::resample::Sample;
use js_sys::{Array, Float64Array, Function, Uint32Array};
use std::any::Any;
use std::cell::Cell;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
/** Takes a sample's row numbers, repeats included. */
export type OwnStatistic = (rows: Uint32Array) => number | null;
/** Takes the training rows, and returns a function that predicts rows. */
export type OwnLearner = (train: Uint32Array) => (rows: Uint32Array) => ArrayLike<number | null>;
";

const NAME: &str = "custom";

thread_local! {
    /// What a function threw, while the engine's own error makes its way out.
    static THROWN: Cell<Option<JsValue>> = const { Cell::new(None) };
}

pub(super) fn take_thrown() -> Option<JsValue> {
    THROWN.take()
}

#[derive(Clone)]
struct OfRows(Function);

impl OfRows {
    fn call(&self, rows: &[u32]) -> Result<JsValue> {
        self.0.call1(&JsValue::UNDEFINED, &Uint32Array::from(rows)).map_err(|thrown| {
            THROWN.set(Some(thrown));
            Error::custom("The function threw.")
        })
    }
}

/// `code` holds a `[role, function]` for each position that the request refers to.
pub(super) fn callbacks(code: &Array) -> Vec<Box<dyn Any>> {
    let own = |entry: JsValue| -> Box<dyn Any> {
        let entry: Array = entry.unchecked_into();
        let function = Arc::new(OfRows(entry.get(1).unchecked_into()));
        match entry.get(0) == "fit" {
            true => Box::new(Own::<dyn Learner>::new(NAME, function)),
            false => Box::new(Own::<dyn RowStatistic>::new(NAME, function)),
        }
    };
    code.iter().map(own).collect()
}

impl RowStatistic for OfRows {
    fn value(&self, rows: &[u32]) -> Result<f64> {
        Ok(self.call(rows)?.as_f64().unwrap_or(f64::NAN))
    }
}

/// Either stage of a learner: the function that fits, or the one that it returned.
struct OnData {
    function: OfRows,
    data: Data,
}

impl Learner for OfRows {
    fn prepare(&self, data: &Data) -> Result<Box<dyn Prepared>> {
        require!(data.task().is_regression(), model_needs_numbers("", "A custom model"));
        Ok(Box::new(OnData { function: self.clone(), data: data.clone() }))
    }

    fn needs_row_numbers(&self) -> bool {
        true
    }
}

impl Prepared for OnData {
    fn fit(&self, train: &Sample, _: Seed) -> Result<Box<dyn Fitted>> {
        let predict = self.function.call(&self.data.row_numbers(&train.copies()))?;
        Ok(Box::new(Self { function: OfRows(predict.unchecked_into()), data: self.data.clone() }))
    }
}

impl Fitted for OnData {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        let positions = rows.positions().ok_or_else(|| refuse::custom_needs_row_numbers("models"))?;
        let values: Float64Array = self.function.call(&self.data.row_numbers(positions))?.unchecked_into();
        Ok(vec![Predictions::numbers(values.to_vec())])
    }
}
