//! Preprocessing that is learnt inside each fold.

use crate::data::{Data, Table};
use crate::diagnostic::Result;
use crate::resample::Sample;

/// Learns, from a training sample alone, how to change the features that a model sees.
pub trait Step: Send + Sync {
    fn fit(&self, data: &Data, train: &Sample) -> Result<Box<dyn Transform>>;

    /// If true, rows are kept when they lack a feature, which is then NaN. The transform must leave no gap.
    fn accepts_gaps(&self) -> bool {
        false
    }

    /// Roughly the operations in one fit and in applying it.
    fn cost(&self, data: &Data) -> f64 {
        10.0 * data.rows() as f64 * data.feature_count() as f64
    }
}

/// A fitted step.
pub trait Transform: Send + Sync {
    /// Gives as many rows as it gets, and always the same columns and levels.
    fn apply(&self, features: &Table) -> Result<Table>;
}
