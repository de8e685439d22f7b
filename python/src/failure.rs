//! Errors, on their way out to Python.

use crate::Packed;
use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;
use resample_lab::calls::Encoding;
use resample_lab::{Error, parse_request};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::cell::Cell;

// The caller's code runs on the caller's thread.
thread_local! {
    /// What it last raised, while the engine's own error makes its way out. The engine may do without that work.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
    /// What must end the call, whatever the engine makes of it.
    static FATAL: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// Keeps an exception for [`checked`], and gives the engine an error in its place.
pub fn kept<T>(outcome: PyResult<T>) -> resample_lab::Result<T> {
    outcome.map_err(|raised| {
        let is_ordinary = Python::attach(|py| raised.is_instance_of::<PyException>(py));
        if is_ordinary { &RAISED } else { &FATAL }.set(Some(raised));
        Error::custom("The caller's code raised an exception.")
    })
}

/// The same, for what the engine must not do without.
pub fn fatal<T>(outcome: resample_lab::Result<T>) -> resample_lab::Result<T> {
    outcome.inspect_err(|_| FATAL.set(FATAL.take().or(RAISED.take())))
}

/// Fails once the call must end.
pub fn going_on() -> resample_lab::Result<()> {
    let fatal = FATAL.take();
    let outcome = if fatal.is_some() { Err(Error::custom("The call has ended.")) } else { Ok(()) };
    FATAL.set(fatal);
    outcome
}

pub fn checked<T>(outcome: resample_lab::Result<T>) -> PyResult<T> {
    let behind_error = RAISED.take().filter(|_| outcome.as_ref().is_err_and(Error::is_custom));
    match FATAL.take().or(behind_error) {
        Some(raised) => Err(raised),
        None => outcome.map_err(|error| Python::attach(|py| exception(py, &error).unwrap_or_else(|failure| failure))),
    }
}

fn exception(py: Python, error: &Error) -> PyResult<PyErr> {
    Ok(PyErr::from_value(py.import("resample_lab.errors")?.call_method1("from_engine", (Packed::encode(error),))?))
}

pub fn parse_json(json: &str) -> PyResult<Value> {
    serde_json::from_str(json).map_err(|error| PyValueError::new_err(error.to_string()))
}

pub fn parse<T: DeserializeOwned>(json: &str) -> PyResult<T> {
    checked(parse_request(&parse_json(json)?))
}
