//! What is wrong with one value of a request. `serde_path_to_error` says where that value is.

use crate::diagnostic::{Error, refuse};
use serde::de::{self, Expected, Unexpected};
use serde_json::Value;
use std::fmt;

#[derive(Debug)]
pub(super) enum Fault {
    /// What the value should have been, such as "a number".
    WrongType(String),
    UnknownChoice(&'static [&'static str]),
    UnknownField(&'static [&'static str]),
    MissingField(&'static str),
    Other(String),
}

impl Fault {
    pub fn into_error(self, path: &str, value: &Value) -> Error {
        match self {
            Self::WrongType(expected) => refuse::wrong_type(path, value, expected),
            Self::UnknownChoice(choices) => refuse::unknown_choice(path, value, choices),
            Self::UnknownField(choices) => refuse::unknown_field(path, value, choices),
            Self::MissingField(field) => refuse::missing_field(path, value, field),
            Self::Other(cause) => refuse::malformed(path, value, cause),
        }
    }

    /// The same fault of a single value, for whichever deserializer is reading it.
    pub fn into_foreign<E: de::Error>(self, name: &str) -> E {
        match self {
            Self::UnknownChoice(choices) => E::unknown_variant(name, choices),
            Self::WrongType(expected) => E::invalid_type(Unexpected::Other("value"), &expected.as_str()),
            other => E::custom(other),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::Other(cause.to_string())
    }

    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::WrongType(expected.to_string())
    }

    fn invalid_value(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::WrongType(expected.to_string())
    }

    fn invalid_length(_: usize, expected: &dyn Expected) -> Self {
        Self::WrongType(expected.to_string())
    }

    fn unknown_variant(_: &str, choices: &'static [&'static str]) -> Self {
        Self::UnknownChoice(choices)
    }

    fn unknown_field(_: &str, choices: &'static [&'static str]) -> Self {
        Self::UnknownField(choices)
    }

    fn missing_field(name: &'static str) -> Self {
        Self::MissingField(name)
    }
}
