//! Grows one tree of a forest to its full depth.

use crate::data::Data;
use crate::models::cart::{CompactTree, CutFinder, Layouts, Minimums, NodeRows, Place};
use crate::resample::Sample;
use crate::resample::random::{Draw, Stream};

pub(super) struct Grower<'a> {
    pub data: &'a Data,
    pub layouts: &'a Layouts,
    pub tries: usize,
    pub min_leaf: f64,
}

impl Grower<'_> {
    /// Also notes the leaf of each row of the `bag`.
    pub fn grow(&self, bag: &Sample, stream: &mut Stream, leaves: &mut [u32]) -> CompactTree {
        let minimums = Minimums { leaf: self.min_leaf, split: 2.0 };
        let mut finder = CutFinder::new(self.data, self.layouts, bag.weights(), minimums);
        let mut rows = NodeRows::new(self.data, self.layouts, bag);
        let mut features: Vec<usize> = (0..self.data.feature_count()).collect();
        let mut tree = CompactTree::default();
        // Depth first, so that a node's rows are still in the cache when its children need them.
        let mut pending = vec![(rows.root(), Place::Root)];
        while let Some((span, place)) = pending.pop() {
            let node = finder.totals(rows.of(&span));
            let mut best = None;
            let mut offered = 0;
            // If none of the features offered can cut the node, the others get their turn one by one.
            while best.is_none() && offered < features.len() && finder.may_divide(&node) {
                let next = offered..self.tries.max(offered + 1);
                offered = next.end;
                best = finder.best_cut(&node, &rows, &span, next.map(|turn| draw(&mut features, turn, stream)));
            }
            match best {
                Some((_, cut)) => {
                    let spans = rows.divide(span, &cut);
                    pending.extend(spans.into_iter().zip(tree.add_branch(place, cut)));
                }
                None => {
                    let leaf = tree.add_leaf(place, node.output());
                    rows.of(&span).iter().for_each(|&row| leaves[row as usize] = leaf);
                }
            }
        }
        tree.finished()
    }
}

/// One of the features that earlier turns have not taken.
fn draw(features: &mut [usize], turn: usize, stream: &mut Stream) -> usize {
    features.swap(turn, turn + stream.below((features.len() - turn) as u32) as usize);
    features[turn]
}
