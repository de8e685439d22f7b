//! A fitted model, as JavaScript holds it.

use super::table::RawTable;
use super::{Thrown, parse, to_js};
use crate::calls::AnyModel;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct RawModel(pub(super) AnyModel);

#[wasm_bindgen]
impl RawModel {
    pub fn summary(&self) -> JsValue {
        to_js(self.0.summary())
    }

    pub fn table(&self) -> RawTable {
        RawTable(self.0.summary().table().clone())
    }

    pub fn predict(&self, table: &RawTable, options: &str) -> Thrown<JsValue> {
        Ok(to_js(&self.0.predict(&table.0, &parse(options)?)?))
    }
}
