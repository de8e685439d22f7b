//! The sentences about a method and the rows that it took as independent.

use super::cases::Cases;
use super::dependence::Dependence;
use super::study::Study;
use crate::analysis::methods::{InferenceMethod, Method};
use crate::analysis::notice::Notice;
use crate::diagnostic::{grouped, quoted};

const NEWCOMBE: &str = "and intervals that combine Wilson's score intervals (Newcombe 1998), extended to include no effect wherever the exact test does not reject it";

/// In the plural.
pub(super) fn units(cases: &Cases) -> String {
    match &cases.dependence {
        Dependence::None => cases.noun().into(),
        Dependence::Groups(name) => format!("values of {}", quoted(name)),
        Dependence::Copies => "distinct rows".into(),
        Dependence::Series(_) => "blocks of the series".into(),
    }
}

/// What the headline must not leave unsaid, as a clause to end it with.
pub(super) fn reservations(warnings: &[Notice]) -> String {
    let clause = |warning: &Notice| {
        let column = quoted(warning.column()?);
        Some(match &warning.reason[..] {
            "possibly-censored" => {
                format!("{column} may be cut short where {} shows no event", quoted(warning.values["flag"].as_str()?))
            }
            "possibly-counts" => format!("this counts each row once, whatever its {column}"),
            "possibly-weights" => format!("this is not weighted by {column}"),
            _ => return None,
        })
    };
    let clauses: Vec<String> = warnings.iter().filter_map(clause).collect();
    if clauses.is_empty() { String::new() } else { format!(", but {}", clauses.join(", and ")) }
}

pub(super) fn why<M: Method + ?Sized>(study: &Study<M>) -> String {
    let (cases, units) = (&study.cases, units(&study.cases));
    let is_exact = cases.are_independent();
    let method = match study.name {
        InferenceMethod::Studentized => format!(
            "The studentized bootstrap: each resample of the {units} is judged by its own standard error. That follows a lopsided spread, and allows for the spread being uncertain itself."
        ),
        InferenceMethod::Jackknife => format!(
            "The jackknife with Student's t: the {units} are left out one at a time, to see how far the number moves. Here that is steadier than the bootstrap's own intervals."
        ),
        InferenceMethod::Binomial if is_exact => {
            "The exact binomial interval, which holds its level however few the rows or the events. Resamples could only repeat the events that were seen.".into()
        }
        InferenceMethod::Binomial => {
            "The binomial interval, on the number of independent rows that these are worth. Unlike resamples, it allows for events that were too rare to be seen.".into()
        }
        InferenceMethod::OrderStatistics => format!(
            "Order statistics: the ends are worked out from the values' ranks{}, so no shape is assumed for the values.",
            if is_exact { "" } else { ", for the number of independent rows that these are worth" }
        ),
        InferenceMethod::Sandwich => format!(
            "Robust (sandwich) standard errors with Student's t. They allow for uneven noise, and for a number that rests on only a few of the {units}."
        ),
        InferenceMethod::Wald => {
            "The logistic model's own standard errors (Wald's intervals). Resamples of a small table often tell the outcomes apart without error, and then have no fit.".into()
        }
        InferenceMethod::Percentile => format!(
            "The bootstrap's percentiles, widened for the number of {units}, since nothing is known of this statistic but its values."
        ),
        InferenceMethod::Permutation => format!(
            "Welch's test, which lets each group have its own spread, checked by shuffling the {units} among the groups, which allows for skew. Of the two, the more cautious is reported."
        ),
        InferenceMethod::Welch => "Welch's test, which lets each group have its own spread.".into(),
        InferenceMethod::Fisher => {
            "Fisher's exact test with score intervals, which hold even where a group has few events or none.".into()
        }
        InferenceMethod::Mcnemar => {
            "McNemar's exact test, which counts only the subjects who changed, with score intervals that allow for the pairing.".into()
        }
    };
    match cases.is_series() {
        true => {
            format!("{method} The series is cut into {} blocks, since neighbouring rows are alike.", cases.units.count)
        }
        false => method,
    }
}

pub(super) fn methods<M: Method + ?Sized>(study: &Study<M>) -> Vec<String> {
    let (cases, repeats) = (&study.cases, grouped(study.repeats() as f64));
    let (count, is_exact) = (grouped(cases.units.count as f64), cases.are_independent());
    let dependence = match &cases.dependence {
        Dependence::None => None,
        Dependence::Groups(name) => Some(format!("The {count} values of {} were the independent units.", quoted(name))),
        Dependence::Copies => {
            Some(format!("Identical rows were taken as copies, which left {count} independent units."))
        }
        Dependence::Series(time) => Some(format!(
            "The series, in {}, was cut into {count} consecutive blocks as units, and variances were multiplied by {:.2} for the dependence that a first-order autoregression leaves between them.",
            time.as_ref().map_or("the table's order".into(), |time| format!("order of {}", quoted(time))),
            cases.units.inflation
        )),
    };
    let at_effective_size = if is_exact { "" } else { ", at the effective sample size (Korn and Graubard 1998)" };
    let method = match study.name {
        InferenceMethod::Studentized => {
            format!("equal-tailed studentized bootstrap (bootstrap-t) intervals, from {repeats} resamples")
        }
        InferenceMethod::Jackknife => "Student's t intervals with jackknife standard errors".into(),
        InferenceMethod::Binomial => format!("Clopper and Pearson's binomial intervals{at_effective_size}"),
        InferenceMethod::OrderStatistics => {
            format!("intervals from order statistics{at_effective_size}")
        }
        InferenceMethod::Sandwich => format!(
            "t intervals with {} sandwich standard errors and Satterthwaite's degrees of freedom (Bell and McCaffrey 2002)",
            if cases.units.are_rows() { "HC2" } else { "CR2" }
        ),
        InferenceMethod::Wald => "Wald intervals on the scale of log-odds".into(),
        InferenceMethod::Percentile => format!(
            "bootstrap percentile intervals from {repeats} resamples, expanded for the number of units (Hesterberg 2015)"
        ),
        InferenceMethod::Permutation => format!(
            "Welch's tests and intervals, made no less cautious than a studentized permutation test on {repeats} random arrangements"
        ),
        InferenceMethod::Welch => "Welch's tests and intervals".into(),
        InferenceMethod::Fisher => {
            format!("Fisher's exact tests, {NEWCOMBE}")
        }
        InferenceMethod::Mcnemar => format!("McNemar's exact tests, {NEWCOMBE}"),
    };
    let counts = cases
        .plan
        .counts
        .clone()
        .flatten()
        .map(|name| format!("Each row stood for as many cases as its {}.", quoted(&name)));
    let weights = cases
        .plan
        .weights
        .as_ref()
        .map(|name| format!("Rows had the survey weights in {}; strata were not used.", quoted(name)));
    [counts, weights, dependence, Some(format!("We used {method}."))].into_iter().flatten().collect()
}
