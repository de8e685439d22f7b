//! Splits, as JavaScript takes them one at a time.

use super::table::RawTable;
use super::{Thrown, parse, to_js};
use crate::api::split::{Splits, each_split};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct RawSplits(Splits);

#[wasm_bindgen]
impl RawSplits {
    #[wasm_bindgen(constructor)]
    pub fn new(table: &RawTable, request: &str) -> Thrown<Self> {
        Ok(Self(each_split(&table.0, &parse(request)?)?))
    }

    pub fn usage(&self) -> JsValue {
        to_js(&self.0.usage())
    }

    /// Null after the last.
    pub fn take(&mut self) -> JsValue {
        to_js(&self.0.next())
    }
}
