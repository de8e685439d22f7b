//! A deserializer of JSON values that reads a tag first, and whose errors are [`Fault`]s with a path and a cause. Those of
//! `serde_json` are only sentences.

use super::fault::{Cause, Fault, Segment};
use super::nulls::NOTING_NULLS;
use super::tagged::TAGS;
use serde::de::value::{SeqDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

#[derive(Clone, Copy)]
pub(super) struct Reader<'a>(pub &'a Value);

fn wrong_type(expected: &str) -> Fault {
    Cause::WrongType(expected.into()).into()
}

fn as_u32(value: &Value) -> Option<u32> {
    value.as_u64()?.try_into().ok()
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
        visitor.visit_seq(Items(items.iter().enumerate()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        if self.0.as_array().is_none_or(|items| items.len() != length) {
            return Err(wrong_type(&format!("a list of {length}")));
        }
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_map(Fields::of(self.0)?)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, name: &str, fields: &[&str], visitor: V) -> Result<V::Value, Fault> {
        let Some(object) = self.0.as_object().filter(|_| name == NOTING_NULLS) else {
            return self.deserialize_map(visitor);
        };
        let is_noted = |name: &str| fields.contains(&name) && object[name].is_null();
        let nulls: Value = object.keys().filter(|name| is_noted(name)).cloned().collect();
        let rest: Value = object.clone().into_iter().filter(|(name, _)| !is_noted(name)).collect();
        visitor.visit_seq(SeqDeserializer::new([Reader(&nulls), Reader(&rest)].into_iter()))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        choices: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_enum(StrDeserializer::new(self.0.as_str().ok_or(Cause::UnknownChoice(choices))?))
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        // Anything but a string is then an unknown name, whose error lists the known ones.
        visitor.visit_str(self.0.as_str().unwrap_or_default())
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u64 f32 char str bytes byte_buf unit unit_struct newtype_struct tuple_struct ignored_any
    }
}

impl IntoDeserializer<'_, Fault> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Items<'a>(std::iter::Enumerate<std::slice::Iter<'a, Value>>);

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Fault;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Fault> {
        let Some((index, item)) = self.0.next() else { return Ok(None) };
        seed.deserialize(Reader(item)).map(Some).map_err(|fault| fault.inside(Segment::Item(index)))
    }
}

/// The fields still to be read, with the next one last. A tag is read first.
struct Fields<'a>(Vec<(&'a str, &'a Value)>);

impl<'a> Fields<'a> {
    fn of(value: &'a Value) -> Result<Self, Fault> {
        let object = value.as_object().ok_or_else(|| wrong_type("an object"))?;
        let mut fields = Vec::new();
        for (key, value) in object {
            let position = if TAGS.contains(&key.as_str()) { 0 } else { fields.len() };
            fields.insert(position, (key.as_str(), value));
        }
        fields.reverse();
        Ok(Self(fields))
    }
}

fn in_field(fault: Fault, name: &str) -> Fault {
    fault.inside(Segment::Field(name.into()))
}

impl<'de> MapAccess<'de> for Fields<'_> {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Fault> {
        let Some(&(name, _)) = self.0.last() else { return Ok(None) };
        seed.deserialize(StrDeserializer::new(name)).map(Some).map_err(|fault| in_field(fault, name))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Fault> {
        let (name, value) = self.0.pop().expect("serde asks for one value after each key");
        seed.deserialize(Reader(value)).map_err(|fault| in_field(fault, name))
    }
}
