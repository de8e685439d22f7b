//! Rolling-origin splits: train on the past, test on the next block.

use super::sample::{Sample, Split};
use crate::data::Table;
use crate::diagnostic::{Result, require};
use crate::math::{gather, order};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use tsify::Tsify;

/// What a horizon counts. The two differ where several rows share a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum HorizonUnit {
    Rows,
    Times,
}

/// The column that holds the time. Without one, the rows are in order already.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Clock(pub Option<String>);

impl Clock {
    pub fn times(&self, table: &Table) -> Result<Vec<f64>> {
        Ok(match &self.0 {
            Some(name) => table.numbers("time", name)?.to_vec(),
            None => (0..table.rows()).map(|row| row as f64).collect(),
        })
    }

    /// The rows from the earliest to the latest; ties keep their order.
    pub fn order(&self, table: &Table) -> Result<Vec<u32>> {
        self.times(table).map(|times| order(&times))
    }
}

/// The options of the scheme, in rows but for `k` and a `horizon` in times.
pub(super) struct Rolling {
    pub k: u32,
    pub gap: Option<u32>,
    pub horizon: Option<u32>,
    pub window: Option<u32>,
    pub unit: Option<HorizonUnit>,
}

pub(super) struct Origins {
    by_time: Vec<u32>,
    /// For each split, its training and its test rows, as positions in `by_time`.
    pub cuts: Vec<[Range<usize>; 2]>,
}

impl Origins {
    pub fn new(table: &Table, clock: &Clock, Rolling { k, gap, horizon, window, unit }: Rolling) -> Result<Self> {
        let rows = table.rows();
        let times = clock.times(table)?;
        let by_time = order(&times);
        let times = gather(&times, &by_time);
        let counts_times = unit == Some(HorizonUnit::Times);
        // Where each thing that the horizon counts begins, and where the last ends.
        let starts: Vec<usize> =
            (0..=rows).filter(|&at| !counts_times || at == 0 || at == rows || times[at - 1] < times[at]).collect();
        let length = starts.len() - 1;
        let k = k as usize;
        require!(k >= 1 && k < rows, more_blocks_than_rows("k", k, rows, rows - 1));
        require!(k < length, tied_times("k", k));
        let horizon = horizon.map_or(length / (k + 1), |horizon| horizon as usize);
        let longest = (length - 1) / k;
        require!((1..=longest).contains(&horizon), bad_horizon("horizon", horizon, k, rows, longest));
        let window = window.map_or(rows, |window| window as usize);
        require!(window >= 1, too_small("window", window, 1.0));
        let gap = gap.unwrap_or(0) as usize;

        let run_start = |at: usize| times.partition_point(|&time| time < times[at]);
        let run_end = |at: usize| times.partition_point(|&time| time <= times[at]);
        let nearest_boundary = |at: usize| {
            if at == rows {
                return rows;
            }
            let start = run_start(at);
            let end = run_end(at);
            if end == rows || start > 0 && at - start <= end - at { start } else { end }
        };
        let edge = |block: usize| nearest_boundary(starts[length - (k - block) * horizon]);
        let mut cuts = Vec::new();
        for block in 0..k {
            let test = edge(block)..edge(block + 1);
            require!(0 < test.start && !test.is_empty(), tied_times("k", k));
            let train_end = run_start(test.start.saturating_sub(gap));
            require!(train_end > 0, wide_gap("gap", gap, test.start));
            let train_start = if train_end > window { run_end(train_end - window - 1) } else { 0 };
            require!(train_start < train_end, narrow_window("window", window, train_end - run_start(train_end - 1)));
            cuts.push([train_start..train_end, test]);
        }
        Ok(Self { by_time, cuts })
    }

    pub fn split(&self, index: usize) -> Split {
        let [train, test] = self.cuts[index].clone().map(|span| Sample::of(self.by_time.len(), &self.by_time[span]));
        Split { train, test: test.rows() }
    }

    /// The mean over the splits.
    pub fn test_rows(&self) -> f64 {
        (self.by_time.len() - self.cuts[0][1].start) as f64 / self.cuts.len() as f64
    }
}
