//! Bins a training sample's features, so that a node's best cut follows from its totals in each bin.

use crate::data::Data;
use crate::fitting::cart::{Cut, best_step, gain_to_beat};
use crate::math::running::{RunningTotal, Weighted, add_to_bins, running_bin_totals};
use crate::math::{gather, order};
use crate::resample::Sample;
use std::ops::Range;

/// A numeric feature with more distinct values than this is cut only between bins of about equal weight.
pub(super) const MOST_BINS: usize = 256;
/// In a long tail a bin of equal weight would hold values far apart, so none spans more than this share of the range.
const WIDEST_BIN: f64 = 1.0 / 128.0;

/// A node's weight and weighted residuals, in every bin of every feature.
pub(super) type Histogram = Vec<Weighted>;

pub(super) struct Bins<'a> {
    data: &'a Data,
    /// Each feature's bins, in order.
    spans: Vec<Range<usize>>,
    /// The least and the greatest value in each bin.
    extents: Vec<[f64; 2]>,
    /// Row by row, its bin in each feature.
    codes: Vec<u32>,
}

/// The best cut found so far, before it is worth writing out.
struct Found {
    gain: f64,
    feature: usize,
    step: usize,
}

/// The greatest value that may share a bin with its least, given the distinct values in order. Widths are measured on
/// a scale that is linear in the middle and logarithmic in the tails, so that one outlier cannot widen every bin.
fn bin_reach(values: &[f64]) -> impl Fn(f64) -> f64 + use<> {
    let [least, lower, median, upper, greatest] =
        [0, 1, 2, 3, 4].map(|quarter| values[(values.len() - 1) * quarter / 4]);
    let scaled = move |value: f64| libm::asinh((value - median) / (upper - lower));
    let width = WIDEST_BIN * (scaled(greatest) - scaled(least));
    move |value| median + (upper - lower) * libm::sinh(scaled(value) + width)
}

impl<'a> Bins<'a> {
    /// `orders` has all rows in the order of each feature.
    pub fn new(data: &'a Data, orders: &[Vec<u32>], train: &Sample) -> Self {
        let width = data.feature_count();
        let mut bins = Self { data, spans: Vec::new(), extents: Vec::new(), codes: vec![0; width * data.rows()] };
        for (feature, order) in orders.iter().enumerate() {
            let rows: Vec<u32> = order.iter().copied().filter(|&row| train.counts()[row as usize] > 0).collect();
            bins.add_feature(feature, &rows, train);
        }
        bins
    }

    fn add_feature(&mut self, feature: usize, rows: &[u32], train: &Sample) {
        let x = self.data.feature(feature);
        let ties: Vec<&[u32]> = rows.chunk_by(|&a, &b| x[a as usize] == x[b as usize]).collect();
        let values: Vec<f64> = ties.iter().map(|tie| x[tie[0] as usize]).collect();
        let is_exact = self.data.levels(feature) > 0 || values.len() <= MOST_BINS;
        let reach_of = bin_reach(&values);
        let first = self.extents.len();
        let mut unplaced = train.size() as f64;
        let mut unfilled = 0.0;
        let mut shares_left = MOST_BINS;
        let mut reach = f64::INFINITY;
        for (tie, &value) in ties.iter().zip(&values) {
            let weight: f64 = tie.iter().map(|&row| train.weights()[row as usize]).sum();
            let is_full = unfilled < weight / 2.0;
            if is_full {
                // Sharing out only what is left keeps one common value from using up the bins.
                unfilled = unplaced / shares_left.max(1) as f64;
                shares_left = shares_left.saturating_sub(1);
            }
            if is_exact || is_full || value > reach {
                self.extents.push([value; 2]);
                reach = reach_of(value);
            }
            let bin = self.extents.len() - 1;
            self.extents[bin][1] = value;
            unfilled -= weight;
            unplaced -= weight;
            tie.iter().for_each(|&row| self.codes[row as usize * self.data.feature_count() + feature] = bin as u32);
        }
        self.spans.push(first..self.extents.len());
    }

    #[inline(never)]
    pub fn tally(&self, rows: &[u32], weighted: &[Weighted]) -> Histogram {
        let width = self.spans.len();
        let mut histogram = vec![[0.0; 2]; self.extents.len()];
        for &row in rows {
            add_to_bins(&mut histogram, &self.codes[row as usize * width..][..width], weighted[row as usize]);
        }
        histogram
    }

    /// A list long enough for the running totals of any feature.
    pub fn steps(&self) -> Vec<RunningTotal> {
        vec![([0.0; 2], 0); self.spans.iter().map(Range::len).max().unwrap_or(0)]
    }

    /// The cut that most lowers the squared error of the residuals, if any does by more than rounding.
    pub fn best_cut(&self, histogram: &[Weighted], min_leaf: f64, steps: &mut [RunningTotal]) -> Option<Cut> {
        let mut best: Option<Found> = None;
        for feature in 0..self.spans.len() {
            let count = self.running_totals(feature, histogram, steps);
            let all @ [weight, sum] = steps[count - 1].0;
            let floor = best.as_ref().map_or(1e-12 * sum * sum / weight, |best| gain_to_beat(best.gain));
            if let Some((gain, step)) = best_step(&steps[..count - 1], all, min_leaf, floor) {
                best = Some(Found { gain, feature, step });
            }
        }
        let Found { feature, step, .. } = best?;
        let count = self.running_totals(feature, histogram, steps);
        Some(self.cut_after(feature, &steps[..count], step))
    }

    /// Lists the totals after each bin that holds any weight, and returns how many there are.
    fn running_totals(&self, feature: usize, histogram: &[Weighted], steps: &mut [RunningTotal]) -> usize {
        let bins = &histogram[self.spans[feature].clone()];
        if self.data.levels(feature) <= 2 {
            return running_bin_totals(bins, steps);
        }
        // The best subset of levels is a prefix of them in order of their means (Breiman et al. 1984).
        let by_mean = order(&bins.iter().map(|[weight, sum]| sum / weight.max(1.0)).collect::<Vec<_>>());
        let count = running_bin_totals(&gather(bins, &by_mean), steps);
        steps[..count].iter_mut().for_each(|(_, bin)| *bin = by_mean[*bin] as usize);
        count
    }

    fn cut_after(&self, feature: usize, steps: &[RunningTotal], step: usize) -> Cut {
        let extents = &self.extents[self.spans[feature].clone()];
        let levels = self.data.levels(feature);
        if levels == 0 {
            return Cut::between(feature, extents[steps[step].1][1], extents[steps[step + 1].1][0]);
        }
        let present: Vec<usize> = steps.iter().map(|&(_, bin)| extents[bin][0] as usize).collect();
        let weight = |step: usize| steps[step].0[0];
        Cut::of_levels(feature, levels, &present, &present[..=step], weight(step) * 2.0 >= weight(steps.len() - 1))
    }
}
