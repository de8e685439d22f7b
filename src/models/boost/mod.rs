//! Gradient boosting (Friedman 2001). A model of fewer trees is the first rounds of a larger one.

mod grow;
mod histogram;
mod objective;

use super::Model;
use super::registry::declare::model;
use super::registry::family::{Family, Predicts, Setting, check_at_least};
use super::registry::suggestion::{Suggestion, TableShape};
use crate::data::{Data, Rows};
use crate::diagnostic::{Result, require};
use crate::fitting::cart::CompactTree;
use crate::fitting::tree_counts::TreeCounts;
use crate::learn::{Fitted, Memory, Predictions, Prepared, Seed, Staged, complete, pause};
use crate::resample::Sample;
use grow::Grower;
use histogram::{Bins, MOST_BINS};
use objective::Objective;
use std::sync::OnceLock;

const MOST_DEPTH: u32 = 30;

model! {
    /// Adds `trees` shallow trees, each fitted to the residuals so far and shrunk by `rate`.
    Boost "boost" {
        defaults { rate: f64 = 0.1, max_depth: u32 = 3, min_leaf: u32 = 1, trees: u32 = 100 }
    }
}

impl Model {
    /// Boosting with these numbers of trees.
    pub fn boost(trees: impl IntoIterator<Item = u32>) -> Self {
        let trees = Some(trees.into_iter().collect());
        Self::Boost { trees, rate: None, max_depth: None, min_leaf: None, features: None }
    }
}

impl Family for Boost {
    const PREDICTS: Predicts = Predicts::Either;

    fn prepare(path: &[Self], data: &Data, _: &Setting) -> Result<Box<dyn Prepared>> {
        let counts = TreeCounts::new(path.iter().map(|candidate| candidate.trees));
        Ok(Box::new(PreparedBoost { data: data.clone(), options: path[0].clone(), counts, orders: OnceLock::new() }))
    }

    fn suggest(_: &TableShape) -> Option<Suggestion> {
        Some(Suggestion::new("Boosting", Model::boost([10, 30, 100, 300])).along("trees", "trees"))
    }

    fn check(&self) -> Result<()> {
        check_at_least("trees", self.trees, 1)?;
        require!(self.rate > 0.0 && self.rate <= 1.0, bad_rate("rate", self.rate));
        require!((1..=MOST_DEPTH).contains(&self.max_depth), out_of_range("maxDepth", self.max_depth, 1.0, MOST_DEPTH));
        check_at_least("minLeaf", self.min_leaf, 1)
    }

    fn shares_fit_with(&self, other: &Self) -> bool {
        self.rate == other.rate && self.max_depth == other.max_depth && self.min_leaf == other.min_leaf
    }

    fn complexity(&self) -> Vec<f64> {
        vec![self.max_depth.into(), self.trees.into(), self.rate, -f64::from(self.min_leaf)]
    }
}

struct PreparedBoost {
    data: Data,
    options: Boost,
    counts: TreeCounts,
    /// All rows, in the order of each feature.
    orders: OnceLock<Vec<Vec<u32>>>,
}

struct FittedBoost {
    objective: Objective,
    /// For each round, a tree for each boosted score.
    rounds: Vec<Vec<CompactTree>>,
    counts: TreeCounts,
    /// For each candidate, of every row of the data. They are made round by round, so that this too can be cancelled.
    fitted: Vec<Predictions>,
}

fn add_outputs(tree: &CompactTree, columns: &[&[f64]], rows: &[u32], scores: &mut [f64]) {
    let mut leaves = vec![0; scores.len()];
    tree.find_leaves(columns, rows, &mut leaves);
    rows.iter().for_each(|&row| scores[row as usize] += tree.outputs(leaves[row as usize])[0]);
}

impl PreparedBoost {
    async fn boost(&self, train: &Sample) -> Result<Box<dyn Fitted>> {
        let Self { data, options, counts, .. } = self;
        let columns = Rows::of(data.features()).columns();
        let bins = Bins::new(data, self.orders.get_or_init(|| data.feature_orders()), train);
        let mut grower = Grower::new(data, train, bins, options.max_depth, options.min_leaf.into());
        let objective = Objective::new(data, train);
        let rate = options.rate * objective.damping();
        let mut scores = objective.start(data.rows());
        let mut rounds = Vec::new();
        let mut fitted = vec![Predictions::default(); counts.len()];
        for round in 0..counts.most() {
            let expected = objective.expected(&scores);
            let mut trees = Vec::new();
            for &score in &objective.boosted {
                pause().await;
                let [residuals, curvatures] = objective.derivatives(data, train.weights(), score, &expected[score]);
                let tree = grower.grow(&residuals, &curvatures, rate, &mut scores[score]);
                add_outputs(&tree, &columns, train.absent_rows(), &mut scores[score]);
                trees.push(tree);
            }
            rounds.push(trees);
            counts.ending_at(round).for_each(|candidate| fitted[candidate] = objective.predictions(&scores));
        }
        Ok(Box::new(FittedBoost { objective, rounds, counts: counts.clone(), fitted }))
    }

    fn trees(&self) -> f64 {
        let classes = self.data.task().classes();
        self.counts.most() as f64 * if classes > 2 { classes as f64 } else { 1.0 }
    }

    fn most_leaves(&self, rows: f64) -> f64 {
        libm::exp2(self.options.max_depth.into()).min(rows / f64::from(self.options.min_leaf) + 1.0)
    }

    fn most_bins(&self) -> f64 {
        let of_feature = |feature| match self.data.levels(feature) {
            0 => (2 * MOST_BINS).min(self.data.rows()),
            levels => levels,
        };
        (0..self.data.feature_count()).map(of_feature).sum::<usize>() as f64
    }
}

impl Prepared for PreparedBoost {
    fn fit(&self, train: &Sample, _: Seed) -> Result<Box<dyn Fitted>> {
        complete(self.boost(train))
    }

    fn fit_in_stages<'a>(&'a self, train: &'a Sample, _: Seed) -> Staged<'a, Box<dyn Fitted>> {
        Box::pin(self.boost(train))
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        let per_level = train_rows * (self.data.feature_count() as f64 + 10.0) + 5.0 * test_rows;
        let searching = 3.0 * self.most_leaves(train_rows) * self.most_bins();
        self.trees() * (f64::from(self.options.max_depth) * per_level + searching)
    }

    fn memory(&self) -> Memory {
        let rows = self.data.rows() as f64;
        let binned = rows * self.data.feature_count() as f64 / 2.0;
        let by_row = rows * ((self.counts.len() + 3) * (self.data.task().classes() + 1) + 8) as f64;
        let histograms = f64::from(self.options.max_depth + 3) * self.most_bins();
        let trees = self.trees() * (10.0 + CompactTree::memory(self.most_leaves(rows), 1, self.data.most_levels()));
        Memory { shared: binned, per_fit: binned + by_row + 2.0 * histograms + trees }
    }
}

impl Fitted for FittedBoost {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        if let Some(positions) = rows.positions() {
            return Ok(self.fitted.iter().map(|all| all.at(positions)).collect());
        }
        let columns = rows.columns();
        let all = rows.table_rows();
        let mut scores = self.objective.start(rows.count());
        let mut path = vec![Predictions::default(); self.counts.len()];
        for (round, trees) in self.rounds.iter().enumerate() {
            for (&score, tree) in self.objective.boosted.iter().zip(trees) {
                add_outputs(tree, &columns, &all, &mut scores[score]);
            }
            self.counts.ending_at(round).for_each(|candidate| path[candidate] = self.objective.predictions(&scores));
        }
        Ok(path)
    }
}
