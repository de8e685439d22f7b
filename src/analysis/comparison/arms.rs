//! What is compared: which summary, of which arms, against which of them.

use super::{Arm, CompareGroupsRequest};
use crate::analysis::classes::two_numbers;
use crate::analysis::inference::{Cases, Form, date};
use crate::analysis::methods::units::Units;
use crate::analysis::notice::Notices;
use crate::data::{Cell, Column, Table};
use crate::diagnostic::{Result, Within, explain, limits, refuse, require};
use crate::math::moments::{extent, quantile, weighted_mean};
use crate::math::{gather, sorted};
use crate::statistics::GroupSummary;
use serde_json::json;

/// The words of a level that others are usually compared with.
const CONTROLS: [&str; 9] = ["control", "controls", "ctrl", "ctl", "cont", "placebo", "baseline", "sham", "untreated"];

/// The summary, with the event if it is a proportion.
pub(super) fn summary(
    table: &Table,
    request: &CompareGroupsRequest,
    notices: &mut Notices,
) -> Result<(GroupSummary, Option<Cell>)> {
    let (name, column) = (&request.column, table.column(&request.column).within("column")?);
    let numbers = two_numbers(column);
    let is_of_kinds = request.value.is_some() || column.levels.is_some() || numbers.is_some();
    let of = request.of.unwrap_or(if is_of_kinds { GroupSummary::Proportion } else { GroupSummary::Mean });
    if of != GroupSummary::Proportion {
        require!(request.value.is_none(), value_without_proportion("value"));
        table.numbers("column", name)?;
        return Ok((of, None));
    }
    if let Some([first, second]) = numbers.filter(|_| request.of.is_none() && request.value.is_none()) {
        notices.decide(explain::two_classes(name, first, second), json!({ "of": "mean" }));
    }
    let later_level = || column.in_natural_order().levels.filter(|levels| levels.len() <= 2)?.pop();
    let later = numbers.map(|[_, second]| Cell::Number(second)).or_else(|| later_level().map(Cell::Level));
    let example = || column.values.iter().position(|value| !value.is_nan()).map(|row| column.text(row));
    let event = request.value.clone().or(later);
    Ok((of, Some(event.ok_or_else(|| refuse::event_needed("value", name, example().unwrap_or_default()))?)))
}

/// For each row, whether it is in one of the arms that are named, or in an unknown one and so incomplete.
pub(super) fn concerned_rows(table: &Table, request: &CompareGroupsRequest) -> Result<Option<Vec<bool>>> {
    let labels = table.column(&request.by).within("by")?;
    let Some(levels) = &request.levels else { return Ok(None) };
    let held = |level: &Cell| {
        let value = level.value_in(labels).filter(|value| labels.values.contains(value));
        value.ok_or_else(|| refuse::unknown_arm("levels", level.fact(), &request.by))
    };
    let wanted = levels.iter().map(held).collect::<Result<Vec<f64>>>()?;
    Ok(Some(labels.values.iter().map(|value| value.is_nan() || wanted.contains(value)).collect()))
}

/// Each case's arm, and the arms in order.
pub(super) fn arms(cases: &Cases, by: &str, values: &[f64], of: GroupSummary, form: Form) -> Result<(Units, Vec<Arm>)> {
    let labels = cases.table.column(by)?.in_natural_order();
    let units = Units::of(&labels);
    require!(units.count >= 2, one_arm("by", by));
    require!(units.count < values.len(), arms_of_one_row("by", by));
    limits::ARMS.check_column("by", by, units.count)?;
    let arm = |rows: Vec<u32>| {
        let own = gather(values, &rows);
        let value = match of {
            GroupSummary::Median => quantile(&sorted(&own), 0.5),
            _ => weighted_mean(&own, &gather(&cases.weights, &rows)),
        };
        let (level, label) = level_of(&labels, rows[0] as usize);
        Arm { level, label, rows: rows.len(), value, written: String::new() }
    };
    let mut arms: Vec<Arm> = units.members().into_iter().map(arm).collect();
    // With the digits that tell them apart.
    let span = extent(&arms.iter().map(|arm| arm.value).collect::<Vec<_>>());
    arms.iter_mut().for_each(|arm| arm.written = form.write(arm.value, span)[0].clone());
    Ok((units, arms))
}

fn level_of(labels: &Column, row: usize) -> (Cell, String) {
    match labels.number(row) {
        Some(days) if labels.date => (Cell::Number(days), date(days, true)),
        Some(number) => (Cell::Number(number), labels.text(row)),
        None => (Cell::Level(labels.text(row)), labels.text(row)),
    }
}

/// Its place among the arms.
pub(super) fn reference(arms: &[Arm], request: &CompareGroupsRequest, notices: &mut Notices) -> Result<usize> {
    if let Some(level) = &request.reference {
        let place = arms.iter().position(|arm| arm.level.text() == level.text() || arm.label == level.text());
        return place.ok_or_else(|| refuse::unknown_arm("reference", level.fact(), &request.by));
    }
    let is_control = |arm: &Arm| {
        let mut words = arm.label.split(|letter: char| !letter.is_alphabetic());
        words.any(|word| CONTROLS.iter().any(|control| control.eq_ignore_ascii_case(word)))
    };
    let place = arms.iter().position(is_control).unwrap_or(0);
    if place > 0 {
        notices.decide(
            explain::control_as_reference(&request.by, &arms[place].label),
            json!({ "reference": arms[0].level }),
        );
    }
    Ok(place)
}
