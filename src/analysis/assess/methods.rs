//! How the answer was found, as a paper would put it.

use super::planning::{Setup, kind_of};
use super::score::Scoring;
use super::trial::Trial;
use super::words::{Writer, baseline_in_words};
use crate::analysis::notice::{Estimate, EstimateMetric};
use crate::analysis::numbers::counted;
use crate::diagnostic::{listed, quoted};
use crate::learn::Loss;
use crate::math::kernels::all_finite;
use crate::models::Model;
use crate::models::Preparers;
use crate::resample::Scheme;

const MOST_NAMED: usize = 40;
const IMPUTED: &str = "Missing feature values were imputed within each training set: numbers by their median, with an \
    indicator, and categories as a level of their own.";

fn model_in_words(setup: &Setup, model: &Model) -> String {
    let name = match kind_of(model) {
        "linear" => "least squares",
        "penalized" if setup.plan.positive.is_some() => "ridge-penalized logistic regression",
        "ridge" | "penalized" => "ridge regression",
        "screened" => "a model of the features most correlated with the target",
        "lasso" => "the lasso",
        "kernelRidge" => "kernel ridge regression",
        "spline" => "smoothing splines",
        "knn" => "nearest neighbours",
        "logistic" => "logistic regression",
        "lda" => "linear discriminant analysis",
        "qda" => "quadratic discriminant analysis",
        "tree" => "single trees",
        "forest" => "a random forest",
        "boost" => "gradient boosting",
        "deepBoost" => "gradient boosting of deeper trees",
        other => other,
    };
    baseline_in_words(setup, model).unwrap_or_else(|| name.into())
}

/// Such as " (maxDepth = 3, trees = 100)".
fn options_in_words(model: &Model) -> String {
    let fields = serde_json::to_value(model).unwrap_or_default();
    let numbers = fields
        .as_object()
        .into_iter()
        .flatten()
        .filter_map(|(name, value)| Some(format!("{name} = {}", value.as_f64()?)));
    let options = numbers.collect::<Vec<_>>().join(", ");
    if options.is_empty() { options } else { format!(" ({options})") }
}

fn scheme_in_words(scheme: &Scheme) -> String {
    let held_out =
        |test: f64| if test < 1.0 { format!("{:.0}% of the rows", 100.0 * test) } else { counted(test, "row") };
    let method = match scheme {
        Scheme::Kfold { k, repeats: Some(repeats @ 2..), .. } => {
            format!("{k}-fold cross-validation repeated {repeats} times")
        }
        Scheme::Kfold { k, .. } => format!("{k}-fold cross-validation"),
        Scheme::Holdout { test, .. } => format!("one random hold-out of {}", held_out(*test)),
        Scheme::MonteCarlo { test, repeats, .. } => format!("{repeats} random hold-outs of {}", held_out(*test)),
        Scheme::Loo { .. } => "leave-one-out cross-validation".into(),
        Scheme::Bootstrap { repeats, .. } => format!("the out-of-bag rows of {repeats} bootstrap resamples"),
        Scheme::RollingOrigin { k, .. } => {
            format!("rolling-origin evaluation with {}", counted(f64::from(*k), "origin"))
        }
        Scheme::Custom { column, .. } => {
            format!("the folds given in {}", quoted(column.as_deref().unwrap_or_default()))
        }
    };
    method + &scheme.strata_and_groups().0.map_or(String::new(), |strata| format!(", stratified by {}", quoted(strata)))
}

fn task(setup: &Setup) -> String {
    let features: Vec<String> = setup.own_features().iter().map(|name| quoted(name)).collect();
    let from = match features.len() {
        0 => "its own past".into(),
        count => format!("{} ({})", counted(count as f64, "feature"), listed(features, MOST_NAMED)),
    };
    let size = setup.cases.table.rows() as f64;
    let rows = match setup.plan.counts() {
        Some(counts) => format!("{}, as counted by {}", counted(size, "case"), quoted(counts)),
        None => counted(size, "row"),
    };
    format!("We predicted {} from {from} in {rows}.", quoted(&setup.plan.target))
}

fn gaps(setup: &Setup) -> String {
    match Model::preparers(setup.lineup_and_baselines().0) {
        Preparers::All => "Missing feature values were left to the model's own preprocessing.".into(),
        Preparers::Some => {
            format!("{IMPUTED} Models with their own preprocessing were given the missing values instead.")
        }
        _ => IMPUTED.into(),
    }
}

