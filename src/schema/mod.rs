//! How requests come in and lists of numbers go out.

pub(crate) mod fault;
pub(crate) mod reader;

use crate::diagnostic::{Result, error};
use serde::{Serializer, de::DeserializeOwned};
use serde_json::Value;
use std::cell::Cell;

/// Reads a request from JSON, naming the field at fault if it is malformed.
///
/// ```
/// use resample_lab::{SplitRequest, parse_request};
/// let request = serde_json::json!({ "scheme": { "method": "kfold", "k": "ten" } });
/// let error = parse_request::<SplitRequest>(&request).unwrap_err();
/// assert!(error.message.starts_with("scheme.k is \"ten\""));
/// ```
pub fn parse_request<T: DeserializeOwned>(request: &Value) -> Result<T> {
    reader::read(request).map_err(|fault| {
        let sentence = fault.to_string();
        match sentence.strip_prefix('.') {
            Some(from_field) => error!(InvalidRequest, "{from_field}."),
            None => error!(InvalidRequest, "The request{sentence}."),
        }
    })
}

thread_local! {
    /// Set by the wasm binding, where a list crosses far faster as bytes than number by number.
    pub(crate) static LISTS_AS_BYTES: Cell<bool> = const { Cell::new(false) };
}

/// Serializes a list that may be long.
pub(crate) fn numbers<S: Serializer>(values: &[f64], serializer: S) -> std::result::Result<S::Ok, S::Error> {
    if !LISTS_AS_BYTES.get() {
        return serializer.collect_seq(values);
    }
    serializer.serialize_bytes(bytemuck::cast_slice(values))
}
