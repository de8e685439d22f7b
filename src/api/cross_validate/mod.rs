//! `crossValidate`: held-out error under any scheme.

mod types;

pub use types::{Candidate, Chosen, CrossValidateRequest, CrossValidateResult, Extra};

use super::job::Job;
use super::problem::{Problem, Question};
use crate::data::{Probabilities, Table};
use crate::diagnostic::{Notes, Result, limits, require};
use crate::estimate::corrected::{Correction, on_log_scale};
use crate::estimate::metric_scores::MetricScores;
use crate::estimate::scoring::{Scorer, Scores};
use crate::estimate::shortcut::{REFITTING, Shortcut, Spans};
use crate::estimate::tally::{PointSpread, Tally};
use crate::learn::{MetricTally, Predictions, Rule, Staged, Standings, Target, complete};
use crate::math::moments::{mean, total};
use crate::math::{finite, least};
use crate::metrics::Curves;
use crate::resample::{Needs, Plan, Sample};
use serde::{Deserialize, Serialize};

/// A candidate's fit to all rows.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct FullFit {
    error: Option<f64>,
    leverages: Vec<f64>,
    notes: Notes,
}

#[derive(Serialize, Deserialize)]
#[non_exhaustive]
pub enum CrossValidationRecord {
    Full(Vec<FullFit>),
    Splits(Scores),
}

/// The job of [`cross_validate`]. Unit 0 fits all rows; the others score splits.
pub struct CrossValidation {
    pub(super) problem: Problem,
    pub(super) tally: Tally,
    pub(super) keeps_splits: bool,
    fits_all_rows: bool,
    metrics: MetricTally,
    plan: Plan,
    keep: Vec<Extra>,
    shortcut: Option<Shortcut>,
    spans: Spans,
    full: Vec<FullFit>,
}

/// Estimates each candidate's error on rows that it was not fitted to.
///
/// ```
/// use resample_lab::{CrossValidateRequest, Model, Scheme, Table, cross_validate};
/// let x = vec![1.0, 2.0, 3.0, 4.0, 5.0];
/// let table = Table::from_columns([("x", x.into()), ("y", vec![1.0, 3.0, 2.0, 5.0, 4.0].into())])?;
/// let request = CrossValidateRequest {
///     target: "y".into(),
///     features: vec!["x".into()],
///     models: vec![Model::linear([1, 2])],
///     scheme: Scheme::loo(),
///     ..Default::default()
/// };
/// assert_eq!(cross_validate(&table, &request)?.best, Some(0));
/// # Ok::<(), resample_lab::Error>(())
/// ```
pub fn cross_validate(table: &Table, request: &CrossValidateRequest) -> Result<CrossValidateResult> {
    CrossValidation::new(table, request)?.finish()
}

impl CrossValidation {
    pub fn new(table: &Table, request: &CrossValidateRequest) -> Result<Self> {
        let needs_classes = request.keep.iter().position(|extra| matches!(extra, Extra::Probabilities | Extra::Curves));
        let probabilities = if needs_classes.is_some() { Probabilities::Needed } else { Probabilities::Unused };
        let question = Question { probabilities, ..request.question().under(&request.scheme) };
        let problem = question.prepare(table, Needs::default())?;
        if let Some(i) = needs_classes {
            require!(!problem.data().task().is_regression(), no_classes(&format!("keep[{i}]"), &request.target));
        }
        let plan = problem.plan(&request.scheme)?;
        let candidates = problem.candidates.len();
        let metrics = problem.metric_tally();
        let takes_shortcut = request.shortcut != Some(false)
            && !request.keep.contains(&Extra::SplitTrainError)
            && problem.scorer().can_shortcut(&plan);
        limits::HELD.check("The fold errors", plan.splits as f64 * candidates as f64)?;
        let cost = problem.cost(&plan, takes_shortcut);
        limits::WORK.check("The request", cost)?;
        check_memory(&problem, &plan, &request.keep, takes_shortcut, metrics.memory(&plan))?;
        let shortcut = takes_shortcut.then(|| Shortcut::new(&problem.candidates));
        limits::WORK.check(REFITTING, cost + shortcut.as_ref().map_or(0.0, |shortcut| shortcut.refit_cost(&plan)))?;
        Ok(Self {
            tally: Tally::new(&plan, candidates, problem.rows()),
            spans: Spans::new(&plan, shortcut.as_ref()),
            keep: request.keep.clone(),
            fits_all_rows: request.train_error != Some(false),
            keeps_splits: request.per_split != Some(false),
            full: vec![FullFit::default(); candidates],
            metrics,
            problem,
            plan,
            shortcut,
        })
    }

