//! Bootstrap estimates of prediction error (Efron 1983; Efron and Tibshirani 1997).

use super::scoring::Scorer;
use crate::diagnostic::{Notes, Result, Warning, warn};
use crate::learn::{Predictions, Target};
use crate::math::kernels::{add_scaled, dot};
use crate::math::moments::{mean, total};
use crate::math::{finite, gather};
use crate::metrics::Reported;
use crate::resample::Sample;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct ErrorEstimates {
    pub train_error: Option<f64>,
    pub optimism: Option<f64>,
    pub corrected: Option<f64>,
    pub out_of_bag: Option<f64>,
    pub leave_one_out: Option<f64>,
    pub no_information: Option<f64>,
    pub overfit_rate: Option<f64>,
    pub e632: Option<f64>,
    /// What .632+ gives to the leave-one-out bootstrap: from 0.632 with no overfitting, up to 1.
    pub e632plus_weight: Option<f64>,
    pub e632plus: Option<f64>,
}

/// A metric of the fit to all rows, with the bootstrap's correction (Harrell, Lee and Mark 1996).
#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct CorrectedMetric {
    pub apparent: Option<f64>,
    /// The mean of a resample's fit scored on that resample, less the same fit scored on all rows.
    pub optimism: Option<f64>,
    /// `apparent` − `optimism`
    pub corrected: Option<f64>,
}

/// What the fit to one sample gave.
#[derive(Serialize, Deserialize)]
pub struct BagScores {
    left_out: Vec<u32>,
    candidates: Vec<BagScore>,
}

#[derive(Serialize, Deserialize)]
struct BagScore {
    on_data: f64,
    on_sample: f64,
    left_out_losses: Vec<f64>,
    /// Only for the fit to all rows.
    no_information: f64,
    /// For each metric: its score for the fit to all rows, or a resample's optimism.
    metrics: Vec<f64>,
    notes: Notes,
}

impl BagScores {
    /// Without a `resample`, scores the fit to all rows, which must be tallied first.
    pub(crate) async fn new(scorer: &Scorer<'_>, reported: &Reported, resample: Option<Sample>) -> Result<Self> {
        let targets = scorer.targets();
        let all = Sample::all(targets.len());
        let sample = resample.as_ref().unwrap_or(&all);
        let left_out = sample.absent_rows();
        let weights = sample.weights();
        let target = Target::within(&scorer.candidates.data, targets);
        let score = |predictions: &Predictions| {
            let losses = scorer.loss.each(predictions, targets);
            let mut metrics = reported.scores(predictions, target, weights);
            if resample.is_some() {
                add_scaled(&mut metrics, -1.0, &reported.scores(predictions, target, all.weights()));
            }
            BagScore {
                metrics,
                on_data: total(&losses) / losses.len() as f64,
                on_sample: dot(&losses, weights) / total(weights),
                left_out_losses: gather(&losses, left_out),
                no_information: if resample.is_some() {
                    0.0
                } else {
                    scorer.loss.over_all_pairs(predictions, targets, scorer.candidates.data.task())
                },
                notes: predictions.notes,
            }
        };
        let candidates = scorer.candidates.predict(sample, scorer.seed, &all.rows()).await?.iter().map(score).collect();
        Ok(Self { candidates, left_out: left_out.to_vec() })
    }
}

#[derive(Default)]
pub(crate) struct BagTally {
    times_left_out: Vec<f64>,
    resamples: f64,
    /// How many resamples left something out.
    bags: f64,
    candidates: Vec<Sums>,
}

#[derive(Default)]
struct Sums {
    train_error: f64,
    no_information: f64,
    optimism: f64,
    out_of_bag: f64,
    by_row: Vec<f64>,
    metrics: Vec<MetricSums>,
    notes: Notes,
}

struct MetricSums {
    apparent: f64,
    /// Summed over the resamples where it is `defined`.
    optimism: f64,
    defined: f64,
}

impl BagTally {
    pub fn add(&mut self, rows: usize, scores: BagScores) {
        if self.candidates.is_empty() {
            let start = |full: &BagScore| Sums {
                train_error: full.on_data,
                no_information: full.no_information,
                by_row: vec![0.0; rows],
                metrics: full
                    .metrics
                    .iter()
                    .map(|&apparent| MetricSums { apparent, optimism: 0.0, defined: 0.0 })
                    .collect(),
                notes: full.notes,
                ..Sums::default()
            };
            (self.candidates, self.times_left_out) = (scores.candidates.iter().map(start).collect(), vec![0.0; rows]);
            return;
        }
        self.resamples += 1.0;
        self.bags += f64::from(!scores.left_out.is_empty());
        scores.left_out.iter().for_each(|&row| self.times_left_out[row as usize] += 1.0);
        for (sums, score) in self.candidates.iter_mut().zip(scores.candidates) {
            sums.optimism += score.on_data - score.on_sample;
            sums.out_of_bag += total(&score.left_out_losses) / scores.left_out.len().max(1) as f64;
            scores
                .left_out
                .iter()
                .zip(&score.left_out_losses)
                .for_each(|(&row, loss)| sums.by_row[row as usize] += loss);
            for (metric, optimism) in sums.metrics.iter_mut().zip(score.metrics).filter(|(_, own)| own.is_finite()) {
                metric.optimism += optimism;
                metric.defined += 1.0;
            }
            sums.notes |= score.notes;
        }
    }

    pub fn notes(&self) -> Vec<Notes> {
        self.candidates.iter().map(|sums| sums.notes).collect()
    }

    pub fn warning(&self) -> Option<Warning> {
        let never = self.times_left_out.iter().filter(|&&times| times == 0.0).count();
        (never > 0).then(|| warn::never_out_of_bag(never))
    }

    pub fn metric(&self, candidate: usize, metric: usize) -> CorrectedMetric {
        let sums = &self.candidates[candidate];
        let MetricSums { apparent, optimism, defined } = sums.metrics[metric];
        // After a failed fit, the other resamples would be the easy ones.
        let optimism = finite(sums.optimism).and(finite(optimism / defined));
        let corrected = optimism.and_then(|optimism| finite(apparent - optimism));
        CorrectedMetric { apparent: finite(apparent), optimism, corrected }
    }

    pub fn estimates(&self) -> Vec<ErrorEstimates> {
        let estimate = |sums: &Sums| {
            let rows = sums.by_row.iter().zip(&self.times_left_out).filter(|(_, times)| **times > 0.0);
            let left_out = mean(&rows.map(|(sum, times)| sum / times).collect::<Vec<_>>());
            let err = sums.train_error;
            let gamma = sums.no_information;
            let optimism = sums.optimism / self.resamples;
            // For a constant prediction the two are equal, but for rounding.
            let can_overfit = gamma > err * (1.0 + 1e-12);
            let rate = if left_out > err && can_overfit { ((left_out - err) / (gamma - err)).min(1.0) } else { 0.0 };
            let e632 = 0.368 * err + 0.632 * left_out;
            ErrorEstimates {
                train_error: finite(err),
                optimism: finite(optimism),
                corrected: finite(err + optimism),
                out_of_bag: finite(sums.out_of_bag / self.bags),
                leave_one_out: finite(left_out),
                no_information: finite(gamma),
                overfit_rate: finite(e632).map(|_| rate),
                e632: finite(e632),
                e632plus_weight: finite(e632).map(|_| 0.632 / (1.0 - 0.368 * rate)),
                e632plus: finite(e632 + (left_out.min(gamma) - err) * 0.368 * 0.632 * rate / (1.0 - 0.368 * rate)),
            }
        };
        self.candidates.iter().map(estimate).collect()
    }
}
