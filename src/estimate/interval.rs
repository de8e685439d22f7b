//! Standard errors and intervals from bootstrap replicates.

use super::jackknife::Jackknife;
use crate::diagnostic::{Warning, warn};
use crate::math::distribution::{normal_cdf, normal_quantile};
use crate::math::moments::{mean, quantile, variance};
use crate::math::{defined, finite, sorted};
use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;

/// One bootstrapped quantity. Each interval is `[low, high]`.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct Term {
    pub name: String,
    pub estimate: Option<f64>,
    pub bias: Option<f64>,
    pub se: Option<f64>,
    /// From leaving out each row, or each group, in turn.
    pub jackknife_se: Option<f64>,
    /// The textbook's, for a mean or a coefficient.
    pub formula_se: Option<f64>,
    /// In the order drawn, without those that were undefined.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub replicates: Vec<f64>,
    pub acceleration: Option<f64>,
    pub normal: Option<[f64; 2]>,
    pub basic: Option<[f64; 2]>,
    pub percentile: Option<[f64; 2]>,
    pub bca: Option<[f64; 2]>,
    /// Only where there is a `formulaSe`.
    pub studentized: Option<[f64; 2]>,
}

/// What went wrong in any term of one bootstrap.
#[derive(Default)]
pub(crate) struct Hazards {
    failed: usize,
    infinite: usize,
    no_bca: bool,
    flat_jackknife: bool,
    thin_tail: bool,
}

impl Term {
    /// Without its `jackknife` yet, a term has no BCa interval.
    pub(crate) fn new(
        name: &str,
        estimate: f64,
        drawn: &[f64],
        jackknife: Option<Jackknife>,
        level: f64,
        hazards: &mut Hazards,
    ) -> Self {
        let acceleration = jackknife.and_then(|jackknife| jackknife.acceleration);
        let replicates = defined(drawn);
        // An infinite one has no place in a mean, but leaving it out of a tail would cut that tail short.
        let ordered = sorted(&drawn.iter().copied().filter(|value| !value.is_nan()).collect::<Vec<_>>());
        let bias = mean(&replicates) - estimate;
        let se = variance(&replicates).sqrt();
        let tail = (1.0 - level) / 2.0;
        let z = normal_quantile(1.0 - tail);
        let [low, high] = [tail, 1.0 - tail].map(|p| quantile(&ordered, p));
        let both = |[low, high]: [f64; 2]| Some([finite(low)?, finite(high)?]).filter(|_| estimate.is_finite());
        let varies = se > 4.0 * f64::EPSILON * estimate.abs();
        let bca_tails = bca_tails(bias_correction(&ordered, estimate), acceleration.unwrap_or(0.0), z)
            .filter(|_| varies && jackknife.is_some());

        if estimate.is_finite() {
            hazards.failed = hazards.failed.max(drawn.len() - ordered.len());
            hazards.infinite = hazards.infinite.max(ordered.len() - replicates.len());
            hazards.no_bca |= jackknife.is_some() && bca_tails.is_none();
            hazards.flat_jackknife |= jackknife.is_some() && acceleration.is_none();
            let thinnest = bca_tails.map_or(tail, |(low, high)| tail.min(low).min(1.0 - high));
            hazards.thin_tail |= replicates.len() as f64 * thinnest < 5.0 - 1e-9;
        }
        Self {
            name: name.into(),
            estimate: finite(estimate),
            bias: finite(bias),
            se: finite(se).filter(|_| estimate.is_finite()),
            jackknife_se: finite(estimate).and(jackknife).and_then(|jackknife| jackknife.se),
            acceleration: finite(estimate).and(jackknife).map(|_| acceleration.unwrap_or(0.0)),
            normal: both([estimate - bias - z * se, estimate - bias + z * se]).filter(|_| both([low, high]).is_some()),
            basic: both([2.0 * estimate - high, 2.0 * estimate - low]),
            percentile: both([low, high]),
            bca: bca_tails.and_then(|(low, high)| both([quantile(&ordered, low), quantile(&ordered, high)])),
            formula_se: None,
            studentized: None,
            replicates,
        }
    }

    /// Adds the formula's `se`, and the interval that follows from each replicate's own, `drawn_ses`.
    pub(crate) fn studentize(self, se: f64, drawn: &[f64], drawn_ses: &[f64], level: f64) -> Self {
        let Some(estimate) = self.estimate else { return self };
        // A replicate that varies not at all is infinitely far off, unless it is the estimate.
        let pivot = |(&value, own_se): (&f64, &f64)| match value - estimate {
            gap if gap == 0.0 || gap.is_infinite() => gap,
            gap => gap / own_se,
        };
        let pivots: Vec<f64> = drawn.iter().zip(drawn_ses).map(pivot).filter(|pivot| !pivot.is_nan()).collect();
        let ordered = sorted(&pivots);
        let end = |p: f64| finite(estimate - quantile(&ordered, p) * se);
        let tail = (1.0 - level) / 2.0;
        let studentized = end(1.0 - tail).zip(end(tail)).map(<[f64; 2]>::from);
        Self { formula_se: finite(se), studentized, ..self }
    }
}

/// BCa's z₀: the normal quantile of the share of replicates below the estimate, with ties counting half.
fn bias_correction(ordered: &[f64], estimate: f64) -> f64 {
    // Ties are judged up to rounding, since a replicate sums the same values in another order.
    let slack = 4.0 * f64::EPSILON * estimate.abs()
        + 1e-11 * finite(quantile(ordered, 0.75) - quantile(ordered, 0.25)).unwrap_or(0.0);
    let below = ordered.partition_point(|&value| value < estimate - slack);
    let not_above = ordered.partition_point(|&value| value <= estimate + slack);
    normal_quantile((below + not_above) as f64 / (2 * ordered.len().max(1)) as f64)
}

/// The probabilities at which BCa reads its two ends, in place of Φ(−z) and Φ(z).
fn bca_tails(bias_correction: f64, acceleration: f64, z: f64) -> Option<(f64, f64)> {
    let z0 = finite(bias_correction)?;
    let adjust = |z: f64| {
        let stretch = 1.0 - acceleration * (z0 + z);
        (stretch > 0.0).then(|| normal_cdf(z0 + (z0 + z) / stretch))
    };
    adjust(-z).zip(adjust(z))
}

impl Hazards {
    pub fn warnings(&self, drawn: usize) -> Vec<Warning> {
        let warnings = [
            (self.failed > 0).then(|| warn::failed_replicates(self.failed, drawn)),
            (self.infinite > 0).then(|| warn::infinite_replicates(self.infinite, drawn)),
            if self.no_bca { Some(warn::no_bca()) } else { self.flat_jackknife.then(warn::flat_jackknife) },
            self.thin_tail.then(warn::thin_tail),
        ];
        warnings.into_iter().flatten().collect()
    }
}
