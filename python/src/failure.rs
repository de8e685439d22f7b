//! Errors, on their way out to Python.

use crate::Packed;
use pyo3::prelude::*;
use resample_lab::calls::Encoding;
use resample_lab::{Error, parse_request};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::cell::Cell;

thread_local! {
    /// What the caller's code raised, while the engine's own error makes its way out. That code runs on the caller's thread.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// Keeps an exception for [`checked`], and gives the engine an error in its place.
pub fn kept<T>(outcome: PyResult<T>) -> resample_lab::Result<T> {
    outcome.map_err(|raised| {
        RAISED.set(RAISED.take().or(Some(raised)));
        Error::custom("The caller's code raised an exception.")
    })
}

pub fn has_raised() -> bool {
    let raised = RAISED.take();
    let has_raised = raised.is_some();
    RAISED.set(raised);
    has_raised
}

/// A metric has no way to fail, so an exception is looked for even after work that went well.
pub fn checked<T>(outcome: resample_lab::Result<T>) -> PyResult<T> {
    match RAISED.take() {
        Some(raised) => Err(raised),
        None => outcome.map_err(|error| Python::attach(|py| exception(py, &error).unwrap_or_else(|failure| failure))),
    }
}

fn exception(py: Python, error: &Error) -> PyResult<PyErr> {
    Ok(PyErr::from_value(py.import("resample_lab.errors")?.call_method1("from_engine", (Packed::encode(error),))?))
}

pub fn parse_json(json: &str) -> PyResult<Value> {
    serde_json::from_str(json).map_err(|error| pyo3::exceptions::PyValueError::new_err(error.to_string()))
}

pub fn parse<T: DeserializeOwned>(json: &str) -> PyResult<T> {
    checked(parse_request(&parse_json(json)?))
}
