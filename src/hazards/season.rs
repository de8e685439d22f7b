//! Finds the periods with which a series repeats.

use super::clock::is_calendar;
use super::ranks;
use super::timeline::Timeline;
use crate::data::Column;
use crate::math::distribution::f_tail;
use crate::math::moments::scatter;

/// Every period up to this many steps is tried. Longer ones are tried only where the calendar suggests them.
const LONGEST_SHORT: usize = 24;
/// A long period is judged on the means of so many parts of it, in which the noise of single steps has cancelled.
const PARTS: usize = 12;
/// The chance that one period, tried on a series that has none, is found.
const FALSE_ALARMS: f64 = 5e-5;
/// The least share of the changes' variance that the season must explain.
const LEAST_SHARE: f64 = 0.1;
const DAYS_IN_YEAR: f64 = 365.25;

/// In steps: at most one short period, such as a week of days, and one long one, such as a year of them.
pub(crate) fn seasons(time: &Column, targets: &[f64]) -> Vec<f64> {
    let timeline = Timeline::new(&time.values);
    // Years have cycles, but those do not keep time.
    if is_calendar(time) && timeline.step > if time.date { 0.9 * DAYS_IN_YEAR } else { 0.9 } {
        return Vec::new();
    }
    let mut sums = vec![(0.0, 0.0); timeline.times.len()];
    for (&time, &target) in time.values.iter().zip(targets) {
        let (sum, count) = &mut sums[timeline.position(time)];
        (*sum, *count) = (*sum + target, *count + 1.0);
    }
    let series: Vec<(f64, f64)> =
        timeline.steps.iter().zip(sums).map(|(&step, (sum, count))| (step, sum / count)).collect();

    let of_steps = changes(&series);
    let short = strongest((2..=LONGEST_SHORT).map(|period| (period as f64, evidence(&of_steps, period))));
    // A multiple of the short period would only find that again.
    let is_new = |period: &f64| *period > LONGEST_SHORT as f64 && short.is_none_or(|short| period / short > 10.0);
    let long_periods = calendar_periods(time, timeline.step).into_iter().filter(is_new);
    let long = strongest(long_periods.map(|period| (period, evidence(&changes(&in_parts(&series, period)), PARTS))));
    short.into_iter().chain(long).collect()
}

/// A year, and for dates a day, in steps.
fn calendar_periods(time: &Column, step: f64) -> Vec<f64> {
    let lengths = if time.date { &[1.0, DAYS_IN_YEAR][..] } else { &[1.0][..usize::from(is_calendar(time))] };
    lengths.iter().map(|length| (100.0 * length / step).round() / 100.0).collect()
}

fn in_parts(series: &[(f64, f64)], period: f64) -> Vec<(f64, f64)> {
    let part = |step: f64| (step * PARTS as f64 / period).floor();
    let summarize =
        |own: &[(f64, f64)]| (part(own[0].0), own.iter().map(|point| point.1).sum::<f64>() / own.len() as f64);
    series.chunk_by(|a, b| part(a.0) == part(b.0)).map(summarize).collect()
}

/// The rank of each change, with the step that it leads to. Changes have no trend, and seldom depend much on each other.
fn changes(series: &[(f64, f64)]) -> Vec<(f64, f64)> {
    let sizes: Vec<f64> = series.windows(2).map(|pair| pair[1].1 - pair[0].1).collect();
    series.iter().skip(1).map(|point| point.0).zip(ranks(&sizes)).collect()
}

/// How much better the changes are described with this period than without, by the BIC; `None` if it may be chance.
fn evidence(changes: &[(f64, f64)], period: usize) -> Option<f64> {
    let mut phases = vec![Vec::new(); period];
    changes.iter().for_each(|&(step, rank)| phases[step as usize % period].push(rank));
    phases.retain(|ranks| !ranks.is_empty());
    let (count, groups) = (changes.len() as f64, phases.len() as f64);
    if groups < 2.0 || count < 2.0 * groups {
        return None;
    }
    let all = scatter(&phases.concat());
    let within: f64 = phases.iter().map(|ranks| scatter(ranks)).sum();
    // Changes in pure noise alternate, which inflates F by up to a half.
    let f = (all - within) / (groups - 1.0) / (within / (count - groups)) / 1.5;
    let is_clear = within < (1.0 - LEAST_SHARE) * all && f_tail(f, groups - 1.0, count - groups) < FALSE_ALARMS;
    is_clear.then(|| count * libm::log(all / within.max(1e-9 * all)) - (groups - 1.0) * libm::log(count))
}

fn strongest(periods: impl Iterator<Item = (f64, Option<f64>)>) -> Option<f64> {
    let found = periods.filter_map(|(period, evidence)| Some((period, evidence?)));
    found.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(period, _)| period)
}
