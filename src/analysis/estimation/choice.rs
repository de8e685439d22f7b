//! Which interval suits a statistic and its rows. docs/methods.md has the simulations behind each choice.

use super::words::About;
use super::{EstimateRequest, regression};
use crate::analysis::classes::are_flags;
use crate::analysis::comparison;
use crate::analysis::inference::{Cases, Form, MOST_RESAMPLED, Study, Subject, choose_method, events};
use crate::analysis::methods::InferenceMethod as Name;
use crate::analysis::methods::Method;
use crate::analysis::methods::binomial::Binomial;
use crate::analysis::methods::contrasts::Contrasts;
use crate::analysis::methods::jackknife::Jackknife;
use crate::analysis::methods::mcnemar::Matched;
use crate::analysis::methods::moments::{Centred, Formula, Moments};
use crate::analysis::methods::order_statistics::{OrderStatistics, share_below};
use crate::analysis::methods::percentile::Percentile;
use crate::analysis::methods::studentized::Studentized;
use crate::data::Table;
use crate::diagnostic::{Result, Within, explain, quoted, require};
use crate::math::elementwise::plus;
use crate::math::moments::{extent, mean, scatter};
use crate::math::sorted;
use crate::statistics::Statistic;
use std::iter::once;

/// Resamples of fewer rows, or of fewer clusters of equal worth, have standard errors too unsteady to divide by.
const FEWEST_ROWS: f64 = 8.0;
const FEWEST_CLUSTERS: f64 = 15.0;
/// The most resamples, as a share, that may hold nothing but one value.
const MOST_CONSTANT: f64 = 0.005;
/// Among this many values, so many ties mean that a few rare ones carry the mean. Student's t would miss their skew.
const FEWEST_SPARSE: usize = 20;

pub(super) struct Chosen {
    pub study: Study<dyn Method>,
    pub about: About,
    /// With its choices about the statistic filled in.
    pub request: EstimateRequest,
}

pub(super) type Choice = (Name, Box<dyn Method>);

pub(super) fn choose(table: &Table, request: &EstimateRequest) -> Result<Chosen> {
    let statistic = &request.statistic;
    if let Some(two_arms) = comparison::two_arms(table, statistic, request.sampling())? {
        let about = About::of_two_arms(&two_arms);
        return Ok(Chosen { study: two_arms.study.erased(), about, request: request.clone() });
    }
    let definition = statistic.definition();
    let subject = Subject {
        needs: definition.needs(table)?,
        columns: definition.columns(),
        outcome: definition.outcome(),
        by: None,
        adjust: Vec::new(),
    };
    let mut cases = Cases::new(table, &subject, &request.sampling())?;
    let takes_weights =
        matches!(statistic, Statistic::Mean { .. } | Statistic::Paired { .. } | Statistic::Proportion { .. });
    require!(!cases.is_weighted() || takes_weights || statistic.formula().is_some(), cannot_weight("weights"));
    if let (Statistic::Proportion { .. }, Some(share)) = (statistic, request.against) {
        require!((0.0..=1.0).contains(&share), not_a_share("against", share, 0.5));
    }
    let mut request = request.clone();
    let (about, (name, method)) = match statistic.formula() {
        Some(_) => regression::choose(&mut cases, &mut request)?,
        None => of_one_term(table, &mut cases, statistic)?,
    };
    Ok(Chosen { study: Study::new(cases, name, method, about.terms.len())?, about, request })
}

fn of_one_term(as_read: &Table, cases: &mut Cases, statistic: &Statistic) -> Result<(About, Choice)> {
    let table = cases.table.clone();
    let numbers = |field: &str, name: &str| table.numbers(field, name).within("statistic");
    let form = |name: &str| if table.column(name).is_ok_and(|column| column.date) { Form::Date } else { Form::Number };
    let of = |term: &str, words: &str, name: &str, form: Form| {
        About::new(term, format!("{words} of {}", quoted(name)), form)
    };
    Ok(match statistic {
        Statistic::Mean { column } => {
            (of("mean", "mean", column, form(column)), of_mean(cases, numbers("column", column)?)?)
        }
        Statistic::Median { column } => {
            (of("median", "median", column, form(column)), of_quantile(cases, numbers("column", column)?, 0.5)?)
        }
        Statistic::Quantile { column, p } => {
            require!((0.0..=1.0).contains(p), out_of_range("statistic.p", p, 0.0, 1.0));
            let about = of(&format!("quantile {p}"), &format!("{p} quantile"), column, form(column));
            (about, of_quantile(cases, numbers("column", column)?, *p)?)
        }
        Statistic::Sd { column } => {
            let values = numbers("column", column)?;
            let about = of("sd", "standard deviation", column, Form::Number).in_days(form(column) == Form::Date);
            (about, of_moments(cases, Formula::Variance, values, values)?)
        }
        Statistic::Proportion { column, value } => {
            let events = events(as_read, cases, column, value).within("statistic")?;
            let subject = format!("share of {} where {} is {}", cases.noun(), quoted(column), quoted(&value.text()));
            (About::new("proportion", subject, Form::Percent), of_mean(cases, &events)?)
        }
        Statistic::Paired { x, y } => {
            let about =
                About::new(&format!("{x} − {y}"), format!("mean of {} less {}", quoted(x), quoted(y)), Form::Number);
            (about.in_days(form(x) == Form::Date), of_pairs(cases, numbers("x", x)?, numbers("y", y)?)?)
        }
        Statistic::Correlation { x, y } => {
            let about =
                About::new("correlation", format!("correlation of {} and {}", quoted(x), quoted(y)), Form::Number);
            (about, of_moments(cases, Formula::Correlation, numbers("x", x)?, numbers("y", y)?)?)
        }
        Statistic::Portfolio { x, y } => {
            let subject = format!("share in {} of the steadiest mix with {}", quoted(x), quoted(y));
            (
                About::new("alpha", subject, Form::Number),
                of_moments(cases, Formula::Portfolio, numbers("x", x)?, numbers("y", y)?)?,
            )
        }
        _ => of_own_statistic(cases, statistic)?,
    })
}

