//! Tables, as Python holds them.

use crate::Packed;
use crate::failure::{checked, parse, parse_json};
use crate::own::callbacks;
use crate::waiting::wait_for;
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use resample_lab::calls::Encoding;
use resample_lab::learn::Trace;
use resample_lab::{Column, ReadOptions, add_columns, parse_request, plan_table, simulate, simulate_formulas};
use std::sync::Arc;

/// A name, and numbers that are days if it holds dates, or positions if it has levels. NaN is missing.
type Cells<V> = (String, V, Option<Vec<String>>, bool);

#[pyclass(frozen, module = "resample_lab._engine")]
pub struct Table(pub resample_lab::Table);

fn column(values: Vec<f64>, levels: Option<Vec<String>>, is_date: bool) -> Column {
    match levels {
        Some(levels) => Column::categories(values.iter().map(|&at| (!at.is_nan()).then(|| &levels[at as usize][..]))),
        None if is_date => Column::dates(values),
        None => values.into(),
    }
}

#[pymethods]
impl Table {
    #[new]
    fn new(py: Python, columns: Vec<Cells<PyBuffer<f64>>>) -> PyResult<Self> {
        let copied =
            |(name, values, levels, is_date): Cells<PyBuffer<f64>>| Ok((name, values.to_vec(py)?, levels, is_date));
        let columns: Vec<Cells<Vec<f64>>> = columns.into_iter().map(copied).collect::<PyResult<_>>()?;
        let columns =
            columns.into_iter().map(|(name, values, levels, is_date)| (name, column(values, levels, is_date)));
        checked(py.detach(|| resample_lab::Table::from_columns(columns))).map(Self)
    }

    /// For the calls that take none.
    #[staticmethod]
    fn empty() -> Self {
        Self(resample_lab::Table::default())
    }

    #[staticmethod]
    fn read(py: Python, text: String, options: &str, like: Option<&Self>) -> PyResult<Self> {
        let options = ReadOptions { like: like.map(|like| like.0.clone()), ..parse(options)? };
        checked(wait_for(py, 1, move || resample_lab::Table::read(&text, &options), |_| Ok(()))?).map(Self)
    }

    #[staticmethod]
    fn simulate(request: &str) -> PyResult<Self> {
        checked(simulate(&parse(request)?)).map(Self)
    }

    #[staticmethod]
    fn simulate_formulas(request: &str) -> PyResult<Self> {
        checked(simulate_formulas(&parse(request)?)).map(Self)
    }

    fn with_formulas(&self, formulas: Vec<String>) -> PyResult<Self> {
        checked(add_columns(&self.0, &formulas)).map(Self)
    }

    fn for_plan(&self, py: Python, plan: &str, code: Vec<Bound<PyAny>>) -> PyResult<Self> {
        let plan = parse_json(plan)?;
        let plan = checked(callbacks(code)?.lent_to(|| parse_request(&plan)))?;
        checked(py.detach(|| plan_table(&self.0, &plan))).map(Self)
    }

    /// The same table, whose cells the caller's models will be handed from `source`.
    fn traced(&self, source: Py<PyAny>) -> Self {
        Self(self.0.traced(&Trace::new(Arc::new(source), self.0.rows())))
    }

    fn describe(&self) -> Vec<u8> {
        Packed::encode(&self.0.describe())
    }

    fn cells(&self, name: String) -> PyResult<Cells<Vec<u8>>> {
        let column = checked(self.0.column(&name))?;
        Ok((name, bytemuck::cast_slice(column.values()).to_vec(), column.levels().map(Vec::from), column.is_date()))
    }

    fn lines(&self) -> Vec<u32> {
        self.0.lines()
    }
}

#[pyclass(module = "resample_lab._engine")]
pub struct Splits(resample_lab::Splits);

#[pymethods]
impl Splits {
    #[new]
    fn new(table: &Table, request: &str) -> PyResult<Self> {
        checked(resample_lab::each_split(&table.0, &parse(request)?)).map(Self)
    }

    fn usage(&self) -> Vec<u8> {
        Packed::encode(&self.0.usage())
    }

    #[getter]
    fn remaining(&self) -> usize {
        self.0.len()
    }

    /// The training and the test rows of the next, as the bytes of 32-bit numbers.
    fn take(&mut self) -> Option<(Vec<u8>, Vec<u8>)> {
        let split = self.0.next()?;
        Some((bytemuck::cast_slice(&split.train).to_vec(), bytemuck::cast_slice(&split.test).to_vec()))
    }
}
