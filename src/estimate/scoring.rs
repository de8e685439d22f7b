//! Fits a lineup on splits and scores what was held out.

use super::shortcut::Shortcut;
use crate::diagnostic::Notes;
use crate::learn::learner::{Choice, Prediction, Smoother};
use crate::learn::loss::Loss;
use crate::math::gather;
use crate::math::kernels::{all_finite, dot};
use crate::models::lineup::Lineup;
use crate::models::model::Model;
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

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct CandidateScores {
    /// One for each of the tested rows.
    pub losses: Vec<f64>,
    pub predictions: Vec<f64>,
    /// One for each split.
    pub train_errors: Vec<f64>,
    pub choices: Vec<Option<Choice>>,
    pub notes: Notes,
}

pub(crate) struct Scorer<'a> {
    pub lineup: &'a Lineup,
    pub targets: &'a [f64],
    pub loss: Loss,
    pub keeps_predictions: bool,
    pub keeps_train_errors: bool,
}

impl<'a> Scorer<'a> {
    pub fn new(lineup: &'a Lineup, targets: &'a [f64], loss: Loss) -> Self {
        Self { lineup, targets, loss, keeps_predictions: false, keeps_train_errors: false }
    }

    fn blank(&self) -> Scores {
        Scores { candidates: vec![CandidateScores::default(); self.lineup.len()], ..Scores::default() }
    }

    fn kept(&self, predictions: &[f64]) -> Vec<f64> {
        if self.keeps_predictions { predictions.to_vec() } else { Vec::new() }
    }

    pub fn split(&self, split: &Split) -> Scores {
        let (tested, mut rows) = (split.test.len(), split.test.clone());
        if self.keeps_train_errors {
            rows.extend(split.train.rows());
        }
        let (targets, size) = (gather(self.targets, &rows), split.train.size());
        let train_weights: Vec<f64> =
            rows[tested..].iter().map(|&row| f64::from(split.train.counts()[row as usize])).collect();
        let score = |(mut prediction, model): (Prediction, &Model)| {
            let predictions = self.kept(&prediction.values[..tested]);
            let mut losses = self.loss.each_taking(&mut prediction, &targets);
            let train_error = self.keeps_train_errors.then(|| dot(&losses[tested..], &train_weights) / size as f64);
            losses.truncate(tested);
            CandidateScores {
                losses,
                predictions,
                train_errors: train_error.map_or(Vec::new(), |error| vec![error]),
                choices: if matches!(model, Model::Tuned { .. }) { vec![prediction.choice] } else { Vec::new() },
                notes: prediction.notes,
            }
        };
        let candidates =
            self.lineup.predict(&split.train, &rows).into_iter().zip(&self.lineup.candidates).map(score).collect();
        Scores {
            sizes: vec![(size as u32, tested as u32)],
            rows: split.test.clone(),
            fingerprint: Some(split.fingerprint()),
            candidates,
        }
    }

    /// Leaves out each row of `span` in turn, by the closed form wherever a smoother allows it.
    fn rows_left_out(&self, span: Range<usize>, smoothers: &[Option<Smoother>]) -> Scores {
        let (count, targets) = (self.targets.len(), &self.targets[span.clone()]);
        let rows: Vec<u32> = span.clone().map(|row| row as u32).collect();
        let closed_form = |smoother: &Option<Smoother>| match smoother {
            Some(smoother) => Prediction::numbers(smoother.held_out[span.clone()].to_vec(), smoother.notes),
            None => Prediction::numbers(vec![f64::NAN; rows.len()], Notes::NONE),
        };
        let mut predictions: Vec<Prediction> = smoothers.iter().map(closed_form).collect();
        let mut scores = Scores { sizes: vec![(count as u32 - 1, 1); rows.len()], rows: rows.to_vec(), ..self.blank() };
        let mut open = vec![false; rows.len()];
        for prediction in predictions.iter().filter(|prediction| !all_finite(&prediction.values)) {
            open.iter_mut().zip(&prediction.values).for_each(|(open, value)| *open |= !value.is_finite());
        }
        for slot in (0..rows.len()).filter(|&slot| open[slot]) {
            let left_out = &rows[slot..=slot];
            let wanted = |candidate: usize| !predictions[candidate].values[slot].is_finite();
            let refits = self.lineup.predict_where(&Sample::without(count, left_out), left_out, &wanted);
            for (candidate, refit) in refits.into_iter().enumerate() {
                if !predictions[candidate].values[slot].is_finite() {
                    predictions[candidate].values[slot] = refit.values[0];
                    predictions[candidate].notes |= refit.notes;
                    let is_tuned = matches!(self.lineup.candidates[candidate], Model::Tuned { .. });
                    scores.candidates[candidate].choices.extend(is_tuned.then_some(refit.choice));
                }
            }
        }
        for (scores, mut prediction) in scores.candidates.iter_mut().zip(predictions) {
            scores.predictions = self.kept(&prediction.values);
            (scores.losses, scores.notes) = (self.loss.each_taking(&mut prediction, targets), prediction.notes);
        }
        scores
    }

    /// Whether a shortcut could save any of this plan's fits.
    pub fn can_shortcut(&self, plan: &Plan) -> bool {
        plan.has_single_rows()
            && !self.keeps_train_errors
            && self.lineup.paths.iter().any(|path| path.learner.has_shortcut())
    }

    pub fn shortcut(&self, plan: &Plan) -> Option<Shortcut> {
        self.can_shortcut(plan).then(|| Shortcut::new(self.lineup, self.targets.len()))
    }

    /// Scores one of the plan's `Spans`.
    pub fn splits(&self, plan: &Plan, span: Range<usize>, shortcut: Option<&Shortcut>) -> Scores {
        let smoothers = shortcut.map(|shortcut| &shortcut.smoothers[..]);
        if let Some(smoothers) = smoothers.filter(|_| plan.is_leave_one_out()) {
            return self.rows_left_out(span, smoothers);
        }
        let split = plan.split(span.start);
        match smoothers {
            Some(smoothers) if split.test.len() == 1 && split.train.counts().iter().all(|&count| count <= 1) => {
                let row = split.test[0] as usize;
                Scores { fingerprint: Some(split.fingerprint()), ..self.rows_left_out(row..row + 1, smoothers) }
            }
            _ => self.split(&split),
        }
    }
}
