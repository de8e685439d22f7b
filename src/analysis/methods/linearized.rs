//! The jackknife, to a first approximation, of a score that is no mean: from each row's influence on it.

use super::interval::Interval;
use super::moments::{Centred, Formula};
use super::units::Units;
use super::{Method, Replicate};
use crate::diagnostic::Result;
use crate::resample::Sample;

/// Gives the score with so many copies of each row.
type OfCounts = Box<dyn Fn(&[f64]) -> f64 + Send + Sync>;

/// Where a score can lie, which sets the scale that its interval is made on.
#[derive(Clone, Copy)]
pub(crate) enum Range {
    BelowOne,
    /// Under a ROC curve. The rarest class has so many independent units.
    Area {
        smallest_class: f64,
    },
}

pub(crate) struct Linearized {
    score: OfCounts,
    value: f64,
    se: f64,
    df: f64,
    range: Range,
    units: Units,
}

impl Linearized {
    pub fn new(score: OfCounts, influences: &[f64], range: Range, units: Units) -> Self {
        let ones = vec![1.0; influences.len()];
        let moments = Centred::new(Formula::Mean, influences, influences, &ones).by(&units);
        let se = influences.len() as f64 * moments.se_of(|mean| mean);
        Self { value: score(&ones), se, df: moments.df(), score, range, units }
    }

    fn area(&self, smallest_class: f64) -> Interval<'_> {
        let Self { value, se, .. } = *self;
        // The rarest class holds most of the variance.
        let df = self.df.min(2.0 * (smallest_class - 1.0));
        let odds = Interval::of_t(libm::log(value / (1.0 - value)), se / (value * (1.0 - value)), df);
        let usual = odds.mapped(|odds| 1.0 / (1.0 + libm::exp(-odds)));
        // By the rule of three, that class may hide a few that are ranked no better than at random.
        let ends = move |alpha: f64| {
            let unseen = (0.5 - value) * (-libm::log(alpha) / smallest_class).min(1.0);
            let [low, high] = usual.ends(alpha);
            [low.min(value + unseen.min(0.0)), high.max(value + unseen.max(0.0))]
        };
        let has_spread = smallest_class > 1.0 && (se > 0.0 || value != 0.5);
        Interval::new(value, move |alpha| if has_spread { ends(alpha) } else { [f64::NAN; 2] }).with_se(se).with_df(df)
    }
}

impl Method for Linearized {
    fn replicate(&self, units: &Sample, _: usize) -> Result<Replicate> {
        Ok(vec![(self.score)(self.units.spread_over(units, 0..self.units.of_row.len() as u32).weights())])
    }

    fn intervals(&self, _: &[Replicate]) -> Vec<Interval<'_>> {
        let mut interval = match self.range {
            Range::Area { smallest_class } => self.area(smallest_class),
            Range::BelowOne => Interval::of_t(-libm::log(1.0 - self.value), self.se / (1.0 - self.value), self.df)
                .mapped(|logarithm| 1.0 - libm::exp(-logarithm)),
        };
        // There and back is not exact.
        interval.value = self.value;
        vec![interval]
    }
}
