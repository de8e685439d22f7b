//! The mean of the trees' outputs for each row.

use crate::data::Task;
use crate::fitting::cart::CompactTree;
use crate::learn::Predictions;

pub(super) struct Votes {
    task: Task,
    width: usize,
    /// Row by row.
    sums: Vec<f64>,
    trees: Vec<f64>,
}

impl Votes {
    pub fn new(rows: usize, task: Task) -> Self {
        let width = task.classes().max(1);
        Self { task, width, sums: vec![0.0; rows * width], trees: vec![0.0; rows] }
    }

    #[inline]
    pub fn add(&mut self, row: usize, outputs: &[f64]) {
        self.sums[row * self.width..][..self.width].iter_mut().zip(outputs).for_each(|(sum, output)| *sum += output);
        self.trees[row] += 1.0;
    }

    /// `leaves` has one for every row.
    pub fn add_all(&mut self, tree: &CompactTree, leaves: &[u32]) {
        leaves.iter().enumerate().for_each(|(row, &leaf)| self.add(row, tree.outputs(leaf)));
    }

    /// NaN for a row that no tree voted on.
    pub fn predictions(&self) -> Predictions {
        let rows = self.sums.chunks_exact(self.width).zip(&self.trees);
        let means = rows.flat_map(|(sums, trees)| sums.iter().map(move |sum| sum / trees));
        Predictions::from_outputs(means.collect(), self.task)
    }
}
