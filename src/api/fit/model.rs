//! A fitted model, and its predictions of new rows.

use super::fits::Fits;
use super::new_rows::NewRows;
use super::remarks::{Remark, notes, range_warnings};
use crate::api::cross_validate::Chosen;
use crate::data::{Rows, Table};
use crate::diagnostic::{Notes, Result, Warning, fit_warnings, limits, refuse, require, warn};
use crate::estimate::cv_plus::{FoldFit, interval, tail_rank};
use crate::estimate::metric_scores::MetricScores;
use crate::learn::{Coefficient, FittedCandidate, Loss, Predictions, complete};
use crate::math::sorted;
use crate::models::Model;
use crate::resample::{Plan, Usage};
use crate::schema::extensible;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;
use tsify::Tsify;

#[derive(Clone, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[tsify(rename = "FitSummary", missing_as_null)]
#[schemars(rename = "FitSummary")]
pub struct FittedModel {
    pub model: Model,
    /// What a tuned model chose.
    pub chosen: Option<Chosen>,
    /// The columns that a new table must have.
    pub features: Vec<String>,
    pub classes: Vec<String>,
    /// Empty unless the model has any.
    pub coefficients: Vec<Coefficient>,
    pub loss: Loss,
    /// Of a forest.
    pub out_of_bag_error: Option<f64>,
    /// With a scheme, as `crossValidate` gives them.
    pub error: Option<f64>,
    #[tsify(type = "Record<string, MetricScores>")]
    pub metrics: BTreeMap<String, MetricScores>,
    #[serde(flatten)]
    pub usage: Usage,
    /// Each row's first held-out prediction.
    #[serde(skip)]
    pub(crate) held_out: Predictions,
    #[serde(skip)]
    pub(super) fits: Arc<Fits>,
    #[serde(skip)]
    pub(crate) table: Table,
}

extensible! {
    #[derive(Debug, Clone, Default, Deserialize, Tsify, JsonSchema)]
    #[serde(deny_unknown_fields)]
    pub struct PredictOptions {
        /// Asks for a prediction interval of this level.
        #[tsify(optional)]
        pub level: Option<f64>,
    }
}

/// The lists have an entry for each row of the new table, or else are empty.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct NewPredictions {
    /// A number, or a position in `classes`.
    #[serde(serialize_with = "crate::schema::numbers")]
    #[tsify(type = "(number | null)[]")]
    pub values: Vec<f64>,
    pub classes: Vec<String>,
    pub probabilities: Vec<Option<Vec<f64>>>,
    #[serde(serialize_with = "crate::schema::numbers")]
    #[tsify(type = "(number | null)[]")]
    pub low: Vec<f64>,
    #[serde(serialize_with = "crate::schema::numbers")]
    #[tsify(type = "(number | null)[]")]
    pub high: Vec<f64>,
    /// From `fitPlan`, with a level: the positions of the classes that each row may be.
    pub sets: Vec<Option<Vec<u32>>>,
    /// What was unseen, filled in or out of range in each row; empty if nothing was.
    pub notes: Vec<String>,
    pub warnings: Vec<Warning>,
}

impl FittedModel {
    /// The columns that it was fitted on, to read another file [`like`](crate::ReadOptions::like).
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Columns and levels are matched by name.
    pub fn predict(&self, table: &Table, options: &PredictOptions) -> Result<NewPredictions> {
        let (mut predictions, remarks) = self.predict_in_parts(table, options)?;
        predictions.notes = notes(&remarks, table.rows());
        predictions.warnings.extend(range_warnings(&remarks, self.fits.problem.data().features()));
        Ok(predictions)
    }