    /// The list, if the request asked for this extra.
    fn kept(&self, extra: Extra, list: &dyn Fn() -> Vec<f64>) -> Vec<f64> {
        if self.keep.contains(&extra) { list() } else { Vec::new() }
    }

    async fn full_fits(&self) -> Result<Vec<FullFit>> {
        let problem = &self.problem;
        let needs_smoothers = self.keep.contains(&Extra::Leverages) && self.shortcut.is_none();
        let for_leverages = needs_smoothers.then(|| problem.candidates.smoothers());
        let smoothers = self.shortcut.as_ref().map(|shortcut| &shortcut.smoothers).or(for_leverages.as_ref());
        let smoother = |candidate: usize| smoothers.and_then(|smoothers| smoothers[candidate].as_ref());
        let all = Sample::all(problem.rows());
        let needs_fit = |candidate| self.fits_all_rows && smoother(candidate).is_none();
        let fits = problem
            .candidates
            .predict_where(&all, problem.seed(), &[problem.data().at(&all.rows())], &needs_fit)
            .await?;
        let mean_loss =
            |fit: &Predictions| total(&problem.loss.each(fit, problem.data().targets())) / problem.rows() as f64;
        let summarize = |(candidate, fit): (usize, Predictions)| {
            let smoother = smoother(candidate);
            let fit = smoother.map_or(fit, |own| Predictions::numbers(own.fitted.clone()).with_notes(own.notes));
            FullFit {
                error: self.fits_all_rows.then(|| mean_loss(&fit)).and_then(finite),
                leverages: self.kept(Extra::Leverages, &|| smoother.map_or(Vec::new(), |own| own.leverages.clone())),
                notes: fit.notes,
            }
        };
        Ok(fits.into_iter().enumerate().map(summarize).collect())
    }

    /// One entry for each split, if the candidate chooses among others.
    fn choices(&self, index: usize) -> Vec<Option<Chosen>> {
        let inner = self.problem.models[index].inner_candidates();
        if inner.is_empty() || !self.keeps_splits {
            return Vec::new();
        }
        let mut choices = vec![None; self.tally.train_sizes.len()];
        for &(split, choice) in &self.tally.candidates[index].choices {
            choices[split] = Some(Chosen { model: inner[choice.index].clone(), choice });
        }
        choices
    }

    fn candidate(&self, index: usize, spread: PointSpread, correction: &Correction) -> Candidate {
        let errors = &self.tally.errors;
        let own = &self.tally.candidates[index];
        let fold_errors = errors.fold_errors(index);
        let mean_of_folds = finite(mean(&errors.where_tested(&fold_errors)));
        let interval = mean_of_folds.and_then(|mean| correction.interval(mean, &fold_errors));
        let metric = |metric| {
            let scores = MetricScores::new(&self.metrics, index, metric, correction);
            if self.keeps_splits { scores } else { MetricScores { folds: Vec::new(), ..scores } }
        };
        let data = self.problem.data();
        let has_curves = self.keep.contains(&Extra::Curves) && !own.predictions.values().is_empty();
        Candidate {
            model: self.problem.models[index].clone(),
            train_error: self.full[index].error,
            error: errors.error(index),
            mean_of_folds,
            interval,
            log_interval: errors.error(index).zip(interval).map(|(error, interval)| on_log_scale(error, interval)),
            se: errors.se(&fold_errors),
            point_se: spread.se,
            point_variance: spread.variance,
            is_near_best: false,
            metrics: self.problem.reported.by_name(metric),
            repeat_errors: errors.repeat_errors(index),
            choices: self.choices(index),
            split_train_error: finite(mean(&own.train_errors)),
            confusion: confusion(data.targets(), &self.predictions(index), self.problem.classes.len()),
            predictions: self.predictions(index),
            probabilities: match self.keep.contains(&Extra::Probabilities) {
                true => own.predictions.probabilities_by_row(),
                false => Vec::new(),
            },
            curves: has_curves.then(|| Curves::new(&own.predictions, Target::within(data, data.targets()))),
            leverages: self.full[index].leverages.clone(),
            running_errors: self.kept(Extra::RunningErrors, &|| errors.running_errors(index)),
            fold_errors: if self.keeps_splits { fold_errors.into_owned() } else { Vec::new() },
        }
    }

    fn predictions(&self, index: usize) -> Vec<f64> {
        self.kept(Extra::Predictions, &|| self.tally.candidates[index].predictions.values().to_vec())
    }

    fn keeps_rows(&self) -> bool {
        self.keep.contains(&Extra::Predictions) || self.keep.contains(&Extra::Probabilities)
    }

