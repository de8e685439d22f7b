//! Schemes, and the splits that they make. Nothing here knows of models.

mod dealing;
mod plan;
mod rounds;
mod scheme;
mod time_order;

use crate::math::pair::Pair;
pub(crate) use plan::{Plan, held_rows};
pub use scheme::{RowSplit, Scheme};

/// How many copies of each row a training set holds. Folds, resamples and inner folds are all samples.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Sample {
    pub counts: Vec<u32>,
}

impl Sample {
    pub fn all(rows: usize) -> Self {
        Self { counts: vec![1; rows] }
    }

    pub fn without(rows: usize, left_out: &[u32]) -> Self {
        let mut sample = Self::all(rows);
        left_out.iter().for_each(|&row| sample.counts[row as usize] = 0);
        sample
    }

    pub fn of(rows: usize, members: &[u32]) -> Self {
        let mut counts = vec![0; rows];
        members.iter().for_each(|&row| counts[row as usize] += 1);
        Self { counts }
    }

    pub fn weights(&self) -> Vec<f64> {
        let (pairs, odd) = self.counts.as_chunks();
        let mut weights = Vec::with_capacity(pairs.len() + 1);
        weights.extend(pairs.iter().map(|&pair| Pair::of_counts(pair).values()));
        let mut weights = weights.into_flattened();
        weights.extend(odd.iter().map(|&count| f64::from(count)));
        weights
    }

    /// The number of copies.
    pub fn size(&self) -> usize {
        let (fours, rest) = self.counts.as_chunks();
        (fours.iter().map(|[a, b, c, d]| a + b + c + d).sum::<u32>() + rest.iter().sum::<u32>()) as usize
    }

    /// The distinct rows, ascending.
    pub fn rows(&self) -> Vec<u32> {
        self.rows_where(true)
    }

    pub fn absent_rows(&self) -> Vec<u32> {
        self.rows_where(false)
    }

    /// The rows, each as often as it is held.
    pub fn copies(&self) -> Vec<u32> {
        (0..).zip(&self.counts).flat_map(|(row, &count)| std::iter::repeat_n(row, count as usize)).collect()
    }

    fn rows_where(&self, present: bool) -> Vec<u32> {
        // Without a branch, which random membership would defeat.
        let (mut rows, mut found) = (vec![0; self.counts.len()], 0);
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
        Self { test: train.absent_rows(), train }
    }

    /// Turns a split of the distinct rows of `outer` into a split of its copies, which stay together.
    pub fn within(&self, outer: &Sample, outer_rows: &[u32]) -> Self {
        let mut counts = vec![0; outer.counts.len()];
        for (&row, count) in outer_rows.iter().zip(&self.train.counts) {
            counts[row as usize] = outer.counts[row as usize] * count;
        }
        Self { train: Sample { counts }, test: crate::math::gather(outer_rows, &self.test) }
    }
}
