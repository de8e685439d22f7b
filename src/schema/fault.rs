//! What is wrong with one value of a request, and where that value is.

use crate::diagnostic::{Error, refuse};
use serde::de::{self, Expected, Unexpected};
use serde_json::Value;
use std::fmt;

#[derive(Debug)]
pub(super) struct Fault {
    cause: Cause,
    /// From the value outwards.
    path: Vec<Segment>,
}

#[derive(Debug)]
pub(super) enum Segment {
    Field(String),
    Item(usize),
}

#[derive(Debug)]
pub(super) enum Cause {
    /// What the value should have been, such as "a number".
    WrongType(String),
    UnknownChoice(&'static [&'static str]),
    UnknownField(&'static [&'static str]),
    MissingField(&'static str),
    Other(String),
}

impl From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self { cause, path: Vec::new() }
    }
}

impl Fault {
    pub fn inside(mut self, segment: Segment) -> Self {
        self.path.push(segment);
        self
    }

    pub fn into_error(self, request: &Value) -> Error {
        let mut path = String::new();
        let mut value = request;
        for segment in self.path.iter().rev() {
            match segment {
                Segment::Field(name) => {
                    path += if path.is_empty() { "" } else { "." };
                    path += name;
                    value = &value[name];
                }
                Segment::Item(index) => {
                    path += &format!("[{index}]");
                    value = &value[index];
                }
            }
        }
        match self.cause {
            Cause::WrongType(expected) => refuse::wrong_type(&path, value, expected),
            Cause::UnknownChoice(choices) => refuse::unknown_choice(&path, value, choices),
            Cause::UnknownField(choices) => refuse::unknown_field(&path, value, choices),
            Cause::MissingField(field) => refuse::missing_field(&path, value, field),
            Cause::Other(cause) => refuse::malformed(&path, value, cause),
        }
    }

    /// The same fault of a single value, for whichever deserializer is reading it.
    pub fn into_foreign<E: de::Error>(self, name: &str) -> E {
        match &self.cause {
            Cause::UnknownChoice(choices) => E::unknown_variant(name, choices),
            Cause::WrongType(expected) => E::invalid_type(Unexpected::Other("value"), &expected.as_str()),
            _ => E::custom(self),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.cause {
            Cause::Other(cause) => f.write_str(cause),
            _ => f.write_str("it has the wrong form"),
        }
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Cause::Other(cause.to_string()).into()
    }

    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        Cause::WrongType(expected.to_string()).into()
    }

    fn invalid_value(_: Unexpected, expected: &dyn Expected) -> Self {
        Cause::WrongType(expected.to_string()).into()
    }

    fn invalid_length(_: usize, expected: &dyn Expected) -> Self {
        Cause::WrongType(expected.to_string()).into()
    }

    fn unknown_variant(_: &str, choices: &'static [&'static str]) -> Self {
        Cause::UnknownChoice(choices).into()
    }

    fn unknown_field(_: &str, choices: &'static [&'static str]) -> Self {
        Cause::UnknownField(choices).into()
    }

    fn missing_field(name: &'static str) -> Self {
        Cause::MissingField(name).into()
    }
}
