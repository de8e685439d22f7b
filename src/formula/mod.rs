//! Formulas such as `y = x − 2x² + noise`, which make a column from others or from random draws.

mod evaluate;
mod parse;

pub(crate) use evaluate::Scope;
pub(crate) use parse::Formula;
