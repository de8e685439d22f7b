//! Finds a node's best cut. Gini impurity is the squared error of the class indicators, so one
//! measure serves both kinds of target.

use super::Minimums;
use crate::dataset::Dataset;
use crate::math::kernels::Lines;
use crate::math::order;
use crate::math::pair::Pair;

/// With more than two classes, all subsets are tried up to this many levels.
const MOST_LEVELS_TO_ENUMERATE: usize = 10;

pub(super) enum Cut {
    AtMost { feature: usize, threshold: f64 },
    Levels { feature: usize, left: Vec<bool> },
}

impl Cut {
    /// Notes, for each of `points`, whether it goes left.
    pub fn mark(&self, data: &Dataset, points: &[u32], goes_left: &mut [bool]) {
        let points = points.iter().map(|&point| point as usize);
        match self {
            Self::AtMost { feature, threshold } => {
                let x = data.x.line(*feature);
                points.for_each(|point| goes_left[point] = x[point] <= *threshold);
            }
            Self::Levels { feature, left } => {
                let x = data.x.line(*feature);
                points.for_each(|point| goes_left[point] = left[x[point] as usize]);
            }
        }
    }
}

/// Whether a feature takes one value on rows that are in its order.
pub(super) fn is_constant(x: &[f64], rows: &[u32]) -> bool {
    x[rows[0] as usize] == x[rows[rows.len() - 1] as usize]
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
    pub fn output(&self) -> Vec<f64> {
        self.sums.iter().map(|sum| self.origin + sum / self.weight).collect()
    }

    fn emptied(&self) -> Self {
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

pub(super) struct Seeker<'a> {
    data: &'a Dataset,
    weights: Vec<f64>,
    minimums: Minimums,
    /// For each row of the node in hand, its weight and its share of the one sum.
    shares: Vec<[f64; 2]>,
    /// For each place where a feature's value changes, the running totals of those shares, and its position.
    steps: Vec<([f64; 2], usize)>,
}

/// A later cut must be better by more than rounding. A gain of 0 still counts, as in scikit-learn.
fn bar(gain: f64) -> f64 {
    gain * (1.0 + 1e-11)
}

impl<'a> Seeker<'a> {
    pub fn new(data: &'a Dataset, weights: Vec<f64>, minimums: Minimums) -> Self {
        Self {
            data,
            minimums,
            shares: vec![[0.0; 2]; weights.len()],
            steps: vec![([0.0; 2], 0); weights.len()],
            weights,
        }
    }

    /// Takes a node in hand, for `best_cut`.
    pub fn totals(&mut self, rows: &[u32]) -> Totals {
        let first = self.data.y[rows[0] as usize];
        let is_pure = rows.iter().all(|&row| self.data.y[row as usize] == first);
        let origin = if self.data.classes == 0 { first } else { 0.0 };
        let mut totals = Totals { weight: 0.0, sums: vec![0.0; self.data.classes.max(1)], origin, is_pure };
        if self.data.classes > 2 {
            rows.iter().for_each(|&row| self.count(&mut totals, row));
            return totals;
        }
        let mut sums = Pair::both(0.0);
        for row in rows.iter().map(|&row| row as usize) {
            self.shares[row] = [self.weights[row], self.weights[row] * (self.data.y[row] - origin)];
            sums = sums + Pair::new(self.shares[row]);
        }
        let [weight, sum] = sums.values();
        totals.weight = weight;
        totals.sums[0] = weight - sum;
        totals.sums[self.data.classes.saturating_sub(1)] = sum;
        totals
    }

    #[inline]
    fn count(&self, totals: &mut Totals, row: u32) {
        let (weight, y) = (self.weights[row as usize], self.data.y[row as usize]);
        totals.weight += weight;
        match self.data.classes {
            0 => totals.sums[0] += weight * (y - totals.origin),
            _ => totals.sums[y as usize] += weight,
        }
    }

    fn allows(&self, node: &Totals, left_weight: f64) -> bool {
        left_weight >= self.minimums.leaf && node.weight - left_weight >= self.minimums.leaf
    }

    /// `lists` gives the node's rows in the order of each feature.
    pub fn best_cut<'r>(&mut self, node: &Totals, lists: impl Iterator<Item = &'r [u32]>) -> Option<(f64, Cut)> {
        if node.is_pure || node.weight < self.minimums.split.max(2.0 * self.minimums.leaf) {
            return None;
        }
        let mut best: Option<(f64, Cut)> = None;
        let (entries, points) = (self.data.x.entries(), self.data.points());
        for (feature, rows) in lists.enumerate() {
            let x = &entries[feature * points..];
            if is_constant(x, rows) {
                continue;
            }
            let found = match (self.data.levels[feature], self.data.classes) {
                // Two levels divide in only one way.
                (0 | 2, ..=2) => self.best_step_of_one_sum(node, x, rows).map(|step| threshold(feature, x, rows, step)),
                (0 | 2, _) => self.best_step(node, x, rows).map(|step| threshold(feature, x, rows, step)),
                _ => self.best_subset(node, feature, rows),
            };
            if found.as_ref().is_some_and(|(gain, _)| best.as_ref().is_none_or(|(best, _)| *gain > bar(*best))) {
                best = found;
            }
        }
        best
    }

    /// The best gain, and the position of the last row on the left.
    fn best_step(&self, node: &Totals, x: &[f64], rows: &[u32]) -> Option<(f64, usize)> {
        let (mut left, mut best) = (node.emptied(), (-1.0, 0));
        for (i, pair) in rows.windows(2).enumerate() {
            self.count(&mut left, pair[0]);
            if x[pair[0] as usize] < x[pair[1] as usize]
                && self.allows(node, left.weight)
                && node.gain(&left) > bar(best.0)
            {
                best = (node.gain(&left), i);
            }
        }
        (best.0 >= 0.0).then_some(best)
    }

    /// As `best_step`, for a number or two classes, where one running sum in a register is enough.
    fn best_step_of_one_sum(&mut self, node: &Totals, x: &[f64], rows: &[u32]) -> Option<(f64, usize)> {
        let (all, sums) = (node.sums[node.sums.len() - 1], node.sums.len() as f64);
        let (count, mut best) = (running_totals(&self.shares, x, rows, &mut self.steps), (-1.0, 0));
        for &([weight, sum], i) in &self.steps[..count] {
            let (imbalance, spread) = ((sum * node.weight - all * weight).powi(2), weight * (node.weight - weight));
            if imbalance > bar(best.0) * spread && self.allows(node, weight) {
                best = (imbalance / spread, i);
            }
        }
        (best.0 >= 0.0).then_some((best.0 * sums / node.weight, best.1))
    }

    fn best_subset(&self, node: &Totals, feature: usize, rows: &[u32]) -> Option<(f64, Cut)> {
        let code = |row: &u32| self.data.x[(feature, *row as usize)] as usize;
        let level = |rows: &[u32]| {
            let mut totals = node.emptied();
            rows.iter().for_each(|&row| self.count(&mut totals, row));
            (code(&rows[0]), totals)
        };
        let levels: Vec<(usize, Totals)> = rows.chunk_by(|a, b| code(a) == code(b)).map(level).collect();
        let mut best: (f64, Vec<u32>, f64) = (-1.0, Vec::new(), 0.0);
        let mut try_prefixes = |sequence: &[u32]| {
            let mut left = node.emptied();
            for (i, &level) in sequence.iter().enumerate() {
                left.add(&levels[level as usize].1);
                if self.allows(node, left.weight) && node.gain(&left) > bar(best.0) {
                    best = (node.gain(&left), sequence[..=i].to_vec(), left.weight);
                }
            }
        };
        if self.data.classes > 2 && levels.len() <= MOST_LEVELS_TO_ENUMERATE {
            for subset in 1..1u32 << (levels.len() - 1) {
                try_prefixes(&(0..levels.len() as u32).filter(|level| subset >> level & 1 == 1).collect::<Vec<_>>());
            }
        } else {
            // For one sum, the best subset is a prefix of the levels in order of their means (Breiman et al. 1984).
            for sum in usize::from(self.data.classes == 2)..node.sums.len() {
                try_prefixes(&order(
                    &levels.iter().map(|(_, totals)| totals.sums[sum] / totals.weight).collect::<Vec<_>>(),
                ));
            }
        }
        let (gain, chosen, left_weight) = best;
        // A level that the node lacks follows the heavier side.
        let mut left = vec![left_weight * 2.0 >= node.weight; self.data.levels[feature]];
        levels.iter().for_each(|(code, _)| left[*code] = false);
        chosen.iter().for_each(|&level| left[levels[level as usize].0] = true);
        (gain >= 0.0).then_some((gain, Cut::Levels { feature, left }))
    }
}

/// Lists the totals at each change of `x`, without a branch; returns how many changes there are.
#[inline(never)]
fn running_totals(shares: &[[f64; 2]], x: &[f64], rows: &[u32], steps: &mut [([f64; 2], usize)]) -> usize {
    let (x, first) = (&x[..shares.len()], rows[0] as usize);
    let (mut totals, mut last, mut count) = (Pair::new(shares[first]), x[first], 0);
    for (i, &row) in rows[1..].iter().enumerate() {
        steps[count] = (totals.values(), i);
        count += usize::from(last < x[row as usize]);
        (totals, last) = (totals + Pair::new(shares[row as usize]), x[row as usize]);
    }
    count
}

fn threshold(feature: usize, x: &[f64], rows: &[u32], (gain, last_left): (f64, usize)) -> (f64, Cut) {
    let (low, high) = (x[rows[last_left] as usize], x[rows[last_left + 1] as usize]);
    // Between adjacent doubles the midpoint may round up to the higher.
    let middle = low / 2.0 + high / 2.0;
    (gain, Cut::AtMost { feature, threshold: if (low..high).contains(&middle) { middle } else { low } })
}
