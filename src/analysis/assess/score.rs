//! A trial's estimates, with their ranges, and its verdict against the baseline.

use super::precision::Precision;
use super::result::{ErrorRange, Verdict};
use super::trial::{HeldOut, Trial};
use crate::analysis::auc::{Auc, Batch};
use crate::analysis::notice::{Estimate, EstimateMetric};
use crate::learn::{Loss, Predictions};
use crate::math::moments::{mean, total};
use crate::math::{defined, distinct, gather};

/// A gain that could be chance, and is under this share of the loss, is not worth calling one.
const LEAST_GAIN: f64 = 0.01;

/// A range's far end is at most this many times the estimate, or its odds. Beyond that it says nothing more.
const WIDEST_FACTOR: f64 = 1e4;

/// Whether each row counts towards a score; `None` if all do.
pub(super) type Among<'a> = Option<&'a [bool]>;

fn has(among: Among, row: usize) -> bool {
    among.is_none_or(|is_member| is_member[row])
}

pub(super) struct Scoring<'a> {
    trial: &'a Trial,
    pub precision: Precision<'a>,
}

/// The mean loss as the target's units have it.
pub(super) fn in_units(loss: Loss, error: f64) -> f64 {
    if loss == Loss::Squared { error.sqrt() } else { error }
}

/// The classes that an AUC sets against the rest. Of two, either gives the same.
pub(super) fn ranked_classes(trial: &Trial) -> Vec<usize> {
    match trial.problem.classes.len() {
        2 => vec![trial.problem.data().positive()],
        classes => (0..classes).collect(),
    }
}

/// Holding a class out makes it rarer in training, which would rank its rows last among those of other splits.
fn with_equal_shares(predictions: &Predictions, shares: &[f64]) -> Predictions {
    let of_row = |i: usize| {
        let lift = |(probability, &share): (&f64, &f64)| if share > 0.0 { probability / share } else { 1.0 };
        let lifts: Vec<f64> = predictions.probabilities_of(i).iter().zip(shares).map(lift).collect();
        let sum = total(&lifts);
        lifts.into_iter().map(move |lift| lift / sum)
    };
    Predictions::classes((0..predictions.values().len()).flat_map(of_row).collect(), shares.len())
}

impl<'a> Scoring<'a> {
    pub fn new(trial: &'a Trial) -> Self {
        Self { trial, precision: Precision::new(trial) }
    }

    /// A candidate's mean loss, and each row's influence on its logarithm.
    fn mean_loss(&self, candidate: usize, among: Among) -> (f64, Vec<f64>) {
        let tally = &self.trial.tally;
        let (sums, times) = (&tally.candidates[candidate].row_sums, &tally.times_tested);
        let total =
            |values: &[f64]| (0..values.len()).filter(|&row| has(among, row)).map(|row| values[row]).sum::<f64>();
        let (sum, count) = (total(sums), total(times));
        let influence = |row: usize| match has(among, row) {
            true if sum > 0.0 => sums[row] / sum - times[row] / count,
            true => 0.0,
            false => f64::NAN,
        };
        (sum / count, (0..sums.len()).map(influence).collect())
    }

    /// Taken on the log scale, because a low error comes with a low spread.
    pub fn error(&self, candidate: usize, among: Among) -> ErrorRange {
        let (error, influences) = self.mean_loss(candidate, among);
        let by_split = self.trial.tally.errors.fold_errors(candidate);
        let centre = mean(&defined(&by_split));
        let relative: Vec<f64> = by_split.iter().filter(|_| among.is_none()).map(|own| own / centre).collect();
        let factor = self.precision.margin(&influences, &relative).map(|margin| libm::exp(margin).min(WIDEST_FACTOR));
        let scaled = |error| in_units(self.trial.setup.loss, error);
        ErrorRange {
            error: scaled(error),
            low: factor.map(|by| scaled(error / by)),
            high: factor.map(|by| scaled(error * by)),
        }
    }

    /// Of the procedure.
    pub fn estimate(&self, among: Among) -> Estimate {
        self.of(self.trial.nested(), &|split| &split.predictions, among)
    }

    pub fn baseline(&self) -> Estimate {
        let place = self.trial.best_baseline();
        self.of(self.trial.baselines()[place], &|split| &split.of_baselines[place], None)
    }

    fn of(&self, candidate: usize, predictions: &dyn Fn(&HeldOut) -> &Predictions, among: Among) -> Estimate {
        let rows = (0..self.trial.problem.rows()).filter(|&row| has(among, row)).count();
        let metric = match self.trial.setup.loss {
            Loss::Squared => EstimateMetric::Rmse,
            Loss::Absolute => EstimateMetric::Mae,
            _ => return self.with_range(self.auc(predictions, among).0, among, rows),
        };
        let ErrorRange { error, low, high } = self.error(candidate, among);
        Estimate { metric, value: error, low, high, rows }
    }

    /// Whether no split held out two classes.
    pub fn pools_auc(&self) -> bool {
        !self.trial.problem.classes.is_empty() && self.auc(&|split| &split.predictions, None).1
    }

