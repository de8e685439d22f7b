//! How many independent rows a share is worth, where its rows are weighted or depend on each other (Korn and Graubard 1998).

use super::interval::NORMAL;
use super::moments::Moments;
use crate::math::distribution::critical_t;

#[derive(Clone, Copy)]
pub(crate) struct EffectiveSize {
    size: f64,
    pub df: f64,
}

impl EffectiveSize {
    pub fn of_independent(rows: usize) -> Self {
        Self { size: rows as f64, df: NORMAL }
    }

    /// `share` is the mean of 0s and 1s.
    pub fn new(share: &Moments, rows: usize) -> Self {
        let (value, df) = (share.value(), share.df());
        let size = value * (1.0 - value) / share.se_of(|share| share).powi(2);
        // With no event, nothing shows that a unit's rows are worth more than one.
        Self { size: if value > 0.0 && value < 1.0 { size.min(rows as f64) } else { df + 1.0 }, df }
    }

    /// Less for a variance that is itself uncertain.
    pub fn at(self, alpha: f64) -> f64 {
        self.size * (critical_t(alpha, NORMAL) / critical_t(alpha, self.df)).powi(2)
    }
}