/// A mean of 0s and 1s is a proportion.
pub(super) fn of_mean(cases: &mut Cases, values: &[f64]) -> Result<Choice> {
    if !are_flags(values) {
        return of_moments(cases, Formula::Mean, values, values);
    }
    let centred = Centred::new(Formula::Mean, values, values, &cases.weights);
    cases.cut_series(None, || once(centred.influences()));
    let method = Binomial::new(centred.by(&cases.units), values.len(), cases.are_independent());
    Ok((choose_method(cases, &[Name::Binomial])?, Box::new(method)))
}

fn of_pairs(cases: &mut Cases, x: &[f64], y: &[f64]) -> Result<Choice> {
    if are_flags(x) && are_flags(y) && cases.are_independent() {
        let arms = Box::new(Matched::new(vec![x.to_vec(), y.to_vec()]));
        let contrast = Contrasts { arms, reference: 1, is_ratio: false, are_shares: true, permutation: None };
        return Ok((choose_method(cases, &[Name::Mcnemar])?, Box::new(contrast)));
    }
    let gaps: Vec<f64> = x.iter().zip(y).map(|(x, y)| x - y).collect();
    of_moments(cases, Formula::Mean, &gaps, &gaps)
}

fn of_quantile(cases: &mut Cases, values: &[f64], p: f64) -> Result<Choice> {
    cases.cut_series(None, || once(share_below(values, p).influences()));
    Ok((
        choose_method(cases, &[Name::OrderStatistics])?,
        Box::new(OrderStatistics::new(values, p, cases.units.clone())),
    ))
}

pub(super) fn of_moments(cases: &mut Cases, formula: Formula, x: &[f64], y: &[f64]) -> Result<Choice> {
    let centred = Centred::new(formula, x, y, &cases.weights);
    cases.cut_series(None, || once(centred.influences()));
    let moments = centred.by(&cases.units);
    cases.notices.warn(rests_on_one(&moments).then(explain::heavy_tail));
    let fewest = if cases.units.are_rows() { FEWEST_ROWS } else { FEWEST_CLUSTERS };
    let suit_resampling = x.len() >= FEWEST_SPARSE || share_constant(x) < MOST_CONSTANT;
    let is_steady = moments.df() + 1.0 > fewest - 0.5 && moments.units() <= MOST_RESAMPLED && suit_resampling;
    let suitable: &[Name] = match formula {
        _ if cases.is_series() => &[Name::Jackknife],
        Formula::Correlation | Formula::Portfolio => &[Name::Jackknife],
        _ if is_steady => &[Name::Studentized, Name::Jackknife],
        _ => &[Name::Jackknife, Name::Studentized],
    };
    Ok(match choose_method(cases, suitable)? {
        Name::Studentized => (Name::Studentized, Box::new(Studentized::new(moments))),
        name => (name, Box::new(Jackknife(moments))),
    })
}

/// The share of resamples of these values that hold only one of them.
fn share_constant(values: &[f64]) -> f64 {
    let rows = values.len() as f64;
    sorted(values).chunk_by(|a, b| a == b).map(|tie| libm::pow(tie.len() as f64 / rows, rows)).sum()
}

/// Whether one unit of many makes up most of the variance, which is the mark of a tail that the table has barely seen.
fn rests_on_one(moments: &Moments) -> bool {
    let left_out = moments.left_out();
    let [below, above] = extent(&plus(&left_out, -mean(&left_out)));
    left_out.len() >= 15 && (below * below).max(above * above) > 0.7 * scatter(&left_out)
}

fn of_own_statistic(cases: &mut Cases, statistic: &Statistic) -> Result<(About, Choice)> {
    require!(!cases.is_series(), own_statistic_of_series("time"));
    let bound = statistic.definition().bind(&cases.table).within("statistic")?;
    let about = About::of_own(bound.terms);
    let method = Percentile::new(bound.measure, cases.units.clone())?;
    Ok((about, (choose_method(cases, &[Name::Percentile])?, Box::new(method))))
}
