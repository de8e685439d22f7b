//! Each arm against a reference, with intervals that hold together. An arm's own uncertainty may be lopsided, and two arms'
//! are combined side by side (Zou and Donner 2008). For means, that is Student's interval, or Fieller's for a ratio.

use super::interval::{Interval, LEAST_P, tidied};
use super::permutation::{Permutation, Shuffles};
use super::{Method, Replicate};
use crate::diagnostic::Result;
use crate::math::distribution::critical_t;
use crate::resample::Sample;

/// What is known of the summaries of all the arms.
pub(crate) trait Arms: Send + Sync {
    fn values(&self) -> &[f64];

    /// The same on a resample of units; NaN for an arm that it lacks.
    fn on_resample(&self, units: &Sample) -> Vec<f64>;

    fn pair(&self, arms: [usize; 2]) -> Pair;

    /// How far below and above its value each of the two arms may lie, at a critical value of t.
    fn margins(&self, arms: [usize; 2], critical: f64) -> [[f64; 2]; 2];

    /// From an exact test of two arms, if there is one.
    fn exact_p(&self, _arms: [usize; 2]) -> Option<f64> {
        None
    }

    /// From one test of all the arms, if there is one.
    fn overall_p(&self) -> Option<f64> {
        None
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Pair {
    /// NaN if the rows cannot show how the two differ by chance.
    pub df: f64,
    pub correlation: f64,
}

pub(crate) struct Contrasts {
    pub arms: Box<dyn Arms>,
    pub reference: usize,
    pub is_ratio: bool,
    /// Whether the arms' values are shares, so that a difference lies between −1 and 1.
    pub are_shares: bool,
    pub permutation: Option<Permutation>,
}

/// The alpha for each of so many tests, at which they hold together (Šidák 1967).
fn alpha_for_each(alpha: f64, tests: usize) -> f64 {
    -libm::expm1(libm::log1p(-alpha) / tests.max(1) as f64)
}

fn p_among(p: f64, tests: usize) -> f64 {
    tidied(-libm::expm1(libm::log1p(-p) * tests.max(1) as f64)).max(LEAST_P)
}

impl Contrasts {
    /// The arms that are compared with the reference, in order.
    pub fn others(&self) -> impl Iterator<Item = usize> {
        (0..self.arms.values().len()).filter(|&arm| arm != self.reference)
    }

    fn contrast(&self, value: f64, reference: f64) -> f64 {
        if self.is_ratio { value / reference } else { value - reference }
    }

    /// How many contrasts can be tested.
    fn tests(&self) -> usize {
        self.others().filter(|&arm| !self.arms.pair([arm, self.reference]).df.is_nan()).count()
    }

    /// The arms that can be compared with no other.
    pub fn untested(&self) -> Vec<usize> {
        let all = || 0..self.arms.values().len();
        let is_tested = |arm: usize| all().any(|other| other != arm && !self.arms.pair([arm, other]).df.is_nan());
        all().filter(|&arm| !is_tested(arm)).collect()
    }

    /// Of one contrast on its own.
    fn ends(&self, arms: [usize; 2], pair: Pair, alpha: f64, is_ratio: bool) -> [f64; 2] {
        let [value, other] = arms.map(|arm| self.arms.values()[arm]);
        let [[below, above], [other_below, other_above]] = self.arms.margins(arms, critical_t(alpha, pair.df));
        if !(below + above + other_below + other_above).is_finite() {
            return [f64::NAN; 2];
        }
        if is_ratio {
            let low = least_ratio([value, other], [below, other_above], pair.correlation);
            return [low, 1.0 / least_ratio([other, value], [other_below, above], pair.correlation)];
        }
        let margin = |a: f64, b: f64| (a * a + b * b - 2.0 * pair.correlation * a * b).abs().sqrt();
        let ends = [value - other - margin(below, other_above), value - other + margin(above, other_below)];
        if self.are_shares { ends.map(|end| end.clamp(-1.0, 1.0)) } else { ends }
    }

    fn interval(&self, arm: usize, tests: usize, shuffles: Option<Shuffles>, is_ratio: bool) -> Interval<'_> {
        let arms = [arm, self.reference];
        let (pair, exact_p, nil) = (self.arms.pair(arms), self.arms.exact_p(arms), f64::from(is_ratio));
        let ends = move |alpha: f64| {
            let alpha = shuffles.as_ref().map_or_else(|| alpha_for_each(alpha, tests), |own| own.alpha_for_each(alpha));
            let [low, high] = self.ends(arms, pair, alpha, is_ratio);
            // An approximate interval must not exclude what the exact test allows.
            if exact_p.is_some_and(|p| p > alpha) { [low.min(nil), high.max(nil)] } else { [low, high] }
        };
        let values = self.arms.values();
        Interval::new(self.contrast(values[arm], values[self.reference]), ends).with_df(pair.df)
    }

    fn intervals_as(&self, is_ratio: bool, drawn: &[Replicate]) -> Vec<Interval<'_>> {
        let (tests, shuffles) = (self.tests(), self.shuffles(drawn));
        self.others().map(|arm| self.interval(arm, tests, shuffles.clone(), is_ratio)).collect()
    }

