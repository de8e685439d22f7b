//! What kind of thing the target is, what its predictions are judged by, and which class is looked for.

use super::cases::Cases;
use crate::analysis::assess::AssessRequest;
use crate::analysis::notice::{Notice, Notices};
use crate::data::{Column, Data, Table};
use crate::diagnostic::{Result, Within, explain, limits, refuse, require};
use crate::learn::Loss;
use crate::math::moments::extent;
use crate::math::{defined, distinct, least};
use serde_json::json;

/// Of two classes, one is rare under one row in five. More classes each have a smaller fair share.
const RARE: f64 = 0.4;
const FEW_OF_A_CLASS: f64 = 10.0;

/// The table, with a target of two numbers as two classes, and whether such a target was taken so.
pub(super) fn with_classes(
    table: &Table,
    request: &AssessRequest,
    notices: &mut Notices,
) -> Result<(Table, Option<bool>)> {
    let name = &request.target;
    let column = table.column(name).within("target")?;
    let numbers = if column.levels.is_some() || column.date { Vec::new() } else { distinct(&defined(&column.values)) };
    let &[first, second] = &numbers[..] else { return Ok((table.clone(), None)) };
    if request.classes == Some(false) {
        notices.overruled.push(Notice::new(explain::two_amounts(name, first, second), json!({ "classes": true })));
        return Ok((table.clone(), Some(false)));
    }
    notices.decide(explain::two_classes(name, first, second), json!({ "classes": false }));
    let code = |&value: &f64| if value.is_nan() { value } else { f64::from(value == second) };
    let levels = Some(vec![first.to_string(), second.to_string()]);
    let classes = Column { values: column.values.iter().map(code).collect(), levels, date: false };
    Ok((table.with_replaced(name, classes), Some(true)))
}

pub(super) fn loss_and_event(
    Cases { table: cases, true_sizes, .. }: &Cases,
    request: &AssessRequest,
    notices: &mut Notices,
) -> Result<(Loss, Option<String>)> {
    let name = &request.target;
    let column = cases.column(name)?;
    let [low, high] = extent(&column.values);
    require!(low < high, constant_target("target", name));
    limits::CLASSES.check_column("target", name, column.level_count())?;
    let data = Data::new(cases, name, &[""; 0])?;
    let Some(classes) = column.levels() else {
        require!(request.positive.is_none(), no_classes("positive", name));
        return Ok((Loss::choose(request.loss, name, data.task())?, None));
    };
    // Counting mistakes cannot tell a useful model from the baseline, where one class is rare.
    let loss = Loss::choose(request.loss.or(Some(Loss::Log)), name, data.task())?;

    let sizes = data.class_weights(&vec![1.0; cases.rows()]);
    // Of equals the last, so that "yes" is looked for and not "no".
    let rarest =
        classes.len() - 1 - least(true_sizes.as_ref().unwrap_or(&sizes).iter().rev().copied().map(Some)).unwrap_or(0);
    let (class, count, rows) = (&classes[rarest], sizes[rarest], cases.rows());
    if count * (classes.len() as f64) < RARE * rows as f64 {
        match loss {
            Loss::Misclassification => notices.warn([Notice::new(
                explain::rare_event_by_mistakes(name, class, count, rows),
                json!({ "loss": "log" }),
            )]),
            _ => notices.decide(explain::rare_event(name, class, count, rows), json!({ "loss": "misclassification" })),
        }
    }
    notices.warn((count < FEW_OF_A_CLASS).then(|| explain::few_of_a_class(class, count)));
    let event = match &request.positive {
        Some(cell) => {
            cell.value_in(column).ok_or_else(|| refuse::unknown_class("positive", cell.fact(), name, classes))? as usize
        }
        None => rarest,
    };
    Ok((loss, Some(classes[event].clone())))
}
