//! Errors, warnings and limits. Code states facts; `refuse` and `warn` hold every sentence.

mod error;
mod facts;
pub mod limits;
mod notes;
pub(crate) mod refuse;
mod template;
pub(crate) mod warn;
mod warning;

pub use error::{Error, ErrorCode, Result};
pub(crate) use error::{Within, require};
pub use facts::Facts;
pub(crate) use facts::Place;
pub(crate) use notes::{Notes, fit_warnings};
pub use warning::Warning;
