//! Keeps each node's rows sorted by every feature that is not binned.

use super::bins::{Layout, Layouts};
use crate::data::{Data, Rows};
use crate::fitting::cart::{Cut, partition};
use crate::resample::Sample;
use std::ops::Range;

pub(super) struct NodeRows<'a> {
    data: &'a Data,
    /// For each feature, the sample's rows, or none if it is binned; every node owns one span of all these lists.
    lists: Vec<Vec<u32>>,
    goes_left: Vec<bool>,
    spare: Vec<u32>,
}

/// Whether a feature takes one value on rows that are in its order.
pub(super) fn is_constant(x: &[f64], rows: &[u32]) -> bool {
    x[rows[0] as usize] == x[rows[rows.len() - 1] as usize]
}

impl<'a> NodeRows<'a> {
    pub fn new(data: &'a Data, layouts: &Layouts, train: &Sample) -> Self {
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
        Self { data, lists, goes_left: present, spare }
    }

    pub fn root(&self) -> Range<usize> {
        0..self.lists[0].len()
    }

    pub fn of(&self, span: &Range<usize>) -> &[u32] {
        self.by_feature(0, span)
    }

    pub fn by_feature(&self, feature: usize, span: &Range<usize>) -> &[u32] {
        &self.lists[feature][span.clone()]
    }

    /// Gives the spans of the left and the right child.
    pub fn divide(&mut self, span: Range<usize>, cut: &Cut) -> [Range<usize>; 2] {
        let Self { data, lists, goes_left, spare } = self;
        cut.mark(Rows::of(data.features()), &lists[0][span.clone()], goes_left);
        let middle = span.start + partition(&mut lists[0][span.clone()], goes_left, spare);
        // Single rows are never cut, so only the first list need know where they went.
        for (feature, list) in lists.iter_mut().enumerate().skip(1).filter(|_| span.len() > 2) {
            // A constant feature is never read again, except to see that it is constant.
            if !list.is_empty() && !is_constant(data.feature(feature), &list[span.clone()]) {
                partition(&mut list[span.clone()], goes_left, spare);
            }
        }
        [span.start..middle, middle..span.end]
    }
}
