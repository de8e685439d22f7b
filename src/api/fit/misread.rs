//! Finds the columns of a new table that were read otherwise than the model's own, so that its rows would be mispredicted.

use crate::data::notation::{Notation, fits_better_times};
use crate::data::{Column, Table};
use crate::diagnostic::{Warning, warn};

pub(super) struct Misreading {
    pub warning: Warning,
    /// Those that must not be predicted.
    pub rows: Vec<usize>,
}

/// `known` is the model's table.
pub(super) fn find(name: &str, new: &Table, known: &Table) -> Option<Misreading> {
    let (column, known_column) = new.find(name).zip(known.find(name))?;
    // A table that came from no file has the values that its maker meant.
    let notation = new.notation(name)?;
    let unread = Notation::default();
    let known_notation = known.notation(name).unwrap_or(&unread);
    let rows_where = |holds: &dyn Fn(usize) -> bool| (0..new.rows()).filter(|&row| holds(row)).collect::<Vec<_>>();

    if let Some(levels) = known_column.levels() {
        if let Some(level) = notation.gaps.iter().find(|gap| levels.contains(gap)) {
            let rows = rows_where(&|row| column.values[row].is_nan());
            return Some(Misreading { warning: warn::level_as_gap(name, level), rows });
        }
    } else if let Some(warning) = unlike_scale(name, (column, notation), (known_column, known_notation)) {
        return Some(Misreading { warning, rows: (0..new.rows()).collect() });
    }
    for mark in &known.notations.missing {
        let number = mark.parse().ok();
        let rows =
            rows_where(&|row| column.level(row) == Some(mark) || number.is_some() && column.number(row) == number);
        if !rows.is_empty() {
            return Some(Misreading { warning: warn::gap_as_value(name, mark), rows });
        }
    }
    let (unit, known_unit) = notation.unit.as_ref().zip(known_notation.unit.as_ref())?;
    (unit != known_unit).then(|| Misreading { warning: warn::unlike_units(name, unit, known_unit), rows: Vec::new() })
}

fn unlike_scale(name: &str, (column, notation): (&Column, &Notation), known: (&Column, &Notation)) -> Option<Warning> {
    let (known_column, known_notation) = known;
    if notation.is_decimal_guessed && known_notation.decimal.is_some_and(|mark| Some(mark) != notation.decimal) {
        return Some(warn::unlike_decimal(name));
    }
    let factor = match (known_notation.is_percent(), notation.is_percent()) {
        (true, false) => 0.01,
        (false, true) => 100.0,
        _ => return None,
    };
    fits_better_times(factor, &column.values, known_column).then(|| warn::unlike_percent(name))
}
