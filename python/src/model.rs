//! A fitted model, as Python holds it.

use crate::Packed;
use crate::failure::{checked, parse};
use crate::table::Table;
use crate::waiting::wait_for;
use pyo3::prelude::*;
use resample_lab::calls::{AnyModel, Encoding};
use std::sync::Arc;

#[pyclass(frozen, module = "resample_lab._engine")]
pub struct Model {
    pub model: Arc<AnyModel>,
    pub has_own_code: bool,
}

#[pymethods]
impl Model {
    fn summary(&self) -> Vec<u8> {
        Packed::encode(self.model.summary())
    }

    fn table(&self) -> Table {
        Table(self.model.summary().table().clone())
    }

    fn predict(&self, py: Python, table: &Table, options: &str) -> PyResult<Vec<u8>> {
        let (model, table, options) = (self.model.clone(), table.0.clone(), parse(options)?);
        let work = move || model.predict(&table, &options).map(|predictions| Packed::encode(&predictions));
        checked(if self.has_own_code { py.detach(work) } else { wait_for(py, 1, work, |_| Ok(()))? })
    }
}