    /// Without notes, but with the remarks behind them.
    pub(crate) fn predict_in_parts(
        &self,
        table: &Table,
        options: &PredictOptions,
    ) -> Result<(NewPredictions, Vec<Remark>)> {
        let problem = &self.fits.problem;
        let plan = options.level.map(|level| self.plan_for(level)).transpose()?;
        self.check_limits(table.rows() as f64, plan)?;
        let mut new =
            NewRows::new(table, problem.data().features(), &self.table, &self.fits.accepts_gaps, &self.model)?;
        let predict = |fitted: &FittedCandidate| {
            let mut all = Predictions::failed(table.rows(), problem.data().task());
            if !new.rows.is_empty() {
                let some = fitted.predict(Rows::of(&new.features))?;
                new.rows.iter().enumerate().for_each(|(i, &row)| all.set(row as usize, table.rows(), &some, i));
                all.notes = some.notes;
            }
            Ok(all)
        };
        let predictions = predict(complete(self.fits.whole())?.as_ref())?;
        let mut ends = Vec::new();
        if let Some((level, plan)) = options.level.zip(plan) {
            let folds = match self.fits.has_forecasts {
                true => vec![self.forecast(plan, &predictions)],
                false => self.folds(plan, &predict)?,
            };
            let held_out = folds.iter().map(|fold| fold.residuals.len()).sum();
            let rank = tail_rank(held_out, level);
            new.warnings.extend((rank == 0).then(|| warn::too_few_for_level(held_out, level)));
            ends = (0..table.rows()).map(|row| interval(&folds, row, rank)).collect();
        }
        // What happened in fitting is in the model's own warnings.
        new.warnings.extend(fit_warnings(&[self.model.name()], &[predictions.notes.only(Notes::FAILED)]));
        let predictions = NewPredictions {
            probabilities: if self.classes.is_empty() { Vec::new() } else { predictions.probabilities_by_row() },
            values: predictions.values,
            classes: self.classes.clone(),
            low: ends.iter().map(|[low, _]| *low).collect(),
            high: ends.iter().map(|[_, high]| *high).collect(),
            sets: Vec::new(),
            notes: Vec::new(),
            warnings: new.warnings,
        };
        Ok((predictions, new.remarks))
    }

    fn plan_for(&self, level: f64) -> Result<&Plan> {
        require!(level > 0.0 && level < 1.0, not_a_share("level", level, 0.9));
        require!(self.classes.is_empty(), interval_for_classes("level"));
        let plan = self.fits.plan.as_ref().filter(|_| self.fits.has_folds || self.fits.has_forecasts);
        plan.ok_or_else(|| refuse::interval_needs_folds("level"))
    }

    fn check_limits(&self, new_rows: f64, plan: Option<&Plan>) -> Result<()> {
        let problem = &self.fits.problem;
        let rows = problem.rows() as f64;
        let fits = 1.0 + plan.map_or(0.0, |plan| plan.per_repeat as f64);
        let held = new_rows * (fits + 2.0 * self.classes.len() as f64);
        limits::HELD.check("Predicting the new rows", held)?;
        let ranking = if plan.is_some() { 10.0 * rows * new_rows } else { 0.0 };
        limits::WORK.check("Predicting the new rows", fits * problem.candidates.cost(rows, new_rows) + ranking)?;
        problem.check_memory(held + new_rows * self.features.len() as f64, 0.0)
    }

    /// The absolute held-out residuals of some rows, from the largest down.
    fn residuals(&self, rows: &[u32]) -> Vec<f64> {
        let targets = self.fits.problem.data().targets();
        let residual =
            |&row: &u32| (targets[row as usize] - self.held_out.values().get(row as usize).unwrap_or(&f64::NAN)).abs();
        let mut residuals = sorted(&rows.iter().map(residual).collect::<Vec<_>>());
        residuals.reverse();
        residuals
    }

    fn folds(&self, plan: &Plan, predict: &dyn Fn(&FittedCandidate) -> Result<Predictions>) -> Result<Vec<FoldFit>> {
        let fold = |index: usize| {
            let split = plan.split(index);
            let fitted = complete(self.fits.of_split(index, &split.train))?;
            Ok(FoldFit { residuals: self.residuals(&split.test), predictions: predict(&fitted)?.values })
        };
        (0..plan.per_repeat).map(fold).collect()
    }

    /// The fits at earlier origins are out of date, so all their misses are put round the latest fit's predictions.
    fn forecast(&self, plan: &Plan, latest: &Predictions) -> FoldFit {
        let tested: Vec<u32> = (0..plan.splits).flat_map(|index| plan.split(index).test.to_vec()).collect();
        FoldFit { residuals: self.residuals(&tested), predictions: latest.values.clone() }
    }
}
