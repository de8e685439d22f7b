//! Reads requests from a JSON value. Serde's own ways (structs from lists, and a second buffered form
//! for tagged enums) compile each request several times over, which made a fifth of the wasm.

use serde::de::value::{Error, MapAccessDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Error as _, Expected, IntoDeserializer, Unexpected, Visitor};
use serde_json::{Map, Value};

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a>(pub &'a Value);

pub(crate) fn read<T: DeserializeOwned>(value: &Value) -> Result<T, Error> {
    T::deserialize(Reader(value))
}

#[inline(never)]
fn mismatch(expected: &dyn Expected) -> Error {
    Error::invalid_type(Unexpected::Other("value"), expected)
}

/// A method that takes one kind of value, so that the visitor's code for the others is never compiled.
macro_rules! only {
    ($($method:ident: $view:ident => $visit:ident),*) => {$(
        #[inline(never)]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            match self.0.$view() {
                Some(value) => visitor.$visit(value),
                None => Err(mismatch(&visitor)),
            }
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(_) => self.deserialize_bool(visitor),
            Value::Number(number) if number.is_u64() => self.deserialize_u32(visitor),
            Value::Number(number) => match number.as_i64() {
                Some(negative) => visitor.visit_i64(negative),
                None => self.deserialize_f64(visitor),
            },
            Value::String(_) => self.deserialize_string(visitor),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    only! {
        deserialize_bool: as_bool => visit_bool,
        deserialize_u32: as_u64 => visit_u64,
        deserialize_f64: as_f64 => visit_f64,
        deserialize_string: as_str => visit_str
    }

    #[inline(never)]
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    #[inline(never)]
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let items = self.0.as_array().ok_or_else(|| mismatch(&visitor))?;
        SeqDeserializer::new(items.iter().map(Reader)).deserialize_any(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    #[inline(never)]
    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let fields = self.0.as_object().ok_or_else(|| mismatch(&visitor))?;
        visitor.visit_map(Fields::new(fields))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        self.deserialize_map(visitor)
    }

    #[inline(never)]
    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, names: &[&str], visitor: V) -> Result<V::Value, Error> {
        let name = self.0.as_str().ok_or_else(|| mismatch(&format!("one of `{}`", names.join("`, `")).as_str()))?;
        visitor.visit_enum(StrDeserializer::new(name))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u64 f32 char str bytes byte_buf unit unit_struct newtype_struct tuple_struct
        identifier ignored_any
    }
}

impl IntoDeserializer<'_> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

pub(crate) struct Fields<'a> {
    rest: serde_json::map::Iter<'a>,
    value: &'a Value,
}

impl<'a> Fields<'a> {
    #[inline(never)]
    fn new(fields: &'a Map<String, Value>) -> Self {
        Self { rest: fields.iter(), value: &Value::Null }
    }

    #[inline(never)]
    fn advance(&mut self) -> Option<&'a str> {
        let (key, value) = self.rest.next()?;
        self.value = value;
        Some(key)
    }
}

impl<'de> de::MapAccess<'de> for Fields<'_> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Error> {
        self.advance().map(|key| seed.deserialize(StrDeserializer::new(key))).transpose()
    }

    #[inline(never)]
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        seed.deserialize(Reader(self.value))
    }
}

/// Reads `{ tag: name, …fields }` as serde's plainest form of an enum, `{ name: fields }`.
pub(crate) fn read_tagged<T>(
    value: Value,
    tag: &'static str,
    read: fn(MapAccessDeserializer<Fields>) -> Result<T, Error>,
) -> Result<T, Error> {
    read(MapAccessDeserializer::new(Fields::new(&under_tag(value, tag)?)))
}

fn under_tag(value: Value, tag: &'static str) -> Result<Map<String, Value>, Error> {
    let Value::Object(mut fields) = value else {
        return Err(mismatch(&"an object"));
    };
    let name = fields.remove(tag).ok_or_else(|| Error::missing_field(tag))?;
    let mut wrapped = Map::new();
    wrapped.insert(name.as_str().unwrap_or_default().to_owned(), Value::Object(fields));
    Ok(wrapped)
}

/// Declares an enum whose variant is named by one of its fields.
macro_rules! tagged {
    ($(#[$doc:meta])* pub enum $name:ident by $tag:tt { $($variants:tt)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, serde::Serialize, tsify::Tsify)]
        #[serde(tag = $tag, rename_all = "camelCase")]
        pub enum $name { $($variants)* }

        const _: () = {
            type Declared = $name;

            #[derive(serde::Deserialize)]
            #[serde(remote = "Declared", rename_all = "camelCase", deny_unknown_fields)]
            enum Plain { $($variants)* }

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
                    let value = serde::Deserialize::deserialize(input)?;
                    $crate::wire::reader::read_tagged(value, $tag, |plain| Plain::deserialize(plain))
                        .map_err(serde::de::Error::custom)
                }
            }
        };
    };
}

pub(crate) use tagged;
