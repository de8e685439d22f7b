//! Intervals whose width suits the row, by normalized conformal prediction (Lei, G'Sell, Rinaldo, Tibshirani and
//! Wasserman 2018). A second model predicts the size of each held-out miss. The misses, each over the size that was
//! predicted for it, then say how many such sizes an interval needs.

use crate::analysis::assess::planning::Setup;
use crate::api::cross_validate::{CrossValidateRequest, Extra, cross_validate};
use crate::api::fit::{FitRequest, FittedModel, PredictOptions, fit};
use crate::data::Table;
use crate::diagnostic::Result;
use crate::estimate::cv_plus::tail_rank;
use crate::hazards::groups_of;
use crate::math::distribution::{critical_t, normal_quantile};
use crate::math::moments::{cross_scatter, mean, scatter};
use crate::math::{finite, gather, least, sorted};
use crate::models::{Missing, Model};
use crate::resample::{Plan, Scheme};

const FEWEST_ROWS: usize = 40;
const MOST_FEATURES: usize = 200;
const MOST_FOLDS: usize = 10;
/// No row is taken to be quieter than this share of the usual miss.
const FLOOR: f64 = 0.15;
/// The share of the squared error that a model of the misses must save. Forecasts' misses come in runs, which mimic more.
const LEAST_GAIN: f64 = 0.02;
const LEAST_GAIN_IN_TIME: f64 = 0.1;

pub(super) struct Spread {
    /// A miss grows as this power of how far ahead its row is.
    growth: f64,
    /// Of the root of a miss, where large ones sway it less. `None` if all rows are alike.
    model: Option<FittedModel>,
    /// The root's mean.
    usual: f64,
    /// What the model's table calls the first model's prediction.
    prediction: String,
    /// Each held-out miss over its expected size, from the largest down.
    scores: Vec<f64>,
    /// How many subjects or origins those rest on, if they are not independent rows.
    clusters: Option<usize>,
}

impl Spread {
    /// `held_out` has a prediction for each case that `scheme` tested.
    pub fn new(setup: &Setup, scheme: &Scheme, held_out: &[f64]) -> Result<Self> {
        let cases = &setup.cases;
        let plan = Plan::new(scheme, &cases.table, setup.seeding)?;
        let is_predicted = |row: &u32| held_out.get(*row as usize).is_some_and(|own| !own.is_nan());
        let (mut rows, mut folds) = (Vec::new(), Vec::new());
        for index in 0..plan.splits {
            rows.extend(plan.split(index).test.into_iter().filter(is_predicted));
            folds.resize(rows.len(), (index * MOST_FOLDS.min(plan.splits) / plan.splits) as f64);
        }
        let predictions = gather(held_out, &rows);
        let targets = gather(&cases.table.column(&setup.plan.target)?.values, &rows);
        let misses: Vec<f64> =
            targets.iter().zip(&predictions).map(|(target, prediction)| (target - prediction).abs()).collect();
        let distances =
            cases.history.as_ref().map_or(vec![1.0; rows.len()], |history| gather(&history.distances, &rows));
        let growth = growth(&misses, &distances);
        let roots: Vec<f64> = misses
            .iter()
            .zip(&distances)
            .map(|(miss, &distance)| (miss / libm::pow(distance, growth)).sqrt())
            .collect();

        let has_features = cases.history.is_none() && setup.features.len() <= MOST_FEATURES;
        let features = if has_features { setup.features.clone() } else { Vec::new() };
        let mut table = cases.table.select(&features)?.rows_at(&rows);
        let prediction = table.push_as_new("prediction".into(), predictions.into())?;
        let request = CrossValidateRequest {
            target: table.push_as_new("root of the miss".into(), roots.clone().into())?,
            scheme: Scheme::from_column(table.push_as_new("fold".into(), folds.into())?),
            models: candidates(&prediction, rows.len(), has_features)?,
            features: [features, vec![prediction.clone()]].concat(),
            missing: Missing::Impute,
            keep: vec![Extra::Predictions],
            seed: Some(setup.seeding.seed),
            ..Default::default()
        };
        let least_gain = if cases.history.is_some() { LEAST_GAIN_IN_TIME } else { LEAST_GAIN };
        let (model, expected) =
            if rows.len() >= FEWEST_ROWS { best_model(&table, request, least_gain) } else { None }.unzip();

        let mut spread = Self {
            growth,
            model,
            usual: mean(&roots),
            prediction,
            scores: Vec::new(),
            clusters: clusters(setup, plan.splits),
        };
        let score = |(i, root): (usize, &f64)| {
            finite(root * root / spread.size(expected.as_ref().map(|own| own[i]))).unwrap_or(0.0)
        };
        let scores = sorted(&roots.iter().enumerate().map(score).collect::<Vec<_>>());
        spread.scores = scores.into_iter().rev().collect();
        Ok(spread)
    }

