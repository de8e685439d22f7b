//! Coded errors.

use serde::Serialize;
use std::fmt;
use tsify::Tsify;

/// The kind of a failure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum ErrorCode {
    InvalidRequest,
    UnknownColumn,
    Unreadable,
    Limit,
}

/// A refusal. The message names the field, its value and a remedy.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Error {
    pub code: ErrorCode,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Error>;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Builds an [`Error`] from a code and a format string.
macro_rules! error {
    ($code:ident, $($message:tt)+) => {
        $crate::diagnostic::Error { code: $crate::diagnostic::ErrorCode::$code, message: format!($($message)+) }
    };
}

/// Returns `invalid-request` unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            return Err($crate::diagnostic::error!(InvalidRequest, $($message)+));
        }
    }};
}

pub(crate) use {error, require};

/// Users' text, shortened and in quotes, for a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}
