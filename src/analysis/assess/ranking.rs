//! The best candidate of each kind of model.

use super::planning::{is_baseline, kind_of};
use super::result::{ErrorRange, Ranked};
use super::score::in_units;
use super::trial::Trial;
use super::words::baseline_in_words;
use crate::diagnostic::Result;
use crate::learn::{Predictions, Prepared, PreparedPath};
use crate::math::moments::mean;
use crate::math::{finite, gather, sort_by_number};

/// A first look tries only models that take about this many operations, and the cheapest in any case.
const QUICK: f64 = 1e7;

/// `errors` has each candidate's mean loss, if it has one.
pub(super) fn ranking(
    trial: &Trial,
    errors: &[Option<f64>],
    range: &dyn Fn(usize) -> Option<ErrorRange>,
) -> Vec<Ranked> {
    let models = &trial.problem.models;
    let scored: Vec<(usize, f64)> =
        errors.iter().enumerate().filter_map(|(candidate, error)| Some((candidate, (*error)?))).collect();
    // Of equals, a baseline is the plainer.
    let scored = sort_by_number(scored, |&(candidate, _)| f64::from(!is_baseline(&models[candidate])));
    let identity =
        |candidate: usize| (kind_of(&models[candidate]), baseline_in_words(&trial.setup, &models[candidate]));
    let mut ranking: Vec<Ranked> = Vec::new();
    for (candidate, error) in sort_by_number(scored, |&(_, error)| error) {
        let (kind, baseline) = identity(candidate);
        let is_same = |other: &Ranked| other.baseline == baseline && (baseline.is_some() || other.kind == kind);
        if !ranking.iter().any(is_same) {
            ranking.push(Ranked {
                times_chosen: trial.splits.iter().filter(|split| identity(split.chosen) == identity(candidate)).count(),
                range: range(candidate).unwrap_or(ErrorRange {
                    error: in_units(trial.setup.loss, error),
                    low: None,
                    high: None,
                }),
                model: models[candidate].clone(),
                kind: kind.into(),
                baseline,
            });
        }
    }
    ranking
}

/// Each quick candidate's mean loss on the last split, so that there is something to show at once.
pub(super) async fn first_look(trial: &Trial) -> Result<Vec<Option<f64>>> {
    let Trial { problem, plan, .. } = trial;
    let split = plan.split(plan.splits - 1);
    let cost = |path: &PreparedPath| path.learner.cost(split.train.size() as f64, split.test.len() as f64);
    let fitting = problem.candidates.paths.iter().filter(|path| !is_baseline(&problem.models[path.members[0]]));
    let most = fitting.map(cost).fold(f64::INFINITY, f64::min).max(QUICK);
    let quick = problem.candidates.paths.iter().filter(|path| cost(path) <= most);
    let wanted: Vec<usize> = quick.flat_map(|path| path.members.clone()).collect();
    let rows = [problem.data().at(&split.test)];
    let all = problem
        .candidates
        .predict_where(&split.train, problem.seed(), &rows, &|candidate| wanted.contains(&candidate))
        .await?;
    let targets = gather(problem.data().targets(), &split.test);
    let error = |predictions: &Predictions| finite(mean(&problem.loss.each(predictions, &targets)));
    Ok(all.iter().map(|predictions| Some(predictions).filter(|own| !own.values().is_empty()).and_then(error)).collect())
}
