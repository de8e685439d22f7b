//! What the tree, the forest and boosting share.

mod compact;
mod cut;
mod gain;

pub(crate) use compact::{CompactTree, Place};
pub(crate) use cut::{Cut, midpoint, partition};
pub(crate) use gain::{best_step, gain_to_beat};
