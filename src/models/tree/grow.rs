//! Grows a tree best first, keeping each node's rows sorted by every feature that is not binned.

use super::bins::{Layout, Layouts};
use super::cut::{Cut, is_constant};
use super::find_cut::CutFinder;
use super::{Minimums, Size};
use crate::data::{Data, Rows};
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
    data: &'a Data,
    finder: CutFinder<'a>,
    /// For each feature, the sample's rows, or none if it is binned; every node owns one span of all these lists.
    lists: Vec<Vec<u32>>,
    nodes: Vec<Node>,
    /// For each node, its span and its best cut, until that is made.
    pending_cuts: Vec<Option<(Range<usize>, Cut)>>,
    /// The bits of a gain, which order as the gain does, and its node.
    queue: BinaryHeap<(u64, Reverse<usize>)>,
}

/// Moves the rows that pass to the front, keeping order on both sides; returns how many passed.
pub(super) fn partition(rows: &mut [u32], passes: &[bool], spare: &mut [u32]) -> usize {
    let mut left = 0;
    let spare = &mut spare[..rows.len()];
    for i in 0..rows.len() {
        let row = rows[i];
        (rows[left], spare[i - left]) = (row, row);
        left += usize::from(passes[row as usize]);
    }
    rows[left..].copy_from_slice(&spare[..spare.len() - left]);
    left
}

impl<'a> Grower<'a> {
    pub fn new(data: &'a Data, train: &'a Sample, layouts: &'a Layouts, minimums: Minimums) -> Self {
        let present: Vec<bool> = train.counts().iter().map(|&count| count > 0).collect();
        let mut spare = vec![0; present.len()];
        let list = |layout: &Layout| {
            let Layout::Sorted(rows) = layout else { return Vec::new() };
            let mut rows = rows.clone();
            let kept = partition(&mut rows, &present, &mut spare);
            rows.truncate(kept);
            rows
        };
        let lists = layouts.features.iter().map(list).collect();
        let finder = CutFinder::new(data, layouts, train.weights(), minimums);
        Self { data, finder, lists, nodes: Vec::new(), pending_cuts: Vec::new(), queue: BinaryHeap::new() }
    }

    pub fn grow(mut self, size: Size) -> Vec<Node> {
        let mut goes_left = vec![false; self.data.rows()];
        let mut spare = vec![0; self.data.rows()];
        self.add_leaf(0..self.lists[0].len(), 0, size);
        for turn in 0..size.leaves - 1 {
            let Some((_, Reverse(node))) = self.queue.pop() else {
                break;
            };
            let Some((span, cut)) = self.pending_cuts[node].take() else {
                break;
            };
            cut.mark(Rows::of(self.data.features()), &self.lists[0][span.clone()], &mut goes_left);
            let middle = span.start + partition(&mut self.lists[0][span.clone()], &goes_left, &mut spare);
            for (feature, list) in self.lists.iter_mut().enumerate().skip(1) {
                // A constant feature is never read again, except to see that it is constant.
                if !list.is_empty() && !is_constant(self.data.feature(feature), &list[span.clone()]) {
                    partition(&mut list[span.clone()], &goes_left, &mut spare);
                }
            }
            let depth = self.nodes[node].depth + 1;
            self.nodes[node].branch = Some(Branch { cut, left: self.nodes.len(), turn });
            self.add_leaf(span.start..middle, depth, size);
            self.add_leaf(middle..span.end, depth, size);
        }
        self.nodes
    }

    fn add_leaf(&mut self, span: Range<usize>, depth: u32, size: Size) {
        let totals = self.finder.totals(&self.lists[0][span.clone()]);
        let best = (depth < size.depth).then(|| self.finder.best_cut(&totals, &self.lists, span.clone())).flatten();
        // The last bits of a gain are rounding, which must not decide between equals.
        self.queue
            .extend(best.as_ref().map(|(gain, _)| ((gain.to_bits() + (1 << 15)) >> 16, Reverse(self.nodes.len()))));
        self.pending_cuts.push(best.map(|(_, cut)| (span, cut)));
        self.nodes.push(Node { depth, output: totals.output(), branch: None });
    }
}
