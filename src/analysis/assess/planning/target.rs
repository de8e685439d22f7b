//! What kind of thing the target is, what its predictions are judged by, and which class is looked for.

use super::cases::Cases;
use crate::analysis::assess::AssessRequest;
use crate::analysis::notice::{Notice, Notices};
use crate::data::Data;
use crate::diagnostic::{Result, explain, limits, refuse, require};
use crate::learn::Loss;
use crate::math::least;
use crate::math::moments::extent;
use serde_json::json;

/// Of two classes, one is rare under one row in five. More classes each have a smaller fair share.
const RARE: f64 = 0.4;
const FEW_OF_A_CLASS: f64 = 10.0;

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
