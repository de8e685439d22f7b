//! Errors, warnings and limits.

mod error;
pub mod limits;
mod warning;

pub use error::{Error, ErrorCode, Result};
pub(crate) use error::{error, quoted, require};
pub use warning::Warning;
pub(crate) use warning::{Notes, fit_warnings};
