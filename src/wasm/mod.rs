//! The JavaScript binding: conversion only. `js/` wraps it into the package.

mod calls;
mod job;
mod model;
mod own;
#[cfg(feature = "read")]
mod read;
mod records;
mod running;
#[cfg(not(page_engine))]
mod splits;
mod table;

use crate::diagnostic::{Error, Result, limits, refuse, require};
use crate::schema::parse_request;
use js_sys::{Array, JSON, Object};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};
use wasm_bindgen::prelude::*;

/// Smaller and faster than the standard one. Behind a feature, so that a crate using this one keeps its choice.
#[cfg(feature = "npm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

type Thrown<T> = std::result::Result<T, JsValue>;

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        if let Some(thrown) = own::take_thrown() {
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

/// The host's JSON parser serves, which spares the wasm one of its own.
fn parse_json(json: &str) -> Result<Value> {
    // Each value of a long list is held in several forms on its way in.
    limits::check_memory(0.0, 10.0 * json.bytes().filter(|&byte| byte == b',').count() as f64)?;
    to_value(JSON::parse(json).map_err(|_| refuse::not_json(""))?, 0)
}

/// Deeper requests could overflow the stack.
const DEEPEST: usize = 64;

fn to_value(parsed: JsValue, depth: usize) -> Result<Value> {
    require!(depth < DEEPEST, too_deep("", DEEPEST));
    Ok(if let Some(number) = parsed.as_f64() {
        if f64::from(number as u32) == number { (number as u32).into() } else { number.into() }
    } else if let Some(text) = parsed.as_string() {
        text.into()
    } else if let Some(items) = parsed.dyn_ref::<Array>() {
        Value::Array(items.iter().map(|item| to_value(item, depth + 1)).collect::<Result<_>>()?)
    } else if parsed.is_object() {
        let mut fields = Map::new();
        for entry in Object::entries(parsed.unchecked_ref()).iter().map(JsValue::unchecked_into::<Array>) {
            fields.insert(entry.get(0).as_string().unwrap_or_default(), to_value(entry.get(1), depth + 1)?);
        }
        Value::Object(fields)
    } else {
        parsed.as_bool().into()
    })
}

#[wasm_bindgen(js_name = reportPanics)]
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}
