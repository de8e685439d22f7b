//! Tables, as JavaScript holds them.

use super::own::callbacks;
use super::{Thrown, parse, to_js};
use crate::analysis::assess::plan_table;
use crate::api::formulas::{add_columns, simulate_formulas};
use crate::api::simulate::simulate;
use crate::data::{Column, Table};
use crate::diagnostic::limits;
use js_sys::Array;
use wasm_bindgen::prelude::*;

/// What a column takes besides its cells, as a number of cells.
const OVERHEAD: f64 = 32.0;

#[wasm_bindgen]
#[derive(Default)]
pub struct RawTable(pub(super) Table);

#[wasm_bindgen]
impl RawTable {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty table, with the memory for so many cells claimed in one step. Each step makes JavaScript collect its
    /// garbage, which takes seconds beside a large array of objects.
    #[wasm_bindgen(js_name = withRoom)]
    pub fn with_room(rows: f64, columns: f64) -> Thrown<Self> {
        limits::check_table(rows, columns)?;
        limits::check_memory(0.0, rows * columns)?;
        std::hint::black_box(Vec::<f64>::with_capacity(((rows + OVERHEAD) * (columns + 1.0)) as usize));
        Ok(Self::default())
    }

    /// It shares the values.
    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn simulate(request: &str) -> Thrown<Self> {
        Ok(Self(simulate(&parse(request)?)?))
    }

    #[wasm_bindgen(js_name = simulateFormulas)]
    pub fn simulate_formulas(request: &str) -> Thrown<Self> {
        Ok(Self(simulate_formulas(&parse(request)?)?))
    }

    #[wasm_bindgen(js_name = withFormulas)]
    pub fn with_formulas(&self, formulas: &str) -> Thrown<Self> {
        Ok(Self(add_columns(&self.0, &parse::<Vec<String>>(formulas)?)?))
    }

    #[wasm_bindgen(js_name = forPlan)]
    pub fn for_plan(&self, plan: &str, code: &Array) -> Thrown<Self> {
        Ok(Self(plan_table(&self.0, &callbacks(code).lent_to(|| parse(plan))?)?))
    }

    /// NaN is missing.
    #[wasm_bindgen(js_name = addNumbers)]
    pub fn add_numbers(&mut self, name: String, values: Vec<f64>) -> Thrown<()> {
        Ok(self.0.push(name, values.into())?)
    }

    #[wasm_bindgen(js_name = addDates)]
    pub fn add_dates(&mut self, name: String, days: Vec<f64>) -> Thrown<()> {
        Ok(self.0.push(name, Column::dates(days))?)
    }

    #[wasm_bindgen(js_name = addCategory)]
    pub fn add_category(&mut self, name: String, values: &Array) -> Thrown<()> {
        let cells: Vec<Option<String>> = values.iter().map(|value| value.as_string()).collect();
        Ok(self.0.push(name, Column::categories(cells.iter().map(Option::as_deref)))?)
    }

    pub fn describe(&self) -> JsValue {
        to_js(&self.0.describe())
    }

    /// The first numbers or level numbers of a column.
    pub fn values(&self, name: &str, most: usize) -> Thrown<Vec<f64>> {
        Ok(self.0.column(name)?.values.iter().take(most).copied().collect())
    }

    pub fn lines(&self) -> Vec<u32> {
        self.0.lines()
    }

    pub fn levels(&self, name: &str) -> Thrown<Option<Vec<String>>> {
        Ok(self.0.column(name)?.levels.clone())
    }
}
