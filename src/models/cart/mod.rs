//! What the tree, the forest and boosting share: finding cuts, dividing rows, and storing the result.

mod bins;
mod compact;
mod cut;
mod find_cut;
mod node_rows;

pub(super) use bins::Layouts;
pub(super) use compact::{CompactTree, Place};
pub(super) use cut::Cut;
pub(super) use find_cut::{CutFinder, Minimums, best_step, to_beat};
pub(super) use node_rows::{NodeRows, partition};
