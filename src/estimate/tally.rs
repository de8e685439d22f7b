//! Sums held-out losses, in the order of the splits, into cross-validation estimates.

use super::scoring::{Scorer, Scores};
use super::shortcut::{REFITTING, Spans};
use crate::diagnostic::{Notes, Result, Warning, limits};
use crate::learn::learner::Choice;
use crate::math::kernels::{add_scaled, all_finite, divide, dot};
use crate::math::moments::{mean, scatter, total, variance};
use crate::math::{finite, least};
use crate::models::complexity::simplest;
use crate::models::model::{Model, Rule};
use crate::resample::{Plan, Repeats, Sample};
use std::borrow::Cow;

pub(crate) struct Tally {
    per_repeat: usize,
    pub repeats: Repeats,
    /// For each split so far, its numbers of training and test rows.
    pub train_sizes: Vec<f64>,
    pub test_sizes: Vec<f64>,
    /// For each row, how often it was tested; empty unless rows are tracked.
    times_tested: Vec<f64>,
    pub candidates: Vec<CandidateTally>,
}

#[derive(Default)]
pub(crate) struct CandidateTally {
    /// For each split, its summed loss.
    sums: Vec<f64>,
    row_sums: Vec<f64>,
    pub train_errors: Vec<f64>,
    pub choices: Vec<Option<Choice>>,
    /// For each row, its first held-out prediction, if those are kept.
    pub predictions: Vec<f64>,
    pub notes: Notes,
}

/// Leaves out the means of nothing, which are NaN.
fn where_counted<'a>(means: &'a [f64], counts: &[f64]) -> Cow<'a, [f64]> {
    if all_finite(means) {
        return means.into();
    }
    means.iter().zip(counts).filter(|(_, count)| **count > 0.0).map(|(mean, _)| *mean).collect()
}

#[inline(never)]
fn add_at(sums: &mut [f64], rows: &[u32], losses: &[f64]) {
    rows.iter().zip(losses).for_each(|(&row, loss)| sums[row as usize] += loss);
}

impl Tally {
    /// `tracked_rows` is the number of rows if per-row results are wanted, and otherwise 0.
    pub fn new(plan: &Plan, candidates: usize, tracked_rows: usize) -> Self {
        let blank = |_| CandidateTally {
            sums: Vec::with_capacity(plan.splits),
            row_sums: vec![0.0; tracked_rows],
            ..CandidateTally::default()
        };
        let (train_sizes, test_sizes) = Default::default();
        Self {
            per_repeat: plan.per_repeat,
            repeats: Repeats::new(plan),
            train_sizes,
            test_sizes,
            times_tested: vec![0.0; tracked_rows],
            candidates: (0..candidates).map(blank).collect(),
        }
    }

    /// Runs a whole plan at once, as one of so many `runs` alike. Their refits are priced only now, when they are known.
    pub fn of(scorer: &Scorer, plan: &Plan, runs: usize) -> Result<Self> {
        let shortcut = scorer.shortcut(plan);
        let refits = shortcut.as_ref().map_or(0.0, |shortcut| shortcut.refit_cost(plan));
        limits::WORK.check(REFITTING, refits * runs as f64)?;
        let (mut tally, spans) = (Self::new(plan, scorer.lineup.len(), 0), Spans::new(plan, shortcut.as_ref()));
        for index in 0..spans.len() {
            tally.add(scorer.splits(plan, spans.get(index), shortcut.as_ref()));
        }
        Ok(tally)
    }

    /// Adds one split of a sample, whose test rows count as often as that sample holds them.
    pub fn add_within(&mut self, scores: &Scores, outer: &Sample) {
        let weights: Vec<f64> = scores.rows.iter().map(|&row| f64::from(outer.counts()[row as usize])).collect();
        self.test_sizes.push(total(&weights));
        if let Some(fingerprint) = scores.fingerprint {
            self.repeats.add(fingerprint);
        }
        for (tally, scores) in self.candidates.iter_mut().zip(&scores.candidates) {
            tally.sums.push(dot(&scores.losses, &weights));
            tally.notes |= scores.notes;
        }
    }

