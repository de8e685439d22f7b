//! The form of requests and results: reading them, writing them, and declaring their enums.

mod extensible;
mod fault;
mod nulls;
mod reader;
mod registry;
mod tagged;
mod values;

pub(crate) use extensible::extensible;
pub(crate) use nulls::{deserialize_noting_nulls, nullable};
pub(crate) use registry::{declare, gather_variants, registry, variant};
pub(crate) use tagged::{Tagged, deserialize_tagged, tagged};
pub use values::Values;

use crate::diagnostic::{Result, refuse, require};
use reader::Reader;
use serde::{Serialize, Serializer, de::DeserializeOwned};
use serde_json::Value;

/// Reads a request from JSON, naming the field at fault if it is malformed.
///
/// ```
/// use resample_lab::{SplitRequest, parse_request};
/// let request = serde_json::json!({ "scheme": { "method": "kfold", "k": "ten" } });
/// let error = parse_request::<SplitRequest>(&request).unwrap_err();
/// assert_eq!((error.path.as_str(), &error.values["value"]), ("scheme.k", &"ten".into()));
/// ```
pub fn parse_request<T: DeserializeOwned>(request: &Value) -> Result<T> {
    T::deserialize(Reader(request)).map_err(|fault| fault.into_error(request))
}

/// A part of a request with one field set, checked as any request is.
pub(crate) fn amended<T: Serialize + DeserializeOwned>(part: &T, name: &str, value: impl Serialize) -> Result<T> {
    let not_plain = |_| refuse::not_json(name);
    let mut fields = serde_json::to_value(part).map_err(not_plain)?;
    require!(!tagged::TAGS.contains(&name), not_an_option(name));
    fields[name] = serde_json::to_value(value).map_err(not_plain)?;
    // JSON has NaN as null, which would unset the option.
    require!(!fields[name].is_null(), not_finite(name));
    parse_request(&fields)
}

/// Serializes a list that may be long. The npm package takes it as bytes, which cross into JavaScript far faster.
pub(crate) fn numbers<S: Serializer>(values: &[f64], serializer: S) -> std::result::Result<S::Ok, S::Error> {
    if cfg!(all(target_arch = "wasm32", feature = "npm")) && !values.is_empty() {
        serializer.serialize_bytes(bytemuck::cast_slice(values))
    } else {
        serializer.collect_seq(values)
    }
}
