//! A fitted model, as JavaScript holds it.

use super::table::RawTable;
use super::{Thrown, parse, to_js};
use crate::analysis::fit_plan::PlannedModel;
use crate::api::fit::FittedModel;
use wasm_bindgen::prelude::*;

enum AnyModel {
    Plain(Box<FittedModel>),
    Planned(Box<PlannedModel>),
}

#[wasm_bindgen]
pub struct RawModel(AnyModel);

impl RawModel {
    pub(super) fn plain(model: FittedModel) -> Self {
        Self(AnyModel::Plain(Box::new(model)))
    }

    pub(super) fn planned(model: PlannedModel) -> Self {
        Self(AnyModel::Planned(Box::new(model)))
    }
}

#[wasm_bindgen]
impl RawModel {
    pub fn summary(&self) -> JsValue {
        match &self.0 {
            AnyModel::Plain(model) => to_js(model),
            AnyModel::Planned(model) => to_js(model),
        }
    }

    pub fn table(&self) -> RawTable {
        RawTable(match &self.0 {
            AnyModel::Plain(model) => model.table().clone(),
            AnyModel::Planned(model) => model.table().clone(),
        })
    }

    pub fn predict(&self, table: &RawTable, options: &str) -> Thrown<JsValue> {
        let options = parse(options)?;
        Ok(to_js(&match &self.0 {
            AnyModel::Plain(model) => model.predict(&table.0, &options)?,
            AnyModel::Planned(model) => model.predict(&table.0, &options)?,
        }))
    }
}
