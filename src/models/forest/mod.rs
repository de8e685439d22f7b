//! Random forests (Breiman 2001). A smaller forest is the first trees of a larger one.

mod find_cut;
mod grow;
mod ranks;
mod votes;

use super::registry::declare::model;
use super::registry::family::{Family, Predicts, Setting, check_at_least};
use super::registry::suggestion::{Suggestion, TableShape};
use super::{Missing, Model};
use crate::data::{Data, Rows, Task};
use crate::diagnostic::{Result, require};
use crate::fitting::cart::CompactTree;
use crate::fitting::tree_counts::TreeCounts;
use crate::learn::{FitDescription, Fitted, Memory, Predictions, Prepared, Seed, Staged, complete, pause};
use crate::resample::Sample;
use crate::resample::random::{Draw, Purpose, Stream};
use grow::Grower;
use ranks::Ranks;
use std::cmp::Ordering;
use std::sync::OnceLock;
use votes::Votes;

model! {
    /// Trees on bootstrap samples, each cut chosen among `tries` features drawn afresh.
    Forest "forest" {
        optional { tries: u32 }
        defaults { min_leaf: u32 = 1, trees: u32 = 100 }
    }
}

impl Model {
    /// Forests of these numbers of trees.
    pub fn forest(trees: impl IntoIterator<Item = u32>) -> Self {
        Self::Forest { trees: Some(trees.into_iter().collect()), tries: None, min_leaf: None, features: None }
    }
}

impl Family for Forest {
    const PREDICTS: Predicts = Predicts::Either;

    fn prepare(path: &[Self], data: &Data, setting: &Setting) -> Result<Box<dyn Prepared>> {
        let features = data.feature_count();
        let usual = if data.task().is_regression() { features / 3 } else { features.isqrt() };
        let tries = path[0].tries.map_or(usual.max(1), |tries| tries as usize);
        // Imputing adds marks, which one sample may need and another not.
        require!(tries <= features || setting.missing == Missing::Impute, too_many_tries("tries", tries, features));
        Ok(Box::new(PreparedForest {
            data: data.clone(),
            counts: TreeCounts::new(path.iter().map(|candidate| candidate.trees)),
            tries: tries.min(features),
            min_leaf: path[0].min_leaf.into(),
            orders: OnceLock::new(),
        }))
    }

    fn suggest(_: &TableShape) -> Option<Suggestion> {
        // A forest averages its trees, so more of them fit the training rows no more freely.
        Some(Suggestion::new("Forest", Model::forest([10, 30, 100])).with_axis("trees", "trees", "steadier"))
    }

    fn check(&self) -> Result<()> {
        check_at_least("trees", self.trees, 1)?;
        check_at_least("tries", self.tries.unwrap_or(1), 1)?;
        check_at_least("minLeaf", self.min_leaf, 1)
    }

    fn shares_fit_with(&self, other: &Self) -> bool {
        self.tries == other.tries && self.min_leaf == other.min_leaf
    }

    fn complexity(&self) -> Vec<f64> {
        vec![-f64::from(self.min_leaf), self.tries.unwrap_or(0).into(), self.trees.into()]
    }
}

struct PreparedForest {
    data: Data,
    counts: TreeCounts,
    tries: usize,
    min_leaf: f64,
    /// All rows in the order of each feature, and in the order of all their values.
    orders: OnceLock<(Vec<Vec<u32>>, Vec<u32>)>,
}

struct FittedForest {
    trees: Vec<CompactTree>,
    counts: TreeCounts,
    task: Task,
    /// For each candidate, of every row of the data. They are made tree by tree, so that this too can be cancelled.
    fitted: Vec<Predictions>,
    out_of_bag: Vec<Predictions>,
}

/// Bags are drawn from this order, so that sorting a file does not change its forest.
fn by_values(data: &Data) -> Vec<u32> {
    let mut columns = Rows::of(data.features()).columns();
    columns.insert(0, data.targets());
    let mut rows: Vec<u32> = (0..data.rows() as u32).collect();
    rows.sort_unstable_by(|&a, &b| {
        let mut orders = columns.iter().map(|column| column[a as usize].total_cmp(&column[b as usize]));
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    });
    rows
}

