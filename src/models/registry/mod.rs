//! How a model is declared, and how a request's models become candidates and learners.

pub(super) mod candidates;
pub(super) mod declare;
pub(super) mod family;
pub(super) mod imputing;
pub(super) mod inputs;
pub(super) mod suggestion;
