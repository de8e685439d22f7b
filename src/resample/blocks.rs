//! Resamples runs of neighbouring rows, which keeps what the rows of a series have in common.

use super::random::{Draw, Purpose, Seeding};
use super::sample::Sample;
use crate::diagnostic::{Result, require};
use crate::math::elementwise::plus;
use crate::math::kernels::dot;
use crate::math::moments::mean;
use crate::schema::extensible;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

extensible! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, Tsify, JsonSchema)]
    #[serde(deny_unknown_fields)]
    pub struct Block {
        #[serde(rename = "type")]
        pub kind: BlockType,
        /// In rows; the mean length of stationary blocks. Chosen from the data unless given.
        #[tsify(optional)]
        pub length: Option<f64>,
    }
}

/// A block that reaches the last row goes on with the first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum BlockType {
    /// Of one length (Politis and Romano 1992).
    Circular,
    /// Of geometric lengths (Politis and Romano 1994).
    #[default]
    Stationary,
}

pub(crate) struct Blocks {
    kind: BlockType,
    pub length: f64,
    pub by_time: Vec<u32>,
    seeding: Seeding,
}

impl Blocks {
    pub fn new(kind: BlockType, length: f64, by_time: Vec<u32>, seeding: Seeding) -> Result<Self> {
        let most = by_time.len() - 1;
        require!(length >= 1.0 && length <= most as f64, out_of_range("length", length, 1.0, most));
        require!(kind == BlockType::Stationary || length.fract() == 0.0, fractional_block("length", length));
        Ok(Self { kind, length, by_time, seeding })
    }

    pub fn resample(&self, index: usize) -> Sample {
        let rows = self.by_time.len();
        let mut stream = self.seeding.stream(Purpose::Split, index);
        let mut sequence = Vec::with_capacity(rows);
        while sequence.len() < rows {
            let start = stream.below(rows as u32) as usize;
            let length = match self.kind {
                BlockType::Circular => self.length,
                BlockType::Stationary => 1.0 + libm::log(stream.uniform()) / libm::log(1.0 - 1.0 / self.length),
            };
            let onwards = self.by_time[start..].iter().chain(&self.by_time);
            sequence.extend(onwards.take((length as usize).min(rows - sequence.len())));
        }
        Sample::in_sequence(rows, sequence)
    }
}

impl BlockType {
    /// The length that best estimates the variance of a series' mean (Politis and White 2004, with the correction of
    /// Patton, Politis and White 2009).
    pub(crate) fn best_length(self, series: &[f64]) -> f64 {
        let n = series.len() as f64;
        let centred = plus(series, -mean(series));
        let covariance = |lag: usize| dot(&centred, &centred[lag.min(centred.len())..]) / n;
        let lags = bandwidth(n, &covariance);
        let mut long_run_variance = covariance(0);
        let mut slope = 0.0;
        for lag in 1..=lags {
            let flat_top = (2.0 * (1.0 - lag as f64 / lags as f64)).min(1.0);
            let both_sides = 2.0 * flat_top * covariance(lag);
            long_run_variance += both_sides;
            slope += both_sides * lag as f64;
        }
        let constant = if self == Self::Circular { 4.0 / 3.0 } else { 2.0 };
        let length = libm::cbrt(2.0 * (slope / long_run_variance).powi(2) / constant * n);
        let longest = (3.0 * n.sqrt()).min(n / 3.0).ceil();
        // A constant series has no such length, and any will do.
        let length = if length.is_nan() { 1.0 } else { length.clamp(1.0, longest) };
        if self == Self::Circular { length.round() } else { length }
    }
}

/// Twice the first lag that starts a run of negligible correlations.
fn bandwidth(n: f64, covariance: &dyn Fn(usize) -> f64) -> usize {
    let run = (libm::log10(n) as usize).max(5);
    let most = n.sqrt().ceil() as usize + run;
    let negligible = 2.0 * (libm::log10(n) / n).sqrt() * covariance(0);
    let mut start = 1;
    for lag in 1..most {
        if covariance(lag).abs() >= negligible {
            start = lag + 1;
        } else if lag + 1 - start == run {
            return (2 * start).min(most);
        }
    }
    most
}
