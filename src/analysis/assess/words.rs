//! The answer in a sentence or two.

use super::planning::Setup;
use super::result::Verdict;
use super::trial::Trial;
use crate::analysis::notice::{Estimate, EstimateMetric};
use crate::analysis::numbers::{last_place, short, to_place};
use crate::diagnostic::{listed, quoted};
use crate::hazards::is_about_dependence;
use crate::learn::Loss;
use crate::models::Model;

/// Writes numbers to the digits that an estimate can bear.
pub(super) struct Writer {
    metric: EstimateMetric,
    last: Option<i32>,
}

impl Writer {
    pub fn of(&Estimate { metric, value, low, high, .. }: &Estimate) -> Self {
        let last = match metric {
            EstimateMetric::Auc => Some(if value > 0.98 { -3 } else { -2 }),
            _ => low.zip(high).and_then(|(low, high)| last_place(value, low, high)),
        };
        Self { metric, last }
    }

    pub fn write(&self, value: f64) -> String {
        let is_shown = |last: &i32| self.metric == EstimateMetric::Auc || value >= libm::exp10(f64::from(*last));
        self.last.filter(is_shown).map_or_else(|| short(value), |last| to_place(value, last))
    }

    /// "0.83" could be an error too, so an AUC is named.
    pub fn with_metric(&self, value: f64) -> String {
        let name = if self.metric == EstimateMetric::Auc { "an AUC of " } else { "" };
        format!("{name}{}", self.write(value))
    }

    /// Such as "3.9 to 4.5", unless the two would look alike.
    pub fn range(&self, estimate: &Estimate) -> Option<String> {
        let [low, high] = [estimate.low?, estimate.high?].map(|end| self.write(end));
        (low != high).then(|| format!("{low} to {high}"))
    }
}

/// As the headline of that estimate has it.
pub(super) fn claim(estimate: &Estimate) -> String {
    let name = if estimate.metric == EstimateMetric::Auc { "" } else { "a typical error of " };
    format!("{name}{}", Writer::of(estimate).with_metric(estimate.value))
}

/// What a baseline does; `None` for any other model.
pub(super) fn baseline_in_words(setup: &Setup, model: &Model) -> Option<String> {
    let has_amounts = matches!(setup.loss, Loss::Squared | Loss::Absolute);
    let (act, thing) = if has_amounts { ("repeating", "value") } else { ("going by", "class") };
    let whose = if setup.roles.groups.is_some() { "each one's" } else { "the" };
    let period = || setup.cases.history.as_ref()?.period_of(model.features()?.first()?);
    Some(match model {
        Model::Baseline { .. } if has_amounts => "always guessing the mean".into(),
        Model::Baseline { .. } => "ignoring the features".into(),
        Model::LastValue { .. } => format!("repeating the last known {thing}"),
        Model::Persistence { .. } => match period() {
            Some(period) => format!("{act} {whose} {thing} of {period} before"),
            None => format!("{act} {whose} last known {thing}"),
        },
        _ => return None,
    })
}

/// The rows that the estimate speaks of.
fn scope(setup: &Setup) -> String {
    let ignores_structure =
        setup.notices.warnings.iter().chain(&setup.notices.overruled).any(|notice| is_about_dependence(notice));
    match (&setup.cases.history, setup.roles.folds.as_ref().or(setup.roles.groups.as_ref())) {
        (Some(history), _) => format!("For {}", history.ahead_in_words()),
        (None, Some(groups)) => format!("For a new {}", quoted(groups)),
        _ if setup.roles.places.is_some() => "For a new area".into(),
        _ if ignores_structure => "For rows held out at random".into(),
        _ => "For new rows".into(),
    }
}

/// `assumptions` are those of the open questions.
pub(super) fn headline(setup: &Setup, estimate: &Estimate, assumptions: Vec<String>) -> String {
    let writer = Writer::of(estimate);
    let value =
        writer.write(estimate.value) + &writer.range(estimate).map_or(String::new(), |range| format!(" ({range})"));
    // A clause that is set off by a comma comes last.
    let (clauses, phrases): (Vec<String>, Vec<String>) = assumptions.into_iter().partition(|own| own.starts_with(','));
    let (scope, target) = (scope(setup) + &phrases.concat() + &clauses.concat(), quoted(&setup.plan.target));
    match estimate.metric {
        EstimateMetric::Auc => format!("{scope}, a model of {target} has an AUC of {value}."),
        _ => format!("{scope}, predictions of {target} are typically off by {value}."),
    }
}

/// The sentences after the headline.
pub(super) fn against_baseline(trial: &Trial, estimate: &Estimate, baseline: &Estimate, verdict: Verdict) -> String {
    let setup = &trial.setup;
    let act =
        baseline_in_words(setup, &trial.problem.models[trial.baselines()[trial.best_baseline()]]).unwrap_or_default();
    let (subject, rival) = match (estimate.metric, setup.loss) {
        (EstimateMetric::Auc, Loss::Misclassification) => ("Its verdicts are", act),
        (EstimateMetric::Auc, _) => ("Its probabilities are", act),
        _ => ("That is", format!("{act}, which is off by {}", Writer::of(estimate).write(baseline.value))),
    };
    let [own, rivals] = [estimate, baseline].map(|own| Writer::of(estimate).write(own.value));
    let comparison = match verdict {
        Verdict::Better if own == rivals => format!("{subject} only a little better than {rival}."),
        Verdict::Unclear if own == rivals => format!("{subject} about the same as {rival}."),
        Verdict::Better => format!("{subject} clearly better than {rival}."),
        Verdict::Unclear => format!("{subject} better than {rival}, but the gain could be chance."),
        Verdict::NoBetter => format!("{subject} no better than {rival}."),
    };
    // Leaving out such a feature changes the answer entirely, and so does a time that was cut short.
    let copies = setup.notices.decisions.iter().filter(|notice| notice.code == "copies-target");
    let copies: Vec<String> = copies.filter_map(|notice| notice.column().map(quoted)).collect();
    let without = (!copies.is_empty()).then(|| format!(" This is without {}.", listed(copies, 6)));
    let is_censored = setup.notices.warnings.iter().any(|notice| notice.code == "possibly-censored");
    let censored = is_censored.then_some(" It is about the time that was seen, which may not be survival.");
    comparison + &without.unwrap_or_default() + censored.unwrap_or_default()
}
