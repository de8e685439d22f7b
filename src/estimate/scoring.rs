//! Fits candidates on splits and scores what was held out.

use super::shortcut::Shortcut;
use crate::diagnostic::{Notes, Result};
use crate::learn::{Choice, FittedCandidate, Loss, MetricTally, Predictions, PreparedSet, Seed, Smoother};
use crate::math::gather;
use crate::math::kernels::dot;
use crate::resample::{Plan, Sample, Split};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// What a run of consecutive splits gave.
#[derive(Default, Serialize, Deserialize)]
pub struct Scores {
    /// For each split, its training size and how many of `rows` it tested.
    pub(crate) sizes: Vec<(u32, u32)>,
    pub(crate) rows: Vec<u32>,
    /// Of the one split; leave-one-out has no repeats.
    pub(crate) fingerprint: Option<u64>,
    pub(crate) candidates: Vec<CandidateScores>,
}

impl Scores {
    /// Hands the kept predictions to `metrics`, split by split.
    pub(crate) fn add_to(&self, metrics: &mut MetricTally) {
        if !metrics.is_wanted() {
            return;
        }
        let mut start = 0;
        for &(_, tested) in &self.sizes {
            let span = start..start + tested as usize;
            start = span.end;
            let predictions: Vec<_> = self.candidates.iter().map(|own| own.predictions.slice(span.clone())).collect();
            metrics.add_split(&self.rows[span], &vec![1.0; tested as usize], &predictions);
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct CandidateScores {
    /// One for each of the tested rows.
    pub losses: Vec<f64>,
    /// The same, if they are kept.
    pub predictions: Predictions,
    /// Of the one split, if it is kept.
    pub train_error: Option<f64>,
    /// Each choice that was made, after its split's place in the run.
    pub choices: Vec<(usize, Choice)>,
    pub notes: Notes,
}

pub(crate) struct Scorer<'a> {
    pub candidates: &'a PreparedSet,
    pub loss: Loss,
    pub seed: Seed,
    pub keeps_predictions: bool,
    pub keeps_train_errors: bool,
}

impl<'a> Scorer<'a> {
    pub fn new(candidates: &'a PreparedSet, loss: Loss, seed: Seed) -> Self {
        Self { candidates, loss, seed, keeps_predictions: false, keeps_train_errors: false }
    }

    pub fn targets(&self) -> &'a [f64] {
        self.candidates.data.targets()
    }

    /// Scores the first `tested` predictions, and keeps them if that was asked for.
    fn score(&self, predictions: &Predictions, targets: &[f64], tested: usize) -> CandidateScores {
        CandidateScores {
            losses: self.loss.each(predictions, targets),
            predictions: predictions.slice(0..if self.keeps_predictions { tested } else { 0 }),
            train_error: None,
            choices: predictions.choice.map(|choice| (0, choice)).into_iter().collect(),
            notes: predictions.notes,
        }
    }

    /// The rows to predict: those tested, and then those trained on if their error is kept.
    fn rows_of(&self, Split { train, test }: &Split) -> Vec<u32> {
        let train_rows = if self.keeps_train_errors { train.rows() } else { Vec::new() };
        [&test[..], &train_rows].concat()
    }

    pub async fn split(&self, split: &Split) -> Result<Scores> {
        let rows = self.rows_of(split);
        Ok(self.score_split(split, &rows, &self.candidates.predict(&split.train, self.seed, &rows).await?))
    }

    /// Scores one candidate that has been fitted already.
    pub fn fitted_split(&self, split: &Split, fitted: &FittedCandidate) -> Result<Scores> {
        let rows = self.rows_of(split);
        let predictions =
            if rows.is_empty() { Predictions::default() } else { fitted.predict(self.candidates.data.at(&rows))? };
        Ok(Scores { fingerprint: Some(split.fingerprint()), ..self.score_split(split, &rows, &[predictions]) })
    }

    pub fn score_split(&self, Split { train, test }: &Split, rows: &[u32], predictions: &[Predictions]) -> Scores {
        let targets = gather(self.targets(), rows);
        let train_weights = gather(train.weights(), &rows[test.len()..]);
        let size = train.size();
        let score = |predictions: &Predictions| {
            let mut scores = self.score(predictions, &targets, test.len());
            let train_losses = scores.losses.split_off(test.len());
            scores.train_error = self.keeps_train_errors.then(|| dot(&train_losses, &train_weights) / size as f64);
            scores
        };
        let candidates = predictions.iter().map(score).collect();
        Scores { sizes: vec![(size as u32, test.len() as u32)], rows: test.clone(), fingerprint: None, candidates }
    }

    /// Leaves out each row of `span` in turn, by the closed form wherever a smoother allows it.
    async fn rows_left_out(&self, span: Range<usize>, shortcut: &Shortcut) -> Result<Scores> {
        let all = self.targets().len();
        let targets = &self.targets()[span.clone()];
        let closed_form = |smoother: &Option<Smoother>| match smoother {
            Some(smoother) => Predictions::numbers(smoother.held_out[span.clone()].to_vec()).with_notes(smoother.notes),
            None => Predictions::numbers(vec![f64::NAN; span.len()]),
        };
        let mut held_out: Vec<Predictions> = shortcut.smoothers.iter().map(closed_form).collect();
        let mut choices = vec![Vec::new(); held_out.len()];
        for (slot, row) in span.clone().enumerate().filter(|&(_, row)| shortcut.needs_refit(row)) {
            let left_out = [row as u32];
            let is_open: Vec<bool> = held_out.iter().map(|own| !own.values[slot].is_finite()).collect();
            let refits = self
                .candidates
                .predict_where(
                    &Sample::without(all, &left_out),
                    self.seed,
                    &[self.candidates.data.at(&left_out)],
                    &|candidate| is_open[candidate],
                )
                .await?;
            for (candidate, refit) in refits.iter().enumerate().filter(|&(candidate, _)| is_open[candidate]) {
                held_out[candidate].values[slot] = refit.values[0];
                held_out[candidate].notes |= refit.notes;
                choices[candidate].extend(refit.choice.map(|choice| (slot, choice)));
            }
        }
        let score = |(own, choices)| CandidateScores { choices, ..self.score(own, targets, span.len()) };
        Ok(Scores {
            sizes: vec![(all as u32 - 1, 1); span.len()],
            rows: span.clone().map(|row| row as u32).collect(),
            fingerprint: None,
            candidates: held_out.iter().zip(choices).map(score).collect(),
        })
    }

    /// Whether a shortcut could save any of this plan's fits.
    pub fn can_shortcut(&self, plan: &Plan) -> bool {
        plan.has_single_rows() && !self.keeps_train_errors && self.candidates.has_shortcut()
    }

    pub fn shortcut(&self, plan: &Plan) -> Option<Shortcut> {
        self.can_shortcut(plan).then(|| Shortcut::new(self.candidates))
    }

    /// Scores one of the plan's `Spans`.
    pub async fn splits(&self, plan: &Plan, span: Range<usize>, shortcut: Option<&Shortcut>) -> Result<Scores> {
        if let Some(shortcut) = shortcut.filter(|_| plan.is_leave_one_out()) {
            return self.rows_left_out(span, shortcut).await;
        }
        let split = plan.split(span.start);
        let scores = match (shortcut, &split.test[..]) {
            (Some(shortcut), &[row]) if split.train.counts().iter().all(|&count| count <= 1) => {
                self.rows_left_out(row as usize..row as usize + 1, shortcut).await?
            }
            _ => self.split(&split).await?,
        };
        Ok(Scores { fingerprint: Some(split.fingerprint()), ..scores })
    }
}
