//! The questions that the engine answers for itself. The plain calls do as they are told; these decide as a careful
//! statistician would, say what they decided, and ask what the table cannot settle.

pub(crate) mod assess;
mod auc;
mod cautions;
mod classes;
pub(crate) mod comparison;
mod counts;
pub(crate) mod estimation;
pub(crate) mod fit_plan;
pub(crate) mod inference;
mod labels;
mod level_sizes;
pub(crate) mod methods;
mod names;
pub(crate) mod notice;
mod numbers;
mod shift;
