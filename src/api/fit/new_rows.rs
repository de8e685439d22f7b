//! Matches another table's columns and levels to those that a model was fitted on, by name.

use super::remarks::{Remark, remarks_on};
use crate::data::{Column, Table};
use crate::diagnostic::{Result, Warning, refuse, require, warn};
use crate::math::gather;
use crate::resample::check_magnitude;
use std::collections::{BTreeMap, BTreeSet};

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
    /// `accepts_gaps` has an entry for each of the `known` features.
    pub fn new(table: &Table, known: &Table, accepts_gaps: &[bool]) -> Result<Self> {
        let mut warnings = Vec::new();
        let mut columns = Vec::new();
        let mut rows: Vec<u32> = (0..table.rows() as u32).collect();
        let mut gappy = Vec::new();
        let mut remarks = Vec::new();
        for ((name, known), &accepts_gaps) in known.columns().zip(accepts_gaps) {
            let new = table.column(name).map_err(|_| refuse::missing_feature("table", name))?;
            check_magnitude(table, name, new)?;
            let values = match known.levels() {
                Some(levels) => recode(name, new, levels, &mut warnings),
                None => numbers(table, name, new)?,
            };
            if new.date != known.date && known.levels.is_none() && values.iter().any(|value| !value.is_nan()) {
                warnings.push(warn::dates_and_numbers(name));
            }
            remarks.extend(remarks_on(name, &values, known, accepts_gaps));
            if !accepts_gaps && values.iter().any(|value| value.is_nan()) {
                rows.retain(|&row| !values[row as usize].is_nan());
                gappy.push(name);
            }
            columns.push((name.to_string(), Column { values, levels: known.levels.clone(), date: known.date }));
        }
        if rows.len() < table.rows() {
            warnings.push(warn::unpredicted_rows(table.rows() - rows.len(), table.rows(), &gappy[..]));
            columns.iter_mut().for_each(|(_, column)| column.values = gather(&column.values, &rows));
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
fn recode(name: &str, new: &Column, levels: &[String], warnings: &mut Vec<Warning>) -> Vec<f64> {
    let mut codes = BTreeMap::new();
    for (code, level) in levels.iter().enumerate() {
        // A file whose codes all look like numbers is read as numbers, so that "07" arrives as 7.
        let as_read = level.parse::<f64>().ok().filter(|_| new.levels.is_none()).map(|number| number.to_string());
        let key = as_read.unwrap_or_else(|| level.clone());
        // Two levels that read as one number cannot be told apart, so neither is taken.
        codes.entry(key).and_modify(|code| *code = None).or_insert(Some(code));
    }
    let mut unseen = BTreeSet::new();
    let mut unseen_rows = 0usize;
    let mut code_of = |row: usize| {
        let text = new.text(row);
        codes.get(&text).copied().flatten().unwrap_or_else(|| {
            unseen.insert(text);
            unseen_rows += 1;
            levels.len()
        })
    };
    let cell = |(row, value): (usize, &f64)| if value.is_nan() { f64::NAN } else { code_of(row) as f64 };
    let values = new.values.iter().enumerate().map(cell).collect();
    if unseen_rows > 0 {
        let listed: Vec<String> = unseen.into_iter().take(MOST_LISTED).collect();
        warnings.push(warn::new_level(name, &listed[..], unseen_rows));
    }
    values
}
