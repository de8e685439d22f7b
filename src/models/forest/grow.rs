//! Grows one tree of a forest to its full depth. A node looks at few features, so unlike a lone tree it keeps no sorted
//! list of each, and bins its rows afresh.

use super::find_cut::{CutFinder, KeyCut, Member};
use super::ranks::Ranks;
use crate::data::Data;
use crate::fitting::cart::{CompactTree, Cut, Place, gain_to_beat};
use crate::math::running::Binning;
use crate::resample::Sample;
use crate::resample::random::{Draw, Stream};
use std::ops::Range;

/// A node is cut only between the bins that its ranks in a feature fall into. A light node needs fewer.
const BINS: u32 = 256;
const BINS_IF_LIGHT: u32 = 64;
const LIGHT: f64 = 16.0;
/// So many rows' ranks fit in the nearest cache.
const BATCH: usize = 128;

pub(super) struct Grower<'a> {
    data: &'a Data,
    ranks: Ranks,
    tries: usize,
    finder: CutFinder,
    /// In the order last drawn, each with its number of levels.
    features: Vec<(usize, usize)>,
    members: Vec<Member>,
    spare_members: Vec<Member>,
    /// The rows outside the bag. They go down the tree as it grows, while its nodes are in the cache.
    others: Vec<u32>,
    spare_others: Vec<u32>,
    /// For each feature being tried, the key of each member of the node, and the least and greatest of those.
    keys: Vec<u32>,
    extents: Vec<[u32; 2]>,
}

/// A node that has yet to be cut or made a leaf, with its spans of the rows.
struct Open {
    members: Range<usize>,
    others: Range<usize>,
    place: Place,
}

struct Best {
    feature: usize,
    cut: KeyCut,
    keys_start: usize,
    /// For a category, the level that each key stands for. Other keys are ranks.
    level_order: Vec<usize>,
}

impl<'a> Grower<'a> {
    pub fn new(data: &'a Data, ranks: Ranks, tries: usize, min_leaf: f64) -> Self {
        Self {
            data,
            ranks,
            tries,
            finder: CutFinder::new(data.task(), data.rows(), data.most_levels().max(BINS as usize), min_leaf),
            features: (0..data.feature_count()).map(|feature| (feature, data.levels(feature))).collect(),
            members: Vec::with_capacity(data.rows()),
            spare_members: vec![Member::default(); data.rows()],
            others: Vec::new(),
            spare_others: vec![0; data.rows()],
            keys: vec![0; tries * data.rows()],
            extents: vec![[0; 2]; tries],
        }
    }

    /// Also notes the leaf of every row of the data.
    pub fn grow(&mut self, bag: &Sample, stream: &mut Stream, leaves: &mut [u32]) -> CompactTree {
        let targets = self.data.targets();
        let member = |row: u32| Member { row, copies: bag.counts()[row as usize], target: targets[row as usize] };
        self.members.clear();
        self.members.extend(bag.rows().into_iter().map(member));
        self.others = bag.absent_rows().to_vec();
        let mut tree = CompactTree::default();
        // Depth first, so that a node's rows are still in the cache when its children need them.
        let mut pending =
            vec![Open { members: 0..self.members.len(), others: 0..self.others.len(), place: Place::Root }];
        while let Some(Open { members, others, place }) = pending.pop() {
            let may_cut = self.finder.enter(&self.members[members.clone()]);
            let Some(best) = may_cut.then(|| self.best_cut(&members, stream)).flatten() else {
                let leaf = tree.add_leaf(place, self.finder.output());
                self.members[members].iter().for_each(|member| leaves[member.row as usize] = leaf);
                self.others[others].iter().for_each(|&row| leaves[row as usize] = leaf);
                continue;
            };
            let (middle, cut) = self.divide_members(&members, &best);
            let others_middle = self.divide_others(&others, &cut);
            let [left, right] = tree.add_branch(place, cut);
            pending.push(Open { members: middle..members.end, others: others_middle..others.end, place: right });
            pending.push(Open { members: members.start..middle, others: others.start..others_middle, place: left });
        }
        tree.cuts_mut().for_each(|cut| self.ranks.to_own_units(cut));
        tree.finished()
    }

    /// If none of the features that are offered can cut the node, the others get their turn one by one.
    fn best_cut(&mut self, span: &Range<usize>, stream: &mut Stream) -> Option<Best> {
        let count = self.features.len();
        let orderings = self.finder.orderings() as u32;
        let ordering = if orderings > 1 { stream.below(orderings) as usize } else { 0 };
        let mut draw =
            |features: &mut [_], turn| features.swap(turn, turn + stream.below((count - turn) as u32) as usize);
        (0..self.tries).for_each(|turn| draw(&mut self.features, turn));
        // Every cut of two rows is the same cut, so the first will do.
        let together = if span.len() == 2 { 1 } else { self.tries };
        self.best_of(0..together, span, ordering).or_else(|| {
            (together..count).find_map(|turn| {
                if turn >= self.tries {
                    draw(&mut self.features, turn);
                }
                self.best_of(turn..turn + 1, span, ordering)
            })
        })
    }