    pub fn tested_rows(&self) -> usize {
        self.scores.len()
    }

    /// Of a miss one step ahead, from what the model expects of its root.
    fn size(&self, root: Option<f64>) -> f64 {
        root.and_then(finite).unwrap_or(self.usual).max(FLOOR.sqrt() * self.usual).powi(2)
    }

    /// Half the width of each new row's interval; `None` if too few rows were tested for this level.
    pub fn margins(&self, new: &Table, predictions: &[f64], distances: &[f64], level: f64) -> Result<Option<Vec<f64>>> {
        let Some(score) = tail_rank(self.scores.len(), level).checked_sub(1).map(|rank| self.scores[rank]) else {
            return Ok(None);
        };
        // A few subjects or origins show their spread no better than a few values do.
        let t_over_z =
            |count: usize| critical_t(1.0 - level, count.max(2) as f64 - 1.0) / normal_quantile(0.5 + level / 2.0);
        let widening = self.clusters.map_or(1.0, t_over_z);
        let mut roots = None;
        if let Some(model) = &self.model {
            let mut table =
                new.select(&model.features.iter().filter(|name| **name != self.prediction).collect::<Vec<_>>())?;
            table.push(self.prediction.clone(), predictions.to_vec().into())?;
            roots = Some(model.predict(&table, &PredictOptions::default())?.values);
        }
        let margin = |(row, &distance): (usize, &f64)| {
            widening * score * self.size(roots.as_ref().map(|roots| roots[row])) * libm::pow(distance, self.growth)
        };
        Ok(Some(distances.iter().enumerate().map(margin).collect()))
    }
}

fn clusters(Setup { cases, roles, .. }: &Setup, splits: usize) -> Option<usize> {
    let count = |name: &Option<String>| Some(groups_of(cases.table.column(name.as_ref()?).ok()?).len());
    match &cases.history {
        // In a panel, each origin is seen through many series.
        Some(history) => {
            count(&roles.groups).map(|members| members.max(splits)).or((history.horizon > 1).then_some(splits))
        }
        None => count(&cases.kept_whole),
    }
}

/// From 0, for misses that do not grow, through a random walk's half, to 1 for a wrong trend.
fn growth(misses: &[f64], distances: &[f64]) -> f64 {
    // A miss of nothing has no logarithm.
    let least = 0.1 * mean(misses);
    let logs = |values: &[f64], least: f64| values.iter().map(|value| libm::log(value.max(least))).collect::<Vec<_>>();
    let (x, y) = (logs(distances, 1.0), logs(misses, least));
    finite(cross_scatter(&x, &y) / scatter(&x)).unwrap_or(0.0).clamp(0.0, 1.0)
}

/// The first is the same for every row.
fn candidates(prediction: &str, rows: usize, has_features: bool) -> Result<Vec<Model>> {
    let mut models = vec![Model::baseline(), Model::linear([1]).with_features([prediction])];
    if has_features {
        let boosting = Model::boost([15, 40, 100])
            .with_option("maxDepth", 2)?
            .with_option("minLeaf", (rows / 30).clamp(10, 200))?;
        models.extend([Model::penalized([10.0]), boosting]);
    }
    Ok(models)
}

/// The best candidate, and its held-out prediction of each row, unless it is hardly better than the first.
fn best_model(table: &Table, request: CrossValidateRequest, least_gain: f64) -> Option<(FittedModel, Vec<f64>)> {
    let mut tried = cross_validate(table, &request).ok()?.candidates;
    let of_constant = tried[0].error?;
    let best = tried.swap_remove(least(tried.iter().map(|candidate| candidate.error))?);
    best.error.filter(|&error| error < (1.0 - least_gain) * of_constant)?;
    let CrossValidateRequest { target, features, missing, seed, .. } = request;
    let request = FitRequest { target, features, missing, seed, models: vec![best.model], ..Default::default() };
    Some((fit(table, &request).ok()?, best.predictions))
}
