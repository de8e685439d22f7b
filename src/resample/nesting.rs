//! Whether a tuned model's own folds respect what the outer scheme protects.

use super::scheme::Scheme;
use crate::data::Table;
use crate::diagnostic::{Result, Warning, warn};

/// Judged from the rows, as a coarser grouping or another clock may serve as well as the outer one.
pub(crate) fn inner_hazard(outer: &Scheme, inner: &Scheme, table: &Table) -> Result<Option<Warning>> {
    if let Some(name) = outer.strata_and_groups().1
        && !keeps_whole(inner, name, table)?
    {
        return Ok(Some(warn::inner_ignores_groups(name)));
    }
    if let Some(outer_order) = time_order(outer, table)?
        && time_order(inner, table)? != Some(outer_order)
    {
        return Ok(Some(warn::inner_ignores_time()));
    }
    Ok(None)
}

fn keeps_whole(scheme: &Scheme, groups: &str, table: &Table) -> Result<bool> {
    let units = match scheme {
        Scheme::Custom { column, .. } | Scheme::RollingOrigin { time: column, .. } => column.as_deref(),
        _ => scheme.strata_and_groups().1,
    };
    let units = units.map(|name| table.column(name)).transpose()?;
    let is_whole = |rows: &Vec<u32>| match units {
        Some(units) => rows.iter().all(|&row| units.values[row as usize] == units.values[rows[0] as usize]),
        None => rows.len() == 1,
    };
    Ok(table.column(groups)?.rows_by_value().iter().all(is_whole))
}

fn time_order(scheme: &Scheme, table: &Table) -> Result<Option<Vec<u32>>> {
    scheme.clock().map(|clock| clock.order(table)).transpose()
}