    /// Also says whether the splits had to be pooled.
    fn auc(&self, predictions: &dyn Fn(&HeldOut) -> &Predictions, among: Among) -> (Auc, bool) {
        let batch = |split: &HeldOut| {
            let kept: Vec<u32> =
                (0..).zip(&split.rows).filter(|(_, row)| has(among, **row as usize)).map(|(i, _)| i).collect();
            Batch { rows: gather(&split.rows, &kept), predictions: predictions(split).at(&kept) }
        };
        let batches: Vec<Batch> = self.trial.splits.iter().map(batch).collect();
        let (targets, classes) = (self.trial.problem.data().targets(), ranked_classes(self.trial));
        let auc = Auc::new(&batches, targets, &classes);
        if !auc.value.is_nan() {
            return (auc, false);
        }
        let mut pooled = Batch { rows: Vec::new(), predictions: Predictions::default() };
        for (own, split) in batches.iter().zip(&self.trial.splits).filter(|(own, _)| !own.rows.is_empty()) {
            pooled.rows.extend(&own.rows);
            pooled.predictions.append(&with_equal_shares(&own.predictions, split.of_baselines[0].probabilities_of(0)));
        }
        (Auc::new(&[pooled], targets, &classes), true)
    }

    /// Taken on the log-odds, so that it stays between 0 and 1.
    fn with_range(&self, Auc { value, by_batch, mut influences }: Auc, among: Among, rows: usize) -> Estimate {
        (0..influences.len()).filter(|&row| !has(among, row)).for_each(|row| influences[row] = f64::NAN);
        let margin = self.precision.margin(&influences, if among.is_none() { &by_batch } else { &[] });
        let of_odds = |margin: f64| {
            if margin > 0.0 { libm::exp(margin / (value * (1.0 - value))).min(WIDEST_FACTOR) } else { 1.0 }
        };
        let factor = margin.filter(|_| !value.is_nan()).map(of_odds);
        let with_odds_times = |factor: f64| value * factor / (value * factor + 1.0 - value);
        // By the rule of three, the smallest class may hide three that are ranked no better than at random.
        let other_classes = (self.trial.problem.classes.len() - 1) as f64;
        let unseen = (value - 0.5).max(0.0) * (3.0 / self.smallest_class(among)).min(1.0) / other_classes;
        // Next to 1 the log-odds would stretch a small margin without end.
        let nearest = value - 3.0 * margin.unwrap_or(0.0);
        let low = factor.map(|factor| with_odds_times(1.0 / factor).max(nearest).min(value - unseen));
        Estimate { metric: EstimateMetric::Auc, value, low, high: factor.map(with_odds_times), rows }
    }

    /// In tested units, or for a series in tested rows.
    fn smallest_class(&self, among: Among) -> f64 {
        let targets = self.trial.problem.data().targets();
        let mut sizes = vec![0.0; self.trial.problem.classes.len()];
        for unit in &self.precision.units {
            let classes: Vec<f64> =
                unit.iter().filter(|&&row| has(among, row as usize)).map(|&row| targets[row as usize]).collect();
            let counted = if self.trial.setup.cases.history.is_some() { classes } else { distinct(&classes) };
            counted.iter().for_each(|&class| sizes[class as usize] += 1.0);
        }
        sizes.into_iter().filter(|&size| size > 0.0).fold(f64::INFINITY, f64::min)
    }

    /// Each split's gain counts as a share of its errors, so that one huge fold cannot drown the others.
    pub fn verdict(&self) -> Verdict {
        let [own, rival] = [self.trial.nested(), self.trial.baselines()[self.trial.best_baseline()]];
        let [(error, influences), (rivals_error, rivals_influences)] =
            [own, rival].map(|candidate| self.mean_loss(candidate, None));
        if error >= rivals_error * (1.0 - 1e-9) || error.is_nan() {
            return Verdict::NoBetter;
        }
        let errors = &self.trial.tally.errors;
        let gain = |(own, rival): (&f64, &f64)| if own == rival { 0.0 } else { (rival - own) / (rival + own) };
        let gains: Vec<f64> = errors.fold_errors(own).iter().zip(errors.fold_errors(rival).iter()).map(gain).collect();
        let by_splits = self.precision.by_splits(&gains).is_some_and(|margin| mean(&defined(&gains)) > margin);
        let gaps: Vec<f64> = rivals_influences.iter().zip(&influences).map(|(rival, own)| rival - own).collect();
        let by_rows = self.precision.by_rows(&gaps).is_some_and(|margin| libm::log(rivals_error / error) > margin);
        if by_splits || by_rows && !self.precision.has_many_splits() {
            return Verdict::Better;
        }
        // A lead that no single model has is the luck of the splits.
        let leads = |candidate| errors.error(candidate).is_some_and(|own| Some(own) < errors.error(rival));
        let is_a_gain = error < rivals_error * (1.0 - LEAST_GAIN) && (0..own).any(leads);
        if is_a_gain { Verdict::Unclear } else { Verdict::NoBetter }
    }
}
