//! Whether a table is a series in time. It takes both a sign that the rows follow a clock and a target that follows it
//! too: the less sure the clock, the closer the target must follow.

use super::clock::{FEWEST_TIMES, calendar_turns, clocks, is_counter};
use super::row_order::RowOrder;
use super::{MOST_SEARCHED, ranks, serial_correlation, share_of_steps};
use crate::data::{Column, Table};
use crate::diagnostic::{Warning, warn};
use crate::math::moments::{mean, variance};
use crate::math::{gather, order};

/// The least correlation of the target with the row before, given a clock, and given only the order of the rows.
const WITH_A_CLOCK: f64 = 0.2;
const WITHOUT_A_CLOCK: f64 = 0.5;
/// A feature this like its neighbours is a slow quantity that was measured often, such as an interest rate.
const SMOOTH: f64 = 0.995;

/// `table` has only rows with a `target`.
pub(crate) fn time_order(table: &Table, target: &str) -> Option<Warning> {
    let values = ranks(&table.column(target).ok()?.values);
    let rounded = |correlation: f64| (100.0 * correlation).round() / 100.0;
    let others = || table.columns().take(MOST_SEARCHED).filter(|(name, _)| *name != target);

    for (name, clock) in clocks(table).into_iter().filter(|(name, _)| *name != target) {
        let rows: Vec<u32> = (0..table.rows() as u32).filter(|&row| !clock.values[row as usize].is_nan()).collect();
        let known = gather(&values, &rows);
        let means: Vec<f64> = clock.at(&rows).rows_by_value().iter().map(|tie| mean(&gather(&known, tie))).collect();
        if let Some(correlation) = follows_closely(&means, WITH_A_CLOCK) {
            return Some(warn::series_by_column(name, rounded(correlation)));
        }
    }
    let has_calendar =
        others().any(|(_, column)| calendar_turns(column).is_some_and(|turns| runs_on(column, &turns, &values)));
    if has_calendar || others().any(|(_, column)| drifts(column)) {
        return follows_closely(&values, WITH_A_CLOCK)
            .map(|correlation| warn::series_in_row_order(rounded(correlation)));
    }
    // Alike neighbours may only be rows that belong together, as do the houses of a street.
    if others().any(|(_, column)| comes_in_clusters(column)) {
        return None;
    }
    let in_order = |rows: &[u32]| {
        let all: Vec<u32> = (0..rows.len() as u32).collect();
        let dependence = RowOrder::new(&table.rows_at(rows), &all, &[]).dependence(&gather(&values, rows), 1);
        dependence.filter(|&correlation| correlation > WITHOUT_A_CLOCK).map(rounded)
    };
    let by_counter =
        |(name, counter): (&str, &Column)| Some(warn::series_by_column(name, in_order(&order(&counter.values))?));
    let as_listed = || in_order(&(0..table.rows() as u32).collect::<Vec<_>>()).map(warn::series_in_row_order);
    others().filter(|(_, column)| is_counter(column)).take(3).find_map(by_counter).or_else(as_listed)
}

fn follows_closely(values: &[f64], least: f64) -> Option<f64> {
    let correlation = serial_correlation(values);
    let beyond_chance = 3.0 / (values.len() as f64).sqrt();
    (values.len() >= FEWEST_TIMES && correlation > least.max(beyond_chance)).then_some(correlation)
}

/// Whether the cycles are of one series. If each were another subject's visits, the target would jump between them.
fn runs_on(cycle: &Column, turns: &[usize], values: &[f64]) -> bool {
    let jumps: Vec<f64> = turns.iter().map(|&row| (values[row] - values[row - 1]).powi(2)).collect();
    let ends_at = |day: f64| turns.iter().any(|&row| cycle.values[row - 1] == day);
    ends_at(30.0) && ends_at(31.0) || turns.len() >= 3 && mean(&jumps) < 0.75 * variance(values)
}

fn drifts(column: &Column) -> bool {
    let values = &column.values;
    let turns_both_ways = |least: f64| {
        let steps = (values.len() - 1) as f64;
        steps * share_of_steps(values, |a, b| a < b).min(share_of_steps(values, |a, b| a > b)) >= least
    };
    let is_fractional = values.iter().any(|value| value.fract().abs() > 0.0);
    is_fractional && turns_both_ways(50.0) && serial_correlation(values) > SMOOTH
}

/// Whether it has many values, and yet often keeps one from row to row.
fn comes_in_clusters(column: &Column) -> bool {
    let stays = share_of_steps(&column.values, |a, b| a == b);
    let known: Vec<u32> =
        (0..column.values.len() as u32).filter(|&row| !column.values[row as usize].is_nan()).collect();
    stays > 0.4 && {
        let groups = column.at(&known).rows_by_value();
        let by_chance: f64 = groups.iter().map(|rows| (rows.len() as f64 / known.len() as f64).powi(2)).sum();
        groups.len() >= 5 && stays > 0.4 + by_chance
    }
}
