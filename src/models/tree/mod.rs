//! CART. One tree, grown best first, serves every size: a smaller tree is its earlier splits.

mod bins;
mod find_cut;
mod grow;
mod node_rows;

use super::Model;
use super::registry::declare::model;
use super::registry::family::{Family, Predicts, Setting, check_at_least};
use super::registry::suggestion::{Suggestion, TableShape, up_to};
use crate::data::{Data, Rows, Task};
use crate::diagnostic::Result;
use crate::fitting::cart::partition;
use crate::learn::{Fitted, Memory, Predictions, Prepared, Seed};
use crate::resample::Sample;
use bins::Layouts;
use find_cut::Minimums;
use grow::{Grower, Node};
use std::ops::Range;
use std::sync::OnceLock;

model! {
    /// A regression or classification tree, grown best cut first.
    Tree "tree" {
        optional { max_depth: u32, max_leaves: u32 }
        defaults { min_leaf: u32 = 1, min_split: u32 = 2 }
    }
}

impl Model {
    /// Trees with at most these numbers of leaves.
    pub fn tree(max_leaves: impl IntoIterator<Item = u32>) -> Self {
        let max_leaves = Some(max_leaves.into_iter().collect());
        Self::Tree { max_depth: None, max_leaves, min_leaf: None, min_split: None, features: None }
    }

    /// Trees of at most these depths.
    pub fn tree_of_depth(max_depths: impl IntoIterator<Item = u32>) -> Self {
        let max_depth = Some(max_depths.into_iter().collect());
        Self::Tree { max_depth, max_leaves: None, min_leaf: None, min_split: None, features: None }
    }
}

impl Family for Tree {
    const PREDICTS: Predicts = Predicts::Either;

    fn prepare(path: &[Self], data: &Data, _: &Setting) -> Result<Box<dyn Prepared>> {
        let size = |tree: &Self| Size {
            depth: tree.max_depth.unwrap_or(u32::MAX),
            leaves: tree.max_leaves.unwrap_or(u32::MAX),
        };
        let minimums = Minimums { leaf: path[0].min_leaf.into(), split: path[0].min_split.into() };
        let sizes = path.iter().map(size).collect();
        Ok(Box::new(PreparedTree { data: data.clone(), sizes, minimums, layouts: OnceLock::new() }))
    }

    fn suggest(shape: &TableShape) -> Option<Suggestion> {
        let model = Model::tree(up_to(&[2, 4, 8, 16, 32, 64, 128, 256, 512], shape.rows / 5.0));
        Some(Suggestion::new("Tree", model).along("maxLeaves", "leaves allowed").usual_if(shape.rows <= 200_000.0))
    }

    fn check(&self) -> Result<()> {
        check_at_least("maxLeaves", self.max_leaves.unwrap_or(1), 1)?;
        check_at_least("minLeaf", self.min_leaf, 1)?;
        check_at_least("minSplit", self.min_split, 2)
    }

    /// A limit on depth changes which cuts come first, and so matters once leaves are limited too.
    fn shares_fit_with(&self, other: &Self) -> bool {
        let is_nested = match (self.max_leaves, other.max_leaves) {
            (None, None) => true,
            (Some(_), Some(_)) => self.max_depth == other.max_depth,
            _ => false,
        };
        is_nested && self.min_leaf == other.min_leaf && self.min_split == other.min_split
    }

    fn complexity(&self) -> Vec<f64> {
        let [depth, leaves] = [self.max_depth, self.max_leaves].map(|limit| limit.map_or(f64::INFINITY, f64::from));
        vec![leaves.min(libm::exp2(depth)), depth, -f64::from(self.min_leaf), -f64::from(self.min_split)]
    }
}

#[derive(Clone, Copy)]
struct Size {
    depth: u32,
    leaves: u32,
}

struct PreparedTree {
    data: Data,
    sizes: Vec<Size>,
    minimums: Minimums,
    layouts: OnceLock<Layouts>,
}

