//! A number with its interval at any level. Its p-value is read off those intervals, so the two cannot disagree.

use super::effective_size::EffectiveSize;
use crate::math::distribution::critical_t;

/// Smaller p-values are given as this.
pub(crate) const LEAST_P: f64 = 1e-12;
const GREATEST_ALPHA: f64 = 1.0 - 1e-12;
/// The degrees of freedom at which t is the normal distribution.
pub(crate) const NORMAL: f64 = f64::INFINITY;

pub(crate) struct Interval<'a> {
    pub value: f64,
    /// These two are NaN where the method has none.
    pub se: f64,
    pub df: f64,
    pub size: Option<EffectiveSize>,
    ends: Box<dyn Fn(f64) -> [f64; 2] + 'a>,
}

impl<'a> Interval<'a> {
    /// `ends` takes alpha, the chance of a miss. An end that the rows cannot support is not finite.
    pub fn new(value: f64, ends: impl Fn(f64) -> [f64; 2] + 'a) -> Self {
        Self { value, se: f64::NAN, df: f64::NAN, size: None, ends: Box::new(ends) }
    }

    /// Student's. A standard error of 0 shows only that the rows are alike, and gives no interval.
    pub fn of_t(value: f64, se: f64, df: f64) -> Self {
        let se = if se > 0.0 { se } else { f64::NAN };
        let ends = move |alpha: f64| {
            let margin = critical_t(alpha, df) * se;
            [value - margin, value + margin]
        };
        Self { se, df, ..Self::new(value, ends) }
    }

    /// On another scale. The standard error follows its slope.
    pub fn mapped(self, rising: fn(f64) -> f64) -> Self {
        let Self { value, se, df, ends, .. } = self;
        let step = 1e-4 * se;
        let se = (rising(value + step) - rising(value - step)) / 2e-4;
        Self { se, df, ..Self::new(rising(value), move |alpha| ends(alpha).map(rising)) }
    }

    pub fn with_se(self, se: f64) -> Self {
        Self { se, ..self }
    }

    pub fn with_df(self, df: f64) -> Self {
        Self { df, ..self }
    }

    pub fn with_size(self, size: EffectiveSize) -> Self {
        Self { size: Some(size), df: size.df, ..self }
    }

    pub fn ends(&self, alpha: f64) -> [f64; 2] {
        (self.ends)(alpha)
    }

    /// Two-sided: the least alpha at which the interval excludes `stated`. The search starts from the `alpha` in use.
    pub fn p(&self, stated: f64, alpha: f64) -> Option<f64> {
        let excludes = |alpha: f64| {
            let [low, high] = self.ends(alpha);
            stated < low || stated > high
        };
        let has_an_end = [alpha, 0.5].iter().any(|&alpha| self.ends(alpha).iter().any(|end| end.is_finite()));
        if !has_an_end {
            return None;
        }
        let [mut holds, mut fails] = if excludes(alpha) { [LEAST_P, alpha] } else { [alpha, GREATEST_ALPHA] };
        for _ in 0..42 {
            let middle = (holds * fails).sqrt();
            [holds, fails] = if excludes(middle) { [holds, middle] } else { [middle, fails] };
        }
        Some(tidied(fails))
    }
}

/// To nine digits, which leaves none of a search's or a subtraction's rounding.
pub(crate) fn tidied(share: f64) -> f64 {
    format!("{share:.8e}").parse().unwrap_or(share)
}

/// The place, from 1, among so many ordered replicates, beyond which at most this share lies. 0 if they are too few.
pub(super) fn rank_of_tail(share: f64, replicates: usize) -> usize {
    (share * (replicates + 1) as f64 + 1e-9) as usize
}
