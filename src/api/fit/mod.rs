//! `fit`: one model on all rows, which can then predict new ones.

mod fits;
mod misread;
mod model;
mod new_rows;
pub(crate) mod remarks;

pub use model::{FittedModel, NewPredictions, PredictOptions};

use super::cross_validate::Chosen;
use super::job::Job;
use super::problem::Question;
use super::request::request;
use crate::data::Table;
use crate::diagnostic::{Notes, Result, limits, warn};
use crate::estimate::metric_scores::MetricScores;
use crate::estimate::scoring::{Scorer, Scores};
use crate::estimate::tally::Tally;
use crate::learn::{Choice, Coefficient, MetricTally, Staged, complete};
use crate::math::moments::mean;
use crate::math::{defined, finite};
use crate::resample::{Needs, Scheme};
use fits::Fits;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

request! {
    modelling struct FitRequest {
        /// Cross-validates the model too. Folds, leave-one-out or a rolling origin let it give prediction intervals.
        #[tsify(optional)]
        pub scheme: Option<Scheme>,
    }
}

/// What the fit to all rows has learnt.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct WholeFit {
    coefficients: Vec<Coefficient>,
    out_of_bag_error: Option<f64>,
    choice: Option<Choice>,
    notes: Notes,
}

#[derive(Serialize, Deserialize)]
#[non_exhaustive]
pub enum FitRecord {
    Whole(WholeFit),
    Split(Scores),
}

/// The job of [`fit`]. Unit 0 fits all rows; the others each fit and score a split.
pub struct Fitting {
    fits: Arc<Fits>,
    /// The columns that the request names, as they were read.
    table: Table,
    whole: WholeFit,
    /// If there is a scheme.
    tally: Option<Tally>,
    metrics: MetricTally,
    /// Whether the scheme keeps groups whole or keeps time.
    are_rows_dependent: bool,
}

/// Fits one candidate to all rows.
///
/// ```
/// use resample_lab::{FitRequest, Model, PredictOptions, Table, fit};
/// let table = Table::from_columns([("x", vec![1.0, 2.0, 3.0].into()), ("y", vec![3.0, 5.0, 7.0].into())])?;
/// let models = vec![Model::linear([1])];
/// let model = fit(&table, &FitRequest { target: "y".into(), features: vec!["x".into()], models, ..Default::default() })?;
/// let new = Table::from_columns([("x", vec![10.0].into())])?;
/// assert!((model.predict(&new, &PredictOptions::default())?.values[0] - 21.0).abs() < 1e-9);
/// # Ok::<(), resample_lab::Error>(())
/// ```
pub fn fit(table: &Table, request: &FitRequest) -> Result<FittedModel> {
    Fitting::new(table, request)?.finish()
}

impl Fitting {
    pub fn new(table: &Table, request: &FitRequest) -> Result<Self> {
        let question = Question { expects_new_rows: true, ..request.question().under(request.scheme.as_ref()) };
        let problem = question.prepare(table, Needs::default())?;
        problem.check_one_candidate()?;
        let plan = request.scheme.as_ref().map(|scheme| problem.plan(scheme)).transpose()?;
        let rows = problem.rows() as f64;
        let cost = plan.as_ref().map_or_else(|| problem.candidates.cost(rows, rows), |plan| problem.cost(plan, false));
        limits::WORK.check("The request", cost)?;
        let metrics = problem.metric_tally();
        let tallied = plan.as_ref().map_or(0.0, |plan| metrics.memory(plan) + 4.0 * (rows + plan.splits as f64));
        let tally = plan.as_ref().map(|plan| Tally::new(plan, 1, problem.rows()));
        let fits = Fits::new(&question, problem, plan)?;
        fits.problem.check_memory(tallied + fits.memory(), 0.0)?;
        let are_rows_dependent =
            request.scheme.iter().any(|scheme| scheme.strata_and_groups().1.is_some() || scheme.clock().is_some());
        let table = table.select_as_read(&[fits.problem.data().features().names(), vec![&request.target]].concat())?;
        Ok(Self { fits: Arc::new(fits), table, whole: WholeFit::default(), tally, metrics, are_rows_dependent })
    }

