//! Finds the repeats that are one split. With few groups or rows, a reshuffle may change nothing.

use super::plan::Plan;
use super::sample::Split;
use crate::diagnostic::{Warning, warn};
use crate::math::mix;
use std::collections::BTreeSet;
use std::slice::Chunks;

impl Split {
    /// Equal for equal splits.
    pub fn fingerprint(&self) -> u64 {
        // Usually the test rows say it all, as training holds each of the others once.
        let is_plain = self.train.size() + self.test.len() == self.train.counts().len();
        let counts = if is_plain { &[] } else { self.train.counts() };
        self.test.iter().chain(counts).fold(mix(0), |hash, &number| mix(hash ^ u64::from(number)))
    }
}

pub(crate) struct Repeats {
    /// How many splits are compared as one.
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
        // A list may hold any number of repeats, and does not say where one ends.
        let per_repeat = if plan.is_listed() { 1 } else { plan.per_repeat };
        Self { per_repeat, splits: 0, current: 0, seen: BTreeSet::new(), is_duplicate: Vec::new() }
    }

    /// Takes the fingerprint of the plan's next split.
    pub fn add(&mut self, fingerprint: u64) {
        self.current = self.current.wrapping_add(fingerprint);
        self.splits += 1;
        if self.splits.is_multiple_of(self.per_repeat) {
            self.is_duplicate.push(!self.seen.insert(std::mem::take(&mut self.current)));
        }
    }

    pub fn has_duplicates(&self) -> bool {
        self.seen.len() < self.is_duplicate.len()
    }

    /// Of a value for each split, those of the repeats that differ from all earlier ones.
    pub fn distinct_splits(&self, values: &[f64]) -> Vec<f64> {
        self.distinct(values.chunks(self.per_repeat))
    }

    /// The same, of a value for each repeat.
    pub fn distinct_repeats(&self, values: &[f64]) -> Vec<f64> {
        self.distinct(values.chunks(1))
    }

    fn distinct(&self, repeats: Chunks<f64>) -> Vec<f64> {
        let kept = repeats.enumerate().filter(|(repeat, _)| self.is_duplicate.get(*repeat) != Some(&true));
        kept.map(|(_, values)| values).collect::<Vec<_>>().concat()
    }

    pub fn warning(&self) -> Option<Warning> {
        let repeats = self.is_duplicate.len();
        let distinct = self.seen.len();
        self.has_duplicates().then(|| match distinct {
            1 => warn::all_repeats_alike(repeats),
            _ => warn::some_repeats_alike(repeats, distinct),
        })
    }
}

impl Plan {
    /// The plan's warnings, with those that only making all its splits can show.
    pub fn all_warnings(&self) -> Vec<Warning> {
        let mut repeats = Repeats::new(self);
        let mut test_sizes = Vec::new();
        for split in (0..self.splits).filter(|_| !self.is_leave_one_out()).map(|index| self.split(index)) {
            repeats.add(split.fingerprint());
            test_sizes.push(split.test.len() as f64);
        }
        self.listing_warnings(&repeats, &test_sizes)
    }

    /// The plan's warnings, given what was seen of its splits.
    pub fn listing_warnings(&self, repeats: &Repeats, test_sizes: &[f64]) -> Vec<Warning> {
        // Resamples may be listed for a statistic, where it is right that some recur.
        let identical = repeats.warning().filter(|_| !self.is_bootstrap());
        self.warnings.iter().cloned().chain(identical).chain(self.uneven_warning(test_sizes)).collect()
    }
}
