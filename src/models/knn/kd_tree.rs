//! A k-d tree over all rows. Its boxes hold under any scaling of the axes, so one tree serves every
//! sample; a library's tree would be rebuilt for each, and knows neither weights nor ties.

use crate::math::kernels::{Matrix, RowSlices, gather_columns};
use crate::math::moments::extent;
use crate::math::{gather, order};

pub(super) const LEAF: usize = 32;

/// A span of positions. A branch's children are the next node and `right`, which is 0 in a leaf.
pub(super) struct Node {
    pub start: usize,
    pub end: usize,
    pub right: usize,
    /// The right child starts at `cut` on this axis.
    pub axis: usize,
    pub cut: f64,
}

pub(super) struct KdTree {
    /// The row at each position.
    pub rows: Vec<u32>,
    pub coordinates: Matrix,
    pub nodes: Vec<Node>,
    /// For each node and axis, the least and greatest coordinate.
    pub boxes: Vec<[f64; 2]>,
}

impl KdTree {
    /// `factors` only guides which axis is cut.
    pub fn new(points: &Matrix, rows: Vec<u32>, factors: &[f64]) -> Self {
        let mut tree = Self { rows, coordinates: Matrix::zeros((0, 0)), nodes: Vec::new(), boxes: Vec::new() };
        tree.grow(points, factors, 0, tree.rows.len());
        tree.coordinates = gather_columns(points, &tree.rows);
        tree
    }

    fn grow(&mut self, points: &Matrix, factors: &[f64], start: usize, end: usize) {
        let node = self.nodes.len();
        let rows = &mut self.rows[start..end];
        self.nodes.push(Node { start, end, right: 0, axis: 0, cut: 0.0 });
        let bounds: Vec<[f64; 2]> =
            (0..points.nrows()).map(|axis| extent(&gather(points.row_slice(axis), rows))).collect();
        self.boxes.extend(&bounds);
        let width = |axis: usize| (bounds[axis][1] - bounds[axis][0]) * factors[axis];
        let widest = (0..bounds.len()).max_by(|&a, &b| width(a).total_cmp(&width(b)));
        if let Some(axis) = widest.filter(|_| rows.len() > LEAF) {
            let sorted = gather(rows, &order(&gather(points.row_slice(axis), rows)));
            rows.copy_from_slice(&sorted);
            let middle = (start + end) / 2;
            let cut = points[(axis, self.rows[middle] as usize)];
            self.grow(points, factors, start, middle);
            self.nodes[node] = Node { start, end, right: self.nodes.len(), axis, cut };
            self.grow(points, factors, middle, end);
        }
    }

    /// For each node, whether any of its positions has a count.
    pub fn occupied(&self, counts: &[u32]) -> Vec<bool> {
        let mut occupied = vec![false; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            occupied[index] = match node.right {
                0 => counts[node.start..node.end].iter().any(|&count| count > 0),
                right => occupied[index + 1] || occupied[right],
            };
        }
        occupied
    }
}
