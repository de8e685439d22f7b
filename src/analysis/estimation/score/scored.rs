//! Matches the columns of predictions to the target.

use super::{ScoreMetric, ScoreRequest};
use crate::analysis::classes::two_numbers;
use crate::data::{Cell, Column, Table};
use crate::diagnostic::{Result, Within, refuse, require};
use crate::learn::Predictions;
use crate::math::moments::total;

/// Probabilities that were rounded for a file add up to about 1.
const ROUNDING: f64 = 0.02;

/// The metric that suits what was predicted.
pub(super) fn usual_metric(table: &Table, request: &ScoreRequest) -> Result<ScoreMetric> {
    let Some(name) = &request.predictions else { return Ok(ScoreMetric::Auc) };
    let (truth, predicted) = (table.column(&request.target)?, table.column(name)?);
    let are_two_classes = two_numbers(truth).is_some_and(|both| predicted.values.iter().all(|own| both.contains(own)));
    Ok(if truth.levels.is_some() || are_two_classes { ScoreMetric::Accuracy } else { ScoreMetric::Rmse })
}

/// 1 for each row whose class was predicted, and otherwise 0.
pub(super) fn hits(table: &Table, target: &str, name: &str) -> Result<Vec<f64>> {
    let (truth, predicted) = (table.column(target)?, table.column(name)?);
    let rows = 0..table.rows();
    // A class that only the model names is a miss. But a share, or another spelling throughout, is a mistake in the call.
    let known: Vec<String> = truth.rows_by_value().iter().map(|alike| truth.text(alike[0] as usize)).collect();
    let is_known: Vec<bool> = rows.clone().map(|row| known.contains(&predicted.text(row))).collect();
    let is_share = |row: usize| predicted.number(row).is_some_and(|number| number.fract() != 0.0);
    let stray = rows.clone().find(|&row| !is_known[row] && is_share(row)).or((!is_known.contains(&true)).then_some(0));
    if let Some(row) = stray {
        return Err(refuse::unlike_predictions("predictions", name, predicted.text(row), table.place(row), target));
    }
    Ok(rows.map(|row| f64::from(truth.text(row) == predicted.text(row))).collect())
}

/// Each row's class, as a position, and what was said of every class.
pub(super) struct Classified {
    pub targets: Vec<f64>,
    pub predictions: Predictions,
    pub classes: usize,
}

impl Classified {
    /// Unless they `must_be_shares`, any scores will do that rise with a class's chance.
    pub fn new(table: &Table, request: &ScoreRequest, must_be_shares: bool) -> Result<Self> {
        let truth = table.column(&request.target)?;
        let named: Vec<Option<f64>> = request.probabilities.keys().map(|class| value_of(class, truth)).collect();
        let columns = request.probabilities.values().map(|name| table.numbers("probabilities", name));
        let mut columns: Vec<Vec<f64>> = columns.map(|own| Ok(own?.to_vec())).collect::<Result<_>>()?;
        for (name, values) in request.probabilities.values().zip(&columns).filter(|_| must_be_shares) {
            if let Some(row) = values.iter().position(|value| !(0.0..=1.0).contains(value)) {
                return Err(refuse::not_a_probability("probabilities", name, values[row], table.place(row)));
            }
        }
        let firsts: Vec<usize> = truth.rows_by_value().iter().map(|alike| alike[0] as usize).collect();
        let text = |&row: &usize| truth.text(row);
        let unnamed: Vec<String> =
            firsts.iter().filter(|&&row| !named.contains(&Some(truth.values[row]))).map(text).collect();
        if let [only] = &columns[..] {
            let (class, classes) = (request.probabilities.keys().next(), firsts.iter().map(text).collect::<Vec<_>>());
            let unknown = || refuse::unknown_class("", class.map_or("", String::as_str), &request.target, &classes[..]);
            named[0].ok_or_else(unknown).within("probabilities")?;
            require!(unnamed.len() <= 1, unscored_classes("probabilities", &unnamed[..]));
            columns.push(only.iter().map(|share| 1.0 - share).collect());
        } else {
            require!(unnamed.is_empty(), unscored_classes("probabilities", &unnamed[..]));
        }
        let mut by_row = Vec::new();
        for row in 0..table.rows() {
            let shares: Vec<f64> = columns.iter().map(|own| own[row]).collect();
            let sum = total(&shares);
            require!(
                !must_be_shares || (sum - 1.0).abs() <= ROUNDING,
                probabilities_off("probabilities", sum, table.place(row))
            );
            by_row.extend(shares);
        }
        let place = |&value: &f64| named.iter().position(|&own| own == Some(value)).unwrap_or(named.len()) as f64;
        let (targets, classes) = (truth.values.iter().map(place).collect(), columns.len());
        Ok(Self { targets, predictions: Predictions::classes(by_row, classes), classes })
    }
}

/// A key is always text, so "1.0" may stand for the number 1.
fn value_of(class: &str, truth: &Column) -> Option<f64> {
    let held = |cell: Cell| cell.value_in(truth).filter(|value| truth.values.contains(value));
    held(class.into()).or_else(|| held(Cell::Number(class.parse().ok()?)))
}
