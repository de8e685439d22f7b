//! Grows a tree best first.

use super::Size;
use super::bins::Layouts;
use super::find_cut::{CutFinder, Minimums};
use super::node_rows::NodeRows;
use crate::data::Data;
use crate::fitting::cart::Cut;
use crate::resample::Sample;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

pub(super) struct Node {
    pub depth: u32,
    /// The mean, or the share of each class.
    pub output: Vec<f64>,
    pub branch: Option<Branch>,
}

pub(super) struct Branch {
    pub cut: Cut,
    /// The left child; the right one follows it.
    pub left: usize,
    /// How many splits came before this one.
    pub turn: u32,
}

pub(super) struct Grower<'a> {
    finder: CutFinder<'a>,
    rows: NodeRows<'a>,
    nodes: Vec<Node>,
    /// For each node, its span and its best cut, until that is made.
    pending_cuts: Vec<Option<(Range<usize>, Cut)>>,
    /// The bits of a gain, which order as the gain does, and its node.
    queue: BinaryHeap<(u64, Reverse<usize>)>,
}

impl<'a> Grower<'a> {
    pub fn new(data: &'a Data, train: &'a Sample, layouts: &'a Layouts, minimums: Minimums) -> Self {
        Self {
            finder: CutFinder::new(data, layouts, train.weights(), minimums),
            rows: NodeRows::new(data, layouts, train),
            nodes: Vec::new(),
            pending_cuts: Vec::new(),
            queue: BinaryHeap::new(),
        }
    }

    pub fn grow(mut self, size: Size) -> Vec<Node> {
        self.add_leaf(self.rows.root(), 0, size);
        for turn in 0..size.leaves - 1 {
            let Some((_, Reverse(node))) = self.queue.pop() else {
                break;
            };
            let Some((span, cut)) = self.pending_cuts[node].take() else {
                break;
            };
            let children = self.rows.divide(span, &cut);
            let depth = self.nodes[node].depth + 1;
            self.nodes[node].branch = Some(Branch { cut, left: self.nodes.len(), turn });
            children.into_iter().for_each(|span| self.add_leaf(span, depth, size));
        }
        self.nodes
    }

    fn add_leaf(&mut self, span: Range<usize>, depth: u32, size: Size) {
        let totals = self.finder.totals(self.rows.of(&span));
        let may_divide = depth < size.depth && self.finder.may_divide(&totals);
        let best = may_divide.then(|| self.finder.best_cut(&totals, &self.rows, &span)).flatten();
        // The last bits of a gain are rounding, which must not decide between equals.
        self.queue
            .extend(best.as_ref().map(|(gain, _)| ((gain.to_bits() + (1 << 15)) >> 16, Reverse(self.nodes.len()))));
        self.pending_cuts.push(best.map(|(_, cut)| (span, cut)));
        self.nodes.push(Node { depth, output: totals.output().collect(), branch: None });
    }
}
