//! The questions that the engine answers for itself. The plain calls do as they are told; these decide as a careful
//! statistician would, say what they decided, and ask what the table cannot settle.

pub(crate) mod assess;
mod cautions;
pub(crate) mod fit_plan;
mod names;
pub(crate) mod notice;
mod numbers;
mod shift;
