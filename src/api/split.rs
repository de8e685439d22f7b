//! `split` and `eachSplit`: the rows of every split.

use super::request::request;
use crate::data::Table;
use crate::diagnostic::{Result, Within, limits};
use crate::math::gather;
use crate::resample::{Needs, Plan, Repeats, RowSplit, Scheme, Selection, Split, Usage};
use schemars::JsonSchema;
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

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct SplitResult {
    pub splits: Vec<RowSplit>,
    #[serde(flatten)]
    pub usage: Usage,
}

/// The splits of [`each_split`], each made when it is asked for.
pub struct Splits {
    plan: Plan,
    selection: Selection,
    next: usize,
}

/// Gives the splits of [`split`] one at a time, so that no more than one is held.
///
/// ```
/// use resample_lab::{Scheme, SplitRequest, Table, each_split};
/// let table = Table::from_columns([("x", vec![0.0; 100_000].into())])?;
/// let mut splits = each_split(&table, &SplitRequest { scheme: Scheme::loo(), ..Default::default() })?;
/// assert_eq!(splits.next().unwrap().test, [0]);
/// # Ok::<(), resample_lab::Error>(())
/// ```
pub fn each_split(table: &Table, request: &SplitRequest) -> Result<Splits> {
    let seeding = request.seeding();
    let needs = Needs::default()
        .complete("columns", request.columns.iter().map(String::as_str))
        .complete("scheme", request.scheme.columns())
        .balanced_by(request.balance.as_deref());
    let selection = Selection::new(table, &needs, seeding)?;
    let plan = Plan::for_selection(&request.scheme, &selection, seeding).within("scheme")?;
    Ok(Splits { plan, selection, next: 0 })
}

impl Splits {
    /// Without the warnings that only seeing every split can give.
    pub fn usage(&self) -> Usage {
        self.selection.usage.with(self.plan.warnings.iter().cloned())
    }

    fn numbered(&self, split: &Split) -> RowSplit {
        let numbers = &self.selection.row_numbers;
        RowSplit { train: gather(numbers, &split.train.copies()), test: gather(numbers, &split.test) }
    }
}

impl Iterator for Splits {
    type Item = RowSplit;

    fn next(&mut self) -> Option<RowSplit> {
        let split = (self.next < self.plan.splits).then(|| self.plan.split(self.next))?;
        self.next += 1;
        Some(self.numbered(&split))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let remaining = self.plan.splits - self.next;
        (remaining, Some(remaining))
    }
}

impl ExactSizeIterator for Splits {}

/// Lists each split's rows, ascending. A bootstrap's training rows repeat.
pub fn split(table: &Table, request: &SplitRequest) -> Result<SplitResult> {
    let source = each_split(table, request)?;
    let Splits { plan, selection, .. } = &source;
    limits::HELD.check("Listing the splits", plan.splits as f64 * selection.table.rows() as f64)?;
    let mut repeats = Repeats::new(plan);
    let numbered = |index| {
        let split = plan.split(index);
        repeats.add(split.fingerprint());
        source.numbered(&split)
    };
    let splits: Vec<RowSplit> = (0..plan.splits).map(numbered).collect();
    let test_sizes: Vec<f64> = splits.iter().map(|split| split.test.len() as f64).collect();
    Ok(SplitResult { splits, usage: selection.usage.with(plan.listing_warnings(&repeats, &test_sizes)) })
}
