//! Errors, warnings and limits. Code states facts; `refuse`, `warn` and `explain` hold their sentences.

mod error;
pub(crate) mod explain;
mod facts;
pub mod limits;
mod notes;
pub(crate) mod refuse;
mod template;
pub(crate) mod warn;
mod warning;

pub use error::{Error, ErrorCode, Result};
pub(crate) use error::{Within, require, unless_custom};
pub use facts::Facts;
pub(crate) use facts::Place;
pub(crate) use notes::{Notes, fit_warnings};
pub(crate) use template::{grouped, listed, quoted};
pub use warning::Warning;