fn draw_bag(rows: usize, copies: &[u32], stream: &mut Stream) -> Sample {
    let mut counts = vec![0; rows];
    copies.iter().zip(stream.resample(copies.len())).for_each(|(&row, drawn)| counts[row as usize] += drawn);
    Sample::new(counts)
}

impl PreparedForest {
    async fn grow(&self, train: &Sample, seed: Seed) -> Result<Box<dyn Fitted>> {
        let Self { data, counts, .. } = self;
        let (by_feature, in_order) = self.orders.get_or_init(|| (data.feature_orders(), by_values(data)));
        let copies = train.copies_in(in_order);
        let mut grower = Grower::new(data, Ranks::new(data, by_feature, train), self.tries, self.min_leaf);
        let unset = vec![Predictions::default(); counts.len()];
        let mut forest = FittedForest {
            trees: Vec::new(),
            counts: counts.clone(),
            task: data.task(),
            fitted: unset.clone(),
            out_of_bag: unset,
        };
        let mut votes = Votes::new(data.rows(), data.task());
        let mut out_of_bag = Votes::new(data.rows(), data.task());
        let mut leaves = vec![0; data.rows()];
        for index in 0..counts.most() {
            pause().await;
            let mut stream = seed.0.stream(Purpose::Forest, index);
            let bag = draw_bag(data.rows(), &copies, &mut stream);
            let tree = grower.grow(&bag, &mut stream, &mut leaves);
            for row in bag.absent_rows().iter().map(|&row| row as usize) {
                out_of_bag.add(row, tree.outputs(leaves[row]));
            }
            votes.add_all(&tree, &leaves);
            forest.trees.push(tree);
            for candidate in counts.ending_at(index) {
                forest.fitted[candidate] = votes.predictions();
                forest.out_of_bag[candidate] = out_of_bag.predictions();
            }
        }
        Ok(Box::new(forest))
    }
}

impl Prepared for PreparedForest {
    fn fit(&self, train: &Sample, seed: Seed) -> Result<Box<dyn Fitted>> {
        complete(self.grow(train, seed))
    }

    fn fit_in_stages<'a>(&'a self, train: &'a Sample, seed: Seed) -> Staged<'a, Box<dyn Fitted>> {
        Box::pin(self.grow(train, seed))
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        let depth = 2.0 * libm::log2(train_rows / self.min_leaf + 2.0);
        // A deep node has few classes left, and tries further features if those offered are constant in it.
        let tried = self.tries as f64 + self.data.feature_count() as f64 / 10.0;
        let per_row = 5.0 * tried * (self.data.task().classes() as f64 / 4.0).max(1.0) + 20.0;
        self.counts.most() as f64 * depth * (train_rows * per_row + 5.0 * test_rows)
    }

    fn memory(&self) -> Memory {
        let rows = self.data.rows() as f64;
        let features = self.data.feature_count() as f64;
        let outputs = self.data.task().classes().max(1);
        // A bag holds about 63% of the rows.
        let leaves = (0.65 * rows + 5.0).min(rows / self.min_leaf + 1.0);
        let trees = (self.counts.most() + 1) as f64 * CompactTree::memory(leaves, outputs, self.data.most_levels());
        let predicted = (2 * (self.counts.len() + 1) * (outputs + 1)) as f64;
        Memory {
            shared: rows * (features + 1.0) / 2.0,
            per_fit: trees + rows * (2.0 * features + predicted + 18.0) + 2000.0,
        }
    }
}

impl Fitted for FittedForest {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        if let Some(positions) = rows.positions() {
            return Ok(self.fitted.iter().map(|all| all.at(positions)).collect());
        }
        let columns = rows.columns();
        let all = rows.table_rows();
        let mut leaves = vec![0; all.len()];
        let mut votes = Votes::new(rows.count(), self.task);
        let mut path = vec![Predictions::default(); self.counts.len()];
        for (index, tree) in self.trees.iter().enumerate() {
            tree.find_leaves(&columns, &all, &mut leaves);
            votes.add_all(tree, &leaves);
            self.counts.ending_at(index).for_each(|candidate| path[candidate] = votes.predictions());
        }
        Ok(path)
    }

    fn describe(&self, candidate: usize) -> FitDescription {
        FitDescription { out_of_bag: Some(self.out_of_bag[candidate].clone()), ..FitDescription::default() }
    }
}
