//! How many cases hold each level, by which a report knows what would show a single row.

use crate::data::{Column, Table};
use crate::diagnostic::limits;
use std::collections::{BTreeMap, BTreeSet};

/// By column, and then by level.
pub(crate) type LevelSizes = BTreeMap<String, BTreeMap<String, u32>>;

/// Of those `names` that hold categories or few numbers. A level that only one of the `groups` holds counts as one case.
pub(super) fn level_sizes(cases: &Table, names: &[&str], groups: Option<&str>) -> LevelSizes {
    let subjects = groups.and_then(|name| cases.find(name));
    let of_column = |name: &&str| {
        let column = cases.find(name).filter(|column| has_levels(column))?;
        let size = |rows: &[u32]| {
            let subject = |&row: &u32| subjects.map(|own| own.values[row as usize]);
            let is_one_subject = subjects.is_some() && rows.iter().all(|row| subject(row) == subject(&rows[0]));
            if is_one_subject { 1 } else { rows.len() as u32 }
        };
        let sizes = column.rows_by_value().into_iter().map(|rows| (column.text(rows[0] as usize), size(&rows)));
        Some((name.to_string(), sizes.collect()))
    };
    names.iter().filter_map(of_column).collect()
}

fn has_levels(column: &Column) -> bool {
    let mut seen = BTreeSet::new();
    column.levels.is_some()
        || column.values.iter().all(|value| !seen.insert(value.to_bits()) || seen.len() as f64 <= limits::ARMS.most)
}