struct FittedTree {
    nodes: Vec<Node>,
    sizes: Vec<Size>,
    task: Task,
}

impl Size {
    fn splits(self, node: &Node) -> bool {
        node.branch.as_ref().is_some_and(|branch| node.depth < self.depth && branch.turn + 1 < self.leaves)
    }
}

impl PreparedTree {
    fn largest(&self) -> Size {
        let larger = |a: Size, b: &Size| Size { depth: a.depth.max(b.depth), leaves: a.leaves.max(b.leaves) };
        self.sizes.iter().fold(Size { depth: 0, leaves: 1 }, larger)
    }
}

impl Prepared for PreparedTree {
    fn fit(&self, train: &Sample, _: Seed) -> Result<Box<dyn Fitted>> {
        let layouts = self.layouts.get_or_init(|| Layouts::new(&self.data));
        let nodes = Grower::new(&self.data, train, layouts, self.minimums).grow(self.largest());
        Ok(Box::new(FittedTree { nodes, sizes: self.sizes.clone(), task: self.data.task() }))
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        let depth = f64::from(self.largest().depth.min(self.largest().leaves).min(25)) + 1.0;
        depth * 10.0 * (train_rows * self.data.feature_count() as f64 + test_rows * self.sizes.len() as f64)
    }

    fn memory(&self) -> Memory {
        let features = self.data.feature_count() as f64;
        let rows = self.data.rows() as f64;
        let size = self.largest();
        let leaves = f64::from(size.leaves).min(libm::exp2(size.depth.into())).min(rows / self.minimums.leaf);
        let nodes = 2.0 * leaves * (30.0 + self.data.task().classes() as f64);
        Memory { shared: rows * features / 2.0, per_fit: rows * (features + 16.0) + nodes }
    }
}

impl FittedTree {
    /// Sends `positions` of a table down together; gives them reordered, and each node's span of them.
    fn route(&self, table: Rows, positions: &[u32]) -> (Vec<u32>, Vec<Range<usize>>) {
        let mut routed = positions.to_vec();
        let mut spans = vec![0..routed.len(); self.nodes.len()];
        let mut goes_left = vec![false; table.table().rows()];
        let mut spare = vec![0; routed.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            if let Some(branch) = &node.branch {
                let span = spans[index].clone();
                branch.cut.mark(table, &routed[span.clone()], &mut goes_left);
                let middle = span.start + partition(&mut routed[span.clone()], &goes_left, &mut spare);
                spans[branch.left] = span.start..middle;
                spans[branch.left + 1] = middle..span.end;
            }
        }
        (routed, spans)
    }

    /// The nodes where a tree of this size ends.
    fn leaves(&self, size: Size) -> Vec<usize> {
        let mut leaves = Vec::new();
        let mut pending = vec![0];
        while let Some(index) = pending.pop() {
            match &self.nodes[index].branch {
                Some(branch) if size.splits(&self.nodes[index]) => pending.extend([branch.left, branch.left + 1]),
                _ => leaves.push(index),
            }
        }
        leaves
    }
}

impl Fitted for FittedTree {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        let positions = rows.table_rows();
        let (routed, spans) = self.route(rows, &positions);
        let mut leaf_of = vec![0; rows.table().rows()];
        let predict = |&size: &Size| {
            let leaves = self.leaves(size);
            for &leaf in &leaves {
                routed[spans[leaf].clone()].iter().for_each(|&row| leaf_of[row as usize] = leaf);
            }
            let mut outputs = Vec::with_capacity(positions.len() * self.task.classes().max(1));
            for &row in positions.iter() {
                self.nodes[leaf_of[row as usize]].output.iter().for_each(|&value| outputs.push(value));
            }
            Predictions { leaves: Some(leaves.len()), ..Predictions::from_outputs(outputs, self.task) }
        };
        Ok(self.sizes.iter().map(predict).collect())
    }
}
