//! A plan's model, and its predictions of new rows.

use super::forecast::Forecast;
use super::sets::{Sets, with_true_shares};
use super::spread::Spread;
use crate::analysis::assess::planning::Setup;
use crate::analysis::shift::shifted_columns;
use crate::api::fit::remarks::{Remark, notes, range_warnings};
use crate::api::fit::{FittedModel, NewPredictions, PredictOptions};
use crate::data::Table;
use crate::diagnostic::{Result, Warning, explain, require, warn};
use crate::hazards::is_about_dependence;
use crate::learn::Predictions;
use crate::resample::Scheme;
use serde::Serialize;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

/// It has a [`FittedModel`]'s fields.
#[derive(Serialize)]
pub struct PlannedModel {
    #[serde(flatten)]
    fitted: FittedModel,
    #[serde(skip)]
    setup: Arc<Setup>,
    /// On which the held-out predictions were made.
    #[serde(skip)]
    scheme: Scheme,
    #[serde(skip)]
    spread: OnceLock<Result<Spread>>,
}

impl Deref for PlannedModel {
    type Target = FittedModel;

    fn deref(&self) -> &FittedModel {
        &self.fitted
    }
}

impl PlannedModel {
    pub(super) fn new(mut fitted: FittedModel, setup: Arc<Setup>, scheme: Scheme) -> Self {
        let of_rows = &setup.cases.usage;
        // The plan has settled how the rows depend on each other.
        fitted.usage.warnings.retain(|own| !is_about_dependence(own) && !of_rows.warnings.contains(own));
        fitted.usage = of_rows.with(fitted.usage.warnings);
        fitted.features = setup.own_features().to_vec();
        let members = setup.roles.groups.as_deref().filter(|_| setup.cases.history.is_some());
        let roles = setup.roles.time().into_iter().chain(members).map(String::from);
        fitted.features.extend(roles.filter(|name| !setup.features.contains(name)));
        Self { fitted, setup, scheme, spread: OnceLock::new() }
    }

    /// With a `level`, each row gets an interval whose width suits it, or a set of classes. A row that is unlike any that
    /// was tested gets neither, and its note says why.
    pub fn predict(&self, table: &Table, options: &PredictOptions) -> Result<NewPredictions> {
        let setup = &self.setup;
        if let Some(level) = options.level {
            require!(level > 0.0 && level < 1.0, not_a_share("level", level, 0.9));
        }
        let forecast = Forecast::new(setup, table)?;
        let (mut predicted, mut remarks) = self.fitted.predict_in_parts(&forecast.table, &PredictOptions::default())?;
        // A later time is what a forecast is for, and what is known of the past is never out of place.
        if setup.cases.history.is_some() {
            remarks.retain(|remark| {
                setup.roles.time() != Some(&remark.column) && setup.own_features().contains(&remark.column)
            });
        }
        predicted.warnings.extend(range_warnings(&remarks, &setup.cases.table));
        let unlike = untested(&remarks, &predicted.values).into_iter().filter(|&own| own).count();
        predicted.warnings.extend((unlike > 0 && options.level.is_some()).then(|| explain::untested_rows(unlike)));
        predicted.warnings.extend(forecast.warning.clone());
        predicted.warnings.extend(self.shift_warning(table));
        remarks.extend(forecast.remarks.iter().cloned());
        predicted.notes = notes(&remarks, table.rows());

        for (value, probabilities) in predicted.values.iter_mut().zip(&mut predicted.probabilities) {
            if let Some(own) = probabilities {
                *own = with_true_shares(own, setup.cases.true_sizes.as_deref());
                *value = Predictions::classes(own.clone(), own.len()).values()[0];
            }
        }
        let is_untested = untested(&remarks, &predicted.values);
        match options.level {
            Some(level) if self.classes.is_empty() => {
                self.add_intervals(&mut predicted, &forecast, &is_untested, level)?
            }
            Some(level) => self.add_sets(&mut predicted, &is_untested, level)?,
            None => {}
        }
        Ok(predicted)
    }

    /// A series is expected to move on, and balanced rows were never like new ones.
    fn shift_warning(&self, new: &Table) -> Option<Warning> {
        let Setup { cases, roles, features, .. } = self.setup.as_ref();
        if cases.history.is_some() || cases.true_sizes.is_some() {
            return None;
        }
        let shifted = shifted_columns(&cases.table, new, features, roles.groups.as_deref());
        let names: Vec<String> = shifted.into_iter().map(|(name, _)| name).collect();
        Some(explain::shifted_rows(names.first()?, &names[..]))
    }

    fn add_intervals(
        &self,
        predicted: &mut NewPredictions,
        forecast: &Forecast,
        is_untested: &[bool],
        level: f64,
    ) -> Result<()> {
        let spread = self.spread.get_or_init(|| Spread::new(&self.setup, &self.scheme, self.fitted.held_out.values()));
        let spread = spread.as_ref().map_err(Clone::clone)?;
        let margins = spread.margins(&forecast.table, &predicted.values, &forecast.distances, level)?;
        predicted.warnings.extend(margins.is_none().then(|| warn::too_few_for_level(spread.tested_rows(), level)));
        let margin =
            |row: usize| margins.as_ref().filter(|_| !is_untested[row]).map_or(f64::NAN, |margins| margins[row]);
        let ends =
            |sign: f64| predicted.values.iter().enumerate().map(|(row, value)| value + sign * margin(row)).collect();
        (predicted.low, predicted.high) = (ends(-1.0), ends(1.0));
        Ok(())
    }

    fn add_sets(&self, predicted: &mut NewPredictions, is_untested: &[bool], level: f64) -> Result<()> {
        let Setup { cases, plan, .. } = self.setup.as_ref();
        let sets = Sets::new(
            &self.fitted.held_out,
            &cases.table.column(&plan.target)?.values,
            cases.true_sizes.as_deref(),
            level,
        );
        let set =
            |(own, &is_untested): (&Option<Vec<f64>>, &bool)| Some(sets.of(own.as_ref().filter(|_| !is_untested)?));
        predicted.sets = predicted.probabilities.iter().zip(is_untested).map(set).collect();
        Ok(())
    }
}

/// For each row, whether it has a prediction for which held-out errors do not speak.
fn untested(remarks: &[Remark], predictions: &[f64]) -> Vec<bool> {
    let mut is_untested = vec![false; predictions.len()];
    remarks
        .iter()
        .for_each(|remark| is_untested[remark.row] |= remark.is_untested && !predictions[remark.row].is_nan());
    is_untested
}
