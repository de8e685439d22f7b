//! Finds a node's best cut. Gini impurity is the squared error of the class indicators, so one
//! measure serves both kinds of target.

use super::bins::{Layout, Layouts};
use super::node_rows::{NodeRows, is_constant};
use crate::data::{Data, Task};
use crate::fitting::cart::{Cut, best_step, gain_to_beat};
use crate::math::running::{RunningTotal, Weighted, running_bin_totals, running_totals, weigh_rows};
use crate::math::{gather, order};
use std::ops::Range;

/// With more than two classes, all subsets are tried up to this many levels.
const MOST_LEVELS_TO_ENUMERATE: usize = 10;

/// The least weight of a leaf, and of a node that may be cut.
#[derive(Clone, Copy)]
pub(super) struct Minimums {
    pub leaf: f64,
    pub split: f64,
}

/// The weight of some rows, and their sum of targets or their weight in each class.
#[derive(Clone)]
pub(super) struct Totals {
    weight: f64,
    sums: Vec<f64>,
    /// Subtracted from numeric targets, to keep their digits.
    origin: f64,
    is_pure: bool,
}

impl Totals {
    /// The mean, or the share of each class.
    pub fn output(&self) -> impl Iterator<Item = f64> {
        self.sums.iter().map(|sum| self.origin + sum / self.weight)
    }

    fn empty_like(&self) -> Self {
        Self { weight: 0.0, sums: vec![0.0; self.sums.len()], ..*self }
    }

    fn add(&mut self, other: &Self) {
        self.weight += other.weight;
        self.sums.iter_mut().zip(&other.sums).for_each(|(sum, other)| *sum += other);
    }

    /// How much cutting `left` off lowers the impurity.
    fn gain(&self, left: &Self) -> f64 {
        let imbalance = |(own, all): (&f64, &f64)| (own * self.weight - all * left.weight).powi(2);
        left.sums.iter().zip(&self.sums).map(imbalance).sum::<f64>()
            / (left.weight * (self.weight - left.weight) * self.weight)
    }
}

pub(super) struct CutFinder<'a> {
    data: &'a Data,
    task: Task,
    layouts: &'a Layouts,
    weights: &'a [f64],
    minimums: Minimums,
    /// For each row of the current node, its weight and its weighted target.
    weighted: Vec<Weighted>,
    /// Those, summed in each bin.
    bins: Vec<Weighted>,
    /// For each place where a feature's value changes, the running totals of those, and its position.
    steps: Vec<RunningTotal>,
}

impl<'a> CutFinder<'a> {
    pub fn new(data: &'a Data, layouts: &'a Layouts, weights: &'a [f64], minimums: Minimums) -> Self {
        Self {
            data,
            task: data.task(),
            layouts,
            minimums,
            bins: vec![[0.0; 2]; layouts.values.len()],
            weighted: vec![[0.0; 2]; weights.len()],
            steps: vec![([0.0; 2], 0); weights.len()],
            weights,
        }
    }

    /// Makes these rows the current node, for `best_cut`.
    pub fn totals(&mut self, rows: &[u32]) -> Totals {
        let y = self.data.targets();
        let first = y[rows[0] as usize];
        let is_pure = rows.iter().all(|&row| y[row as usize] == first);
        let origin = if self.task.is_regression() { first } else { 0.0 };
        let mut totals = Totals { weight: 0.0, sums: vec![0.0; self.task.classes().max(1)], origin, is_pure };
        if self.task.classes() > 2 {
            rows.iter().for_each(|&row| self.count(&mut totals, row));
            return totals;
        }
        let [weight, sum] = weigh_rows(rows, self.weights, y, origin, &mut self.weighted);
        totals.weight = weight;
        totals.sums[0] = weight - sum;
        totals.sums[self.task.classes().saturating_sub(1)] = sum;
        totals
    }

    #[inline]
    fn count(&self, totals: &mut Totals, row: u32) {
        let weight = self.weights[row as usize];
        let y = self.data.targets()[row as usize];
        totals.weight += weight;
        match self.task {
            Task::Regression => totals.sums[0] += weight * (y - totals.origin),
            Task::Classification { .. } => totals.sums[y as usize] += weight,
        }
    }

    fn allows(&self, node: &Totals, left_weight: f64) -> bool {
        left_weight >= self.minimums.leaf && node.weight - left_weight >= self.minimums.leaf
    }

    pub fn may_divide(&self, node: &Totals) -> bool {
        !node.is_pure && node.weight >= self.minimums.split.max(2.0 * self.minimums.leaf)
    }

    /// The current node's best cut, and its gain. Of equals, the first.
    pub fn best_cut(&mut self, node: &Totals, rows: &NodeRows, span: &Range<usize>) -> Option<(f64, Cut)> {
        self.layouts.tally(rows.of(span), &self.weighted, &mut self.bins);
        let mut best: Option<(f64, Cut)> = None;
        for feature in 0..self.data.feature_count() {
            let floor = best.as_ref().map_or(-1.0, |(gain, _)| *gain);
            let found = match &self.layouts.features[feature] {
                Layout::Binned(bins) => self.best_binned_cut(node, feature, bins.clone(), floor),
                Layout::Sorted(_) => self.best_sorted_cut(node, feature, rows.by_feature(feature, span), floor),
            };
            if found.as_ref().is_some_and(|(gain, _)| *gain > gain_to_beat(floor)) {
                best = found;
            }
        }
        best.map(|(gain, cut)| (gain, self.by_level(cut, node, rows.of(span))))
    }

