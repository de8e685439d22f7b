//! What a learner is.

pub(crate) mod learner;
pub(crate) mod loss;
