//! `predict`: one fit, on its rows and on a grid.

use super::request::request;
use crate::data::{Grid, Probes, Table};
use crate::diagnostic::{Result, Within, limits, require};
use crate::learn::learner::Prediction;
use crate::math::moments::{extent, mean, weighted_mean};
use crate::math::{finite, gather};
use crate::models::model::Model;
use crate::resample::{Sample, Scheme, Split, Usage};
use serde::Serialize;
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

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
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
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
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
    /// For each grid point, with the first feature varying fastest.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub grid: Vec<f64>,
    /// For each grid point in turn, the probability of each class.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub probabilities: Vec<f64>,
    /// Of a tree.
    pub leaves: Option<usize>,
}

pub fn predict(table: &Table, request: &PredictRequest) -> Result<PredictResult> {
    let question = request.question();
    let mut others: Vec<&str> = request.scheme.iter().flat_map(Scheme::columns).collect();
    others.extend(request.features.iter().map(String::as_str));
    let selection = question.select(table, &others)?;
    let (mut axes, mut probes) = (Vec::new(), Probes::default());
    if let Some(grid) = &request.grid {
        let mut strays = false;
        for model in &request.models {
            model.walk(&request.features, &mut |_, own| {
                strays |= own.iter().any(|name| !request.features.contains(name))
            });
        }
        require!(!strays, grid_lacks_feature("models"));
        let extents = request.features.iter().map(|name| selection.table.numbers("features", name).map(extent));
        (axes, probes) = grid.lay(&request.features, &extents.collect::<Result<Vec<_>>>()?).within("grid")?;
    }
    let problem = question.pose_on(selection, &probes)?;
    let (rows, index) = (problem.rows(), request.split as usize);
    let plan = request.scheme.as_ref().map(|scheme| problem.plan(scheme)).transpose()?;
    let splits = plan.as_ref().map_or(1, |plan| plan.splits);
    require!(index < splits, no_such_split("split", index, splits));
    limits::WORK.check("The request", problem.lineup.cost(rows as f64, (rows + probes.count) as f64, false))?;
    let split = plan.as_ref().map_or_else(|| Split::around(Sample::all(rows)), |plan| plan.split(index));
    let uneven = plan.as_ref().and_then(|plan| plan.uneven_warning(&[split.test.len() as f64]));

    let predictions = problem.lineup.predict(&split.train, &Sample::all(rows + probes.count).rows());
    let notes: Vec<_> = predictions.iter().map(|prediction| prediction.notes).collect();
    let describe = |(mut prediction, model): (Prediction, &Model)| {
        let grid = prediction.values.split_off(rows);
        let probabilities = prediction.probabilities.split_off(rows * problem.classes.len());
        let losses = problem.loss.each(&prediction, problem.targets());
        Fit {
            model: model.clone(),
            train_error: finite(weighted_mean(&losses, split.train.weights())),
            test_error: finite(mean(&gather(&losses, &split.test))),
            losses,
            grid,
            fitted: prediction.values,
            probabilities,
            leaves: prediction.leaves,
        }
    };
    let fits = predictions.into_iter().zip(&problem.lineup.candidates).map(describe);
    Ok(PredictResult {
        axes,
        candidates: fits.collect(),
        test: gather(&problem.selection.row_numbers, &split.test),
        usage: problem.usage(plan.as_ref(), &notes).with(uneven),
        classes: problem.classes,
    })
}
