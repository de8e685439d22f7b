//! CART. One tree, grown best first, serves every size: a smaller tree is its earlier splits.

mod bins;
mod cut;
mod grow;
mod seek;

use crate::data::Dataset;
use crate::diagnostic::Notes;
use crate::learn::learner::{Learner, Memory, Prediction};
use crate::resample::Sample;
use bins::Layouts;
use grow::{Grower, Node, partition};
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub depth: u32,
    pub leaves: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Minimums {
    pub leaf: f64,
    pub split: f64,
}

pub(crate) struct Tree {
    data: Rc<Dataset>,
    /// These must all have the same depth, or else no limit on leaves.
    sizes: Vec<Size>,
    minimums: Minimums,
    layouts: OnceCell<Layouts>,
}

impl Size {
    fn splits(self, node: &Node) -> bool {
        node.branch.as_ref().is_some_and(|branch| node.depth < self.depth && branch.turn + 1 < self.leaves)
    }
}

impl Tree {
    pub fn new(data: Rc<Dataset>, sizes: Vec<Size>, minimums: Minimums) -> Self {
        Self { data, sizes, minimums, layouts: OnceCell::new() }
    }

    fn largest(&self) -> Size {
        let larger = |a: Size, b: &Size| Size { depth: a.depth.max(b.depth), leaves: a.leaves.max(b.leaves) };
        self.sizes.iter().fold(Size { depth: 0, leaves: 1 }, larger)
    }
}

/// Sends all `rows` down together; gives them reordered, and each node's span of them.
fn route(data: &Dataset, nodes: &[Node], rows: &[u32]) -> (Vec<u32>, Vec<Range<usize>>) {
    let (mut routed, mut spans) = (rows.to_vec(), vec![0..rows.len(); nodes.len()]);
    let (mut goes_left, mut spare) = (vec![false; data.points()], vec![0; rows.len()]);
    for (index, node) in nodes.iter().enumerate() {
        if let Some(branch) = &node.branch {
            let span = spans[index].clone();
            branch.cut.mark(data, &routed[span.clone()], &mut goes_left);
            let middle = span.start + partition(&mut routed[span.clone()], &goes_left, &mut spare);
            (spans[branch.left], spans[branch.left + 1]) = (span.start..middle, middle..span.end);
        }
    }
    (routed, spans)
}

impl Learner for Tree {
    fn predict(&self, train: &Sample, rows: &[u32]) -> Vec<Prediction> {
        let data = &self.data;
        let layouts = self.layouts.get_or_init(|| Layouts::new(data));
        let nodes = Grower::new(data, train, layouts, self.minimums).grow(self.largest());
        let (routed, spans) = route(data, &nodes, rows);
        let mut leaf_of = vec![0; data.points()];
        let predict = |size: &Size| {
            let mut pending = vec![0];
            while let Some(index) = pending.pop() {
                match &nodes[index].branch {
                    Some(branch) if size.splits(&nodes[index]) => pending.extend([branch.left, branch.left + 1]),
                    _ => routed[spans[index].clone()].iter().for_each(|&row| leaf_of[row as usize] = index),
                }
            }
            let mut outputs = Vec::with_capacity(rows.len() * data.classes.max(1));
            for &row in rows {
                nodes[leaf_of[row as usize]].output.iter().for_each(|&value| outputs.push(value));
            }
            let prediction = match data.classes {
                0 => Prediction::numbers(outputs, Notes::NONE),
                classes => Prediction::classes(outputs, classes, Notes::NONE),
            };
            Prediction { leaves: Some(1 + nodes.iter().filter(|node| size.splits(node)).count()), ..prediction }
        };
        self.sizes.iter().map(predict).collect()
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        let depth = f64::from(self.largest().depth.min(self.largest().leaves).min(25)) + 1.0;
        depth * 10.0 * (train_rows * self.data.levels.len() as f64 + test_rows * self.sizes.len() as f64)
    }

    fn memory(&self) -> Memory {
        let (features, points) = (self.data.levels.len() as f64, self.data.points() as f64);
        let size = self.largest();
        let leaves = f64::from(size.leaves).min(libm::exp2(size.depth.into())).min(points / self.minimums.leaf);
        let nodes = 2.0 * leaves * (30.0 + self.data.classes as f64);
        Memory { kept: points * features / 2.0, passing: points * (features + 16.0) + nodes }
    }
}
