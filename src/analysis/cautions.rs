//! Warnings about a table that hold for any question: unused weights, censored times, and a file that drifts.

use super::labels::are_together;
use super::names::{COUNTS, DURATIONS, EVENTS, WEIGHTS, is_one_of, suggests};
use super::notice::Notice;
use super::shift::shifted_columns;
use crate::data::{Column, Table};
use crate::diagnostic::explain;
use crate::hazards::{MOST_SEARCHED, first_copies, groups_of, is_calendar, is_identifier, is_sorted};
use crate::math::moments::{extent, mean};
use crate::math::{defined, distinct};
use serde_json::json;

/// So many rows show any shift that matters.
const MOST_COMPARED: usize = 20_000;

fn others<'a>(table: &'a Table, target: &'a str) -> impl Iterator<Item = (&'a str, &'a Column)> {
    table.columns().take(MOST_SEARCHED).filter(move |(name, _)| *name != target)
}

fn unused<'a>(table: &'a Table, used: &'a [&str]) -> impl Iterator<Item = (&'a str, &'a Column)> {
    table.columns().take(MOST_SEARCHED).filter(|(name, _)| !used.contains(name))
}

pub(super) fn possibly_weighted(table: &Table, used: &[&str]) -> Option<Notice> {
    let notice = |(name, column): (&str, &Column)| {
        if !is_one_of(name, COUNTS) && !suggests(name, WEIGHTS) {
            return None;
        }
        let values = defined(&column.values);
        let [least, most] = extent(&values);
        if column.levels.is_some() || least < 0.0 || least >= most {
            return None;
        }
        if is_one_of(name, COUNTS) && are_counts(column) && lists_cells(table, name) {
            return Some(Notice::new(explain::possibly_counts(name), json!({ "counts": name })));
        }
        // A body's weight has neither a mean of 1, nor so wide a span, nor a value for each stratum.
        let is_by_stratum = 10 * distinct(&values).len() < values.len() && most > 1000.0;
        let is_like_weights =
            (mean(&values) - 1.0).abs() < 0.02 || most > 20.0 * least && (is_by_stratum || least > 100.0);
        let is_named_so = suggests(name, WEIGHTS);
        let may_be_a_mass = suggests(name, "weight wt");
        (is_named_so && (is_like_weights || !may_be_a_mass)).then(|| explain::possibly_weights(name).into())
    };
    unused(table, used).find_map(notice)
}

/// A column of counts in a table that has one row for each combination of all the other columns. Each level of those is
/// then equally common by construction, so that without the counts nothing could be learnt about any of them.
pub(super) fn counts_of_full_table(table: &Table, used: &[&str]) -> Option<String> {
    let (name, _) = unused(table, used).find(|(name, column)| is_one_of(name, COUNTS) && are_counts(column))?;
    let cells: f64 = others(table, name).map(|(_, column)| groups_of(column).len() as f64).product();
    (cells == table.rows() as f64 && lists_cells(table, name)).then(|| name.into())
}

fn are_counts(column: &Column) -> bool {
    column.levels.is_none() && column.values.iter().all(|&value| value >= 0.0 && value.fract() == 0.0)
}

/// Whether every other column has few values.
pub(super) fn has_few_kinds(table: &Table, counts: &str) -> bool {
    others(table, counts).all(|(_, column)| 2 * groups_of(column).len() <= table.rows())
}

/// Whether no two rows have the same kinds, as in a table of counts.
fn lists_cells(table: &Table, counts: &str) -> bool {
    let names: Vec<&str> = others(table, counts).map(|(name, _)| name).collect();
    let are_distinct = |cells: Table| first_copies(&cells).into_iter().eq(0..table.rows() as u32);
    has_few_kinds(table, counts) && table.select(&names).is_ok_and(are_distinct)
}

pub(super) fn possibly_censored(table: &Table, target: &str) -> Option<Notice> {
    let times = table.column(target).ok()?;
    if times.levels.is_some() || !suggests(target, DURATIONS) || extent(&times.values)[0] < 0.0 {
        return None;
    }
    let is_flag = |(name, column): &(&str, &Column)| suggests(name, EVENTS) && matches!(groups_of(column).len(), 2 | 3);
    let (flag, _) = others(table, target).find(is_flag)?;
    Some(explain::possibly_censored(target, flag).into())
}

/// Whether the last quarter of a column differs from the rest, in a file that was not merely sorted.
pub(super) fn later_rows_differ(table: &Table, name: &str) -> Option<Notice> {
    let all: Vec<u32> = (0..table.rows() as u32).step_by(table.rows().div_ceil(MOST_COMPARED)).collect();
    let (early, late) = all.split_at(all.len() * 3 / 4);
    let alone = table.select(&[name]).ok()?;
    shifted_columns(&alone.rows_at(early), &alone.rows_at(late), &[name.into()], None).first()?;
    let is_sort_key = |(own, column): (&str, &Column)| {
        let groups = groups_of(column);
        let tells_order = own != name && (is_calendar(column) || is_identifier(own, column));
        let is_by_kind = 2 * groups.len() <= table.rows() && are_together(&groups);
        groups.len() > 1 && !tells_order && (is_by_kind || is_sorted(&defined(&column.values)))
    };
    (!table.columns().take(MOST_SEARCHED).any(is_sort_key)).then(|| explain::sorted_rows(name).into())
}
