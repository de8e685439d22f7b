//! A fitted model, as JavaScript holds it.

use super::table::RawTable;
use super::{Thrown, parse, to_js};
use crate::api::fit::FittedModel;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct RawModel(pub(super) FittedModel);

#[wasm_bindgen]
impl RawModel {
    pub fn summary(&self) -> JsValue {
        to_js(&self.0)
    }

    pub fn predict(&self, table: &RawTable, options: &str) -> Thrown<JsValue> {
        Ok(to_js(&self.0.predict(&table.0, &parse(options)?)?))
    }
}
