//! A table whose rows each stand for several cases.

use super::cautions::counts_of_full_table;
use super::notice::Notices;
use crate::data::Table;
use crate::diagnostic::{Result, explain, limits, require};
use crate::math::gather;
use crate::math::moments::total;
use serde_json::json;

/// The column of counts, if the table can only be one of counts. It is none of those that are `used`.
pub(super) fn decide_counts(table: &Table, used: &[&str], notices: &mut Notices) -> Option<String> {
    let name = counts_of_full_table(table, used)?;
    notices.decide(explain::taken_as_counts(&name), json!({ "counts": null }));
    Some(name)
}

/// Each row as often as its count says.
pub(super) fn repeated(source: &Table, name: &str, rows: &[u32]) -> Result<Vec<u32>> {
    let counts = gather(source.numbers("counts", name)?, rows);
    for (&row, &count) in rows.iter().zip(&counts) {
        require!(count >= 0.0 && count.fract() == 0.0, bad_count("counts", name, count, source.place(row as usize)));
    }
    let cases = total(&counts);
    require!(cases >= 2.0, too_few_rows("counts", cases));
    limits::CASES.check("The table, with its counts,", cases)?;
    limits::CELLS.check("The table, with its counts,", cases * source.columns.len() as f64)?;
    Ok(rows.iter().zip(counts).flat_map(|(&row, count)| std::iter::repeat_n(row, count as usize)).collect())
}