fn comparison(Trial { setup, problem, .. }: &Trial) -> String {
    let (own, baselines) = setup.lineup_and_baselines();
    let named = |models: &[Model]| models.iter().map(|model| model_in_words(setup, model)).collect::<Vec<_>>();
    let mut kinds = named(own);
    kinds.dedup();
    let loss = match setup.loss {
        Loss::Squared => "mean squared error",
        Loss::Absolute => "mean absolute error",
        Loss::Misclassification => "the share misclassified",
        Loss::Log => "log loss",
        Loss::Brier => "the Brier score",
    };
    let role = if baselines.len() > 1 { "baselines" } else { "a baseline" };
    let (count, kinds, baselines) = (problem.models.len(), kinds.join("; "), listed(named(baselines), MOST_NAMED));
    format!("We compared {count} candidates by {loss}: {kinds}; and, as {role}, {baselines}.")
}

/// What every split, outer and inner, respects.
fn structure(Setup { roles, cases, .. }: &Setup) -> Option<String> {
    if let Some(history) = &cases.history {
        let order = roles.time().map_or("the file's order".into(), |time| format!("order of {}", quoted(time)));
        let members = roles
            .groups
            .as_ref()
            .map_or(String::new(), |groups| format!(", with a series for each {}", quoted(groups)));
        let mut text =
            format!("Rows were taken in {order}{members}, and each origin forecast {}.", history.ahead_in_words());
        if history.lags_are_features {
            text += " Earlier values of the target, as known at the origin, were added as features.";
        }
        for period in &history.seasons {
            text += &format!(" A season of {period} steps was a feature.");
        }
        return Some(text);
    }
    let kept = match (&roles.groups, &roles.places) {
        (Some(groups), _) => format!("All rows of each {}", quoted(groups)),
        (_, Some([first, second])) => {
            format!("The map of {} and {} was cut into eight areas, whose rows", quoted(first), quoted(second))
        }
        _ if roles.has_copies => "Identical rows".into(),
        _ => return None,
    };
    Some(format!("{kept} were kept on one side of every split, and counted as one unit in the interval."))
}

fn finding(scoring: &Scoring, estimate: &Estimate, classes: usize) -> String {
    let metric = match estimate.metric {
        EstimateMetric::Rmse => "root mean squared error of the held-out predictions",
        EstimateMetric::Mae => "mean absolute error of the held-out predictions",
        EstimateMetric::Auc if scoring.pools_auc() => "area under the ROC curve of all held-out predictions",
        EstimateMetric::Auc if classes > 2 => {
            "area under the ROC curve, averaged over the splits and over each class against the rest,"
        }
        _ => "area under the ROC curve, averaged over the splits,",
    };
    let by_rows = match estimate.metric {
        EstimateMetric::Auc => "on the logit scale, by DeLong's variance",
        _ => "on the log scale, by the variance of the held-out losses (Bayle et al., 2020)",
    };
    let by_splits = match scoring.precision.has_many_splits() {
        true => ", or by the corrected resampled t (Nadeau and Bengio, 2003) where that was wider",
        false => "",
    };
    let writer = Writer::of(estimate);
    let range = writer
        .range(estimate)
        .map(|range| format!(" (95% interval {range}, {by_rows} inflated for shared training rows{by_splits})"));
    format!("The {metric} was {}{}.", writer.write(estimate.value), range.unwrap_or_default())
}

pub(super) fn methods(trial: &Trial, scoring: &Scoring, estimate: &Estimate, winner: &Model) -> String {
    let Trial { setup, problem, .. } = trial;
    let has_gaps = problem.data().features().columns().any(|(_, column)| !all_finite(&column.values));
    let inner = scheme_in_words(&setup.inner);
    let sentences = [
        Some(task(setup)),
        setup.plan.balance.then(|| "The classes were undersampled to equal size beforehand.".into()),
        has_gaps.then(|| gaps(setup)),
        Some(comparison(trial)),
        Some(format!("Performance was estimated by {}.", scheme_in_words(&setup.scheme))),
        structure(setup),
        Some(format!(
            "Within each training set the candidate was chosen afresh, by {inner}, so the estimate allows for that choice."
        )),
        Some(finding(scoring, estimate, problem.classes.len())),
        Some(format!(
            "Over all splits the best candidate was {}{}.",
            model_in_words(setup, winner),
            options_in_words(winner)
        )),
    ];
    sentences.into_iter().flatten().collect::<Vec<String>>().join(" ")
}
