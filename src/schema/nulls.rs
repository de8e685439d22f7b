//! Fields for which null says something other than leaving them out does.

use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::{fmt, marker::PhantomData};

/// Asks the reader of requests to take an object's nulls aside. Copying the object would lose the path of its errors.
pub(super) const NOTING_NULLS: &str = "$noting nulls";

/// For a field of type `Option<Option<T>>`, so that null is `Some(None)`.
pub(crate) fn nullable<'de, T: Deserialize<'de>, D: Deserializer<'de>>(input: D) -> Result<Option<T>, D::Error> {
    T::deserialize(input).map(Some)
}

/// Those of an object's `fields` that are null, and the object without them.
pub(crate) fn deserialize_noting_nulls<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    input: D,
    fields: &'static [&'static str],
) -> Result<(Vec<String>, T), D::Error> {
    input.deserialize_struct(NOTING_NULLS, fields, NullsAside(PhantomData))
}

struct NullsAside<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for NullsAside<T> {
    type Value = (Vec<String>, T);

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Self::Value, A::Error> {
        let nulls = parts.next_element()?;
        nulls.zip(parts.next_element()?).ok_or_else(|| A::Error::invalid_length(0, &self))
    }

    /// Any deserializer but that of requests comes here.
    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Self::Value, A::Error> {
        Ok((Vec::new(), T::deserialize(MapAccessDeserializer::new(fields))?))
    }
}
