//! What the tree, the forest and boosting share.

mod compact;
mod cut;
mod gain;

pub(super) use compact::{CompactTree, Place};
pub(super) use cut::{Cut, midpoint, partition};
pub(super) use gain::{best_step, to_beat};
