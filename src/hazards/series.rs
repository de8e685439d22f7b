//! Whether a table is a series in time. It takes both a sign that the rows follow a clock and a target that follows it
//! too: the less sure the clock, the closer the target must follow.

use super::clock::{FEWEST_TIMES, calendar_turns, clocks, is_counter};
use super::row_order::RowOrder;
use super::season::seasons;
use super::{MOST_SEARCHED, groups_of, ranks, reversal_share, rounded, serial_correlation, share_of_steps};
use crate::data::{Column, Table};
use crate::diagnostic::{Warning, warn};
use crate::math::elementwise::squared_gaps;
use crate::math::moments::{mean, variance};
use crate::math::{defined, finite, gather, order};

/// The least correlation of the target with the row before, given a clock, and given only the order of the rows.
const WITH_A_CLOCK: f64 = 0.2;
const WITHOUT_A_CLOCK: f64 = 0.5;
const AMONG_CLUSTERS: f64 = 0.9;
/// A feature this like its neighbours is a slow quantity that was measured often, such as an interest rate.
const SMOOTH: f64 = 0.995;
/// The least ratio of the mean squared change over two rows to that over one. In a series, changes build up; rows that
/// are merely sorted by something related have a ratio near 1.
const PERSISTENCE: f64 = 1.4;

/// `known` has only rows with a `target`.
pub(super) fn time_order(known: &Table, target: &str, calendar: Option<usize>) -> Option<Warning> {
    let values = ranks(&known.column(target).ok()?.values);
    let others = || known.columns().take(MOST_SEARCHED).filter(|(name, _)| *name != target);

    let by_time = |clock| groups_of(clock).iter().map(|tie| mean(&gather(&values, tie))).collect::<Vec<f64>>();
    let clocks =
        clocks(known).into_iter().filter(|(name, _)| *name != target).map(|(name, clock)| (name, by_time(clock)));
    // Uneven dates may be dates of birth, along which a target rises or falls but does not wander.
    let dates = others().filter(|(_, column)| column.date).map(|(name, dates)| (name, by_time(dates)));
    for (name, means) in clocks.chain(dates.filter(|(_, means)| has_persistent_changes(means))) {
        if let Some(correlation) = high_autocorrelation(&means) {
            return Some(warn::series_by_column(name, correlation));
        }
    }
    if calendar.is_some() || others().any(|(_, column)| drifts(column)) {
        return high_autocorrelation(&values).map(warn::series_in_row_order);
    }
    // Alike neighbours may only be rows that belong together, as do the houses of a street.
    let clusters: Vec<&Column> =
        others().map(|(_, column)| column).filter(|column| comes_in_clusters(column)).collect();
    if clusters.iter().any(|column| jumps_between(column, &values)) {
        return None;
    }
    let least = if clusters.is_empty() { WITHOUT_A_CLOCK } else { AMONG_CLUSTERS };
    let all: Vec<u32> = (0..known.rows() as u32).collect();
    let in_order = |rows: &[u32]| {
        let series = Some(gather(&values, rows)).filter(|series| has_persistent_changes(series))?;
        let dependence = RowOrder::new(&known.rows_at(rows), &all, &[]).dependence(&series, 1);
        dependence.filter(|&correlation| correlation > least)
    };
    let by_counter =
        |(name, counter): (&str, &Column)| Some(warn::series_by_column(name, in_order(&order(&counter.values))?));
    let counters = others().filter(|(_, column)| is_counter(column));
    counters.take(3).find_map(by_counter).or_else(|| in_order(&all).map(warn::series_in_row_order))
}

/// A series whose neighbours are unalike may still repeat with the seasons.
pub(super) fn by_season(known: &Table, target: &str) -> Option<Warning> {
    let targets = &known.column(target).ok()?.values;
    let is_seasonal = |(name, clock): &(&str, &Column)| {
        *name != target && groups_of(clock).len() == known.rows() && !seasons(clock, targets).is_empty()
    };
    clocks(known).into_iter().find(is_seasonal).map(|(name, _)| warn::series_by_season(name))
}

/// The length of the cycle, if a column counts round a calendar while the target runs on.
pub(super) fn calendar_cycle(table: &Table, target: &str) -> Option<usize> {
    let targets = &table.column(target).ok()?.values;
    let others = table.columns().take(MOST_SEARCHED).filter(|(name, _)| *name != target);
    let is_calendar =
        |column: &&Column| calendar_turns(column).is_some_and(|turns| continues_across_cycles(column, &turns, targets));
    others.map(|(_, column)| column).find(is_calendar).map(|cycle| groups_of(cycle).len())
}

fn has_persistent_changes(values: &[f64]) -> bool {
    let change = |lag: usize| mean(&squared_gaps(values, &values[lag..]));
    values.len() >= FEWEST_TIMES && share_of_steps(values, |a, b| a == b) < 0.5 && change(2) > PERSISTENCE * change(1)
}

fn high_autocorrelation(values: &[f64]) -> Option<f64> {
    let correlation = serial_correlation(values);
    let beyond_chance = 3.0 / (values.len() as f64).sqrt();
    (values.len() >= FEWEST_TIMES && correlation > WITH_A_CLOCK.max(beyond_chance)).then(|| rounded(correlation))
}

/// Whether the cycles are of one series. If each were another subject's visits, the target would jump between them.
fn continues_across_cycles(cycle: &Column, turns: &[usize], values: &[f64]) -> bool {
    let jumps: Vec<f64> = turns.iter().filter_map(|&row| finite((values[row] - values[row - 1]).powi(2))).collect();
    let ends_at = |day: f64| turns.iter().any(|&row| cycle.values[row - 1] == day);
    ends_at(30.0) && ends_at(31.0) || jumps.len() >= 3 && mean(&jumps) < 0.75 * variance(&defined(values))
}

/// Whether the values change far more where the column does than elsewhere.
fn jumps_between(column: &Column, values: &[f64]) -> bool {
    let steps = squared_gaps(values, &values[1..]);
    let at_edges = steps.iter().zip(column.values.windows(2)).filter(|(_, pair)| pair[0] != pair[1]);
    mean(&at_edges.map(|(step, _)| *step).collect::<Vec<_>>()) > 2.0 * mean(&steps)
}

fn drifts(column: &Column) -> bool {
    let values = &column.values;
    let turns_both_ways = |least: f64| (values.len() - 1) as f64 * reversal_share(values) >= least;
    let is_fractional = values.iter().any(|value| value.fract().abs() > 0.0);
    is_fractional && turns_both_ways(50.0) && serial_correlation(values) > SMOOTH
}

/// Whether it has many values, and yet often keeps one from row to row.
fn comes_in_clusters(column: &Column) -> bool {
    let stays = share_of_steps(&column.values, |a, b| a == b);
    stays > 0.4 && {
        let groups = groups_of(column);
        let by_chance: f64 = groups.iter().map(|rows| (rows.len() as f64 / column.values.len() as f64).powi(2)).sum();
        groups.len() > 10 && stays > 0.4 + by_chance
    }
}