    async fn describe_whole(&self) -> Result<WholeFit> {
        let problem = &self.fits.problem;
        let fitted = self.fits.whole().await?;
        let description = fitted.describe();
        let out_of_bag_error = description.out_of_bag.and_then(|predictions| {
            let losses = problem.loss.each(&predictions, problem.data().targets());
            // A row that every tree was grown on has no such prediction.
            finite(mean(&defined(&losses)))
        });
        let notes = fitted.predict(problem.data().at(&[0]))?.notes;
        Ok(WholeFit { coefficients: description.coefficients, out_of_bag_error, choice: description.choice, notes })
    }

    async fn record(&self, unit: usize) -> Result<FitRecord> {
        let (Some(index), Some(plan)) = (unit.checked_sub(1), &self.fits.plan) else {
            return self.describe_whole().await.map(FitRecord::Whole);
        };
        let split = plan.split(index);
        let fitted = self.fits.of_split(index, &split.train).await?;
        let scorer = Scorer { keeps_predictions: true, ..self.fits.problem.scorer() };
        scorer.fitted_split(&split, &fitted).map(FitRecord::Split)
    }
}

impl Job for Fitting {
    type Record = FitRecord;
    type Output = FittedModel;

    fn units(&self) -> usize {
        1 + self.fits.plan.as_ref().map_or(0, |plan| plan.splits)
    }

    fn run(&self, unit: usize) -> Result<FitRecord> {
        complete(self.record(unit))
    }

    fn run_in_stages(&self, unit: usize) -> Staged<'_, FitRecord> {
        Box::pin(self.record(unit))
    }

    fn absorb(&mut self, record: FitRecord) {
        match record {
            FitRecord::Whole(whole) => self.whole = whole,
            FitRecord::Split(scores) => {
                self.tally.iter_mut().for_each(|tally| tally.add(&scores));
                scores.add_to(&mut self.metrics);
            }
        }
    }

    fn output(&self) -> FittedModel {
        let Fits { problem, plan, .. } = self.fits.as_ref();
        let model = problem.models[0].clone();
        let chosen = |choice: Choice| Chosen { model: model.inner_candidates().swap_remove(choice.index), choice };
        let tally = self.tally.as_ref();
        let notes = tally.map_or(Notes::NONE, |tally| tally.notes()[0]) | self.whole.notes;
        let of_splits = tally.zip(plan.as_ref()).map(|(tally, plan)| tally.warnings(plan));
        let out_of_bag_leaks =
            (self.are_rows_dependent && self.whole.out_of_bag_error.is_some()).then(warn::out_of_bag_leaks);
        FittedModel {
            chosen: self.whole.choice.map(chosen),
            features: problem.data().features().names().into_iter().map(String::from).collect(),
            classes: problem.classes.clone(),
            coefficients: self.whole.coefficients.clone(),
            loss: problem.loss,
            out_of_bag_error: self.whole.out_of_bag_error,
            error: tally.and_then(|tally| tally.errors.error(0)),
            metrics: tally.map_or_else(BTreeMap::new, |tally| {
                problem.reported.by_name(|metric| MetricScores::new(&self.metrics, 0, metric, &tally.correction()))
            }),
            usage: problem
                .usage(plan.as_ref(), &[notes])
                .with(of_splits.into_iter().flatten())
                .with(problem.reported.warnings(&self.metrics))
                .with(out_of_bag_leaks),
            held_out: tally.map(|tally| tally.candidates[0].predictions.clone()).unwrap_or_default(),
            fits: self.fits.clone(),
            table: self.table.clone(),
            model,
        }
    }
}
