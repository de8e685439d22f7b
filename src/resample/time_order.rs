//! Rolling-origin splits: train on the past, test on the next block.

use super::sample::{Sample, Split};
use crate::diagnostic::{Result, require};
use crate::math::{gather, order};

pub(super) struct Origins {
    by_time: Vec<u32>,
    /// For each split, as positions in `by_time`: where training ends, and where testing starts and ends.
    pub cuts: Vec<[usize; 3]>,
}

impl Origins {
    pub fn new(rows: usize, times: Option<&[f64]>, k: usize, gap: usize) -> Result<Self> {
        require!(k >= 1 && k < rows, more_blocks_than_rows("k", k, rows, rows - 1));
        let times = times.map_or_else(|| (0..rows).map(|row| row as f64).collect(), <[f64]>::to_vec);
        let by_time = order(&times);
        let times = gather(&times, &by_time);
        let run_start = |at: usize| times.partition_point(|&time| time < times[at]);
        let nearest_boundary = |at: usize| {
            if at == rows {
                return rows;
            }
            let start = run_start(at);
            let end = times.partition_point(|&time| time <= times[at]);
            if end == rows || start > 0 && at - start <= end - at { start } else { end }
        };
        let edge = |block: usize| nearest_boundary(rows - (k - block) * (rows / (k + 1)));
        let mut cuts = Vec::new();
        for block in 0..k {
            let start = edge(block);
            let end = edge(block + 1);
            require!(0 < start && start < end, tied_times("k", k));
            let train_end = run_start(start.saturating_sub(gap));
            require!(train_end > 0, wide_gap("gap", gap, start));
            cuts.push([train_end, start, end]);
        }
        Ok(Self { by_time, cuts })
    }

    pub fn split(&self, index: usize) -> Split {
        let [train_end, start, end] = self.cuts[index];
        let rows = self.by_time.len();
        Split {
            train: Sample::of(rows, &self.by_time[..train_end]),
            test: Sample::of(rows, &self.by_time[start..end]).rows(),
        }
    }
}
