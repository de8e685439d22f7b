//! One tree of an ensemble, which keeps only what predicting needs.

use super::cut::Cut;

/// Set in a link that leads to a leaf. The other bits say where its outputs start.
const LEAF: u32 = 1 << 31;

struct Branch {
    cut: Cut,
    /// To the left and the right child.
    links: [u32; 2],
}

#[derive(Default)]
pub(crate) struct CompactTree {
    root: u32,
    branches: Vec<Branch>,
    /// Leaf by leaf.
    outputs: Vec<f64>,
}

/// Where a node is to hang.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Root,
    Child { branch: usize, side: usize },
}

impl CompactTree {
    /// Gives the places of its children.
    pub fn add_branch(&mut self, place: Place, cut: Cut) -> [Place; 2] {
        let branch = self.branches.len();
        self.link(place, branch as u32);
        self.branches.push(Branch { cut, links: [0; 2] });
        [0, 1].map(|side| Place::Child { branch, side })
    }

    /// Gives the leaf.
    pub fn add_leaf(&mut self, place: Place, outputs: impl IntoIterator<Item = f64>) -> u32 {
        let leaf = self.outputs.len() as u32;
        self.link(place, leaf | LEAF);
        self.outputs.extend(outputs);
        leaf
    }

    fn link(&mut self, place: Place, link: u32) {
        match place {
            Place::Root => self.root = link,
            Place::Child { branch, side } => self.branches[branch].links[side] = link,
        }
    }

    pub fn cuts_mut(&mut self) -> impl Iterator<Item = &mut Cut> {
        self.branches.iter_mut().map(|branch| &mut branch.cut)
    }

    pub fn finished(mut self) -> Self {
        self.branches.shrink_to_fit();
        self.outputs.shrink_to_fit();
        self
    }

    /// Writes the leaf of each of `rows` at its place in `leaves`.
    pub fn find_leaves(&self, columns: &[&[f64]], rows: &[u32], leaves: &mut [u32]) {
        // Many rows descend a level at a time, so that the processor can wait for all their nodes at once.
        let mut descending = [(0, 0); 256];
        for batch in rows.chunks(descending.len()) {
            descending.iter_mut().zip(batch).for_each(|(entry, &row)| *entry = (row as usize, self.root));
            let mut count = if self.branches.is_empty() { 0 } else { batch.len() };
            batch.iter().for_each(|&row| leaves[row as usize] = 0);
            while count > 0 {
                for (row, link) in &mut descending[..count] {
                    let Branch { cut, links } = &self.branches[*link as usize];
                    *link = links[usize::from(!cut.sends_left(columns[cut.feature()][*row]))];
                }
                let mut kept = 0;
                for i in 0..count {
                    let (row, link) = descending[i];
                    leaves[row] = link & !LEAF;
                    descending[kept] = (row, link);
                    kept += usize::from(link & LEAF == 0);
                }
                count = kept;
            }
        }
    }

    /// Those of this leaf, followed by those of later ones.
    #[inline]
    pub fn outputs(&self, leaf: u32) -> &[f64] {
        &self.outputs[leaf as usize..]
    }

    /// The most numbers that a tree of so many `leaves` holds.
    pub fn memory(leaves: f64, outputs: usize, most_levels: usize) -> f64 {
        leaves * (size_of::<Branch>() + 8 * outputs + most_levels) as f64 / 8.0
    }
}
