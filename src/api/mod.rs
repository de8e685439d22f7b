//! The public calls. Each file holds one call's request, result and job.

pub(crate) mod bootstrap;
pub(crate) mod bootstrap_error;
pub(crate) mod check_features;
pub(crate) mod compare;
pub(crate) mod comparison_study;
pub(crate) mod coverage;
pub(crate) mod cross_validate;
pub(crate) mod describe_splits;
pub(crate) mod draws;
pub(crate) mod fit;
pub(crate) mod formulas;
pub(crate) mod forward_select;
pub(crate) mod importance;
mod independence;
pub(crate) mod job;
pub(crate) mod learning_curve;
pub(crate) mod list_models;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod memory_tests;
pub(crate) mod permutation_test;
pub(crate) mod predict;
pub(crate) mod problem;
pub(crate) mod replicate;
pub(crate) mod request;
pub(crate) mod select_model;
pub(crate) mod simulate;
pub(crate) mod split;
pub(crate) mod study;
pub(crate) mod summarize;
