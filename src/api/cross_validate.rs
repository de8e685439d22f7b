//! `crossValidate`: held-out error under any scheme.

use super::job::Job;
use super::problem::Problem;
use super::request::request;
use crate::data::Table;
use crate::diagnostic::{Notes, Result, limits};
use crate::estimate::scoring::{Scorer, Scores};
use crate::estimate::shortcut::{REFITTING, Shortcut, Spans};
use crate::estimate::tally::Tally;
use crate::learn::learner::{Choice, Prediction};
use crate::learn::loss::Loss;
use crate::math::moments::{mean, total};
use crate::math::{finite, least};
use crate::models::model::{Model, Rule};
use crate::resample::{Plan, Sample, Scheme, Usage};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

request! {
    modelling struct CrossValidateRequest {
        pub scheme: Scheme,
        /// Further results to report.
        #[serde(default)]
        pub keep: Vec<Extra>,
        /// False refits for each left-out row even where a closed form exists.
        #[tsify(optional)]
        pub shortcut: Option<bool>,
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Extra {
    /// Each row's first held-out prediction; a confusion matrix too, for classes.
    Predictions,
    Leverages,
    /// The mean over splits of the error on their own training rows.
    SplitTrainError,
    /// The pooled error after each split.
    RunningErrors,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct CrossValidateResult {
    pub candidates: Vec<Candidate>,
    pub best: Option<usize>,
    pub one_se: Option<usize>,
    pub loss: Loss,
    /// The classes that predictions number; empty in regression.
    pub classes: Vec<String>,
    /// For each split, its number of test rows.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub test_sizes: Vec<f64>,
    /// With `predictions`: the target of each row used.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub targets: Vec<f64>,
    #[serde(flatten)]
    pub usage: Usage,
}

/// In Rust, an undefined entry of a list is NaN; in JSON and JavaScript it is null.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Candidate {
    pub model: Model,
    pub train_error: Option<f64>,
    pub error: Option<f64>,
    #[serde(serialize_with = "crate::schema::numbers")]
    #[tsify(type = "(number | null)[]")]
    pub fold_errors: Vec<f64>,
    pub mean_of_folds: Option<f64>,
    pub se: Option<f64>,
    pub point_se: Option<f64>,
    /// The pooled error of each repeat.
    #[serde(serialize_with = "crate::schema::numbers")]
    #[tsify(type = "(number | null)[]")]
    pub repeat_errors: Vec<f64>,
    /// For a tuned model, what it chose on each split.
    pub choices: Vec<Option<Chosen>>,
    pub split_train_error: Option<f64>,
    #[serde(serialize_with = "crate::schema::numbers")]
    #[tsify(type = "(number | null)[]")]
    pub predictions: Vec<f64>,
    /// Counts by true class, then by predicted class.
    pub confusion: Vec<Vec<u32>>,
    #[serde(serialize_with = "crate::schema::numbers")]
    pub leverages: Vec<f64>,
    #[serde(serialize_with = "crate::schema::numbers")]
    pub running_errors: Vec<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Chosen {
    pub model: Model,
    #[serde(flatten)]
    pub choice: Choice,
}

/// A candidate's fit to all rows.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct FullFit {
    error: Option<f64>,
    leverages: Vec<f64>,
    notes: Notes,
}

#[derive(Serialize, Deserialize)]
pub enum CrossValidationRecord {
    Full(Vec<FullFit>),
    Splits(Scores),
}

/// The job of [`cross_validate`]. Unit 0 fits all rows; the others score splits.
pub struct CrossValidation {
    pub(super) problem: Problem,
    pub(super) tally: Tally,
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
        let problem = request.question().pose(table, &request.scheme.columns())?;
        let (plan, candidates) = (problem.plan(&request.scheme)?, problem.lineup.len());
        let takes_shortcut = request.shortcut != Some(false)
            && !request.keep.contains(&Extra::SplitTrainError)
            && problem.scorer().can_shortcut(&plan);
        limits::HELD.check("The fold errors", plan.splits as f64 * candidates as f64)?;
        let cost = problem.cost(&plan, takes_shortcut);
        limits::WORK.check("The request", cost)?;
        check_memory(&problem, &plan, &request.keep, takes_shortcut)?;
        let shortcut = takes_shortcut.then(|| Shortcut::new(&problem.lineup, problem.rows()));
        limits::WORK.check(REFITTING, cost + shortcut.as_ref().map_or(0.0, |shortcut| shortcut.refit_cost(&plan)))?;
        Ok(Self {
            tally: Tally::new(&plan, candidates, problem.rows()),
            spans: Spans::new(&plan, shortcut.as_ref()),
            keep: request.keep.clone(),
            full: vec![FullFit::default(); candidates],
            problem,
            plan,
            shortcut,
        })
    }

    fn full_fits(&self) -> Vec<FullFit> {
        let (problem, keeps_leverages) = (&self.problem, self.keep.contains(&Extra::Leverages));
        let for_leverages = (keeps_leverages && self.shortcut.is_none()).then(|| problem.lineup.smoothers());
        let smoothers = self.shortcut.as_ref().map(|shortcut| &shortcut.smoothers).or(for_leverages.as_ref());
        let smoother = |candidate: usize| smoothers.and_then(|smoothers| smoothers[candidate].as_ref());
        let all = Sample::all(problem.rows());
        let fits = problem.lineup.predict_where(&all, &all.rows(), &|candidate| smoother(candidate).is_none());
        let summarize = |(candidate, fit): (usize, Prediction)| {
            let mut fit = smoother(candidate)
                .map_or(fit, |smoother| Prediction::numbers(smoother.fitted.clone(), smoother.notes));
            FullFit {
                error: finite(total(&problem.loss.each_taking(&mut fit, problem.targets())) / problem.rows() as f64),
                leverages: smoother(candidate)
                    .filter(|_| keeps_leverages)
                    .map_or(Vec::new(), |smoother| smoother.leverages.clone()),
                notes: fit.notes,
            }
        };
        fits.into_iter().enumerate().map(summarize).collect()
    }

    fn candidate(&self, index: usize) -> Candidate {
        let (tally, own, model) = (&self.tally, &self.tally.candidates[index], &self.problem.lineup.candidates[index]);
        let fold_errors = tally.fold_errors(index);
        let inner = match model {
            Model::Tuned { models, .. } => Model::candidates(models).unwrap_or_default(),
            _ => Vec::new(),
        };
        Candidate {
            model: model.clone(),
            train_error: self.full[index].error,
            error: tally.error(index),
            mean_of_folds: finite(mean(&tally.where_tested(&fold_errors))),
            se: tally.se(&fold_errors),
            point_se: tally.point_se(index),
            repeat_errors: tally.repeat_errors(index),
            choices: own
                .choices
                .iter()
                .map(|choice| choice.map(|choice| Chosen { model: inner[choice.index].clone(), choice }))
                .collect(),
            split_train_error: finite(mean(&own.train_errors)),
            confusion: confusion(self.problem.targets(), &own.predictions, self.problem.classes.len()),
            predictions: own.predictions.clone(),
            leverages: self.full[index].leverages.clone(),
            running_errors: if self.keep.contains(&Extra::RunningErrors) {
                tally.running_errors(index)
            } else {
                Vec::new()
            },
            fold_errors,
        }
    }
}

/// Counts each candidate's lists, of which some have a number for each row and some for each split.
fn check_memory(problem: &Problem, plan: &Plan, keep: &[Extra], takes_shortcut: bool) -> Result<()> {
    let (rows, splits) = (problem.rows() as f64, plan.splits as f64);
    let kept = |extra| f64::from(keep.contains(&extra));
    let smoothers = 3.0 * kept(Extra::Leverages).max(takes_shortcut.into());
    let kept_by_row = kept(Extra::Predictions) + kept(Extra::Leverages);
    let tallied = (1.0 + smoothers + kept_by_row) * rows + (1.0 + 2.0 * kept(Extra::SplitTrainError)) * splits;
    let result = kept_by_row * rows + (2.0 + kept(Extra::RunningErrors)) * splits;
    // The lists that candidates share come to about one more candidate's.
    let candidates = (problem.lineup.len() + 1) as f64;
    problem.check_memory(candidates * tallied, candidates * result)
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
        let Some(span) = unit.checked_sub(1).map(|index| self.spans.get(index)) else {
            return Ok(CrossValidationRecord::Full(self.full_fits()));
        };
        let scorer = Scorer {
            keeps_predictions: self.keep.contains(&Extra::Predictions),
            keeps_train_errors: self.keep.contains(&Extra::SplitTrainError),
            ..self.problem.scorer()
        };
        Ok(CrossValidationRecord::Splits(scorer.splits(&self.plan, span, self.shortcut.as_ref())))
    }

    fn absorb(&mut self, record: Self::Record) {
        match record {
            CrossValidationRecord::Full(fits) => self.full = fits,
            CrossValidationRecord::Splits(scores) => self.tally.add(scores),
        }
    }

    fn output(&self) -> CrossValidateResult {
        let candidates: Vec<Candidate> = (0..self.full.len()).map(|index| self.candidate(index)).collect();
        let notes: Vec<Notes> =
            self.tally.notes().iter().zip(&self.full).map(|(&notes, full)| notes | full.notes).collect();
        CrossValidateResult {
            best: least(candidates.iter().map(|candidate| candidate.error)),
            one_se: self.tally.choose(Rule::OneSe, &self.problem.lineup.candidates),
            loss: self.problem.loss,
            classes: self.problem.classes.clone(),
            test_sizes: self.tally.test_sizes.clone(),
            targets: if self.keep.contains(&Extra::Predictions) { self.problem.targets().to_vec() } else { Vec::new() },
            usage: self.problem.usage(Some(&self.plan), &notes).with(self.tally.warnings(&self.plan)),
            candidates,
        }
    }
}
