//! Finds the terms that rest on too few rows or events. A resample can only repeat what the rows show, so the bootstrap
//! understates how uncertain such a term is.

use crate::data::Column;
use crate::diagnostic::{Warning, warn};
use crate::math::gather;
use crate::math::moments::total;

/// The usual rule of thumb for a count.
const ENOUGH: usize = 5;

/// The events or the other rows, whichever are fewer.
fn rarer_count(events: &[f64]) -> usize {
    let count = total(events) as usize;
    count.min(events.len() - count)
}

/// `events` has a 1 or a 0 for each row, from the `column`.
pub(super) fn few_events_in_all(column: &str, events: &[f64], terms: &[String]) -> Option<Warning> {
    let rarer = rarer_count(events);
    (rarer < ENOUGH).then(|| warn::few_events(column, rarer, events.len(), terms))
}

/// Of a column whose values are compared. `terms_of` names the terms that rest on its i-th value in sorted order.
pub(super) fn thin_groups(
    name: &str,
    column: &Column,
    events: Option<&[f64]>,
    terms_of: &dyn Fn(usize) -> Vec<String>,
) -> Option<Warning> {
    let groups = column.rows_by_value();
    if column.levels.is_none() && groups.len() > 2 {
        return nearly_constant(name, column, &groups, &terms_of(0));
    }
    let support = |rows: &[u32]| events.map_or(rows.len(), |events| rarer_count(&gather(events, rows)));
    let thin: Vec<usize> =
        (0..groups.len()).filter(|&group| groups.len() > 1 && support(&groups[group]) < ENOUGH).collect();
    let mut terms: Vec<String> = Vec::new();
    for term in thin.iter().flat_map(|&group| terms_of(group)) {
        if !terms.contains(&term) {
            terms.push(term);
        }
    }
    let thinnest = thin.iter().map(|&group| &groups[group]).min_by_key(|rows| support(rows))?;
    let level = column.text(thinnest[0] as usize);
    Some(match events.map(|events| total(&gather(events, thinnest))) {
        Some(events) => warn::few_events_in_group(name, level, events, thinnest.len(), &terms[..]),
        None => warn::few_rows_in_group(name, level, thinnest.len(), &terms[..]),
    })
}

fn nearly_constant(name: &str, column: &Column, groups: &[Vec<u32>], terms: &[String]) -> Option<Warning> {
    let usual = groups.iter().max_by_key(|rows| rows.len())?;
    let others = column.values.len() - usual.len();
    (others < ENOUGH && usual.len() >= ENOUGH)
        .then(|| warn::few_rows_differ(name, column.text(usual[0] as usize), others, terms))
}