    /// Of the features drawn in these `turns`.
    fn best_of(&mut self, turns: Range<usize>, span: &Range<usize>, ordering: usize) -> Option<Best> {
        let members = &self.members[span.clone()];
        let offered = &self.features[turns];
        let extents = &mut self.extents[..offered.len()];
        extents.fill([u32::MAX, 0]);
        // A batch at a time, so that each row is fetched from memory once.
        for (batch, start) in members.chunks(BATCH).zip((0..).step_by(BATCH)) {
            for (i, (&(feature, _), extent)) in offered.iter().zip(extents.iter_mut()).enumerate() {
                read_ranks(batch, self.ranks.of(feature), &mut self.keys[i * members.len() + start..], extent);
            }
        }
        let bins = if self.finder.weight() <= LIGHT { BINS_IF_LIGHT } else { BINS };
        let mut best: Option<Best> = None;
        for (i, (&(feature, levels), &extent)) in offered.iter().zip(extents.iter()).enumerate() {
            if extent[0] == extent[1] {
                continue;
            }
            let keys_start = i * members.len();
            let keys = &mut self.keys[keys_start..][..members.len()];
            let (binning, level_order) = match levels {
                0 => (Binning::new(extent, bins), Vec::new()),
                _ => (Binning::exact(levels), self.finder.order_levels(members, keys, levels, ordering)),
            };
            let floor = best.as_ref().map_or(-1.0, |best| gain_to_beat(best.cut.gain));
            if let Some(cut) = self.finder.best_cut(members, keys, binning, floor) {
                best = Some(Best { feature, cut, keys_start, level_order });
            }
        }
        best
    }

    /// Gives where the right child's members start, and the cut in ranks.
    #[inline(never)]
    fn divide_members(
        &mut self,
        span: &Range<usize>,
        &Best { feature, cut, keys_start, ref level_order }: &Best,
    ) -> (usize, Cut) {
        let members = &mut self.members[span.clone()];
        let spare = &mut self.spare_members[..members.len()];
        let keys = &self.keys[keys_start..][..members.len()];
        let mut middle = 0;
        let mut last_left = 0;
        let mut first_right = u32::MAX;
        for ((spare, &member), &key) in spare.iter_mut().zip(members.iter()).zip(keys) {
            *spare = member;
            middle += usize::from(key <= cut.low);
            last_left = last_left.max(if key <= cut.low { key } else { 0 });
            first_right = first_right.min(if key <= cut.low { u32::MAX } else { key });
        }
        let mut left = 0;
        for (i, (&member, &key)) in spare.iter().zip(keys).enumerate() {
            members[if key <= cut.low { left } else { middle + i - left }] = member;
            left += usize::from(key <= cut.low);
        }
        let cut = match self.data.levels(feature) {
            0 => Cut::AtMost { feature, threshold: last_left.midpoint(first_right - 1).into() },
            levels => {
                Cut::of_levels(feature, levels, level_order, &level_order[..=cut.low as usize], cut.is_left_heavier)
            }
        };
        (span.start + middle, cut)
    }

    #[inline(never)]
    fn divide_others(&mut self, span: &Range<usize>, cut: &Cut) -> usize {
        let rows = &mut self.others[span.clone()];
        let goes_left = &mut self.keys[..rows.len()];
        let rank_of = self.ranks.of(cut.feature());
        let spare = &mut self.spare_others[..rows.len()];
        let mut middle = 0;
        for ((goes_left, spare), &row) in goes_left.iter_mut().zip(spare.iter_mut()).zip(rows.iter()) {
            *spare = row;
            *goes_left = u32::from(cut.sends_left(rank_of(row).into()));
            middle += *goes_left as usize;
        }
        let mut left = 0;
        for (i, (&row, &goes_left)) in spare.iter().zip(goes_left.iter()).enumerate() {
            rows[if goes_left == 1 { left } else { middle + i - left }] = row;
            left += goes_left as usize;
        }
        span.start + middle
    }
}

/// Makes the members' ranks their keys, and widens the `extent` to hold them.
#[inline]
fn read_ranks(members: &[Member], rank_of: impl Fn(u32) -> u32, keys: &mut [u32], extent: &mut [u32; 2]) {
    let [mut least, mut greatest] = *extent;
    for (key, member) in keys.iter_mut().zip(members) {
        *key = rank_of(member.row);
        least = least.min(*key);
        greatest = greatest.max(*key);
    }
    *extent = [least, greatest];
}
