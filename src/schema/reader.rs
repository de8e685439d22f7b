//! Reads requests from a JSON value. Serde's own ways (structs from lists, and a second buffered form
//! for tagged enums) compile each request several times over, which made a fifth of the wasm.

use super::fault::{Fault, one_of};
use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Error as _, Visitor};
use serde_json::Value;

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a>(pub &'a Value);

pub(crate) fn read<T: DeserializeOwned>(value: &Value) -> Result<T, Fault> {
    T::deserialize(Reader(value)).map_err(|fault| fault.at("", value))
}

fn as_u32(value: &Value) -> Option<u32> {
    value.as_u64()?.try_into().ok()
}

/// A method that takes one kind of value, so that the visitor's code for the others is never compiled.
macro_rules! only {
    ($($method:ident: $view:path => $visit:ident, $kind:literal;)*) => {$(
        #[inline(never)]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            visitor.$visit($view(self.0).ok_or_else(|| Fault::must_be($kind))?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(_) => self.deserialize_bool(visitor),
            Value::Number(number) => match number.as_i64() {
                Some(whole) => visitor.visit_i64(whole),
                None => self.deserialize_f64(visitor),
            },
            Value::String(_) => self.deserialize_string(visitor),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    only! {
        deserialize_bool: Value::as_bool => visit_bool, "true or false";
        deserialize_u32: as_u32 => visit_u32, "a whole number from 0 to 4294967295";
        deserialize_f64: Value::as_f64 => visit_f64, "a number";
        deserialize_string: Value::as_str => visit_str, "a string";
    }

    #[inline(never)]
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    #[inline(never)]
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let items = self.0.as_array().ok_or_else(|| Fault::must_be("a list"))?;
        visitor.visit_seq(Items(items.iter().enumerate()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        if self.0.as_array().is_none_or(|items| items.len() != length) {
            return Err(Fault::must_be(&format!("a list of {length}")));
        }
        self.deserialize_seq(visitor)
    }

    #[inline(never)]
    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let fields = self.0.as_object().ok_or_else(|| Fault::must_be("an object"))?;
        visitor.visit_map(Fields { rest: fields.iter(), key: "", value: &Value::Null })
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_map(visitor)
    }

    #[inline(never)]
    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, names: &[&str], visitor: V) -> Result<V::Value, Fault> {
        let name = self.0.as_str().ok_or_else(|| Fault::must_be(&one_of(names)))?;
        visitor.visit_enum(StrDeserializer::new(name))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u64 f32 char str bytes byte_buf unit unit_struct newtype_struct tuple_struct
        identifier ignored_any
    }
}

struct Items<'a>(std::iter::Enumerate<std::slice::Iter<'a, Value>>);

#[inline(never)]
fn at_item(fault: Fault, index: usize, item: &Value) -> Fault {
    fault.at(&format!("[{index}]"), item)
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Fault;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Fault> {
        let read = |(index, item)| seed.deserialize(Reader(item)).map_err(|fault| at_item(fault, index, item));
        self.0.next().map(read).transpose()
    }
}

struct Fields<'a> {
    rest: serde_json::map::Iter<'a>,
    key: &'a str,
    value: &'a Value,
}

#[inline(never)]
fn at_field(fault: Fault, key: &str, value: &Value) -> Fault {
    fault.at(&format!(".{key}"), value)
}

impl<'a> Fields<'a> {
    #[inline(never)]
    fn advance(&mut self) -> Option<&'a str> {
        let (key, value) = self.rest.next()?;
        (self.key, self.value) = (key, value);
        Some(key)
    }
}

impl<'de> de::MapAccess<'de> for Fields<'_> {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Fault> {
        let key = self.advance().map(|key| seed.deserialize(StrDeserializer::new(key)));
        key.transpose().map_err(|fault| at_field(fault, self.key, self.value))
    }

    #[inline(never)]
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Fault> {
        seed.deserialize(Reader(self.value)).map_err(|fault| at_field(fault, self.key, self.value))
    }
}

/// `{ tag: name, …fields }` as serde's plainest form of an enum, `{ name: fields }`.
pub(crate) struct Tagged<'a> {
    tag: &'static str,
    name: &'a Value,
    fields: &'a Value,
}

impl<'de> de::MapAccess<'de> for Tagged<'_> {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Fault> {
        let name = seed.deserialize(StrDeserializer::new(self.name.as_str().unwrap_or_default()));
        name.map(Some).map_err(|fault| at_field(fault, self.tag, self.name))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Fault> {
        seed.deserialize(Reader(self.fields))
    }
}

pub(crate) fn read_tagged<T>(
    mut value: Value,
    tag: &'static str,
    read: fn(MapAccessDeserializer<Tagged>) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let name = match value.as_object_mut() {
        Some(fields) => fields.remove(tag).ok_or_else(|| Fault::missing_field(tag)),
        None => Err(Fault::must_be("an object")),
    };
    let name = name.map_err(|fault| fault.at("", &value))?;
    let variant = read(MapAccessDeserializer::new(Tagged { tag, name: &name, fields: &value }));
    value[tag] = name;
    variant.map_err(|fault| fault.at("", &value))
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
                    $crate::schema::reader::read_tagged(value, $tag, |plain| Plain::deserialize(plain))
                        .map_err(serde::de::Error::custom)
                }
            }
        };
    };
}

pub(crate) use tagged;
