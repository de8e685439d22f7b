//! Nearest neighbours. One search serves every k.

mod index;
mod kd_tree;
mod search;
mod vote;

use super::Model;
use super::registry::declare::model;
use super::registry::family::{Family, Predicts, Setting, check_at_least};
use super::registry::suggestion::{Suggestion, TableShape, up_to};
use crate::data::{Data, Rows, Task};
use crate::diagnostic::{Notes, Result};
use crate::fitting::coding::Coding;
use crate::fitting::design::{Scale, check_size};
use crate::learn::{Fitted, Memory, Predictions, Prepared, Seed};
use crate::math::order;
use crate::resample::Sample;
use index::{Index, factors};
use search::Search;
use std::sync::{Arc, OnceLock};
use vote::{Stop, average, vote};

model! {
    /// The mean or the vote of the `k` nearest training rows.
    Knn "knn" {
        required { k: u32 }
        defaults { scale: Scale = Scale::Train }
    }
}

impl Model {
    pub fn knn(ks: impl IntoIterator<Item = u32>) -> Self {
        Self::Knn { k: Some(ks.into_iter().collect()), scale: None, features: None }
    }
}

impl Family for Knn {
    const PREDICTS: Predicts = Predicts::Either;

    fn prepare(path: &[Self], data: &Data, _: &Setting) -> Result<Box<dyn Prepared>> {
        check_size("knn", data, 1, 1)?;
        let ks = path.iter().map(|candidate| candidate.k).collect();
        Ok(Box::new(PreparedKnn { data: data.clone(), ks, scale: path[0].scale, index: OnceLock::new() }))
    }

    fn suggest(&TableShape { rows, width, .. }: &TableShape) -> Option<Suggestion> {
        let model = Model::knn(up_to(&[101, 51, 25, 15, 9, 5, 3, 1], rows / 4.0));
        Some(Suggestion::new("KNN", model).along("k", "neighbours").usual_if(rows * rows * width < 1e9))
    }

    fn check(&self) -> Result<()> {
        check_at_least("k", self.k, 1)
    }

    fn shares_fit_with(&self, other: &Self) -> bool {
        self.scale == other.scale
    }

    fn complexity(&self) -> Vec<f64> {
        vec![-f64::from(self.k)]
    }
}

struct PreparedKnn {
    data: Data,
    ks: Vec<u32>,
    scale: Scale,
    index: OnceLock<Arc<Index>>,
}

struct FittedKnn {
    index: Arc<Index>,
    coding: Coding,
    /// What each axis is multiplied by.
    factors: Vec<f64>,
    /// The sample's count and mean target at each position of the index.
    counts: Vec<u32>,
    targets: Vec<f64>,
    size: u32,
    ks: Vec<u32>,
    task: Task,
}

impl Prepared for PreparedKnn {
    fn fit(&self, train: &Sample, _: Seed) -> Result<Box<dyn Fitted>> {
        let index = self.index.get_or_init(|| Arc::new(Index::new(&self.data, self.scale))).clone();
        let coding = Coding::new(&self.data, train.weights());
        let factors = factors(&coding.apply(Rows::of(self.data.features())), train.weights(), self.scale);
        let (counts, targets) = index.totals(train, self.data.targets());
        let size = train.size() as u32;
        Ok(Box::new(FittedKnn {
            index,
            coding,
            factors,
            counts,
            targets,
            size,
            ks: self.ks.clone(),
            task: self.data.task(),
        }))
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        // A k-d tree prunes less with each axis, and hardly at all beyond ten.
        let axes = self.data.coded_width() as f64;
        let k = f64::from(self.ks.iter().copied().max().unwrap_or(1));
        let visited = ((k + 32.0) * libm::exp2(axes.min(40.0))).min(train_rows);
        test_rows * visited * (axes + 4.0) + train_rows * (axes + 4.0) * 5.0
    }

    fn memory(&self) -> Memory {
        let axes = self.data.coded_width() as f64;
        let rows = self.data.rows() as f64;
        Memory { shared: rows * (1.25 * axes + 4.0), per_fit: rows * (2.0 * axes + 14.0) }
    }
}

impl Fitted for FittedKnn {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        let ks: Vec<f64> = self.ks.iter().map(|&k| k.min(self.size).into()).collect();
        let path: Vec<Stop> = order(&ks).iter().map(|&place| (place as usize, ks[place as usize])).collect();
        let largest = path.last().map_or(1, |&(_, k)| k as u32);
        let blank = |&k: &u32| {
            Predictions::failed(rows.count(), self.task).with_notes(Notes::FEW_NEIGHBOURS.when(k > self.size))
        };
        let mut predictions: Vec<Predictions> = self.ks.iter().map(blank).collect();

        let points = self.coding.apply(rows);
        let mut search = Search::new(&self.index.tree, &self.counts, &self.factors);
        let mut query = vec![0.0; points.nrows()];
        for slot in self.index.query_order(rows).into_iter().map(|slot| slot as usize) {
            query.iter_mut().enumerate().for_each(|(axis, value)| *value = points[(axis, slot)]);
            match (search.nearest(&query, largest), self.task) {
                ([], _) => {}
                (nearest, Task::Regression) => average(nearest, &self.targets, &path, slot, &mut predictions),
                (nearest, Task::Classification { classes }) => {
                    vote(nearest, (&self.targets, classes), &path, slot, &mut predictions);
                }
            }
        }
        Ok(predictions)
    }
}
