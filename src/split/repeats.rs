//! Finds the repeats that are one split. With few groups or rows, a reshuffle may change nothing.

use super::{Plan, Split};
use crate::Warning;
use crate::random::mix;
use std::collections::BTreeSet;

impl Split {
    /// Equal for equal splits.
    pub fn fingerprint(&self) -> u64 {
        // The test rows identify a split, unless training holds copies.
        let has_copies = self.train.size() + self.test.len() > self.train.counts().len();
        let identity = if has_copies { self.train.counts() } else { &self.test };
        identity.iter().fold(mix(has_copies.into()), |hash, &number| mix(hash ^ u64::from(number)))
    }
}

pub(crate) struct Repeats {
    per_repeat: usize,
    splits: usize,
    /// The sum of the fingerprints in the repeat under way, which the order of its folds cannot change.
    current: u64,
    seen: BTreeSet<u64>,
    /// For each finished repeat, whether it equals an earlier one.
    is_duplicate: Vec<bool>,
}

impl Repeats {
    pub fn new(plan: &Plan) -> Self {
        Self { per_repeat: plan.per_repeat, splits: 0, current: 0, seen: BTreeSet::new(), is_duplicate: Vec::new() }
    }

    /// Takes the fingerprint of the plan's next split.
    pub fn add(&mut self, fingerprint: u64) {
        self.current = self.current.wrapping_add(fingerprint);
        self.splits += 1;
        if self.splits.is_multiple_of(self.per_repeat) {
            self.is_duplicate.push(!self.seen.insert(std::mem::take(&mut self.current)));
        }
    }

    /// Leaves out the duplicated repeats from a list that has `per_repeat` values for each repeat.
    pub fn distinct(&self, values: &[f64], per_repeat: usize) -> Vec<f64> {
        let repeats = values.chunks(per_repeat).enumerate();
        let kept = repeats.filter(|(repeat, _)| self.is_duplicate.get(*repeat) != Some(&true));
        kept.map(|(_, values)| values).collect::<Vec<_>>().concat()
    }

    pub fn warning(&self) -> Option<Warning> {
        let (repeats, distinct) = (self.is_duplicate.len(), self.seen.len());
        (distinct < repeats).then(|| {
            let found = match distinct {
                1 => format!("All {repeats} repeats gave the same split"),
                _ => format!("The {repeats} repeats gave only {distinct} different splits"),
            };
            Warning::new("identical-repeats", format!("{found}; standard errors and tests count a split once."))
        })
    }
}
