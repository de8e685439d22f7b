//! Files and sheets, as JavaScript hands them over.

use super::table::RawTable;
use super::{Thrown, parse};
use crate::data::read::{Cell, Sheet};
use crate::data::{ReadOptions, Table};
use crate::diagnostic::limits;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = checkBytes)]
pub fn check_bytes(bytes: f64, subject: Option<String>) -> Thrown<()> {
    Ok(limits::BYTES.check(subject.as_deref().unwrap_or("The file"), bytes)?)
}

#[wasm_bindgen(js_name = checkTableSize)]
pub fn check_table_size(rows: f64, columns: f64) -> Thrown<()> {
    Ok(limits::check_table(rows, columns)?)
}

/// Takes a sheet's cells as JavaScript unpacks them, row by row. Lines count from 1, and columns from 0.
#[wasm_bindgen]
pub struct RawSheet(Sheet);

#[wasm_bindgen]
impl RawSheet {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str) -> Self {
        Self(Sheet::new(name))
    }

    #[wasm_bindgen(js_name = addText)]
    pub fn add_text(&mut self, line: u32, column: usize, text: &str) -> Thrown<()> {
        Ok(self.0.push(line, column, Cell::Text(text))?)
    }

    #[wasm_bindgen(js_name = addNumber)]
    pub fn add_number(&mut self, line: u32, column: usize, value: f64) -> Thrown<()> {
        Ok(self.0.push(line, column, Cell::Number(value))?)
    }

    #[wasm_bindgen(js_name = addDate)]
    pub fn add_date(&mut self, line: u32, column: usize, days: f64) -> Thrown<()> {
        Ok(self.0.push(line, column, Cell::Date(days))?)
    }

    pub fn merge(&mut self, first_line: u32, first_column: u16, last_line: u32, last_column: u16) {
        self.0.merge(first_line..=last_line, first_column.into()..=last_column.into());
    }

    /// How many rows have content.
    pub fn rows(&self) -> usize {
        self.0.rows()
    }
}

/// `like` is a table without columns if there is none.
fn read_options(json: &str, like: &RawTable) -> Thrown<ReadOptions> {
    Ok(ReadOptions { like: (!like.0.columns.is_empty()).then(|| like.0.clone()), ..parse(json)? })
}

#[wasm_bindgen]
impl RawTable {
    /// That of the file which it was read from, if JavaScript decoded one.
    pub fn encoding(&self) -> Option<String> {
        self.0.reading.as_ref()?.encoding.clone()
    }

    pub fn read(text: &str, options: &str, like: &Self, encoding: Option<String>) -> Thrown<Self> {
        let mut table = Table::read(text, &read_options(options, like)?)?;
        table.reading.get_or_insert_default().encoding = encoding;
        Ok(Self(table))
    }

    /// Uses the sheet up.
    #[wasm_bindgen(js_name = fromSheet)]
    pub fn from_sheet(sheet: RawSheet, options: &str, like: &Self, sheets: Vec<String>) -> Thrown<Self> {
        let mut table = Table::from_sheet(sheet.0, &read_options(options, like)?)?;
        table.reading.get_or_insert_default().sheets = sheets;
        Ok(Self(table))
    }
}
