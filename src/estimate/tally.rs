//! Sums held-out losses, in the order of the splits, into cross-validation estimates.

use super::corrected::Correction;
use super::scoring::{Scorer, Scores};
use super::shortcut::{REFITTING, Spans};
use crate::diagnostic::{Notes, Result, Warning, limits};
use crate::learn::{Choice, Predictions, SplitErrors, complete, where_counted};
use crate::math::finite;
use crate::math::kernels::{add_scaled, divide};
use crate::math::moments::{scatter, total};
use crate::resample::Plan;

pub(crate) struct Tally {
    pub errors: SplitErrors,
    /// For each split so far, its number of training rows.
    pub train_sizes: Vec<f64>,
    /// For each row, how often it was tested; empty unless rows are tracked.
    pub times_tested: Vec<f64>,
    pub candidates: Vec<CandidateTally>,
}

#[derive(Clone, Default)]
pub(crate) struct CandidateTally {
    /// For each tracked row, its summed loss.
    pub row_sums: Vec<f64>,
    pub train_errors: Vec<f64>,
    /// Each choice that was made, after the number of its split.
    pub choices: Vec<(usize, Choice)>,
    /// For each row, its first held-out prediction, if those are kept.
    pub predictions: Predictions,
    pub notes: Notes,
}

#[inline(never)]
fn add_at(sums: &mut [f64], rows: &[u32], losses: &[f64]) {
    rows.iter().zip(losses).for_each(|(&row, loss)| sums[row as usize] += loss);
}

impl Tally {
    /// `tracked_rows` is the number of rows if per-row results are wanted, and otherwise 0.
    pub fn new(plan: &Plan, candidates: usize, tracked_rows: usize) -> Self {
        Self {
            errors: SplitErrors::new(plan, candidates),
            train_sizes: Vec::new(),
            times_tested: vec![0.0; tracked_rows],
            candidates: vec![CandidateTally { row_sums: vec![0.0; tracked_rows], ..Default::default() }; candidates],
        }
    }

    /// Runs a whole plan at once, as one of so many `runs` alike. Their refits are priced only now, when they are known.
    pub fn of(scorer: &Scorer, plan: &Plan, runs: usize) -> Result<Self> {
        let shortcut = scorer.shortcut(plan);
        let refits = shortcut.as_ref().map_or(0.0, |shortcut| shortcut.refit_cost(plan));
        limits::WORK.check(REFITTING, refits * runs as f64)?;
        let spans = Spans::new(plan, shortcut.as_ref());
        let mut tally = Self::new(plan, scorer.candidates.len(), 0);
        for index in 0..spans.len() {
            tally.add(&complete(scorer.splits(plan, spans.get(index), shortcut.as_ref()))?);
        }
        Ok(tally)
    }

    pub fn add(&mut self, scores: &Scores) {
        if let Some(fingerprint) = scores.fingerprint {
            self.errors.repeats.add(fingerprint);
        }
        let first_split = self.train_sizes.len();
        let tracked = if self.times_tested.is_empty() { &[] } else { &scores.rows[..] };
        for ((tally, sums), own) in self.candidates.iter_mut().zip(&mut self.errors.sums).zip(&scores.candidates) {
            if scores.sizes.len() == 1 {
                sums.push(total(&own.losses));
                add_at(&mut tally.row_sums, tracked, &own.losses);
            } else {
                // Several splits at once are consecutive rows, each left out alone.
                sums.extend(&own.losses);
                add_scaled(&mut tally.row_sums[tracked.first().map_or(0, |&row| row as usize)..], 1.0, &own.losses);
            }
            let predicted = tracked.iter().take(own.predictions.values().len()).map(|&row| row as usize);
            for (i, row) in predicted.enumerate().filter(|&(_, row)| self.times_tested[row] == 0.0) {
                tally.predictions.set(row, self.times_tested.len(), &own.predictions, i);
            }
            tally.train_errors.extend(own.train_error);
            tally.choices.extend(own.choices.iter().map(|&(place, choice)| (first_split + place, choice)));
            tally.notes |= own.notes;
        }
        tracked.iter().for_each(|&row| self.times_tested[row as usize] += 1.0);
        self.train_sizes.extend(scores.sizes.iter().map(|size| f64::from(size.0)));
        scores.sizes.iter().for_each(|size| self.errors.add_test_size(size.1.into()));
    }

    pub fn correction(&self) -> Correction<'_> {
        Correction::new(&self.errors, &self.train_sizes)
    }

    pub fn notes(&self) -> Vec<Notes> {
        let overflowed = |sums: &[f64]| Notes::FAILED.when(!total(sums).is_finite());
        self.candidates.iter().zip(&self.errors.sums).map(|(tally, sums)| tally.notes | overflowed(sums)).collect()
    }

    pub fn warnings(&self, plan: &Plan) -> Vec<Warning> {
        self.errors.repeats.warning().into_iter().chain(plan.uneven_warning(self.errors.test_sizes())).collect()
    }

    /// One for each candidate. A row tested more than once counts with its mean loss.
    pub fn point_spreads(&self) -> Vec<PointSpread> {
        let is_each_tested_once = self.times_tested.iter().all(|&times| times == 1.0);
        let spread = |candidate: &CandidateTally| {
            if is_each_tested_once {
                return PointSpread::of(&candidate.row_sums);
            }
            let mut losses = candidate.row_sums.clone();
            divide(&mut losses, &self.times_tested);
            PointSpread::of(&where_counted(&losses, &self.times_tested))
        };
        self.candidates.iter().map(spread).collect()
    }
}

/// How the rows' losses vary.
pub(crate) struct PointSpread {
    /// With divisor n.
    pub variance: Option<f64>,
    /// Of their mean.
    pub se: Option<f64>,
}

impl PointSpread {
    fn of(losses: &[f64]) -> Self {
        let scatter = scatter(losses);
        let rows = losses.len() as f64;
        Self { variance: finite(scatter / rows), se: finite(scatter.sqrt() / rows) }
    }
}
