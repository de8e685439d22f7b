//! Finds, from a table's values and never from its names, the structure that makes resampling single rows mislead.

mod clock;
mod repeated_measures;
mod row_order;
mod series;

pub(crate) use row_order::RowOrder;

use crate::data::{Column, Table};
use crate::diagnostic::Warning;
use crate::math::moments::{cross_scatter, scatter};
use crate::math::{gather, order};

/// Only so many columns are searched for a clock, a sort key or a group's traits, which keeps wide tables quick.
const MOST_SEARCHED: usize = 200;

/// Whether the table is a series, and whether it has repeated measures.
pub(crate) fn structure_warnings(table: &Table, target: &str) -> Vec<Warning> {
    let Ok(targets) = table.column(target) else { return Vec::new() };
    let rows = known_rows(targets);
    let known = if rows.len() == table.rows() { table.clone() } else { table.rows_at(&rows) };
    // Rows without a target still keep a calendar's count whole.
    let calendar = series::calendar_cycle(table, target);
    let found =
        [series::time_order(&known, target, calendar), repeated_measures::repeated_measures(&known, target, calendar)];
    found.into_iter().flatten().collect()
}

fn known_rows(column: &Column) -> Vec<u32> {
    (0..column.values.len() as u32).filter(|&row| !column.values[row as usize].is_nan()).collect()
}

/// The rows that hold each value, in the order of the values.
fn groups_of(column: &Column) -> Vec<Vec<u32>> {
    let known = known_rows(column);
    column.at(&known).rows_by_value().iter().map(|group| gather(&known, group)).collect()
}

/// To two decimals, for a message.
fn rounded(correlation: f64) -> f64 {
    (100.0 * correlation).round() / 100.0
}

/// NaN if either is constant.
fn correlation(x: &[f64], y: &[f64]) -> f64 {
    cross_scatter(x, y) / (scatter(x).sqrt() * scatter(y).sqrt())
}

/// Of each value with the next.
fn serial_correlation(values: &[f64]) -> f64 {
    if values.len() < 3 { f64::NAN } else { correlation(&values[1..], &values[..values.len() - 1]) }
}

/// From 0 to 1; ties share their mean. Unlike the values, ranks cannot be swayed by a few far ones.
fn ranks(values: &[f64]) -> Vec<f64> {
    let mut ranks = vec![0.0; values.len()];
    let mut below = 0.0;
    for tie in order(values).chunk_by(|&a, &b| values[a as usize] == values[b as usize]) {
        let rank = (below + tie.len() as f64 / 2.0) / values.len() as f64;
        tie.iter().for_each(|&row| ranks[row as usize] = rank);
        below += tie.len() as f64;
    }
    ranks
}

/// The share of steps that go against the usual direction: those that rise or those that fall, whichever are fewer.
fn reversal_share(values: &[f64]) -> f64 {
    share_of_steps(values, |a, b| a < b).min(share_of_steps(values, |a, b| a > b))
}

/// Of the steps from one value to the next, the share that pass.
fn share_of_steps(values: &[f64], passes: impl Fn(f64, f64) -> bool) -> f64 {
    values.windows(2).filter(|pair| passes(pair[0], pair[1])).count() as f64 / (values.len() as f64 - 1.0)
}

/// Whether the values never fall, or never rise.
fn is_sorted(values: &[f64]) -> bool {
    values.is_sorted_by(|a, b| a <= b) || values.is_sorted_by(|a, b| a >= b)
}
