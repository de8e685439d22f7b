//! The JavaScript binding: conversion only. `js/` wraps it into the package.

mod job;
mod model;
mod own;
mod read;
mod splits;
mod table;

use crate::diagnostic::{Error, Result, limits, refuse};
use crate::schema::parse_request;
use js_sys::Object;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use wasm_bindgen::prelude::*;

/// Faster than the standard one. Behind a feature, so that a crate using this one keeps its choice.
#[cfg(feature = "npm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

type Thrown<T> = std::result::Result<T, JsValue>;

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        if let Some(thrown) = own::take_thrown(&error) {
            return thrown;
        }
        let thrown = js_sys::Error::new(&error.message);
        Object::assign(&thrown, to_js(&error).unchecked_ref()).into()
    }
}

fn to_js(value: &impl Serialize) -> JsValue {
    let serializer = serde_wasm_bindgen::Serializer::json_compatible().serialize_bytes_as_arrays(false);
    value.serialize(&serializer).unwrap_or_else(JsValue::from)
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    parse_request(&parse_json(json)?)
}

fn parse_json(json: &str) -> Result<Value> {
    // Each value of a long list is held in several forms on its way in.
    limits::check_memory(0.0, 10.0 * json.bytes().filter(|&byte| byte == b',').count() as f64)?;
    serde_json::from_str(json).map_err(|_| refuse::not_json(""))
}

#[wasm_bindgen(js_name = reportPanics)]
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}
