//! The public calls on a table. Each file holds one call's request, result and job.

pub(crate) mod bootstrap;
pub(crate) mod bootstrap_error;
pub(crate) mod check_features;
pub(crate) mod compare;
pub(crate) mod cross_validate;
pub(crate) mod describe_splits;
pub(crate) mod forward_select;
pub(crate) mod predict;
pub(crate) mod replicate;
pub(crate) mod select_model;
pub(crate) mod split;
pub(crate) mod summarize;
