//! `describeSplits`: a scheme in a size that can be drawn, however large the table.

use super::request::request;
use crate::data::{Column, Table};
use crate::diagnostic::{Result, Within, limits, require};
use crate::math::moments::{mean, quantile};
use crate::math::{gather, sorted};
use crate::resample::random::Purpose;
use crate::resample::{Needs, Plan, Repeats, Scheme, Selection, Split, Usage};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

const MOST_ROWS: usize = 400;
const MOST_SPLITS: usize = 400;

request! {
    struct DescribeSplitsRequest {
        pub scheme: Scheme,
        /// As in `split`.
        #[serde(default)]
        pub columns: Vec<String>,
        #[tsify(optional)]
        pub balance: Option<String>,
        /// How many splits to describe, from the first. At most 400.
        #[tsify(optional)]
        pub splits: Option<u32>,
        /// A column to break each test set down by: its classes, or else its lower 90% and top 10%.
        #[tsify(optional)]
        pub by: Option<String>,
        /// Describes instead how a tuned model would divide one split's training rows.
        #[tsify(optional)]
        pub inner: Option<InnerScheme>,
    }
}

#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct InnerScheme {
    pub split: u32,
    pub scheme: Scheme,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SplitsDescription {
    /// Up to 400 evenly spaced rows.
    pub shown_rows: Vec<u32>,
    pub splits: Vec<SplitDescription>,
    pub total_splits: usize,
    /// Entry t is how many rows the described splits test t times.
    pub times_tested: Vec<u32>,
    /// The mean share of rows that a described split trains on.
    pub train_share: f64,
    /// The parts of `by`, and the part of each shown row.
    pub parts: Vec<String>,
    pub shown_parts: Vec<u32>,
    #[serde(flatten)]
    pub usage: Usage,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SplitDescription {
    /// For each shown row: its copies in training, 0 if it is tested, or −1 if it is unused.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub roles: Vec<f64>,
    pub distinct_train_rows: usize,
    pub test_rows: usize,
    /// The test rows in each part of `by`.
    pub make_up: Vec<u32>,
}

pub fn describe_splits(table: &Table, request: &DescribeSplitsRequest) -> Result<SplitsDescription> {
    let seeding = request.seeding();
    let needs = Needs::default()
        .complete("columns", request.columns.iter().map(String::as_str))
        .complete("by", request.by.as_deref())
        .complete("scheme", request.scheme.columns())
        .complete("inner.scheme", request.inner.iter().flat_map(|inner| inner.scheme.columns()))
        .balanced_by(request.balance.as_deref());
    let selection = Selection::new(table, &needs, seeding)?;
    let (rows, mut plan) =
        (selection.table.rows(), Plan::for_selection(&request.scheme, &selection, seeding).within("scheme")?);
    let mut outer = None;
    if let Some(inner) = &request.inner {
        require!((inner.split as usize) < plan.splits, no_such_split("inner.split", inner.split, plan.splits));
        let train = plan.train(inner.split as usize);
        plan = Plan::new(&inner.scheme, &selection.table.take(&train.rows()), seeding.nested(Purpose::Inner, 0))
            .within("inner.scheme")?;
        outer = Some(train);
    }
    let (parts, part_of) = match &request.by {
        Some(name) => parts(selection.table.column(name)?)?,
        None => Default::default(),
    };

    let shown: Vec<u32> =
        (0..rows.min(MOST_ROWS) as u64).map(|i| (i * rows as u64 / rows.min(MOST_ROWS) as u64) as u32).collect();
    let (mut tested, mut splits, mut repeats) = (vec![0; rows], Vec::new(), Repeats::new(&plan));
    for index in 0..plan.splits.min(request.splits.map_or(MOST_SPLITS, |asked| (asked as usize).clamp(1, MOST_SPLITS)))
    {
        let split = plan.split(index);
        repeats.add(split.fingerprint());
        let Split { train, test } =
            outer.as_ref().map_or_else(|| split.clone(), |outer| split.within(outer, &outer.rows()));
        let mut make_up = vec![0; parts.len()];
        for &row in &test {
            tested[row as usize] += 1;
            part_of.get(row as usize).inspect(|&&part| make_up[part as usize] += 1);
        }
        let role = |row: &u32| match train.counts()[*row as usize] {
            0 if test.binary_search(row).is_err() => -1.0,
            copies => f64::from(copies),
        };
        splits.push(SplitDescription {
            roles: shown.iter().map(role).collect(),
            distinct_train_rows: train.rows().len(),
            test_rows: test.len(),
            make_up,
        });
    }
    let test_sizes: Vec<f64> = splits.iter().map(|split| split.test_rows as f64).collect();
    let mut times_tested = vec![0; tested.iter().max().unwrap_or(&0) + 1];
    tested.into_iter().for_each(|times: usize| times_tested[times] += 1);
    Ok(SplitsDescription {
        shown_rows: gather(&selection.row_numbers, &shown),
        shown_parts: if parts.is_empty() { Vec::new() } else { gather(&part_of, &shown) },
        train_share: mean(
            &splits.iter().map(|split| split.distinct_train_rows as f64 / rows as f64).collect::<Vec<_>>(),
        ),
        total_splits: plan.splits,
        usage: selection.usage.with(plan.listing_warnings(&repeats, &test_sizes)),
        splits,
        times_tested,
        parts,
    })
}

fn parts(column: &Column) -> Result<(Vec<String>, Vec<u32>)> {
    if let Some(levels) = &column.levels {
        limits::CLASSES.check("by", levels.len() as f64)?;
        return Ok((levels.clone(), column.values.iter().map(|&code| code as u32).collect()));
    }
    let cut = quantile(&sorted(&column.values), 0.9);
    Ok((
        vec!["lower 90%".into(), "top 10%".into()],
        column.values.iter().map(|&value| u32::from(value > cut)).collect(),
    ))
}
