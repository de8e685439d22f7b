//! Which interval suits a score. A mean loss is a mean like any other; the AUC and R² are nearly one.

use super::scored::{Classified, hits, usual_metric};
use super::{ScoreMetric, ScoreRequest};
use crate::analysis::auc::{Auc, Batch};
use crate::analysis::estimation::choice::{Choice, of_mean};
use crate::analysis::estimation::words::About;
use crate::analysis::inference::{Cases, Form, Study, Subject, choose_method};
use crate::analysis::methods::linearized::{Linearized, Range};
use crate::analysis::methods::mapped::Mapped;
use crate::analysis::methods::{InferenceMethod, Method};
use crate::data::{Table, Task};
use crate::diagnostic::{Result, listed, quoted, require};
use crate::learn::{Loss, Predictions, Target};
use crate::math::elementwise::{plus, squared_gaps};
use crate::math::moments::{mean, total};
use crate::metrics::NamedMetric;
use crate::resample::{Needs, Sample};
use serde_json::json;
use std::iter::once;

pub(super) fn choose(table: &Table, request: &ScoreRequest) -> Result<(Study<dyn Method>, About, ScoreMetric)> {
    use ScoreMetric::*;
    require!(request.predictions.is_some() == request.probabilities.is_empty(), nothing_to_score("predictions"));
    let target = request.target.as_str();
    let columns = || request.predictions.iter().chain(request.probabilities.values()).map(String::as_str);
    let field = if request.predictions.is_some() { "predictions" } else { "probabilities" };
    let subject = Subject {
        needs: Needs::default().complete("target", [target]).complete(field, columns()),
        columns: columns().chain([target]).collect(),
        outcome: Some(target),
        by: None,
        adjust: Vec::new(),
    };
    let mut cases = Cases::new(table, &subject, &request.sampling())?;
    let rows = cases.table.clone();
    let metric = request.metric.map_or_else(|| usual_metric(&rows, request), Ok)?;
    require!(!cases.is_weighted() || !matches!(metric, Auc | R2), cannot_weight("weights"));
    let needs = if matches!(metric, Rmse | Mae | R2) { "predictions" } else { "probabilities" };
    require!(field == needs || metric == Accuracy, unscorable("metric", json!(metric), needs));

    let numbers = || Ok([rows.numbers("target", target)?, rows.numbers(field, columns().next().unwrap_or_default())?]);
    let of_losses = |cases: &mut Cases, losses: &[f64], in_units| {
        let (name, method) = of_mean(cases, losses)?;
        Ok((name, Box::new(Mapped { method, rising: in_units }) as Box<dyn Method>))
    };
    let (name, method): Choice = match (metric, &request.predictions) {
        (Rmse, _) => numbers().and_then(|[truth, said]| of_losses(&mut cases, &squared_gaps(said, truth), root))?,
        (Mae, _) => numbers().and_then(|[truth, said]| {
            of_losses(&mut cases, &Loss::Absolute.each(&Predictions::numbers(said.to_vec()), truth), not_negative)
        })?,
        (R2, _) => numbers().and_then(|[truth, said]| of_r2(&mut cases, truth, said))?,
        (Accuracy, Some(name)) => of_mean(&mut cases, &hits(&rows, target, name)?)?,
        (Auc, _) => of_auc(&mut cases, Classified::new(&rows, request, false)?)?,
        (Accuracy | LogLoss | Brier, _) => {
            let Classified { targets, predictions, .. } = Classified::new(&rows, request, true)?;
            let losses = |loss: Loss| loss.each(&predictions, &targets);
            match metric {
                Accuracy => of_mean(
                    &mut cases,
                    &losses(Loss::Misclassification).iter().map(|miss| 1.0 - miss).collect::<Vec<_>>(),
                )?,
                _ => {
                    of_losses(&mut cases, &losses(if metric == Brier { Loss::Brier } else { Loss::Log }), not_negative)?
                }
            }
        }
    };
    let words = match metric {
        Rmse => "RMSE",
        Mae => "mean absolute error",
        R2 => "R²",
        Accuracy => "accuracy",
        Auc => "AUC",
        LogLoss => "log loss",
        Brier => "Brier score",
    };
    let subject = format!("{words} of {} for {}", listed(columns().map(quoted).collect(), 4), quoted(target));
    let form = if metric == Accuracy { Form::Percent } else { Form::Number };
    let about = About::new(json!(metric).as_str().unwrap_or_default(), subject, form);
    Ok((Study::new(cases, name, method, 1)?, about, metric))
}

/// NaN stays.
fn not_negative(loss: f64) -> f64 {
    if loss < 0.0 { 0.0 } else { loss }
}

fn root(loss: f64) -> f64 {
    not_negative(loss).sqrt()
}

fn of_r2(cases: &mut Cases, truth: &[f64], said: &[f64]) -> Result<Choice> {
    let misses = squared_gaps(said, truth);
    let spreads: Vec<f64> = plus(truth, -mean(truth)).iter().map(|gap| gap * gap).collect();
    let (missed, spread) = (total(&misses), total(&spreads));
    let influences = misses.iter().zip(&spreads).map(|(miss, own)| (own * missed / spread - miss) / spread).collect();
    let scored = (truth.to_vec(), Predictions::numbers(said.to_vec()), Task::Regression);
    linearized(cases, NamedMetric::R2, scored, influences, Range::BelowOne)
}

fn of_auc(cases: &mut Cases, Classified { targets, predictions, classes }: Classified) -> Result<Choice> {
    let ranked: Vec<usize> = if classes == 2 { vec![0] } else { (0..classes).collect() };
    let batch = Batch { rows: Sample::all(targets.len()).rows(), predictions: predictions.clone() };
    let influences = Auc::new(&[batch], &targets, &ranked).influences;
    let size = |class: usize| {
        let members = cases.units.sums(targets.iter().map(|&own| f64::from(own == class as f64)));
        if cases.is_series() { total(&members) } else { members.iter().filter(|&&rows| rows > 0.0).count() as f64 }
    };
    let smallest_class = (0..classes).map(size).fold(f64::INFINITY, f64::min);
    let scored = (targets, predictions, Task::Classification { classes });
    linearized(cases, NamedMetric::Auc, scored, influences, Range::Area { smallest_class })
}

fn linearized(
    cases: &mut Cases,
    metric: NamedMetric,
    (targets, predictions, task): (Vec<f64>, Predictions, Task),
    influences: Vec<f64>,
    range: Range,
) -> Result<Choice> {
    cases.cut_series(None, || once(influences.clone()));
    let metric = metric.metric();
    let score =
        move |counts: &[f64]| metric.score(&predictions, Target { positive: 0, ..Target::new(&targets, task) }, counts);
    let method = Linearized::new(Box::new(score), &influences, range, cases.units.clone());
    Ok((choose_method(cases, &[InferenceMethod::Jackknife])?, Box::new(method)))
}
