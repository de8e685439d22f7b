//! A column of two numbers, such as 0 and 1, most often stands for two classes.

use super::notice::{Notice, Notices};
use crate::data::{Column, Table};
use crate::diagnostic::{Result, Within, explain};
use crate::math::{defined, distinct};
use serde_json::json;

/// In order, if the column holds just two.
pub(super) fn two_numbers(column: &Column) -> Option<[f64; 2]> {
    let numbers = if column.levels.is_some() || column.date { Vec::new() } else { distinct(&defined(&column.values)) };
    numbers.try_into().ok()
}

/// Whether each is 0 or 1.
pub(super) fn are_flags(values: &[f64]) -> bool {
    values.iter().all(|&value| value == 0.0 || value == 1.0)
}

/// The table, with a target of two numbers as two classes unless that is not `wanted`, and whether it was taken so.
pub(super) fn with_classes(
    table: &Table,
    name: &str,
    wanted: Option<bool>,
    notices: &mut Notices,
) -> Result<(Table, Option<bool>)> {
    let column = table.column(name).within("target")?;
    let Some([first, second]) = two_numbers(column) else { return Ok((table.clone(), None)) };
    if wanted == Some(false) {
        notices.overruled.push(Notice::new(explain::two_amounts(name, first, second), json!({ "classes": true })));
        return Ok((table.clone(), Some(false)));
    }
    notices.decide(explain::two_classes(name, first, second), json!({ "classes": false }));
    let code = |&value: &f64| if value.is_nan() { value } else { f64::from(value == second) };
    let levels = Some(vec![first.to_string(), second.to_string()]);
    let classes = Column::coded(column.values.iter().map(code).collect(), levels);
    Ok((table.with_replaced(name, classes), Some(true)))
}
