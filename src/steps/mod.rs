//! Preprocessing that a pipeline learns inside each fold: one file for each step.

mod screen;

pub(crate) use screen::Screen;
