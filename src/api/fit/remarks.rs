//! What is unusual about single new rows: a level that was never seen, a gap, or a number out of range.

use crate::data::read::date_text;
use crate::data::{Column, Table};
use crate::diagnostic::{Warning, warn};
use crate::math::kernels::all_finite;
use crate::math::moments::extent;

/// As shares of the known range. Some new rows always fall just outside it.
const OUTSIDE: f64 = 0.05;
const FAR_OUTSIDE: f64 = 0.5;
const OUT_OF_RANGE: &str = "out of range";

/// On one cell.
#[derive(Clone)]
pub(crate) struct Remark {
    pub row: usize,
    pub column: String,
    pub text: &'static str,
    /// Whether no held-out row was like it, so that held-out errors do not speak for it.
    pub is_untested: bool,
}

impl Remark {
    pub fn misread(row: usize, column: &str) -> Self {
        Self { row, column: column.into(), text: "not read like the model's table", is_untested: true }
    }
}

/// `values` are a new table's, with an unseen level one past the last. `gap` says what became of one, if gaps are accepted.
pub(crate) fn remarks_on(name: &str, values: &[f64], known: &Column, gap: Option<&'static str>) -> Vec<Remark> {
    let [low, high] = extent(&known.values);
    let had_no_gap = all_finite(&known.values);
    let remark = |(row, &value): (usize, &f64)| {
        let beyond = (low - value).max(value - high) / (high - low);
        let (text, is_untested) = match &known.levels {
            _ if value.is_nan() => gap.map_or(("missing", true), |text| (text, had_no_gap)),
            Some(levels) if value as usize == levels.len() => ("unseen level", true),
            None if beyond > OUTSIDE => (OUT_OF_RANGE, beyond > FAR_OUTSIDE),
            _ => return None,
        };
        Some(Remark { row, column: name.into(), text, is_untested })
    };
    values.iter().enumerate().filter_map(remark).collect()
}

/// One for each of so many rows, such as "out of range: cement; filled in: age". Most are empty.
pub(crate) fn notes(remarks: &[Remark], rows: usize) -> Vec<String> {
    let mut notes = vec![String::new(); rows];
    for Remark { row, column, text, .. } in remarks {
        let note = &mut notes[*row];
        let separator = if note.is_empty() { "" } else { "; " };
        let colon = if column.is_empty() { "" } else { ": " };
        *note = format!("{note}{separator}{text}{colon}{column}");
    }
    notes
}

/// Of the first few columns that have a number out of range.
pub(crate) fn range_warnings(remarks: &[Remark], known: &Table) -> Vec<Warning> {
    let outside: Vec<&Remark> = remarks.iter().filter(|remark| remark.text == OUT_OF_RANGE).collect();
    let warning = |of_column: &[&Remark]| {
        let name = &of_column[0].column;
        let column = known.column(name).ok()?;
        let [low, high] = extent(&column.values);
        Some(match column.date {
            true => warn::out_of_range(name, of_column.len(), date_text(low), date_text(high)),
            false => warn::out_of_range(name, of_column.len(), low, high),
        })
    };
    outside.chunk_by(|a, b| a.column == b.column).filter_map(warning).take(5).collect()
}
