//! A training set, and a split.

use crate::math::gather;
use crate::math::kernels::counts_as_weights;
use crate::math::moments::total;
use std::sync::OnceLock;

/// How many copies of each row a training set holds. Folds, resamples and inner folds are all samples.
#[derive(Debug, Clone)]
pub struct Sample {
    counts: Vec<u32>,
    /// The order of the copies, where that carries meaning, as in blocks of a series.
    sequence: Option<Vec<u32>>,
    weights: OnceLock<Vec<f64>>,
    size: OnceLock<usize>,
    absent_rows: OnceLock<Vec<u32>>,
}

impl Sample {
    pub(crate) fn new(counts: Vec<u32>) -> Self {
        Self { counts, sequence: None, weights: OnceLock::new(), size: OnceLock::new(), absent_rows: OnceLock::new() }
    }

    /// One copy of every row.
    pub fn all(rows: usize) -> Self {
        Self::without(rows, &[])
    }

    pub(crate) fn without(rows: usize, left_out: &[u32]) -> Self {
        let mut counts = vec![1; rows];
        left_out.iter().for_each(|&row| counts[row as usize] = 0);
        Self::new(counts)
    }

    pub(crate) fn of(rows: usize, members: &[u32]) -> Self {
        let mut counts = vec![0; rows];
        members.iter().for_each(|&row| counts[row as usize] += 1);
        Self::new(counts)
    }

    pub(crate) fn in_sequence(rows: usize, sequence: Vec<u32>) -> Self {
        let sample = Self::of(rows, &sequence);
        Self { sequence: Some(sequence), ..sample }
    }

    /// For each row of the data, how many copies of it there are; 0 if it is held out.
    pub fn counts(&self) -> &[u32] {
        &self.counts
    }

    pub(crate) fn into_counts(self) -> Vec<u32> {
        self.counts
    }

    /// The counts as numbers to multiply by.
    pub fn weights(&self) -> &[f64] {
        self.weights.get_or_init(|| counts_as_weights(&self.counts))
    }

    /// The number of copies.
    pub fn size(&self) -> usize {
        *self.size.get_or_init(|| total(self.weights()) as usize)
    }

    /// The distinct rows, ascending.
    pub fn rows(&self) -> Vec<u32> {
        self.rows_where(true)
    }

    pub(crate) fn absent_rows(&self) -> &[u32] {
        self.absent_rows.get_or_init(|| self.rows_where(false))
    }

    /// The absent rows, if the sample is all rows but these few: its sums are then quickest found by subtraction.
    pub(crate) fn few_absent_rows(&self) -> Option<&[u32]> {
        let absent = self.absent_rows();
        let rows = self.counts.len();
        (absent.len() * 2 < rows && self.size() + absent.len() == rows).then_some(absent)
    }

    /// The rows, each as often as it is held: ascending, or as a block bootstrap drew them.
    pub fn copies(&self) -> Vec<u32> {
        if let Some(sequence) = &self.sequence {
            return sequence.clone();
        }
        (0..).zip(&self.counts).flat_map(|(row, &count)| std::iter::repeat_n(row, count as usize)).collect()
    }

    /// The same, in a given order of all rows.
    pub(crate) fn copies_in(&self, order: &[u32]) -> Vec<u32> {
        order.iter().flat_map(|&row| std::iter::repeat_n(row, self.counts[row as usize] as usize)).collect()
    }

    fn rows_where(&self, present: bool) -> Vec<u32> {
        // Without a branch, which random membership would defeat.
        let mut rows = vec![0; self.counts.len()];
        let mut found = 0;
        for (row, &count) in (0..).zip(&self.counts) {
            rows[found] = row;
            found += usize::from((count > 0) == present);
        }
        rows.truncate(found);
        rows
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Split {
    pub train: Sample,
    /// Ascending.
    pub test: Vec<u32>,
}

impl Split {
    /// Tests the rows that `train` lacks.
    pub fn around(train: Sample) -> Self {
        Self { test: train.absent_rows().to_vec(), train }
    }

    /// Turns a split of the distinct rows of `outer` into a split of its copies, which stay together.
    pub fn within(&self, outer: &Sample, outer_rows: &[u32]) -> Self {
        let mut counts = vec![0; outer.counts.len()];
        for (&row, count) in outer_rows.iter().zip(&self.train.counts) {
            counts[row as usize] = outer.counts[row as usize] * count;
        }
        Self { train: Sample::new(counts), test: gather(outer_rows, &self.test) }
    }
}
