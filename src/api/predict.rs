//! `predict`: one fit, on its rows and on a grid.

use super::problem::Problem;
use super::request::request;
use crate::data::{Grid, Rows, Table};
use crate::diagnostic::{Notes, Result, Within, limits, require};
use crate::learn::{Predictions, Target, complete};
use crate::math::moments::{extent, mean, weighted_mean};
use crate::math::{finite, gather};
use crate::models::Model;
use crate::resample::{Needs, Sample, Scheme, Split, Usage};
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeMap;
use tsify::Tsify;

request! {
    modelling struct PredictRequest {
        /// Fit on the training rows of this scheme's split number `split`; otherwise on all rows.
        #[tsify(optional)]
        pub scheme: Option<Scheme>,
        #[serde(default)]
        pub split: u32,
        /// Spans `features`, which must then be numeric.
        #[tsify(optional)]
        pub grid: Option<Grid>,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct PredictResult {
    /// The grid's values along each feature.
    pub axes: Vec<Vec<f64>>,
    pub candidates: Vec<Fit>,
    /// The rows that the split holds out.
    pub test: Vec<u32>,
    pub classes: Vec<String>,
    #[serde(flatten)]
    pub usage: Usage,
}

/// A prediction is a number, or a position in `classes`.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct Fit {
    pub model: Model,
    /// For each row used.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub fitted: Vec<f64>,
    /// For each row used, the loss of its fitted value.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub losses: Vec<f64>,
    /// The mean loss on the training rows, counting copies, and on the held-out rows.
    pub train_error: Option<f64>,
    pub test_error: Option<f64>,
    /// On the held-out rows.
    #[tsify(type = "Record<string, number | null>")]
    pub metrics: BTreeMap<String, Option<f64>>,
    /// For each grid point, with the first feature varying fastest.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub grid: Vec<f64>,
    /// For each grid point in turn, the probability of each class.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub probabilities: Vec<f64>,
    /// Of a tree.
    pub leaves: Option<usize>,
}

/// Fits each candidate once, and predicts every row and every point of a grid.
pub fn predict(table: &Table, request: &PredictRequest) -> Result<PredictResult> {
    let question = request.question().under(request.scheme.as_ref());
    let inputs = question.inputs()?;
    let spanned = request.features.iter().map(String::as_str).filter(|name| !inputs.may_have_gaps(name));
    let problem = question.prepare(table, Needs::default().complete("features", spanned))?;
    let (axes, points) = match &request.grid {
        Some(grid) => lay_grid(grid, request, &problem)?,
        None => Default::default(),
    };
    let plan = request.scheme.as_ref().map(|scheme| problem.plan(scheme)).transpose()?;
    let index = request.split as usize;
    let splits = plan.as_ref().map_or(1, |plan| plan.splits);
    require!(index < splits, no_such_split("split", index, splits));
    check_limits(&problem, points.rows())?;

    let all = Sample::all(problem.rows());
    let split = plan.as_ref().map_or_else(|| Split::around(all.clone()), |plan| plan.split(index));
    let uneven = plan.as_ref().and_then(|plan| plan.uneven_warning(&[split.test.len() as f64]));
    let rows = all.rows();
    let asked = [problem.data().at(&rows), Rows::of(&points)];
    let predictions = complete(problem.candidates.predict_where(&split.train, problem.seed(), &asked, &|_| true))?;
    let notes: Vec<Notes> = predictions.iter().map(|predictions| predictions.notes).collect();
    let fits = predictions.into_iter().zip(&problem.models).map(|(own, model)| Fit::new(model, own, &problem, &split));
    Ok(PredictResult {
        axes,
        candidates: fits.collect(),
        test: gather(&problem.selection.row_numbers, &split.test),
        usage: problem.usage(plan.as_ref(), &notes).with(uneven),
        classes: problem.classes,
    })
}

fn lay_grid(grid: &Grid, request: &PredictRequest, problem: &Problem) -> Result<(Vec<Vec<f64>>, Table)> {
    let is_spanned = |name: &str| request.features.iter().any(|feature| feature == name);
    require!(problem.data().features().names().into_iter().all(is_spanned), grid_lacks_feature("models"));
    let extents = request.features.iter().map(|name| problem.selection.table.numbers("features", name).map(extent));
    grid.points_on(&request.features, &extents.collect::<Result<Vec<_>>>()?).within("grid")
}

fn check_limits(problem: &Problem, points: usize) -> Result<()> {
    let rows = problem.rows() as f64;
    let predicted = (problem.models.len() * (1 + problem.classes.len())) as f64 * (rows + points as f64);
    limits::HELD.check("Predicting with every candidate", predicted)?;
    limits::WORK.check("The request", problem.candidates.cost(rows, rows + points as f64))?;
    problem.check_memory(2.0 * predicted, 0.0)
}

impl Fit {
    /// `predictions` are of every row, and then of the grid.
    fn new(model: &Model, mut predictions: Predictions, problem: &Problem, split: &Split) -> Self {
        let grid = predictions.values.split_off(problem.rows());
        let probabilities = predictions.probabilities.split_off(problem.rows() * problem.classes.len());
        let losses = problem.loss.each(&predictions, problem.data().targets());
        let target = Target::within(problem.data(), problem.data().targets());
        let scores = problem.reported.scores(&predictions, target, Sample::of(problem.rows(), &split.test).weights());
        Self {
            model: model.clone(),
            metrics: problem.reported.by_name(|metric| finite(scores[metric])),
            train_error: finite(weighted_mean(&losses, split.train.weights())),
            test_error: finite(mean(&gather(&losses, &split.test))),
            losses,
            grid,
            fitted: predictions.values,
            probabilities,
            leaves: predictions.leaves,
        }
    }
}
