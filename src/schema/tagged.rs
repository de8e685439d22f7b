//! Enums whose variant is named by one of their fields, as in `{ "type": "knn", "k": 5 }`.
//!
//! Serde's own form of these copies the object aside while it looks for the tag, and an error inside then has no
//! path. Here the tag comes first, and the other fields are read where they are.

use super::parse_request;
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, Error as _, MapAccess, Visitor};
use serde_json::{Map, Value};
use std::{fmt, marker::PhantomData};

/// The fields that name a variant.
pub(super) const TAGS: [&str; 2] = ["type", "method"];

pub(crate) trait Tagged: DeserializeOwned {
    const TAG: &'static str;

    /// Reads serde's plainest form of an enum, `{ name: fields }`.
    fn from_named<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error>;
}

pub(crate) fn deserialize_tagged<'de, T: Tagged, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
    input.deserialize_map(TagFirst(PhantomData))
}

struct TagFirst<T>(PhantomData<T>);

impl<'de, T: Tagged> Visitor<'de> for TagFirst<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<T, A::Error> {
        let mut key = fields.next_key::<String>()?;
        if key.as_deref() == Some(T::TAG) {
            return T::from_named(MapAccessDeserializer::new(AfterTag(Some(fields))));
        }
        // Only `parse_request` puts the tag first.
        let mut object = Map::new();
        while let Some(name) = key {
            object.insert(name, fields.next_value()?);
            key = fields.next_key()?;
        }
        if !object.contains_key(T::TAG) {
            return Err(A::Error::missing_field(T::TAG));
        }
        if let Some(&other) = TAGS.iter().find(|&&tag| tag != T::TAG && object.contains_key(tag)) {
            return Err(A::Error::custom(format_args!("it has both `{}` and `{other}`", T::TAG)));
        }
        parse_request(&Value::Object(object)).map_err(A::Error::custom)
    }
}

/// An object whose tag is next, as a map of one entry: the tag's value, and then all the other fields.
struct AfterTag<A>(Option<A>);

impl<'de, A: MapAccess<'de>> MapAccess<'de> for AfterTag<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        self.0.as_mut().map(|fields| fields.next_value_seed(seed)).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        let fields = self.0.take().expect("serde asks for one value after each key");
        seed.deserialize(MapAccessDeserializer::new(fields))
    }
}

/// Declares such an enum. A variant that may gain fields is `#[non_exhaustive]`, and has a constructor.
macro_rules! tagged {
    ($(#[$doc:meta])* pub enum $name:ident by $tag:tt { $($variants:tt)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, serde::Serialize, tsify::Tsify, schemars::JsonSchema)]
        #[serde(tag = $tag, rename_all = "camelCase")]
        #[tsify(hashmap_as_object)]
        #[non_exhaustive]
        pub enum $name { $($variants)* }

        const _: () = {
            use serde::{Deserialize, Deserializer};
            use std::result::Result;

            type Declared = $name;

            #[derive(Deserialize)]
            #[serde(remote = "Declared", rename_all = "camelCase", deny_unknown_fields)]
            enum Named { $($variants)* }

            impl $crate::schema::Tagged for $name {
                const TAG: &'static str = $tag;

                fn from_named<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                    Named::deserialize(input)
                }
            }

            impl<'de> Deserialize<'de> for $name {
                fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                    $crate::schema::deserialize_tagged(input)
                }
            }
        };
    };
}

pub(crate) use tagged;
