//! Preprocessing that a pipeline learns inside each fold: one file for each step.

mod impute;
mod screen;

pub(crate) use impute::Impute;
pub(crate) use screen::Screen;
