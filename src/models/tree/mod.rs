//! CART. One tree, grown best first, serves every size: a smaller tree is its earlier splits.

mod cut;
mod grow;

use crate::Notes;
use crate::dataset::Dataset;
use crate::learner::{Learner, Prediction};
use crate::math::kernels::Lines;
use crate::math::order;
use crate::split::Sample;
use grow::{Grower, Node};
use std::cell::OnceCell;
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
    /// For each feature, all rows in its order.
    sorted_rows: OnceCell<Vec<Vec<u32>>>,
}

impl Size {
    fn splits(self, node: &Node) -> bool {
        node.branch.as_ref().is_some_and(|branch| node.depth < self.depth && branch.turn + 1 < self.leaves)
    }
}

impl Tree {
    pub fn new(data: Rc<Dataset>, sizes: Vec<Size>, minimums: Minimums) -> Self {
        Self { data, sizes, minimums, sorted_rows: OnceCell::new() }
    }

    fn largest(&self) -> Size {
        let larger = |a: Size, b: &Size| Size { depth: a.depth.max(b.depth), leaves: a.leaves.max(b.leaves) };
        self.sizes.iter().fold(Size { depth: 0, leaves: 1 }, larger)
    }
}

impl Learner for Tree {
    fn predict(&self, train: &Sample, rows: &[u32]) -> Vec<Prediction> {
        let data = &self.data;
        let sorted_rows = self
            .sorted_rows
            .get_or_init(|| (0..data.levels.len()).map(|i| order(&data.x.line(i)[..data.rows()])).collect());
        let nodes = Grower::new(data, train, sorted_rows, self.minimums).grow(self.largest());
        let predict = |size: &Size| {
            let mut outputs = Vec::with_capacity(rows.len() * data.classes.max(1));
            for &row in rows {
                let mut node = &nodes[0];
                while let Some(branch) = node.branch.as_ref().filter(|_| size.splits(node)) {
                    node = &nodes[branch.left + usize::from(!branch.cut.sends_left(data, row))];
                }
                node.output.iter().for_each(|&value| outputs.push(value));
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
}
