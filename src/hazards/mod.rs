//! Finds, from a table's values, the structure that makes resampling single rows mislead.

mod clock;
mod copied_rows;
mod copies_target;
mod identifiers;
mod panel;
mod repeated_measures;
mod row_order;
mod season;
mod series;
mod timeline;

pub(crate) use clock::{clocks, is_calendar};
pub(crate) use copied_rows::first_copies;
pub(crate) use identifiers::is_identifier;
pub(crate) use panel::{panel_members, shared_calendar};
pub(crate) use row_order::RowOrder;
pub(crate) use season::seasons;
pub(crate) use timeline::Timeline;

use crate::data::{Column, Table};
use crate::diagnostic::{Result, Warning, warn};
use crate::math::moments::{cross_scatter, scatter};
use crate::math::{gather, order};
use std::sync::Arc;

/// Only so many columns are searched for a clock, a sort key or a group's traits, which keeps wide tables quick.
pub(crate) const MOST_SEARCHED: usize = 200;

/// How a table's rows depend on each other, as one target shows it.
#[derive(Default)]
pub(crate) struct Structure {
    pub series: Option<Warning>,
    pub subjects: Option<Warning>,
    pub copies: Option<Warning>,
    /// Whether a column counts round a calendar, as months do, while the target runs on.
    pub has_calendar: bool,
}

impl Structure {
    pub fn warnings(&self) -> Vec<Warning> {
        [&self.series, &self.subjects, &self.copies].into_iter().flatten().cloned().collect()
    }
}

/// Whether a warning or a decision is about a series, subjects or copies.
pub(crate) fn is_about_dependence(warning: &Warning) -> bool {
    matches!(warning.code, "time-order" | "repeated-measures" | "copied-rows")
}

pub(crate) fn structure(table: &Table, target: &str) -> Arc<Structure> {
    table.searched(target, || search(table, target))
}

fn search(table: &Table, target: &str) -> Structure {
    let Ok(targets) = table.column(target) else { return Structure::default() };
    let mut known = table.excerpt(&known_rows(targets));
    let copies = copied_rows::copied_rows(&known);
    if copies.is_some() {
        // Copies would pass for a subject's visits.
        let originals: Vec<u32> = first_copies(&known)
            .into_iter()
            .zip(0..)
            .filter_map(|(first, row)| (first == row).then_some(row))
            .collect();
        known = known.rows_at(&originals);
    }
    // Rows without a target still keep a calendar's count whole.
    let calendar = series::calendar_cycle(table, target);
    Structure {
        series: series::time_order(&known, target, calendar).or_else(|| series::by_season(&known, target)),
        subjects: repeated_measures::repeated_measures(&known, target, calendar),
        has_calendar: calendar.is_some(),
        copies,
    }
}

/// Why a feature is best left out, if it is.
pub(crate) fn suspicion(table: &Table, name: &str, target_name: &str, found: &Structure) -> Result<Option<Warning>> {
    let (feature, target) = (table.column(name)?, table.column(target_name)?);
    let of_target = target.sources(target_name);
    if name != target_name && feature.sources(name).iter().any(|source| of_target.contains(source)) {
        return Ok(Some(warn::tied_to_target(name)));
    }
    let mut rows = known_rows(target);
    let gaps = Column::categories(
        rows.iter().map(|&row| Some(if feature.values[row as usize].is_nan() { "gap" } else { "value" })),
    );
    let is_series = found.series.is_some();
    let do_gaps_tell = gaps.level_count() == 2 && copies_target::is_copy(&gaps, &target.take(&rows), is_series);
    rows.retain(|&row| !feature.values[row as usize].is_nan());
    let (feature, target) = (feature.take(&rows), target.take(&rows));
    let is_time = found.series.as_ref().is_some_and(|series| series.column() == Some(name));
    Ok(if is_identifier(name, &feature) {
        Some(warn::id_like(name))
    } else if do_gaps_tell {
        Some(warn::gaps_copy_target(name))
    } else {
        (!is_time && copies_target::is_copy(&feature, &target, is_series)).then(|| warn::copies_target(name))
    })
}

pub(crate) fn known_rows(column: &Column) -> Vec<u32> {
    (0..column.values.len() as u32).filter(|&row| !column.values[row as usize].is_nan()).collect()
}

/// The rows that hold each value, in the order of the values.
pub(crate) fn groups_of(column: &Column) -> Vec<Vec<u32>> {
    let known = known_rows(column);
    column.at(&known).rows_by_value().iter().map(|group| gather(&known, group)).collect()
}

/// To two decimals, for a message.
fn rounded(correlation: f64) -> f64 {
    (100.0 * correlation).round() / 100.0
}

/// NaN if either is constant.
pub(crate) fn correlation(x: &[f64], y: &[f64]) -> f64 {
    cross_scatter(x, y) / (scatter(x).sqrt() * scatter(y).sqrt())
}

/// Of each value with the next.
pub(crate) fn serial_correlation(values: &[f64]) -> f64 {
    if values.len() < 3 { f64::NAN } else { correlation(&values[1..], &values[..values.len() - 1]) }
}

/// From 0 to 1; ties share their mean. Unlike the values, ranks cannot be swayed by a few far ones.
pub(crate) fn ranks(values: &[f64]) -> Vec<f64> {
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
pub(crate) fn is_sorted(values: &[f64]) -> bool {
    values.is_sorted_by(|a, b| a <= b) || values.is_sorted_by(|a, b| a >= b)
}
