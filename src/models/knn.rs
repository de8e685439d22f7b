//! Nearest neighbours. One search serves every k.

use super::design::{Scale, coded, scaling};
use super::kd_tree::{KdTree, Neighbour, Search, TIE};
use crate::Notes;
use crate::dataset::Dataset;
use crate::learner::{Learner, Prediction};
use crate::math::kernels::{Lines, Matrix};
use crate::math::{gather, order};
use crate::split::Sample;
use std::cell::OnceCell;
use std::rc::Rc;

pub(crate) struct Knn {
    data: Rc<Dataset>,
    ks: Vec<u32>,
    scale: Scale,
    index: OnceCell<Index>,
}

struct Index {
    tree: KdTree,
    /// The target at each position of the tree.
    targets: Vec<f64>,
    /// Each point's position in the tree; probes follow in their own order.
    positions: Vec<f64>,
}

/// An axis that is constant in training adds the same to every distance, and could only blur them into ties.
fn factors(points: &Matrix, weights: &[f64], scale: Scale) -> Vec<f64> {
    let varies = |axis: usize| {
        let mut values = points.line(axis).iter().zip(weights).filter(|(_, weight)| **weight > 0.0);
        values.next().is_some_and(|(first, _)| values.any(|(value, _)| value != first))
    };
    let scaling = scaling(points, weights, scale).into_iter().enumerate();
    scaling.map(|(axis, (_, factor))| if varies(axis) { factor } else { 0.0 }).collect()
}

/// Where the run of neighbours tied with the one at `start` ends.
#[inline]
fn tie_end(nearest: &[Neighbour], start: usize) -> usize {
    let reach = nearest[start].distance * TIE;
    start + 1 + nearest[start + 1..].iter().take_while(|neighbour| neighbour.distance <= reach).count()
}

impl Knn {
    pub fn new(data: Rc<Dataset>, ks: Vec<u32>, scale: Scale) -> Self {
        Self { data, ks, scale, index: OnceCell::new() }
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let everyone = vec![1.0; self.data.rows()];
            let points = coded(&self.data, &everyone);
            let tree = KdTree::new(&points, everyone.len(), &factors(&points, &everyone, self.scale));
            let mut positions: Vec<f64> = (0..self.data.points()).map(|point| point as f64).collect();
            tree.rows.iter().enumerate().for_each(|(position, &row)| positions[row as usize] = position as f64);
            Index { targets: gather(&self.data.y, &tree.rows), tree, positions }
        })
    }

    /// Writes each k's mean target. Rows tied at the last distance share the weight that remains.
    #[inline(never)]
    fn average(
        nearest: &[Neighbour],
        targets: &[f64],
        path: &[(usize, f64)],
        slot: usize,
        predictions: &mut [Prediction],
    ) {
        let (mut end, mut weight, mut sum, mut tied_mean) = (0, 0.0, 0.0, 0.0);
        for &(candidate, k) in path {
            while weight < k {
                let (start, first) = (end, nearest[end]);
                // The usual case, with no tie.
                if nearest.get(start + 1).is_none_or(|next| next.distance > first.distance * TIE) {
                    let share = f64::from(first.weight);
                    tied_mean = targets[first.position as usize];
                    (end, weight, sum) = (start + 1, weight + share, sum + share * tied_mean);
                    continue;
                }
                end = tie_end(nearest, start);
                let (mut tied_weight, mut tied_sum) = (0.0, 0.0);
                for neighbour in &nearest[start..end] {
                    tied_weight += f64::from(neighbour.weight);
                    tied_sum += f64::from(neighbour.weight) * targets[neighbour.position as usize];
                }
                (weight, sum) = (weight + tied_weight, sum + tied_sum);
                tied_mean = tied_sum / tied_weight;
            }
            predictions[candidate].values[slot] = (sum - (weight - k) * tied_mean) / k;
        }
    }

    /// Writes each k's vote. A tied vote goes to the class with the nearest member, then to the first class.
    fn vote(
        &self,
        nearest: &[Neighbour],
        targets: &[f64],
        path: &[(usize, f64)],
        slot: usize,
        predictions: &mut [Prediction],
    ) {
        let classes = self.data.classes;
        // For each class: its votes, its votes in the last tie, and where its nearest member's tie starts.
        let mut tallies = vec![(0.0, 0.0, usize::MAX); classes];
        let (mut end, mut weight, mut tied_weight) = (0, 0.0, 0.0);
        for &(candidate, k) in path {
            while weight < k {
                let start = end;
                (end, tied_weight) = (tie_end(nearest, start), 0.0);
                tallies.iter_mut().for_each(|tally| tally.1 = 0.0);
                for neighbour in &nearest[start..end] {
                    let (tally, share) =
                        (&mut tallies[targets[neighbour.position as usize] as usize], f64::from(neighbour.weight));
                    *tally = (tally.0 + share, tally.1 + share, tally.2.min(start));
                    tied_weight += share;
                }
                weight += tied_weight;
            }
            let prediction = &mut predictions[candidate];
            let (shares, unit) = (&mut prediction.probabilities[slot * classes..][..classes], k * tied_weight);
            let (mut best, mut most, mut first) = (0, -1.0, 0);
            // Whole numbers until the last division, so that equal votes compare equal.
            for (class, (share, &(votes, tied, start))) in shares.iter_mut().zip(&tallies).enumerate() {
                let votes = votes * tied_weight - (weight - k) * tied;
                if votes > most || votes == most && start < first {
                    (best, most, first) = (class as u32, votes, start);
                }
                *share = votes / unit;
            }
            prediction.values[slot] = f64::from(best);
        }
    }
}

impl Learner for Knn {
    fn predict(&self, train: &Sample, rows: &[u32]) -> Vec<Prediction> {
        let (index, weights, size) = (self.index(), train.weights(), train.size() as u32);
        let points = coded(&self.data, weights);
        let mut search = Search::new(&index.tree, train.counts(), factors(&points, weights, self.scale));
        let ks: Vec<f64> = self.ks.iter().map(|&k| f64::from(k.min(size))).collect();
        let path: Vec<(usize, f64)> =
            order(&ks).iter().map(|&candidate| (candidate as usize, ks[candidate as usize])).collect();
        let largest = path.last().map_or(1, |&(_, k)| k as u32);
        let blank = |&k: &u32| Prediction {
            notes: Notes::FEW_NEIGHBOURS.when(k > size),
            ..Prediction::failed(rows.len(), self.data.classes)
        };
        let mut predictions: Vec<Prediction> = self.ks.iter().map(blank).collect();
        let mut query = vec![0.0; points.nrows()];
        for slot in order(&gather(&index.positions, rows)).into_iter().map(|slot| slot as usize) {
            query.iter_mut().enumerate().for_each(|(axis, value)| *value = points[(axis, rows[slot] as usize)]);
            match search.nearest(&query, largest) {
                [] => {}
                nearest if self.data.classes == 0 => {
                    Self::average(nearest, &index.targets, &path, slot, &mut predictions)
                }
                nearest => self.vote(nearest, &index.targets, &path, slot, &mut predictions),
            }
        }
        predictions
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        // A k-d tree prunes less with each axis, and hardly at all beyond ten.
        let (axes, k) = (self.data.coded_width() as f64, f64::from(self.ks.iter().copied().max().unwrap_or(1)));
        let visited = ((k + 32.0) * libm::exp2(axes.min(40.0))).min(train_rows);
        test_rows * visited * (axes + 4.0) + train_rows * (axes + 4.0) * 5.0
    }
}
