//! The sizes of the ensembles that one fit serves.

/// Each candidate's number of trees.
#[derive(Clone)]
pub(crate) struct TreeCounts(Vec<usize>);

impl TreeCounts {
    pub fn new(counts: impl Iterator<Item = u32>) -> Self {
        Self(counts.map(|count| count as usize).collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn most(&self) -> usize {
        self.0.iter().copied().max().unwrap_or(0)
    }

    /// The candidates whose last tree is the one at `index`.
    pub fn ending_at(&self, index: usize) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(move |&candidate| self.0[candidate] == index + 1)
    }
}
