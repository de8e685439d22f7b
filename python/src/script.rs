//! Runs the page's own JavaScript, in QuickJS, so that Python draws the same figures with no browser and no Node.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rquickjs::{CatchResultExt, Context, Ctx, Function, Object, Runtime, promise::MaybePromise};
use serde_json::Value;
use std::cell::Cell;
use std::rc::Rc;

/// Generous, since QuickJS's frames are large, and within what any platform gives a thread of Python's.
const STACK_BYTES: usize = 900 << 10;

/// The text of a script that leaves its functions in `exported`.
#[pyclass(frozen, module = "resample_lab._engine")]
pub struct Script(String);

fn failure(error: impl ToString) -> PyErr {
    PyRuntimeError::new_err(error.to_string())
}

/// JSON has null for NaN, as the page's results do.
fn as_json(packed: &[u8]) -> PyResult<String> {
    Ok(rmp_serde::from_slice::<Value>(packed).map_err(failure)?.to_string())
}

#[pymethods]
impl Script {
    #[new]
    fn new(text: String) -> Self {
        Self(text)
    }

    /// Calls `function(argument, ask)` in a fresh context. The script gives `ask` and returns JSON, and gets JSON in turn.
    fn call(&self, py: Python, function: &str, argument: &[u8], ask: Option<Py<PyAny>>) -> PyResult<String> {
        let argument = as_json(argument)?;
        py.detach(|| {
            let runtime = Runtime::new().map_err(failure)?;
            runtime.set_max_stack_size(STACK_BYTES);
            let raised = Rc::new(Cell::new(None));
            let answer = answering(ask, raised.clone());
            let call = |context: Ctx| {
                let returned = || {
                    context.eval::<(), _>(self.0.as_bytes())?;
                    let function: Function = context.globals().get::<_, Object>("exported")?.get(function)?;
                    function.call::<_, MaybePromise>((argument, Function::new(context.clone(), answer)?))?.finish()
                };
                returned().catch(&context).map_err(failure)
            };
            let returned = Context::full(&runtime).map_err(failure)?.with(call);
            raised.take().map_or(returned, Err)
        })
    }
}

/// The script may catch its side of an exception, such as Ctrl-C's, so that is kept in `raised` and ends all asking.
fn answering(ask: Option<Py<PyAny>>, raised: Rc<Cell<Option<PyErr>>>) -> impl Fn(String) -> rquickjs::Result<String> {
    move |question| {
        let ask = ask.as_ref().ok_or(rquickjs::Error::Unknown)?;
        let answer = || Python::attach(|py| as_json(ask.call1(py, (question,))?.extract(py)?));
        raised.take().map_or_else(answer, Err).map_err(|error| {
            raised.set(Some(error));
            rquickjs::Error::Unknown
        })
    }
}
