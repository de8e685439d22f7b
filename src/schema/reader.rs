//! A deserializer of JSON values whose errors are [`Fault`]s. Those of `serde_json` are only sentences.

use super::fault::Fault;
use super::tagged::TAGS;
use serde::de::value::{MapDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{Deserializer, IntoDeserializer, Visitor};
use serde_json::Value;

#[derive(Clone, Copy)]
pub(super) struct Reader<'a>(pub &'a Value);

fn wrong_type(expected: &str) -> Fault {
    Fault::WrongType(expected.into())
}

fn as_u32(value: &Value) -> Option<u32> {
    value.as_u64()?.try_into().ok()
}

/// An object's fields, with any tag first.
fn fields_of(value: &Value) -> Result<Vec<(&str, Reader<'_>)>, Fault> {
    let object = value.as_object().ok_or_else(|| wrong_type("an object"))?;
    let mut fields = Vec::new();
    for (key, value) in object {
        let position = if TAGS.contains(&key.as_str()) { 0 } else { fields.len() };
        fields.insert(position, (key.as_str(), Reader(value)));
    }
    Ok(fields)
}

/// Methods that each take one kind of value, and name it if they get another.
macro_rules! scalars {
    ($($method:ident: $view:path => $visit:ident, $expected:literal;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            visitor.$visit($view(self.0).ok_or_else(|| wrong_type($expected))?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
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

    scalars! {
        deserialize_bool: Value::as_bool => visit_bool, "true or false";
        deserialize_u32: as_u32 => visit_u32, "a whole number from 0 to 4294967295";
        deserialize_f64: Value::as_f64 => visit_f64, "a number";
        deserialize_string: Value::as_str => visit_str, "a string";
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let items = self.0.as_array().ok_or_else(|| wrong_type("a list"))?;
        visitor.visit_seq(items_of(items))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        if self.0.as_array().is_none_or(|items| items.len() != length) {
            return Err(wrong_type(&format!("a list of {length}")));
        }
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_map(MapDeserializer::new(fields_of(self.0)?.into_iter()))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        choices: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_enum(StrDeserializer::new(self.0.as_str().ok_or(Fault::UnknownChoice(choices))?))
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        // Anything but a string is then an unknown name, whose error lists the known ones.
        visitor.visit_str(self.0.as_str().unwrap_or_default())
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u64 f32 char str bytes byte_buf unit unit_struct newtype_struct tuple_struct ignored_any
    }
}

fn items_of(items: &[Value]) -> SeqDeserializer<impl Iterator<Item = Reader<'_>>, Fault> {
    SeqDeserializer::new(items.iter().map(Reader))
}

impl IntoDeserializer<'_, Fault> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
