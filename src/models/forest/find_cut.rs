//! Finds the best cut of one node along one feature, given a key for each row that puts the rows in order.

use crate::data::Task;
use crate::fitting::cart::{best_step, gain_to_beat};
use crate::math::order;
use crate::math::running::{Binning, RunningTotal, SparseBins, Weighted};

/// A row of a bag.
#[derive(Clone, Copy, Default)]
pub(super) struct Member {
    pub row: u32,
    pub copies: u32,
    pub target: f64,
}

/// Rows whose key is at most `low` go left.
#[derive(Clone, Copy)]
pub(super) struct KeyCut {
    pub gain: f64,
    pub low: u32,
    pub is_left_heavier: bool,
}

pub(super) struct CutFinder {
    task: Task,
    min_leaf: f64,
    /// The current node's weight.
    weight: f64,
    /// What its targets are measured from, to keep their digits; its sum of them, or its weight in each class.
    origin: f64,
    sums: Vec<f64>,
    /// Gini impurity is the squared error of the class indicators. Of two classes, one says it all.
    classes: Vec<usize>,
    /// For each row of the node, its weight and its weighted target or indicator.
    pairs: Vec<Weighted>,
    bins: SparseBins,
    steps: Vec<RunningTotal>,
    imbalances: Vec<f64>,
}

impl CutFinder {
    pub fn new(task: Task, rows: usize, most_keys: usize, min_leaf: f64) -> Self {
        Self {
            task,
            min_leaf,
            weight: 0.0,
            origin: 0.0,
            sums: vec![0.0; task.classes().max(1)],
            classes: Vec::new(),
            pairs: vec![[0.0; 2]; rows],
            bins: SparseBins::new(most_keys),
            steps: vec![([0.0; 2], 0); most_keys],
            imbalances: Vec::new(),
        }
    }

    /// Makes these rows the current node, and says whether it may be cut.
    #[inline(never)]
    pub fn enter(&mut self, members: &[Member]) -> bool {
        let first = members[0].target;
        if self.task.is_regression() {
            self.origin = first;
            [self.weight, self.sums[0]] = self.weigh(members, |target| target - first);
        } else {
            self.sums.fill(0.0);
            self.classes.clear();
            members.iter().for_each(|member| self.sums[member.target as usize] += f64::from(member.copies));
            self.weight = self.sums.iter().sum();
            self.classes.extend((0..self.sums.len()).filter(|&class| self.sums[class] > 0.0));
            if let [_, second] = self.classes[..] {
                self.classes.remove(0);
                self.weigh_class(members, second);
            }
        }
        self.weight >= 2.0 * self.min_leaf && members.iter().any(|member| member.target != first)
    }

    /// Also gives the sum of the pairs.
    fn weigh(&mut self, members: &[Member], response: impl Fn(f64) -> f64) -> Weighted {
        let mut all = [0.0; 2];
        for (pair, member) in self.pairs.iter_mut().zip(members) {
            let weight = f64::from(member.copies);
            *pair = [weight, weight * response(member.target)];
            all = [all[0] + pair[0], all[1] + pair[1]];
        }
        all
    }

    fn weigh_class(&mut self, members: &[Member], class: usize) {
        self.weigh(members, |target| f64::from(target == class as f64));
    }

    pub fn weight(&self) -> f64 {
        self.weight
    }

    /// The node's mean, or its share of each class.
    pub fn output(&self) -> impl Iterator<Item = f64> {
        self.sums.iter().map(|sum| self.origin + sum / self.weight)
    }

    /// How many ways there are to order a category's levels.
    pub fn orderings(&self) -> usize {
        self.classes.len().max(1)
    }

    /// Turns `keys` that stand for levels into their places in order of the mean target, or of the share of one class.
    /// The best subset of levels is then a prefix (Breiman et al. 1984). Gives the old key of each new one.
    pub fn order_levels(&mut self, members: &[Member], keys: &mut [u32], bound: usize, ordering: usize) -> Vec<usize> {
        if self.classes.len() > 1 {
            self.weigh_class(members, self.classes[ordering]);
        }
        let count = self.bins.running_totals(keys, Binning::exact(bound), &self.pairs, &mut self.steps);
        let mut before = [0.0; 2];
        let mean = |&([weight, sum], _): &RunningTotal| {
            let [earlier_weight, earlier_sum] = std::mem::replace(&mut before, [weight, sum]);
            (sum - earlier_sum) / (weight - earlier_weight)
        };
        let means: Vec<f64> = self.steps[..count].iter().map(mean).collect();
        let old_keys: Vec<usize> = order(&means).iter().map(|&step| self.steps[step as usize].1).collect();
        let mut new_keys = vec![0; bound];
        old_keys.iter().zip(0..).for_each(|(&old, new)| new_keys[old] = new);
        keys.iter_mut().for_each(|key| *key = new_keys[*key as usize]);
        old_keys
    }

    /// The best cut, if it gains more than `floor`.
    pub fn best_cut(&mut self, members: &[Member], keys: &[u32], binning: Binning, floor: f64) -> Option<KeyCut> {
        let (gain, step) = if self.classes.len() > 1 {
            self.best_step_of_many_classes(members, keys, binning, floor)?
        } else {
            let last = self.bins.running_totals(keys, binning, &self.pairs, &mut self.steps) - 1;
            best_step(&self.steps[..last], self.steps[last].0, self.min_leaf, floor)?
        };
        let ([left_weight, _], low) = self.steps[step];
        Some(KeyCut { gain, low: binning.greatest_in(low), is_left_heavier: 2.0 * left_weight >= self.weight })
    }

    fn best_step_of_many_classes(
        &mut self,
        members: &[Member],
        keys: &[u32],
        binning: Binning,
        floor: f64,
    ) -> Option<(f64, usize)> {
        self.imbalances.clear();
        for i in 0..self.classes.len() {
            let class = self.classes[i];
            self.weigh_class(members, class);
            let count = self.bins.running_totals(keys, binning, &self.pairs, &mut self.steps);
            self.imbalances.resize(count - 1, 0.0);
            for (imbalance, ([weight, sum], _)) in self.imbalances.iter_mut().zip(&self.steps) {
                *imbalance += (sum * self.weight - self.sums[class] * weight).powi(2);
            }
        }
        let mut best = None;
        let mut least = floor;
        for (step, (imbalance, &([weight, _], _))) in self.imbalances.iter().zip(&self.steps).enumerate() {
            let gain = imbalance / (weight * (self.weight - weight) * self.weight);
            if gain > least && weight.min(self.weight - weight) >= self.min_leaf {
                least = gain_to_beat(gain);
                best = Some((gain, step));
            }
        }
        best
    }
}
