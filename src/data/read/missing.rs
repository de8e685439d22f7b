//! The marks that people write for a missing value.

use super::cell::Cell;
use super::number;
use super::options::ReadOptions;
use crate::data::notation::Decimal;

/// Missing in any column, unless the options say otherwise.
pub(super) fn is_usual_mark(text: &str) -> bool {
    matches!(text, "?" | "NA" | "N/A" | "n/a" | "#N/A" | "#NA" | "<NA>" | "NaN" | "nan" | "NULL" | "null")
        || matches!(text, "#DIV/0!" | "#VALUE!" | "#REF!" | "#NAME?" | "#NUM!" | "#NULL!")
}

/// Missing among numbers, though some of these could be levels of a category.
pub(super) fn is_gap(text: &str) -> bool {
    is_usual_mark(text)
        || is_dashes(text)
        || text.starts_with(':') && number::before_flag(text).unwrap_or(text) == ":"
        || matches!(text, "" | "." | ".." | "..." | "…" | "na" | "n.a." | "None" | "missing")
}

pub(super) fn is_dashes(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|mark| matches!(mark, '-' | '–' | '—'))
}

/// Says why there is no number, as "ND" does. Such a value is seldom missing at random, so it earns a warning.
pub(super) fn is_missing_reason(text: &str) -> bool {
    const REASONS: &str = "na nd nr nk dk ka bdl bql blq lod loq lloq nan nil null none missing unknown unk absent \
                           refused nodata notdetected notavailable notapplicable notrecorded notmeasured";
    let letters = || text.chars().filter(|mark| mark.is_alphanumeric()).map(|mark| mark.to_ascii_lowercase());
    REASONS.split(' ').any(|reason| reason.chars().eq(letters()))
}

/// The usual marks, as the options amend them.
pub(super) struct Marks<'a> {
    options: &'a ReadOptions,
    /// The options' marks that are numbers, as read with a decimal point and with a decimal comma.
    codes: [Vec<f64>; 2],
}

impl<'a> Marks<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        let codes = |decimal| options.missing.iter().filter_map(|mark| number::parse_either(mark, decimal)).collect();
        Self { options, codes: [codes(Decimal::Point), codes(Decimal::Comma)] }
    }

    pub fn is_listed(&self, text: &str) -> bool {
        self.options.missing.iter().any(|mark| mark == text)
    }

    /// Whether the cell equals a listed number, however either is written: -999.0 is -999.
    pub fn is_code(&self, cell: Cell, decimal: Decimal) -> bool {
        let codes = &self.codes[usize::from(decimal == Decimal::Comma)];
        let value = || cell.written().map_or_else(|| cell.number(decimal), |text| number::parse_either(text, decimal));
        !codes.is_empty() && value().is_some_and(|value| codes.contains(&value))
    }

    /// Missing among numbers or dates.
    pub fn is_gap(&self, cell: Cell) -> bool {
        cell.written().is_some_and(|text| is_gap(text) || self.is_listed(text))
    }

    /// Missing even in a category.
    pub fn is_missing(&self, cell: Cell) -> bool {
        let is_level = |text: &str| self.options.not_missing.iter().any(|level| level == text);
        // The label 099 is not the code 99.
        let is_padded = |text: &str| matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
        match cell.written() {
            Some(text) if text.is_empty() || self.is_listed(text) || is_usual_mark(text) && !is_level(text) => true,
            Some(text) if is_padded(text) => false,
            _ => self.is_code(cell, self.options.decimal.unwrap_or(Decimal::Point)),
        }
    }
}
