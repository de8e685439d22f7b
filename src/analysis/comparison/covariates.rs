//! The columns to adjust for, as numbers and dummies.

use super::CompareGroupsRequest;
use crate::analysis::inference::Cases;
use crate::analysis::labels::{are_equal, are_labels, is_no_quantity};
use crate::data::{Column, Data, Rows};
use crate::diagnostic::{Result, Within, explain, limits, require};
use crate::fitting::coding::Coding;
use serde_json::json;

/// So few codes cost little as dummies, even if they are amounts after all.
const FEW_CODES: usize = 6;

pub(super) struct Covariates {
    pub terms: Vec<Vec<f64>>,
    /// The columns of numbers that were taken as labels, if there was any such choice.
    pub categories: Option<Vec<String>>,
}

pub(super) fn covariates(cases: &mut Cases, request: &CompareGroupsRequest, arms: usize) -> Result<Covariates> {
    let categories = request.categories.clone().or_else(|| decide_categories(cases, &request.adjust));
    let mut table = cases.table.clone();
    for name in categories.iter().flatten() {
        require!(request.adjust.contains(name), not_adjusted_for("categories", name));
        let column = table.column(name)?;
        let labels: Vec<String> = (0..table.rows()).map(|row| column.text(row)).collect();
        table = table.with_replaced(name, Column::categories(labels.iter().map(|label| Some(label.as_str()))));
    }
    let data = Data::new(&table, &request.column, &request.adjust)?;
    for (name, column) in data.features().columns() {
        limits::LEVELS.check_column("adjust", name, column.level_count())?;
    }
    if !request.adjust.is_empty() || !cases.are_independent() {
        let (terms, rows) = ((data.coded_width() + arms) as f64, data.rows() as f64);
        limits::TERMS.check("The adjustment", terms).within("adjust")?;
        limits::HELD.check("The comparison's design", terms * rows)?;
        limits::check_memory(0.0, 6.0 * terms * (rows + terms))?;
    }
    let coded = Coding::new(&data, &cases.weights).apply(Rows::of(data.features()));
    Ok(Covariates { terms: coded.rows().into_iter().map(|column| column.to_vec()).collect(), categories })
}

/// Blocks and subjects are often numbered, and a slope along those numbers would allow for next to nothing.
fn decide_categories(cases: &mut Cases, adjust: &[String]) -> Option<Vec<String>> {
    let are_codes = |name: &&String| {
        let Ok(column) = cases.table.column(name) else { return false };
        if column.levels.is_some() || !are_labels(column) {
            return false;
        }
        let groups = column.rows_by_value();
        let counts_up = is_no_quantity(column, &groups) && [0.0, 1.0].contains(&column.values[groups[0][0] as usize]);
        let rows_each = cases.rows.len() / groups.len();
        let is_by_design = rows_each >= 2 && are_equal(&groups) || rows_each >= 5 && groups.len() <= FEW_CODES;
        groups.len() > 2 && (counts_up && is_by_design || cases.plan.groups == Some(Some(name.to_string())))
    };
    let names: Vec<String> = adjust.iter().filter(are_codes).cloned().collect();
    if names.is_empty() {
        return None;
    }
    cases.notices.decide(explain::codes_as_labels(&names[..]), json!({ "categories": [] }));
    Some(names)
}
