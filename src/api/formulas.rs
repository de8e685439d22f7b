//! `addColumns` and `simulateFormulas`: columns from formulas.

use super::request::request;
use crate::data::{Column, Table};
use crate::diagnostic::{Result, limits, require, warn};
use crate::formula::{Formula, Scope};
use std::collections::BTreeSet;

fn parsed(texts: &[impl AsRef<str>]) -> Result<Vec<Formula>> {
    limits::FORMULAS.check("The list", texts.len() as f64)?;
    texts.iter().map(|text| Formula::parse(text.as_ref())).collect()
}

fn gaps_in(values: &[f64]) -> impl Iterator<Item = usize> {
    (0..values.len()).filter(|&row| values[row].is_nan())
}

/// The table with a column for each formula, such as `"ratio = horsepower / weight"`. A formula may use the ones
/// before it. Where it is undefined, as for the logarithm of 0, the row gets a gap and the table a warning.
pub fn add_columns(table: &Table, formulas: &[impl AsRef<str>]) -> Result<Table> {
    let mut table = table.clone();
    for formula in parsed(formulas)? {
        let Formula { name, text, .. } = &formula;
        require!(table.find(name).is_none(), formula_name_taken("formulas", text, name));
        let values = Scope { table: &table, rows: table.rows(), variates: None }.values_of(&formula)?;
        let inputs: Vec<_> = formula.names().into_iter().filter_map(|name| Some((name, table.find(name)?))).collect();
        let had_values = |row: &usize| inputs.iter().all(|(_, column)| !column.values[*row].is_nan());
        let undefined: Vec<usize> = gaps_in(&values).filter(had_values).collect();
        let sources: BTreeSet<&str> = inputs.iter().flat_map(|(name, column)| column.sources(name)).collect();
        let made_from = sources.into_iter().map(String::from).collect();
        if let Some(&first) = undefined.first() {
            table.warnings.push(warn::undefined_formula(name, undefined.len(), table.place(first)));
        }
        table.push(formula.name, Column { made_from, ..values.into() })?;
    }
    Ok(table)
}

request! {
    struct SimulateFormulasRequest {
        /// One for each column, in order, such as `"y = x - 2x^2 + noise"`.
        pub formulas: Vec<String>,
        pub n: u32,
    }
}

/// Draws a table of `n` rows. A name that no formula defines becomes a column of standard normal draws.
pub fn simulate_formulas(request: &SimulateFormulasRequest) -> Result<Table> {
    let (formulas, rows) = (parsed(&request.formulas)?, request.n as usize);
    require!(!formulas.is_empty(), empty_list("formulas"));
    require!(rows >= 2, too_small("n", request.n, 2.0));
    limits::check_table(f64::from(request.n), formulas.len() as f64)?;
    let mut variates = request.seeding().variates();
    let mut table = Table::default();
    for (i, formula) in formulas.iter().enumerate() {
        let Formula { name, text, .. } = formula;
        require!(table.find(name).is_none(), formula_name_taken("formulas", text, name));
        for used in formula.names() {
            if table.find(used).is_none() && !Scope::is_built_in(used) {
                require!(formulas[i..].iter().all(|later| later.name != used), used_too_early("formulas", text, used));
                require!(used != "e", ambiguous_e("formulas", text));
                table.push(used.into(), (0..rows).map(|_| variates.normal()).collect::<Vec<_>>().into())?;
            }
        }
        let values = Scope { table: &table, rows, variates: Some(variates.as_mut()) }.values_of(formula)?;
        let undefined = gaps_in(&values).count();
        require!(undefined == 0, undefined_draws("formulas", text, undefined));
        table.push(name.clone(), values.into())?;
    }
    Ok(table)
}
