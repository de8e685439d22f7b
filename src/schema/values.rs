//! An option that may be given as a list.

use super::reader::Reader;
use schemars::JsonSchema;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, DeserializeOwned, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use std::{fmt, marker::PhantomData};
use tsify::Tsify;

/// One value of an option, or a list of them that expands into candidates.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
#[expect(clippy::exhaustive_enums, reason = "there is one value or a list")]
pub enum Values<T> {
    One(T),
    Many(Vec<T>),
}

impl<T> Values<T> {
    pub(crate) fn as_slice(&self) -> &[T] {
        match self {
            Self::One(value) => std::slice::from_ref(value),
            Self::Many(values) => values,
        }
    }
}

impl<T> FromIterator<T> for Values<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self::Many(values.into_iter().collect())
    }
}

/// Serde's untagged enums would not say which item of a list is wrong, or why.
impl<'de, T: DeserializeOwned> Deserialize<'de> for Values<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(OneOrMany(PhantomData))
    }
}

struct OneOrMany<T>(PhantomData<T>);

fn one<T: DeserializeOwned, E: de::Error>(value: Value) -> Result<Values<T>, E> {
    let read = T::deserialize(Reader(&value));
    read.map(Values::One).map_err(|fault| fault.into_foreign(value.as_str().unwrap_or_default()))
}

impl<'de, T: DeserializeOwned> Visitor<'de> for OneOrMany<T> {
    type Value = Values<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("one value or a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Values<T>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Values::Many)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Values<T>, E> {
        one(value.into())
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Values<T>, E> {
        one(value.into())
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Values<T>, E> {
        one(value.into())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Values<T>, E> {
        one(value.into())
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Values<T>, E> {
        one(value.into())
    }
}
