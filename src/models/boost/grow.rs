//! Grows one shallow tree on the residuals.

use super::histogram::{Bins, Histogram};
use crate::data::{Data, Rows};
use crate::fitting::cart::{CompactTree, Place, partition};
use crate::math::kernels::add_scaled;
use crate::math::running::{RunningTotal, Weighted};
use crate::resample::Sample;
use std::ops::Range;

pub(super) struct Grower<'a> {
    data: &'a Data,
    train: &'a Sample,
    bins: Bins<'a>,
    max_depth: u32,
    min_leaf: f64,
    in_order: Vec<u32>,
    /// The training rows; each node owns a span of them.
    rows: Vec<u32>,
    /// For each row of the data, its weight and its weighted residual.
    weighted: Vec<Weighted>,
    steps: Vec<RunningTotal>,
    goes_left: Vec<bool>,
    spare: Vec<u32>,
}

/// A node that has yet to be cut or made a leaf. It has a histogram unless it is as deep as a tree may go.
struct Open {
    span: Range<usize>,
    place: Place,
    depth: u32,
    histogram: Option<Histogram>,
}

impl<'a> Grower<'a> {
    pub fn new(data: &'a Data, train: &'a Sample, bins: Bins<'a>, max_depth: u32, min_leaf: f64) -> Self {
        Self {
            data,
            train,
            max_depth,
            min_leaf,
            in_order: train.rows(),
            rows: train.rows(),
            weighted: vec![[0.0; 2]; data.rows()],
            steps: bins.steps(),
            goes_left: vec![false; data.rows()],
            spare: vec![0; data.rows()],
            bins,
        }
    }

    /// Each leaf takes a Newton step, times `rate`, and adds it to the `scores` of its rows. `curvatures` are weighted.
    pub fn grow(&mut self, residuals: &[f64], curvatures: &[f64], rate: f64, scores: &mut [f64]) -> CompactTree {
        for ((pair, &weight), residual) in self.weighted.iter_mut().zip(self.train.weights()).zip(residuals) {
            *pair = [weight, weight * residual];
        }
        self.rows.copy_from_slice(&self.in_order);
        let mut tree = CompactTree::default();
        let histogram = Some(self.bins.tally(&self.rows, &self.weighted));
        let mut pending = vec![Open { span: 0..self.rows.len(), place: Place::Root, depth: 0, histogram }];
        while let Some(Open { span, place, depth, histogram }) = pending.pop() {
            let cut = histogram.as_ref().and_then(|own| self.bins.best_cut(own, self.min_leaf, &mut self.steps));
            let rows = &mut self.rows[span.clone()];
            let Some(cut) = cut else {
                let step = rate * newton_step(rows, &self.weighted, curvatures);
                rows.iter().for_each(|&row| scores[row as usize] += step);
                tree.add_leaf(place, [step]);
                continue;
            };
            cut.mark(Rows::of(self.data.features()), rows, &mut self.goes_left);
            let middle = span.start + partition(rows, &self.goes_left, &mut self.spare);
            let spans = [span.start..middle, middle..span.end];
            let histograms = match histogram.filter(|_| depth + 1 < self.max_depth) {
                Some(parent) => self.share(parent, &spans).map(Some),
                None => [None, None],
            };
            for ((span, place), histogram) in spans.into_iter().zip(tree.add_branch(place, cut)).zip(histograms) {
                pending.push(Open { span, place, depth: depth + 1, histogram });
            }
        }
        tree.finished()
    }

    /// Tallies only the smaller child; the other is what is left of the parent.
    fn share(&self, mut parent: Histogram, [left, right]: &[Range<usize>; 2]) -> [Histogram; 2] {
        let is_left_smaller = left.len() <= right.len();
        let smaller = self.bins.tally(&self.rows[if is_left_smaller { left } else { right }.clone()], &self.weighted);
        add_scaled(parent.as_flattened_mut(), -1.0, smaller.as_flattened());
        if is_left_smaller { [smaller, parent] } else { [parent, smaller] }
    }
}

fn newton_step(rows: &[u32], weighted: &[Weighted], curvatures: &[f64]) -> f64 {
    let mut gradient = 0.0;
    let mut curvature = 0.0;
    for &row in rows {
        gradient += weighted[row as usize][1];
        curvature += curvatures[row as usize];
    }
    // Rows whose probabilities have reached 0 or 1 have no curvature.
    if curvature > 1e-150 { gradient / curvature } else { 0.0 }
}
