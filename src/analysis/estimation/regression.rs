//! The choices for a regression: whether it is logistic, where to predict, and which standard errors to trust.

use super::EstimateRequest;
use super::choice::Choice;
use super::words::About;
use crate::analysis::classes::with_classes;
use crate::analysis::inference::{Cases, choose_method};
use crate::analysis::methods::InferenceMethod as Name;
use crate::analysis::methods::coefficients::Fitted;
use crate::data::{Cell, Column};
use crate::diagnostic::{Result, Within, explain, limits};
use crate::math::moments::{extent, quantile};
use crate::math::sorted;
use crate::statistics::Statistic;
use serde_json::Value;

/// Fills in the request's choices about its statistic.
pub(super) fn choose(cases: &mut Cases, request: &mut EstimateRequest) -> Result<(About, Choice)> {
    if let Statistic::Prediction { features, at, .. } = &mut request.statistic {
        let unset: Vec<String> = features.iter().filter(|name| !at.contains_key(*name)).cloned().collect();
        for name in features.iter() {
            let column = cases.table.column(name)?;
            let cell = at.entry(name.clone()).or_insert_with(|| typical(column));
            let [low, high] = extent(&column.values);
            let is_beyond =
                matches!(*cell, Cell::Number(value) if column.levels.is_none() && !(low..=high).contains(&value));
            cases.notices.warn(is_beyond.then(|| explain::beyond_the_rows(name)));
        }
        if !unset.is_empty() {
            cases.notices.decide(explain::typical_values(&unset[..]), Value::Null);
        }
    }
    let formula = request.statistic.formula().expect("the statistic is a regression");
    let (table, classes) = with_classes(&cases.table, formula.target, request.classes, &mut cases.notices)?;
    let table = table.with_replaced(formula.target, table.column(formula.target)?.in_natural_order());
    let regression = formula.bind(&table).within("statistic")?;
    let (rows, terms) = (cases.rows.len() as f64, regression.terms.len() as f64);
    limits::WORK.check("The regression", 30.0 * rows * terms * terms)?;

    let mut fitted = Fitted::new(&regression, &cases.weights);
    cases.notices.warn(fitted.warning.take());
    cases.cut_series(None, || fitted.influences());
    let has_likelihood = regression.is_logistic() && cases.are_independent();
    let name = choose_method(cases, if has_likelihood { &[Name::Wald, Name::Sandwich] } else { &[Name::Sandwich] })?;
    let method = if name == Name::Wald { fitted.by_wald() } else { fitted.by_sandwich(&cases.units) };
    let about = About::of_regression(formula, &regression, table.column(formula.target)?);
    request.classes = classes;
    Ok((about, (name, Box::new(method))))
}

/// The median, or the commonest level.
fn typical(column: &Column) -> Cell {
    if column.levels.is_none() {
        return Cell::Number(quantile(&sorted(&column.values), 0.5));
    }
    let commonest = column.rows_by_value().into_iter().rev().max_by_key(Vec::len);
    Cell::Level(column.text(commonest.map_or(0, |rows| rows[0] as usize)))
}
