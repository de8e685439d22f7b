//! One column's values.

use super::trace::Trace;
use crate::math::{gather, order};
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeMap;
use tsify::Tsify;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ColumnType {
    Number,
    Category,
}

/// Numbers, or a category held as positions in its sorted list of levels.
#[derive(Debug, Clone)]
pub struct Column {
    /// NaN is missing.
    pub(crate) values: Vec<f64>,
    pub(crate) levels: Option<Vec<String>>,
    pub(crate) date: bool,
    pub(crate) trace: Option<Trace>,
    /// If a formula made it, the columns that it rests on, none of which a formula made.
    pub(crate) made_from: Vec<String>,
}

impl From<Vec<f64>> for Column {
    /// NaN is missing.
    fn from(values: Vec<f64>) -> Self {
        Self::coded(values, None)
    }
}

impl Column {
    pub fn numbers(values: impl IntoIterator<Item = Option<f64>>) -> Self {
        values.into_iter().map(|value| value.unwrap_or(f64::NAN)).collect::<Vec<_>>().into()
    }

    /// As days since 1970-01-01. NaN is missing.
    pub fn dates(days: Vec<f64>) -> Self {
        Self { date: true, ..days.into() }
    }

    pub fn categories<'a>(values: impl IntoIterator<Item = Option<&'a str>>) -> Self {
        let mut arrivals: BTreeMap<&str, usize> = BTreeMap::new();
        let mut arrive = |level| {
            let next = arrivals.len();
            *arrivals.entry(level).or_insert(next) as f64
        };
        let mut values: Vec<f64> = values.into_iter().map(|value| value.map_or(f64::NAN, &mut arrive)).collect();
        let mut ranks = vec![0.0; arrivals.len()];
        for (rank, &arrival) in arrivals.values().enumerate() {
            ranks[arrival] = rank as f64;
        }
        recode(&mut values, &ranks);
        Self::coded(values, Some(arrivals.into_keys().map(String::from).collect()))
    }

    /// Positions in the `levels`, if it has any, and otherwise numbers.
    pub(crate) fn coded(values: Vec<f64>, levels: Option<Vec<String>>) -> Self {
        Self { values, levels, date: false, trace: None, made_from: Vec::new() }
    }

    pub(super) fn trace_at(&self, rows: &[u32]) -> Option<Trace> {
        self.trace.as_ref().map(|trace| trace.at(rows))
    }

    /// The columns that its values come from: itself, unless a formula made it.
    pub(crate) fn sources<'a>(&'a self, own_name: &'a str) -> Vec<&'a str> {
        if self.made_from.is_empty() { vec![own_name] } else { self.made_from.iter().map(String::as_str).collect() }
    }

    pub fn is_date(&self) -> bool {
        self.date
    }

    pub fn kind(&self) -> ColumnType {
        if self.levels.is_some() { ColumnType::Category } else { ColumnType::Number }
    }

    /// The number in a row, unless it is missing or the column is a category.
    pub fn number(&self, row: usize) -> Option<f64> {
        self.values.get(row).copied().filter(|value| !value.is_nan() && self.levels.is_none())
    }

    /// The level in a row, unless it is missing or the column holds numbers.
    pub fn level(&self, row: usize) -> Option<&str> {
        let code = self.values.get(row).filter(|code| !code.is_nan())?;
        self.levels.as_ref()?.get(*code as usize).map(String::as_str)
    }

    /// Every row's number, or the position of its level in [`levels`](Self::levels). NaN is missing.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// A category's levels, sorted.
    pub fn levels(&self) -> Option<&[String]> {
        self.levels.as_deref()
    }

    pub(crate) fn level_count(&self) -> usize {
        self.levels.as_ref().map_or(0, Vec::len)
    }

    /// The given rows, with every level kept.
    pub(crate) fn at(&self, rows: &[u32]) -> Self {
        Self {
            values: gather(&self.values, rows),
            levels: self.levels.clone(),
            date: self.date,
            trace: self.trace_at(rows),
            made_from: self.made_from.clone(),
        }
    }

    /// The given rows, keeping only the levels that occur in them.
    pub(crate) fn take(&self, rows: &[u32]) -> Self {
        let mut values = gather(&self.values, rows);
        let levels = self.levels.as_ref().map(|levels| {
            let mut used = vec![false; levels.len()];
            values.iter().filter(|code| !code.is_nan()).for_each(|&code| used[code as usize] = true);
            let mut kept = Vec::new();
            let mut ranks = Vec::new();
            for (level, used) in levels.iter().zip(used) {
                ranks.push(kept.len() as f64);
                kept.extend(used.then(|| level.clone()));
            }
            recode(&mut values, &ranks);
            kept
        });
        Self { values, levels, date: self.date, trace: self.trace_at(rows), made_from: self.made_from.clone() }
    }

    /// With its levels in this `order` of their positions.
    pub(crate) fn with_levels_in(&self, order: &[u32]) -> Self {
        let mut ranks = vec![0.0; order.len()];
        order.iter().enumerate().for_each(|(rank, &level)| ranks[level as usize] = rank as f64);
        let mut values = self.values.clone();
        recode(&mut values, &ranks);
        let reordered = |levels: &Vec<String>| order.iter().map(|&level| levels[level as usize].clone()).collect();
        Self::coded(values, self.levels.as_ref().map(reordered))
    }

    /// If its levels all spell numbers, 9 comes before 10.
    pub(crate) fn in_natural_order(&self) -> Self {
        let numbers = |levels: &[String]| levels.iter().map(|level| level.parse().ok()).collect::<Option<Vec<f64>>>();
        self.levels().and_then(numbers).map_or_else(|| self.clone(), |numbers| self.with_levels_in(&order(&numbers)))
    }

    /// The rows that hold each distinct value, in the order of the values. No cell may be missing.
    pub(crate) fn rows_by_value(&self) -> Vec<Vec<u32>> {
        let same = |a: &u32, b: &u32| self.values[*a as usize] == self.values[*b as usize];
        order(&self.values).chunk_by(same).map(<[u32]>::to_vec).collect()
    }

    /// A cell as text, for a message or a label.
    pub(crate) fn text(&self, row: usize) -> String {
        self.level(row).map_or_else(|| self.values[row].to_string(), String::from)
    }
}

fn recode(codes: &mut [f64], new_codes: &[f64]) {
    codes.iter_mut().filter(|code| !code.is_nan()).for_each(|code| *code = new_codes[*code as usize]);
}