    fn needs_predictions(&self) -> bool {
        self.keeps_rows() || self.keep.contains(&Extra::Curves) || self.metrics.is_wanted()
    }
}

/// Counts each candidate's lists, of which some have a number for each row and some for each split.
fn check_memory(problem: &Problem, plan: &Plan, keep: &[Extra], takes_shortcut: bool, for_metrics: f64) -> Result<()> {
    let rows = problem.rows() as f64;
    let splits = plan.splits as f64;
    let kept = |extra| f64::from(keep.contains(&extra));
    let smoothers = 3.0 * kept(Extra::Leverages).max(takes_shortcut.into());
    let classes = problem.classes.len() as f64;
    let kept_by_row = (1.0 + classes) * kept(Extra::Predictions)
        + (4.0 + classes) * kept(Extra::Probabilities)
        + (7.0 + classes) * kept(Extra::Curves)
        + kept(Extra::Leverages);
    let tallied = (1.0 + smoothers + kept_by_row) * rows + (1.0 + 2.0 * kept(Extra::SplitTrainError)) * splits;
    let result = kept_by_row * rows + (2.0 + kept(Extra::RunningErrors)) * splits;
    // The lists that candidates share come to about one more candidate's.
    let candidates = (problem.candidates.len() + 1) as f64;
    problem.check_memory(candidates * (tallied + for_metrics), candidates * result)
}

fn confusion(targets: &[f64], predictions: &[f64], classes: usize) -> Vec<Vec<u32>> {
    let mut counts = vec![vec![0; classes]; if predictions.is_empty() { 0 } else { classes }];
    for (&target, &predicted) in
        targets.iter().zip(predictions).filter(|(_, predicted)| classes > 0 && !predicted.is_nan())
    {
        counts[target as usize][predicted as usize] += 1;
    }
    counts
}

impl Job for CrossValidation {
    type Record = CrossValidationRecord;
    type Output = CrossValidateResult;

    fn units(&self) -> usize {
        1 + self.spans.len()
    }

    fn run(&self, unit: usize) -> Result<Self::Record> {
        complete(self.run_in_stages(unit))
    }

    fn run_in_stages(&self, unit: usize) -> Staged<'_, Self::Record> {
        Box::pin(async move {
            let Some(span) = unit.checked_sub(1).map(|index| self.spans.get(index)) else {
                return Ok(CrossValidationRecord::Full(self.full_fits().await?));
            };
            let scorer = Scorer {
                keeps_predictions: self.needs_predictions(),
                keeps_train_errors: self.keep.contains(&Extra::SplitTrainError),
                ..self.problem.scorer()
            };
            Ok(CrossValidationRecord::Splits(scorer.splits(&self.plan, span, self.shortcut.as_ref()).await?))
        })
    }

    fn absorb(&mut self, record: Self::Record) {
        match record {
            CrossValidationRecord::Full(fits) => self.full = fits,
            CrossValidationRecord::Splits(scores) => {
                self.tally.add(&scores);
                scores.add_to(&mut self.metrics);
            }
        }
    }

    fn output(&self) -> CrossValidateResult {
        let correction = self.tally.correction();
        let mut candidates: Vec<Candidate> = self
            .tally
            .point_spreads()
            .into_iter()
            .enumerate()
            .map(|(index, spread)| self.candidate(index, spread, &correction))
            .collect();
        let lowest = least(candidates.iter().map(|candidate| candidate.error)).map(|index| &candidates[index]);
        let reach = lowest.and_then(|lowest| Some(lowest.error? + lowest.point_se?));
        for candidate in &mut candidates {
            candidate.is_near_best = candidate.error.zip(reach).is_some_and(|(error, reach)| error <= reach);
        }
        let standings = Standings::new(&self.tally.errors, &self.metrics, self.problem.reported.select_by);
        let notes: Vec<Notes> =
            self.tally.notes().iter().zip(&self.full).map(|(&notes, full)| notes | full.notes).collect();
        CrossValidateResult {
            best: standings.best,
            one_se: standings.choose(Rule::OneSe, &self.problem.candidates.complexities),
            ranking: standings.ranking(),
            loss: self.problem.loss,
            classes: self.problem.classes.clone(),
            test_sizes: if self.keeps_splits { self.tally.errors.test_sizes().to_vec() } else { Vec::new() },
            targets: if self.keeps_rows() { self.problem.data().targets().to_vec() } else { Vec::new() },
            used_rows: if self.keeps_rows() { self.problem.selection.row_numbers.clone() } else { Vec::new() },
            usage: self
                .problem
                .usage(Some(&self.plan), &notes)
                .with(self.tally.warnings(&self.plan))
                .with(self.problem.reported.warnings(&self.metrics)),
            candidates,
        }
    }
}
