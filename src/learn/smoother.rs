//! Leave-one-out from one fit.

use crate::diagnostic::Notes;
use crate::math::leverage::held_out;

/// A linear smoother's fit to all rows.
#[derive(Debug, Clone, Default)]
pub struct Smoother {
    pub(crate) fitted: Vec<f64>,
    pub(crate) leverages: Vec<f64>,
    /// What a fit without each row would predict there; NaN where only refitting can tell.
    pub(crate) held_out: Vec<f64>,
    pub(crate) notes: Notes,
}

impl Smoother {
    /// For a fit whose residual grows to eᵢ/(1 − hᵢ) when row i is left out. Rows of leverage near 1 are refitted.
    pub fn new(fitted: Vec<f64>, leverages: Vec<f64>, targets: &[f64]) -> Self {
        Self { held_out: held_out(&fitted, &leverages, targets), fitted, leverages, notes: Notes::NONE }
    }

    pub(crate) fn with_notes(self, notes: Notes) -> Self {
        Self { notes, ..self }
    }
}
