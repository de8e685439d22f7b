//! Matches another table's columns and levels to those that a model was fitted on, by name.

use super::misread;
use super::remarks::{Remark, remarks_on};
use crate::data::read::KnownLevels;
use crate::data::{Column, Table};
use crate::diagnostic::{Result, Warning, refuse, require, warn};
use crate::models::Model;
use crate::models::Preparers;
use crate::resample::check_magnitude;
use std::collections::BTreeSet;
use std::slice::from_ref;

/// How many unseen levels a warning lists.
const MOST_LISTED: usize = 10;

pub(super) struct NewRows {
    /// Of the rows that can be predicted.
    pub features: Table,
    /// Where those are in the new table.
    pub rows: Vec<u32>,
    pub remarks: Vec<Remark>,
    pub warnings: Vec<Warning>,
}

impl NewRows {
    /// `accepts_gaps` has an entry for each of the `known` features, which come from the table `as_read`.
    pub fn new(table: &Table, known: &Table, as_read: &Table, accepts_gaps: &[bool], model: &Model) -> Result<Self> {
        let mut warnings = Vec::new();
        let mut columns = Vec::new();
        let mut has_gap = vec![false; table.rows()];
        let mut is_misread = vec![false; table.rows()];
        let mut gappy = Vec::new();
        let mut remarks = Vec::new();
        let gap =
            if Model::preparers(from_ref(model)) == Preparers::All { "gap left to the model" } else { "filled in" };
        for ((name, known), &accepts_gaps) in known.columns().zip(accepts_gaps) {
            let new = table.column(name).map_err(|_| refuse::missing_feature("table", name))?;
            check_magnitude(table, name, new)?;
            let values = match known.levels() {
                Some(levels) => recode(name, new, levels, model, &mut warnings),
                None => numbers(table, name, new)?,
            };
            if new.date != known.date && known.levels.is_none() && values.iter().any(|value| !value.is_nan()) {
                warnings.push(warn::dates_and_numbers(name));
            }
            let mut of_column = remarks_on(name, &values, known, accepts_gaps.then_some(gap));
            if let Some(misreading) = misread::find(name, table, as_read) {
                of_column.retain(|remark| misreading.rows.binary_search(&remark.row).is_err());
                of_column.extend(misreading.rows.iter().map(|&row| Remark::misread(row, name)));
                misreading.rows.iter().for_each(|&row| is_misread[row] = true);
                warnings.push(misreading.warning);
            }
            remarks.extend(of_column);
            let gaps: Vec<usize> = (0..table.rows()).filter(|&row| values[row].is_nan() && !is_misread[row]).collect();
            if !accepts_gaps && !gaps.is_empty() {
                gaps.iter().for_each(|&row| has_gap[row] = true);
                gappy.push(name);
            }
            columns.push((
                name.to_string(),
                Column { date: known.date, trace: new.trace.clone(), ..Column::coded(values, known.levels.clone()) },
            ));
        }
        if !gappy.is_empty() {
            warnings.push(warn::unpredicted_rows(has_gap.iter().filter(|&&own| own).count(), table.rows(), &gappy[..]));
        }
        let rows: Vec<u32> =
            (0..table.rows()).filter(|&row| !has_gap[row] && !is_misread[row]).map(|row| row as u32).collect();
        if rows.len() < table.rows() {
            columns.iter_mut().for_each(|(_, column)| *column = column.at(&rows));
        }
        warnings.extend(table.warnings_about(known));
        Ok(Self { features: Table::derived(rows.len(), columns), rows, remarks, warnings })
    }
}

fn numbers(table: &Table, name: &str, new: &Column) -> Result<Vec<f64>> {
    let first_text = (0..table.rows()).find(|&row| new.level(row).is_some());
    let first_word = (0..table.rows()).find(|&row| new.level(row).is_some_and(|text| text.parse::<f64>().is_err()));
    let shown = first_word.or(first_text).unwrap_or(0);
    require!(first_text.is_none(), text_for_numbers("table", name, new.text(shown), table.place(shown)));
    Ok(new.values.clone())
}

/// Any level but the known ones gets the number after the last of them.
fn recode(name: &str, new: &Column, levels: &[String], model: &Model, warnings: &mut Vec<Warning>) -> Vec<f64> {
    let known = KnownLevels::new(levels);
    // A file whose codes all look like numbers is read as numbers, so that "07" arrives as 7.
    let by_value = new.levels.is_none();
    let mut unseen = BTreeSet::new();
    let mut unseen_rows = 0usize;
    let mut code_of = |row: usize| {
        let text = new.text(row);
        known.position(&text, by_value).unwrap_or_else(|| {
            unseen.insert(text);
            unseen_rows += 1;
            levels.len()
        })
    };
    let cell = |(row, value): (usize, &f64)| if value.is_nan() { f64::NAN } else { code_of(row) as f64 };
    let values = new.values.iter().enumerate().map(cell).collect();
    if unseen_rows > 0 {
        let listed: Vec<String> = unseen.into_iter().take(MOST_LISTED).collect();
        warnings.push(match Model::preparers(from_ref(model)) {
            Preparers::All => warn::new_level_handed_on(name, &listed[..], unseen_rows),
            _ => warn::new_level(name, &listed[..], unseen_rows),
        });
    }
    values
}
