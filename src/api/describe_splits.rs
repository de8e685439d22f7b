//! `describeSplits`: a scheme in a size that can be drawn, however large the table.

use super::request::request;
use crate::data::{Column, Table};
use crate::diagnostic::{Result, Within, limits, require};
use crate::math::moments::{mean, quantile};
use crate::math::{gather, sorted};
use crate::resample::random::Purpose;
use crate::resample::{Needs, Plan, Repeats, Sample, Scheme, Selection, Split, Usage};
use crate::schema::extensible;
use schemars::JsonSchema;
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

extensible! {
    #[derive(Debug, Clone, Default, Deserialize, Tsify, JsonSchema)]
    #[serde(deny_unknown_fields)]
    pub struct InnerScheme {
        pub split: u32,
        pub scheme: Scheme,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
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

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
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
    let (plan, outer) = described_plan(request, &selection)?;
    let parts = match &request.by {
        Some(name) => Parts::of(selection.table.column(name)?)?,
        None => Parts::default(),
    };
    let described = request.splits.map_or(MOST_SPLITS, |asked| (asked as usize).clamp(1, MOST_SPLITS));
    Ok(describe(&plan, outer.as_ref(), &selection, parts, described))
}

/// The first so many splits.
pub(crate) fn describe_plan(plan: &Plan, selection: &Selection, described: usize) -> SplitsDescription {
    describe(plan, None, selection, Parts::default(), described)
}

/// The plan divides the rows of `outer`, if that is given.
fn describe(
    plan: &Plan,
    outer: Option<&Sample>,
    selection: &Selection,
    parts: Parts,
    described: usize,
) -> SplitsDescription {
    let rows = selection.table.rows();
    let shown = evenly_spaced_rows(rows);
    let mut tests_by_row = vec![0; rows];
    let mut splits = Vec::new();
    let mut repeats = Repeats::new(plan);
    for index in 0..plan.splits.min(described) {
        let mut split = plan.split(index);
        repeats.add(split.fingerprint());
        if let Some(outer) = outer {
            split = split.within(outer, &outer.rows());
        }
        split.test.iter().for_each(|&row| tests_by_row[row as usize] += 1);
        splits.push(SplitDescription::new(&split, &shown, &parts));
    }
    let test_sizes: Vec<f64> = splits.iter().map(|split| split.test_rows as f64).collect();
    let train_shares: Vec<f64> = splits.iter().map(|split| split.distinct_train_rows as f64 / rows as f64).collect();
    SplitsDescription {
        shown_rows: gather(&selection.row_numbers, &shown),
        shown_parts: if parts.names.is_empty() { Vec::new() } else { gather(&parts.of_row, &shown) },
        train_share: mean(&train_shares),
        total_splits: plan.splits,
        usage: selection.usage.with(plan.listing_warnings(&repeats, &test_sizes)),
        splits,
        times_tested: frequencies(&tests_by_row),
        parts: parts.names,
    }
}

/// The scheme's plan; or the inner scheme's, with the training rows that it divides.
fn described_plan(request: &DescribeSplitsRequest, selection: &Selection) -> Result<(Plan, Option<Sample>)> {
    let seeding = request.seeding();
    let plan = Plan::for_selection(&request.scheme, selection, seeding).within("scheme")?;
    let Some(inner) = &request.inner else { return Ok((plan, None)) };
    require!((inner.split as usize) < plan.splits, no_such_split("inner.split", inner.split, plan.splits));
    let train = plan.train(inner.split as usize);
    let train_table = selection.table.take(&train.rows());
    let inner_plan =
        Plan::new(&inner.scheme, &train_table, seeding.nested(Purpose::Inner, 0)).within("inner.scheme")?;
    Ok((inner_plan, Some(train)))
}

fn evenly_spaced_rows(rows: usize) -> Vec<u32> {
    let shown = rows.min(MOST_ROWS) as u64;
    (0..shown).map(|i| (i * rows as u64 / shown) as u32).collect()
}

/// Entry t is how many of `counts` equal t.
fn frequencies(counts: &[usize]) -> Vec<u32> {
    let mut frequencies = vec![0; counts.iter().max().unwrap_or(&0) + 1];
    counts.iter().for_each(|&count| frequencies[count] += 1);
    frequencies
}

impl SplitDescription {
    fn new(Split { train, test }: &Split, shown: &[u32], parts: &Parts) -> Self {
        let mut make_up = vec![0; parts.names.len()];
        for &part in test.iter().filter_map(|&row| parts.of_row.get(row as usize)) {
            make_up[part as usize] += 1;
        }
        let role = |row: &u32| match train.counts()[*row as usize] {
            0 if test.binary_search(row).is_err() => -1.0,
            copies => f64::from(copies),
        };
        Self {
            roles: shown.iter().map(role).collect(),
            distinct_train_rows: train.rows().len(),
            test_rows: test.len(),
            make_up,
        }
    }
}

/// How `by` divides the rows.
#[derive(Default)]
struct Parts {
    names: Vec<String>,
    of_row: Vec<u32>,
}

impl Parts {
    fn of(column: &Column) -> Result<Self> {
        if let Some(levels) = &column.levels {
            limits::CLASSES.check("by", levels.len() as f64)?;
            return Ok(Self { names: levels.clone(), of_row: column.values.iter().map(|&code| code as u32).collect() });
        }
        let cut = quantile(&sorted(&column.values), 0.9);
        Ok(Self {
            names: vec!["lower 90%".into(), "top 10%".into()],
            of_row: column.values.iter().map(|&value| u32::from(value > cut)).collect(),
        })
    }
}
