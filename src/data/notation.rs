//! How a file wrote its cells, which a second file must be read by and checked against.

use super::column::Column;
use crate::math::moments::mean;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tsify::Tsify;

pub(crate) const PERCENT: &str = "%";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Decimal {
    Point,
    Comma,
}

/// Decides only what the text leaves open, as in 03/04/2024 or 24-01-05.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum DateOrder {
    Day,
    Month,
    Year,
}

/// Of one column. What its cells did not show is absent.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Notation {
    pub decimal: Option<Decimal>,
    /// Whether the cells allow the other mark too, and neither the caller nor an earlier file chose this one.
    pub is_decimal_guessed: bool,
    /// A per cent sign, a currency's sign, or a word such as kg.
    pub unit: Option<String>,
    pub date_order: Option<DateOrder>,
    /// A few of the texts that were read as missing.
    pub gaps: Vec<String>,
    /// Whether a workbook stored numbers in it, whose spelling is lost.
    pub has_stored_numbers: bool,
}

impl Notation {
    pub fn is_percent(&self) -> bool {
        self.unit.as_deref() == Some(PERCENT)
    }
}

/// Of a whole file.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Notations {
    pub columns: BTreeMap<String, Notation>,
    /// As the options gave them.
    pub missing: Vec<String>,
    pub not_missing: Vec<String>,
}

/// How far `values` are in size from those of `known`, on a scale of logarithms.
pub(crate) fn gap_in_size(values: impl Iterator<Item = f64>, known: &Column) -> f64 {
    libm::log(size(values) / size(known.values.iter().copied())).abs()
}

/// Whether `values` are nearer in size to those of `known` once multiplied by `factor`.
pub(crate) fn fits_better_times(factor: f64, values: &[f64], known: &Column) -> bool {
    gap_in_size(values.iter().map(|value| value * factor), known) < gap_in_size(values.iter().copied(), known)
}

fn size(values: impl Iterator<Item = f64>) -> f64 {
    mean(&values.filter(|value| !value.is_nan()).map(f64::abs).collect::<Vec<_>>())
}
