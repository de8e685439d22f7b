//! Recognizes a column that tells the time.

use super::{MOST_SEARCHED, is_sorted, share_of_steps};
use crate::data::{Column, Table};
use crate::math::moments::{extent, quantile};
use crate::math::{defined, distinct, sorted};

/// A clock has at least this many ticks.
pub(super) const FEWEST_TIMES: usize = 12;

/// The columns of dates or of years, dates first. Each is sorted or evenly spaced, unlike dates of birth.
pub(crate) fn clocks(table: &Table) -> Vec<(&str, &Column)> {
    let mut clocks: Vec<_> = table.columns().take(MOST_SEARCHED).filter(|(_, column)| is_clock(column)).collect();
    clocks.sort_by_key(|(_, column)| !column.date);
    clocks
}

/// Whether it holds dates, or numbers that could be years.
pub(crate) fn is_calendar(column: &Column) -> bool {
    let [first, last] = extent(&column.values);
    column.levels.is_none() && (column.date || first >= 1500.0 && last <= 2100.0)
}

fn is_clock(column: &Column) -> bool {
    if !is_calendar(column) {
        return false;
    }
    let known = defined(&column.values);
    let times = distinct(&known);
    match column.date {
        _ if times.len() < FEWEST_TIMES => false,
        true => is_sorted(&known) || is_evenly_spaced(&times, 0.15) && is_evenly_filled(&known, times.len()),
        // The year that a house was built is no clock, so years must be in order or come equally often.
        false => is_evenly_spaced(&times, 0.15) && (is_sorted(&known) || is_evenly_filled(&known, times.len())),
    }
}

/// Whether it gives each row a number of its own, at even steps: the time, or only the row's number.
pub(super) fn is_counter(column: &Column) -> bool {
    let times = distinct(&column.values);
    column.levels.is_none() && times.len() == column.values.len() && is_evenly_spaced(&times, 0.02)
}

/// The positions where it starts again, if it counts round a calendar's cycle: quarters, months, hours or days.
pub(super) fn calendar_turns(column: &Column) -> Option<Vec<usize>> {
    let values = &column.values;
    let [first, last] = extent(values);
    let is_cycle = (first == 0.0 || first == 1.0)
        && [4.0, 7.0, 12.0, 24.0, 31.0, 52.0, 53.0, 365.0, 366.0].contains(&(last - first + 1.0));
    if column.levels.is_some() || !is_cycle {
        return None;
    }
    let goes_round = share_of_steps(values, |now, next| next == now + 1.0 || next == first && now >= 0.9 * last) > 0.95;
    goes_round.then(|| (1..values.len()).filter(|&row| values[row] < values[row - 1]).collect())
}

/// Most gaps must be near the usual one, which allows for weekends and for months of unequal length.
pub(super) fn is_evenly_spaced(times: &[f64], tolerance: f64) -> bool {
    let gaps: Vec<f64> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let usual = quantile(&sorted(&gaps), 0.5);
    share_of_steps(times, |now, next| (next - now - usual).abs() <= tolerance * usual) >= 0.7
}

/// Whether most times have the usual number of rows.
fn is_evenly_filled(values: &[f64], times: usize) -> bool {
    let sizes: Vec<f64> = sorted(values).chunk_by(|a, b| a == b).map(|tie| tie.len() as f64).collect();
    let usual = quantile(&sorted(&sizes), 0.5);
    sizes.iter().filter(|&&size| (size - usual).abs() <= 0.1 * usual).count() as f64 >= 0.8 * times as f64
}
