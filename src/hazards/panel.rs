//! Recognizes a panel: several series that share their times.

use super::{MOST_SEARCHED, groups_of, is_calendar};
use crate::data::{Column, Table};
use crate::math::{distinct, gather};

const FEWEST_TIMES: usize = 4;

/// Whether nearly every subject has each of its times once.
fn is_panel(subjects: &Column, times: &Column) -> bool {
    let (mut rows, mut own_times) = (0, 0);
    for subject in groups_of(subjects) {
        rows += subject.len();
        own_times += distinct(&gather(&times.values, &subject)).len();
    }
    own_times as f64 >= 0.98 * rows as f64
}

/// A column of dates or years that all the subjects run through together.
pub(crate) fn shared_calendar<'a>(table: &'a Table, target: &str, groups: &str) -> Option<&'a str> {
    let subjects = table.column(groups).ok()?;
    let is_shared = |&(name, column): &(&str, &Column)| {
        name != target && name != groups && is_calendar(column) && {
            let times = groups_of(column).len();
            times >= FEWEST_TIMES && 3 * times <= table.rows() && is_panel(subjects, column)
        }
    };
    table.columns().take(MOST_SEARCHED).find(is_shared).map(|(name, _)| name)
}

/// Where rows share times, the column of labels that tells their series apart.
pub(crate) fn panel_members(table: &Table, target: &str, time: &str) -> Option<String> {
    let times = table.column(time).ok()?;
    let most_at_once = groups_of(times).iter().map(Vec::len).max().filter(|&most| most > 1)?;
    let are_members = |&(name, column): &(&str, &Column)| {
        let are_labels = column.values.iter().all(|value| value.fract() == 0.0);
        name != target
            && name != time
            && are_labels
            && groups_of(column).len() <= 2 * most_at_once
            && is_panel(column, times)
    };
    table.columns().take(MOST_SEARCHED).find(are_members).map(|(name, _)| name.into())
}
