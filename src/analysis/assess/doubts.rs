//! The warnings that only the results can give.

use super::figures::Figures;
use super::score::Scoring;
use super::trial::Trial;
use crate::analysis::notice::{Estimate, EstimateMetric, Notice};
use crate::analysis::numbers::short;
use crate::diagnostic::{Notes, explain};
use serde_json::json;

const FEW_ROWS: usize = 30;
const FEW_GROUPS: usize = 8;

/// `asks_of_features` says whether a question about what is known in advance is open.
pub(super) fn doubts(
    trial: &Trial,
    scoring: &Scoring,
    figures: &Figures,
    [estimate, baseline]: [&Estimate; 2],
    asks_of_features: bool,
) -> Vec<Notice> {
    let setup = &trial.setup;
    let tested = figures.held_out.rows.len();
    let units = scoring.precision.units.len();
    let groups = setup.roles.groups.as_ref().filter(|_| setup.cases.history.is_none() && units < FEW_GROUPS);
    let is_near_perfect = match estimate.metric {
        EstimateMetric::Auc => estimate.value > 0.995,
        _ => estimate.value < 0.01 * baseline.value,
    };
    let mut of_their_time = setup.own_features().to_vec();
    of_their_time.retain(|name| setup.cases.history.is_some() && setup.roles.time() != Some(name));
    let mean_miss =
        figures.mean_miss.filter(|miss| estimate.metric == EstimateMetric::Rmse && 2.0 * miss < estimate.value);
    let doubts = [
        (tested < FEW_ROWS).then(|| explain::few_rows(tested).into()),
        groups.filter(|_| tested >= FEW_ROWS).map(|groups| explain::few_groups(groups, units).into()),
        (is_near_perfect && !asks_of_features).then(|| explain::near_perfect().into()),
        mean_miss.map(|miss| Notice::new(explain::few_large_misses(short(miss)), json!({ "loss": "absolute" }))),
        scoring.pools_auc().then(|| explain::pooled_auc().into()),
        (!of_their_time.is_empty() && !asks_of_features)
            .then(|| explain::same_time_features(&of_their_time[..]).into()),
    ];
    // What befell a candidate that no split chose has no bearing on the answer.
    let mut notes = vec![Notes::NONE; trial.nested()];
    trial.splits.iter().for_each(|split| notes[split.chosen] |= split.predictions.notes);
    let of_fits = trial.problem.usage_of_fits(Some(&trial.plan), &notes).warnings.into_iter();
    // Planning has spoken of a rare class in its own words, and the terms that it adds to a series overlap by design.
    let of_fits = of_fits
        .filter(|own| own.code != "rare-class" && (own.code != "rank-deficient" || setup.cases.history.is_none()));
    doubts.into_iter().flatten().chain(of_fits.map(Notice::from)).collect()
}
