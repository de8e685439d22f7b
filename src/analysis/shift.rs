//! Whether some rows, as a whole, differ from others.

use crate::data::{Column, Table};
use crate::hazards::{MOST_SEARCHED, groups_of};
use crate::math::{defined, sort_by_number, sorted};
use std::collections::BTreeMap;

const FEWEST_ROWS: usize = 20;
/// The least gap between the two tables' shares below some number, or in some level, that matters.
const LEAST_GAP: f64 = 0.2;
const FALSE_ALARMS: f64 = 0.001;

/// Those of the named columns that differ, each with its gap, from the most shifted down. The rows of one of the `groups`
/// count as one.
pub(super) fn shifted_columns(old: &Table, new: &Table, names: &[String], groups: Option<&str>) -> Vec<(String, f64)> {
    let names = &names[..names.len().min(MOST_SEARCHED)];
    let units = |table: &Table| {
        let subjects = groups.and_then(|name| table.column(name).ok());
        subjects.map_or(table.rows(), |subjects| groups_of(subjects).len()) as f64
    };
    // Kolmogorov and Smirnov's bound, shared among the columns.
    let by_chance =
        (libm::log(2.0 * names.len() as f64 / FALSE_ALARMS) / 2.0 * (1.0 / units(old) + 1.0 / units(new))).sqrt();
    let gap = |name: &String| Some((name.clone(), largest_gap(old.column(name).ok()?, new.column(name).ok()?)));
    let mut shifted: Vec<(String, f64)> = names.iter().filter(|_| new.rows() >= FEWEST_ROWS).filter_map(gap).collect();
    shifted.retain(|(_, gap)| *gap > LEAST_GAP.max(by_chance));
    sort_by_number(shifted, |(_, gap)| -gap)
}

fn largest_gap(old: &Column, new: &Column) -> f64 {
    if old.levels.is_some() {
        let mut gaps: BTreeMap<String, f64> = BTreeMap::new();
        for (column, sign) in [(old, 1.0), (new, -1.0)] {
            let rows = column.values.len();
            (0..rows).for_each(|row| *gaps.entry(column.text(row)).or_default() += sign / rows as f64);
        }
        return gaps.values().map(|gap| gap.abs()).fold(0.0, f64::max);
    }
    let [old, new] = [old, new].map(|column| sorted(&defined(&column.values)));
    let share = |values: &[f64], cut: f64| values.partition_point(|&value| value <= cut) as f64 / values.len() as f64;
    old.iter().chain(&new).map(|&cut| (share(&old, cut) - share(&new, cut)).abs()).fold(0.0, f64::max)
}
