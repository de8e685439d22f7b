//! Where each row is in the k-d tree that all samples share.

use super::kd_tree::KdTree;
use crate::data::{Data, Rows};
use crate::fitting::coding::Coding;
use crate::fitting::design::{Scale, scaling};
use crate::math::kernels::{Matrix, RowSlices};
use crate::math::{gather, order};
use crate::resample::Sample;
use std::cmp::Ordering;

/// Rows at one point, and of one class, share a position in the tree. A feature of few values would
/// otherwise tie most of the table with every row.
pub(super) struct Index {
    pub tree: KdTree,
    /// Each row's position in the tree.
    positions: Vec<u32>,
}

impl Index {
    pub fn new(data: &Data, scale: Scale) -> Self {
        let everyone = vec![1.0; data.rows()];
        let points = Coding::new(data, &everyone).apply(Rows::of(data.features()));
        let classes = (!data.task().is_regression()).then_some(data.targets());
        let keys: Vec<&[f64]> = (0..points.nrows()).map(|axis| points.row_slice(axis)).chain(classes).collect();
        let compare = |&a: &u32, &b: &u32| {
            let mut by_key = keys.iter().map(|key| key[a as usize].total_cmp(&key[b as usize]));
            by_key.find(|ordering| ordering.is_ne()).unwrap_or(Ordering::Equal)
        };
        let mut rows: Vec<u32> = (0..data.rows() as u32).collect();
        rows.sort_unstable_by(|a, b| compare(a, b).then(a.cmp(b)));
        let mut first_alike = vec![0; rows.len()];
        for alike in rows.chunk_by(|a, b| compare(a, b).is_eq()) {
            alike.iter().for_each(|&row| first_alike[row as usize] = alike[0]);
        }
        let distinct = (0..).zip(&first_alike).filter(|(row, first)| row == *first).map(|(row, _)| row).collect();
        let tree = KdTree::new(&points, distinct, &factors(&points, &everyone, scale));
        let mut positions = vec![0; rows.len()];
        (0..).zip(&tree.rows).for_each(|(position, &row)| positions[row as usize] = position);
        Self { positions: gather(&positions, &first_alike), tree }
    }

    /// A sample's count and mean target at each position.
    pub fn totals(&self, train: &Sample, targets: &[f64]) -> (Vec<u32>, Vec<f64>) {
        let mut counts = vec![0; self.tree.rows.len()];
        let mut means = vec![0.0; self.tree.rows.len()];
        for ((&position, &count), target) in self.positions.iter().zip(train.counts()).zip(targets) {
            counts[position as usize] += count;
            means[position as usize] += f64::from(count) * target;
        }
        means.iter_mut().zip(&counts).for_each(|(mean, &count)| *mean /= f64::from(count));
        (counts, means)
    }

    /// The order in which to ask about `rows`, so that neighbours follow each other. New rows keep their own.
    pub fn query_order(&self, rows: Rows) -> Vec<u32> {
        match rows.positions() {
            Some(rows) => order(&rows.iter().map(|&row| self.positions[row as usize].into()).collect::<Vec<_>>()),
            None => (0..rows.count() as u32).collect(),
        }
    }
}

/// An axis that is constant in training adds the same to every distance, and could only blur them into ties.
pub(super) fn factors(points: &Matrix, weights: &[f64], scale: Scale) -> Vec<f64> {
    let varies = |axis: usize| {
        let mut values = points.row_slice(axis).iter().zip(weights).filter(|(_, weight)| **weight > 0.0);
        values.next().is_some_and(|(first, _)| values.any(|(value, _)| value != first))
    };
    let scaling = scaling(points, weights, scale).into_iter().enumerate();
    scaling.map(|(axis, own)| if varies(axis) { own.factor } else { 0.0 }).collect()
}