    pub fn shuffles(&self, drawn: &[Replicate]) -> Option<Shuffles> {
        self.permutation.as_ref().map(|permutation| permutation.shuffles(drawn))
    }

    /// For each contrast, allowing for the others. A ratio has that of its difference.
    pub fn p_values(&self, drawn: &[Replicate], alpha: f64) -> Vec<Option<f64>> {
        let tests = self.tests();
        let exact = |arm: usize| self.arms.exact_p([arm, self.reference]).map(|p| p_among(p, tests));
        let differences = self.others().zip(self.intervals_as(false, drawn));
        differences.map(|(arm, difference)| exact(arm).or_else(|| difference.p(0.0, alpha))).collect()
    }

    /// Of any gap among the arms, whichever is the reference.
    pub fn overall_p(&self, drawn: &[Replicate], alpha: f64) -> Option<f64> {
        let count = self.arms.values().len();
        if count == 2 {
            return self.p_values(drawn, alpha)[0];
        }
        if let Some(p) = self.arms.overall_p() {
            return Some(tidied(self.shuffles(drawn).map_or(p, |shuffles| shuffles.overall_p(p))).max(LEAST_P));
        }
        let alone = |arms: [usize; 2]| {
            let pair = self.arms.pair(arms);
            let by_interval = || Interval::new(0.0, |alpha| self.ends(arms, pair, alpha, false)).p(0.0, alpha);
            self.arms.exact_p(arms).or_else(by_interval)
        };
        let each: Vec<f64> =
            (0..count).flat_map(|arm| (0..arm).map(move |other| [arm, other])).filter_map(alone).collect();
        Some(p_among(each.iter().copied().reduce(f64::min)?, each.len()))
    }
}

/// The lower end for a ratio of values that are not negative, given how far the first may fall and the second rise.
fn least_ratio([above, below]: [f64; 2], [fall, rise]: [f64; 2], correlation: f64) -> f64 {
    let constant = above * above - fall * fall;
    if constant <= 0.0 || above <= 0.0 {
        return 0.0;
    }
    let half_slope = above * below - correlation * fall * rise;
    constant / (half_slope + (half_slope * half_slope - constant * (below * below - rise * rise)).abs().sqrt())
}

impl Method for Contrasts {
    fn replicate(&self, units: &Sample, index: usize) -> Result<Replicate> {
        let values = self.arms.on_resample(units);
        let contrasts = self.others().map(|arm| self.contrast(values[arm], values[self.reference]));
        Ok(contrasts.chain(self.permutation.iter().flat_map(|own| own.shuffle(index, self.reference))).collect())
    }

    fn intervals(&self, drawn: &[Replicate]) -> Vec<Interval<'_>> {
        self.intervals_as(self.is_ratio, drawn)
    }
}
