//! Turns losses and replicates into estimates, intervals and tests.

pub(crate) mod bootstrap_error;
pub(crate) mod corrected;
pub(crate) mod cv_plus;
pub(crate) mod interval;
pub(crate) mod jackknife;
pub(crate) mod metric_scores;
pub(crate) mod paired;
pub(crate) mod scoring;
pub(crate) mod shortcut;
pub(crate) mod tally;