    pub fn add(&mut self, scores: Scores) {
        if let Some(fingerprint) = scores.fingerprint {
            self.repeats.add(fingerprint);
        }
        let tracked = if self.times_tested.is_empty() { &[] } else { &scores.rows[..] };
        for (tally, own) in self.candidates.iter_mut().zip(scores.candidates) {
            if scores.sizes.len() == 1 {
                tally.sums.push(total(&own.losses));
                add_at(&mut tally.row_sums, tracked, &own.losses);
            } else {
                // Several splits at once are consecutive rows, each left out alone.
                tally.sums.extend(&own.losses);
                add_scaled(&mut tally.row_sums[tracked.first().map_or(0, |&row| row as usize)..], 1.0, &own.losses);
            }
            for (&row, &value) in
                tracked.iter().zip(&own.predictions).filter(|(row, _)| self.times_tested[**row as usize] == 0.0)
            {
                tally.predictions.resize(self.times_tested.len(), f64::NAN);
                tally.predictions[row as usize] = value;
            }
            tally.train_errors.extend(own.train_errors);
            tally.choices.extend(own.choices);
            tally.notes |= own.notes;
        }
        tracked.iter().for_each(|&row| self.times_tested[row as usize] += 1.0);
        self.train_sizes.extend(scores.sizes.iter().map(|size| f64::from(size.0)));
        self.test_sizes.extend(scores.sizes.iter().map(|size| f64::from(size.1)));
    }

    pub fn notes(&self) -> Vec<Notes> {
        let overflowed = |tally: &CandidateTally| Notes::FAILED.when(!total(&tally.sums).is_finite());
        self.candidates.iter().map(|tally| tally.notes | overflowed(tally)).collect()
    }

    pub fn warnings(&self, plan: &Plan) -> Vec<Warning> {
        self.repeats.warning().into_iter().chain(plan.uneven_warning(&self.test_sizes)).collect()
    }

    pub fn error(&self, candidate: usize) -> Option<f64> {
        finite(total(&self.candidates[candidate].sums) / total(&self.test_sizes))
    }

    /// NaN for a split that failed or had nothing to test.
    pub fn fold_errors(&self, candidate: usize) -> Vec<f64> {
        let mut errors = self.candidates[candidate].sums.clone();
        divide(&mut errors, &self.test_sizes);
        errors
    }

    /// Of a value for each split, those whose splits had something to test.
    pub fn where_tested<'a>(&self, values: &'a [f64]) -> Cow<'a, [f64]> {
        where_counted(values, &self.test_sizes)
    }

    /// Of a value for each split, those that a standard error or a test may count.
    pub fn evidence(&self, values: &[f64]) -> Vec<f64> {
        where_counted(&self.repeats.distinct_splits(values), &self.repeats.distinct_splits(&self.test_sizes))
            .into_owned()
    }

    /// The pooled error of each repeat.
    pub fn repeat_errors(&self, candidate: usize) -> Vec<f64> {
        let repeats =
            self.candidates[candidate].sums.chunks_exact(self.per_repeat).zip(self.test_sizes.chunks(self.per_repeat));
        repeats.map(|(sums, sizes)| total(sums) / total(sizes)).collect()
    }

    /// The pooled error after each split.
    pub fn running_errors(&self, candidate: usize) -> Vec<f64> {
        let pool = |(sum, size): &mut (f64, f64), (own_sum, own_size): (&f64, &f64)| {
            (*sum, *size) = (*sum + own_sum, *size + own_size);
            Some(*sum / *size)
        };
        self.candidates[candidate].sums.iter().zip(&self.test_sizes).scan((0.0, 0.0), pool).collect()
    }

    /// Independent hold-outs count as one repeat here, as each alone has no spread.
    pub fn se(&self, fold_errors: &[f64]) -> Option<f64> {
        let errors = self.evidence(fold_errors);
        let length = if self.per_repeat == 1 || fold_errors.len() == self.per_repeat {
            errors.len().max(1)
        } else {
            self.per_repeat
        };
        let of_repeat = |errors: &[f64]| (variance(errors) / errors.len() as f64).sqrt();
        finite(mean(&errors.chunks_exact(length).map(of_repeat).collect::<Vec<_>>()))
    }

    /// A row tested more than once counts with its mean loss.
    pub fn point_se(&self, candidate: usize) -> Option<f64> {
        let mut losses = self.candidates[candidate].row_sums.clone();
        divide(&mut losses, &self.times_tested);
        let losses = where_counted(&losses, &self.times_tested);
        finite(scatter(&losses).sqrt() / losses.len() as f64)
    }

    pub fn choose(&self, rule: Rule, candidates: &[Model]) -> Option<usize> {
        let errors: Vec<Option<f64>> = (0..candidates.len()).map(|candidate| self.error(candidate)).collect();
        let best = least(errors.iter().copied())?;
        if rule == Rule::Min {
            return Some(best);
        }
        let reach = errors[best]? + self.se(&self.fold_errors(best)).unwrap_or(0.0);
        simplest(candidates, best, |candidate| errors[candidate].is_some_and(|error| error <= reach))
    }
}
