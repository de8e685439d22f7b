//! The two ways to make a call: on threads, or unit by unit where it holds the caller's code.

use crate::Packed;
use crate::failure::{checked, going_on, kept, parse_json};
use crate::model::Model;
use crate::own::callbacks;
use crate::table::Table;
use crate::waiting::{TICK, wait_for};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use resample_lab::calls::{Answer, Call, Callbacks};
use resample_lab::learn::{Control, next_stage};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

fn to_python(py: Python, answer: Answer<Packed>, has_own_code: bool) -> PyResult<Py<PyAny>> {
    match answer {
        Answer::Data(bytes) => bytes.into_py_any(py),
        Answer::Model(model) => Model { model: Arc::new(model), has_own_code }.into_py_any(py),
    }
}

/// Makes a call that holds no code of the caller's. `progress` is told the units done, and how many there are.
#[pyfunction]
pub fn run(
    py: Python,
    name: String,
    table: &Table,
    request: &str,
    threads: usize,
    progress: Py<PyAny>,
) -> PyResult<Py<PyAny>> {
    let (table, request) = (table.0.clone(), parse_json(request)?);
    let (control, units) = (Control::default(), Arc::new(OnceLock::new()));
    let work = {
        let (control, units) = (control.clone(), units.clone());
        move || {
            let mut call = Call::<Packed>::open(&name, &table, request, Callbacks::default())?;
            units.get_or_init(|| call.units());
            call.run_all(&control).map(|()| call.answer())
        }
    };
    let tick = |py: Python| progress.call1(py, (control.units_done(), units.get().copied().unwrap_or(0))).map(drop);
    let answer = wait_for(py, threads, work, tick).inspect_err(|_| control.stop())?;
    to_python(py, checked(answer)?, false)
}

/// A call whose work stays on the thread that asks for it, which holds the GIL only for the caller's code.
#[pyclass(module = "resample_lab._engine")]
pub struct Job(Call<Packed>);

#[pymethods]
impl Job {
    #[new]
    fn new(py: Python, name: &str, table: &Table, request: &str, code: Vec<Bound<PyAny>>) -> PyResult<Self> {
        let (request, callbacks) = (parse_json(request)?, callbacks(code)?);
        checked(py.detach(|| Call::open(name, &table.0, request, callbacks))).map(Self)
    }

    #[getter]
    fn units(&self) -> usize {
        self.0.units()
    }

    fn finish(&mut self, py: Python, progress: Py<PyAny>) -> PyResult<()> {
        let call = &mut self.0;
        let mut due = Instant::now() + TICK;
        checked(py.detach(|| {
            while call.done() < call.units() {
                going_on()?;
                let mut work = call.next_unit();
                let record = loop {
                    if Instant::now() >= due {
                        let counts = (call.done(), call.units());
                        kept(Python::attach(|py| py.check_signals().and_then(|()| progress.call1(py, counts))))?;
                        due = Instant::now() + TICK;
                    }
                    if let Some(record) = next_stage(work.as_mut()) {
                        break record?;
                    }
                };
                drop(work);
                call.absorb(record);
            }
            Ok(())
        }))
    }

    fn compute(&self, py: Python, start: usize, end: usize) -> PyResult<Vec<u8>> {
        checked(py.detach(|| self.0.compute(start..end)))
    }

    fn absorb(&mut self, py: Python, records: &[u8]) -> PyResult<()> {
        checked(py.detach(|| self.0.absorb_bytes(records)))
    }

    fn answer(&self, py: Python) -> PyResult<Py<PyAny>> {
        to_python(py, checked(Ok(py.detach(|| self.0.answer())))?, true)
    }
}