    /// Two levels are searched as numbers, but a new row's third level must follow the heavier side.
    fn by_level(&self, cut: Cut, node: &Totals, rows: &[u32]) -> Cut {
        match cut {
            Cut::AtMost { feature, .. } if self.data.levels(feature) == 2 => {
                let x = self.data.feature(feature);
                let second: f64 = rows.iter().map(|&row| self.weights[row as usize] * x[row as usize]).sum();
                Cut::of_levels(feature, 2, &[0, 1], &[0], second * 2.0 <= node.weight)
            }
            other => other,
        }
    }

    fn best_binned_cut(&mut self, node: &Totals, feature: usize, bins: Range<usize>, floor: f64) -> Option<(f64, Cut)> {
        let values = &self.layouts.values[bins.clone()];
        let bins = &self.bins[bins];
        let count = running_bin_totals(bins, &mut self.steps);
        let (gain, step) = self.best_step_of_one_sum(node, count - 1, floor)?;
        Some((gain, Cut::between(feature, values[self.steps[step].1], values[self.steps[step + 1].1])))
    }

    fn best_sorted_cut(&mut self, node: &Totals, feature: usize, rows: &[u32], floor: f64) -> Option<(f64, Cut)> {
        let x = self.data.feature(feature);
        let (gain, last_left) = match (self.data.levels(feature), self.task.classes()) {
            _ if is_constant(x, rows) => return None,
            // Two levels divide in only one way.
            (0 | 2, ..=2) => {
                let count = running_totals(&self.weighted, x, rows, &mut self.steps);
                self.best_step_of_one_sum(node, count, floor).map(|(gain, step)| (gain, self.steps[step].1))?
            }
            (0 | 2, _) => self.best_step_of_many_sums(node, x, rows)?,
            _ => return self.best_subset(node, feature, rows),
        };
        Some((gain, Cut::between(feature, x[rows[last_left] as usize], x[rows[last_left + 1] as usize])))
    }

    /// The best gain, and the position of the last row on the left.
    fn best_step_of_many_sums(&self, node: &Totals, x: &[f64], rows: &[u32]) -> Option<(f64, usize)> {
        let mut left = node.empty_like();
        let mut best = (-1.0, 0);
        for (i, pair) in rows.windows(2).enumerate() {
            self.count(&mut left, pair[0]);
            if x[pair[0] as usize] < x[pair[1] as usize]
                && self.allows(node, left.weight)
                && node.gain(&left) > gain_to_beat(best.0)
            {
                best = (node.gain(&left), i);
            }
        }
        (best.0 >= 0.0).then_some(best)
    }

    /// For a number or two classes, one running sum is enough: the best of the first `count` steps, and its gain.
    fn best_step_of_one_sum(&self, node: &Totals, count: usize, floor: f64) -> Option<(f64, usize)> {
        let all = [node.weight, node.sums[node.sums.len() - 1]];
        let sums = node.sums.len() as f64;
        best_step(&self.steps[..count], all, self.minimums.leaf, floor / sums).map(|(gain, step)| (gain * sums, step))
    }

    fn best_subset(&self, node: &Totals, feature: usize, rows: &[u32]) -> Option<(f64, Cut)> {
        let code = |row: &u32| self.data.feature(feature)[*row as usize] as usize;
        let level = |rows: &[u32]| {
            let mut totals = node.empty_like();
            rows.iter().for_each(|&row| self.count(&mut totals, row));
            (code(&rows[0]), totals)
        };
        let levels: Vec<(usize, Totals)> = rows.chunk_by(|a, b| code(a) == code(b)).map(level).collect();
        let mut best: (f64, Vec<u32>, f64) = (-1.0, Vec::new(), 0.0);
        let mut try_prefixes = |sequence: &[u32]| {
            let mut left = node.empty_like();
            for (i, &level) in sequence.iter().enumerate() {
                left.add(&levels[level as usize].1);
                if self.allows(node, left.weight) && node.gain(&left) > gain_to_beat(best.0) {
                    best = (node.gain(&left), sequence[..=i].to_vec(), left.weight);
                }
            }
        };
        if self.task.classes() > 2 && levels.len() <= MOST_LEVELS_TO_ENUMERATE {
            for subset in 1..1u32 << (levels.len() - 1) {
                try_prefixes(&(0..levels.len() as u32).filter(|level| subset >> level & 1 == 1).collect::<Vec<_>>());
            }
        } else {
            // For one sum, the best subset is a prefix of the levels in order of their means (Breiman et al. 1984).
            for sum in usize::from(self.task.classes() == 2)..node.sums.len() {
                try_prefixes(&order(
                    &levels.iter().map(|(_, totals)| totals.sums[sum] / totals.weight).collect::<Vec<_>>(),
                ));
            }
        }
        let (gain, chosen, left_weight) = best;
        let present: Vec<usize> = levels.iter().map(|(code, _)| *code).collect();
        let is_left_heavier = left_weight * 2.0 >= node.weight;
        let cut =
            Cut::of_levels(feature, self.data.levels(feature), &present, &gather(&present, &chosen), is_left_heavier);
        (gain >= 0.0).then_some((gain, cut))
    }
}
