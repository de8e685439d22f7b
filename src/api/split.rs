//! `split`: the rows of every split.

use super::request::request;
use crate::data::Table;
use crate::diagnostic::{Result, Within, limits};
use crate::math::gather;
use crate::resample::{Needs, Plan, Repeats, RowSplit, Scheme, Selection, Usage};
use serde::Serialize;
use tsify::Tsify;

request! {
    struct SplitRequest {
        pub scheme: Scheme,
        /// Further columns that a row must have a value in, to match a call that uses them.
        #[serde(default)]
        pub columns: Vec<String>,
        #[tsify(optional)]
        pub balance: Option<String>,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct SplitResult {
    pub splits: Vec<RowSplit>,
    #[serde(flatten)]
    pub usage: Usage,
}

/// Lists each split's rows, ascending. A bootstrap's training rows repeat.
pub fn split(table: &Table, request: &SplitRequest) -> Result<SplitResult> {
    let seeding = request.seeding();
    let needs = Needs::default()
        .complete("columns", request.columns.iter().map(String::as_str))
        .complete("scheme", request.scheme.columns())
        .balanced_by(request.balance.as_deref());
    let selection = Selection::new(table, &needs, seeding)?;
    let plan = Plan::for_selection(&request.scheme, &selection, seeding).within("scheme")?;
    limits::HELD.check("Listing the splits", plan.splits as f64 * selection.table.rows() as f64)?;
    let mut repeats = Repeats::new(&plan);
    let numbered = |index| {
        let split = plan.split(index);
        repeats.add(split.fingerprint());
        RowSplit {
            train: gather(&selection.row_numbers, &split.train.copies()),
            test: gather(&selection.row_numbers, &split.test),
        }
    };
    let splits: Vec<RowSplit> = (0..plan.splits).map(numbered).collect();
    let test_sizes: Vec<f64> = splits.iter().map(|split| split.test.len() as f64).collect();
    Ok(SplitResult { splits, usage: selection.usage.with(plan.listing_warnings(&repeats, &test_sizes)) })
}
