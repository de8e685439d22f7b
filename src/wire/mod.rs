//! How requests come in and lists of numbers go out.

pub(crate) mod reader;

use crate::error::{Result, error};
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
        let fault_of = |request: &Value| reader::read::<T>(request).err().map(|fault| fault.to_string());
        explain(request, &fault.to_string(), &fault_of)
    })
}

/// Serde loses the path inside tagged enums, so the field at fault is found as the deepest one whose
/// removal changes the complaint.
fn explain(request: &Value, fault: &str, fault_of: &dyn Fn(&Value) -> Option<String>) -> crate::Error {
    let (mut pointer, mut path, mut value) = (String::new(), String::new(), request);
    let mends = |pointer: &str, remove: &dyn Fn(&mut Value)| {
        let mut trial = request.clone();
        trial.pointer_mut(pointer).map(remove);
        fault_of(&trial).as_deref() != Some(fault)
    };
    loop {
        let step = match value {
            Value::Object(fields) => {
                let is_tag = |key: &str| matches!(key, "type" | "method");
                let at_fault = |(key, child): &(&String, &Value)| match is_tag(key) {
                    true => child.as_str().is_none_or(|tag| fault.contains(&format!("variant `{tag}`"))),
                    false => mends(&pointer, &|parent| drop(parent.as_object_mut().map(|p| p.remove(*key)))),
                };
                let found = fields.iter().find(at_fault);
                found.map(|(key, child)| (key.clone(), format!(".{key}"), child))
            }
            Value::Array(items) if items.len() <= 50 => (0..items.len())
                .find(|&i| mends(&pointer, &|parent| drop(parent.as_array_mut().map(|p| p.remove(i)))))
                .map(|i| (i.to_string(), format!("[{i}]"), &items[i])),
            _ => None,
        };
        let Some((key, name, child)) = step else {
            break;
        };
        pointer = format!("{pointer}/{key}");
        path += &name;
        value = child;
    }
    let path = path.strip_prefix('.').unwrap_or("The request");
    let shown: String = show(value).chars().take(80).collect();
    error!(InvalidRequest, "{path} is {shown}, but {}.", remedy(fault))
}

/// As JSON. `Value`'s own `Display` would bring a second table for printing numbers into the wasm.
fn show(value: &Value) -> String {
    match value {
        Value::Null => "null".into(),
        Value::Bool(truth) => truth.to_string(),
        Value::Number(number) => format!("{:?}", number.as_f64().unwrap_or(f64::NAN)).trim_end_matches(".0").into(),
        Value::String(text) => format!("{text:?}"),
        Value::Array(items) => format!("[{}]", items.iter().take(80).map(show).collect::<Vec<_>>().join(",")),
        Value::Object(fields) => {
            let fields: Vec<String> = fields.iter().map(|(key, value)| format!("{key:?}:{}", show(value))).collect();
            format!("{{{}}}", fields.join(","))
        }
    }
}

fn remedy(fault: &str) -> String {
    let expected = fault.rsplit_once("expected ").map_or("", |(_, expected)| expected);
    if let Some(field) = fault.strip_prefix("missing field ") {
        format!("it lacks {field}; add it")
    } else if fault.starts_with("unknown field") {
        format!("there is no such option; use {}", if expected.is_empty() { "none" } else { expected })
    } else {
        let kind = match expected {
            "u32" => "a whole number from 0 to 4294967295",
            "f64" => "a number",
            "a boolean" => "true or false",
            "a sequence" => "a list",
            "" => "a valid value for that option, or a list of them",
            named if named.contains("struct") || named.contains("enum") => "an object",
            other => other,
        };
        format!("it must be {kind}")
    }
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
