//! Coded errors.

use super::facts::{Fact, Facts, named};
use super::refuse;
use super::template::{Template, fill};
use schemars::JsonSchema;
use serde::Serialize;
use std::fmt;
use tsify::Tsify;

/// The kind of a failure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorCode {
    InvalidRequest,
    UnknownColumn,
    Unreadable,
    Limit,
}

/// A refusal. Read its fields in code; the message may be reworded in any release.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify, JsonSchema)]
#[serde(rename = "Refusal")]
pub struct Error {
    pub code: ErrorCode,
    /// The rule that was broken, such as `more-folds-than-rows`.
    pub reason: String,
    /// The field at fault, such as `models[1].k`; empty if no one field is.
    pub path: String,
    #[tsify(type = "Record<string, unknown>")]
    pub values: Facts,
    /// Names the field, its value and a remedy.
    pub message: String,
    /// The message with its blanks, to word it again when its path grows.
    #[serde(skip)]
    template: &'static str,
}

pub type Result<T> = std::result::Result<T, Error>;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl Error {
    /// The error of a learner or a step of your own.
    pub fn custom(message: impl fmt::Display) -> Self {
        refuse::custom("", message.to_string())
    }

    /// Whether it is one of those.
    pub fn is_custom(&self) -> bool {
        self.reason == "custom"
    }

    pub(super) fn new(code: ErrorCode, template: &Template, path: &str, facts: &[&dyn Fact]) -> Self {
        let values = named(template.names, facts);
        let message = fill(template.text, path, &values);
        Self { code, reason: template.reason(), path: path.into(), values, message, template: template.text }
    }

    /// Puts the field that holds this one before its path.
    pub(crate) fn inside(self, field: &str) -> Self {
        let dot = if field.is_empty() || self.path.is_empty() { "" } else { "." };
        let path = format!("{field}{dot}{}", self.path);
        self.at(path)
    }

    pub(crate) fn at(mut self, path: String) -> Self {
        self.path = path;
        self.message = fill(self.template, &self.path, &self.values);
        self
    }
}

/// `None` if it was the caller's own code that failed, for work that can be done without.
pub(crate) fn unless_custom<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.is_custom() => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// A part of a request names its own fields, and whoever holds it adds the way there.
pub(crate) trait Within {
    fn within(self, field: &str) -> Self;
}

impl<T> Within for Result<T> {
    fn within(self, field: &str) -> Self {
        self.map_err(|error| error.inside(field))
    }
}

/// Returns one of the errors of `refuse` unless the condition holds.
macro_rules! require {
    ($condition:expr, $reason:ident $arguments:tt) => {{
        let holds: bool = $condition;
        if !holds {
            return Err($crate::diagnostic::refuse::$reason $arguments);
        }
    }};
}

pub(crate) use require;
