//! Nearest neighbours. One search serves every k.

use super::design::{Scale, coded, scaling};
use super::kd_tree::KdTree;
use super::neighbours::{Neighbour, Search, TIE};
use crate::data::Dataset;
use crate::diagnostic::Notes;
use crate::learn::learner::{Learner, Memory, Prediction};
use crate::math::kernels::{Matrix, RowSlices};
use crate::math::{gather, order};
use crate::resample::Sample;
use std::cell::OnceCell;
use std::cmp::Ordering;
use std::rc::Rc;

pub(crate) struct Knn {
    data: Rc<Dataset>,
    ks: Vec<u32>,
    scale: Scale,
    index: OnceCell<Index>,
}

/// Rows at one point, and of one class, share a position in the tree. A feature of few values would
/// otherwise tie most of the table with every row.
struct Index {
    tree: KdTree,
    /// Each row's position in the tree.
    positions: Vec<u32>,
}

impl Index {
    fn new(data: &Dataset, scale: Scale) -> Self {
        let everyone = vec![1.0; data.rows()];
        let points = coded(data, &everyone);
        let classes = (data.classes > 0).then_some(&data.y[..]);
        let keys: Vec<&[f64]> = (0..points.nrows()).map(|axis| points.row_slice(axis)).chain(classes).collect();
        let compare = |&a: &u32, &b: &u32| {
            let mut by_key = keys.iter().map(|key| key[a as usize].total_cmp(&key[b as usize]));
            by_key.find(|ordering| ordering.is_ne()).unwrap_or(Ordering::Equal)
        };
        let mut rows: Vec<u32> = (0..data.rows() as u32).collect();
        rows.sort_unstable_by(|a, b| compare(a, b).then(a.cmp(b)));
        let mut first_alike = vec![0; rows.len()];
        for alike in rows.chunk_by(|a, b| compare(a, b).is_eq()) {
            alike.iter().for_each(|&row| first_alike[row as usize] = alike[0]);
        }
        let distinct = (0..).zip(&first_alike).filter(|(row, first)| row == *first).map(|(row, _)| row).collect();
        let tree = KdTree::new(&points, distinct, &factors(&points, &everyone, scale));
        let mut positions = vec![0; rows.len()];
        (0..).zip(&tree.rows).for_each(|(position, &row)| positions[row as usize] = position);
        Self { positions: gather(&positions, &first_alike), tree }
    }

    /// A sample's count and mean target at each position.
    fn gather(&self, train: &Sample, targets: &[f64]) -> (Vec<u32>, Vec<f64>) {
        let (mut counts, mut means) = (vec![0; self.tree.rows.len()], vec![0.0; self.tree.rows.len()]);
        for ((&position, &count), target) in self.positions.iter().zip(train.counts()).zip(targets) {
            counts[position as usize] += count;
            means[position as usize] += f64::from(count) * target;
        }
        means.iter_mut().zip(&counts).for_each(|(mean, &count)| *mean /= f64::from(count));
        (counts, means)
    }

    /// The order in which to ask about `rows`, so that neighbours follow each other. Probes keep their own.
    fn tour(&self, rows: &[u32]) -> Vec<u32> {
        let place = |&row: &u32| f64::from(self.positions.get(row as usize).copied().unwrap_or(row));
        order(&rows.iter().map(place).collect::<Vec<_>>())
    }
}

/// An axis that is constant in training adds the same to every distance, and could only blur them into ties.
fn factors(points: &Matrix, weights: &[f64], scale: Scale) -> Vec<f64> {
    let varies = |axis: usize| {
        let mut values = points.row_slice(axis).iter().zip(weights).filter(|(_, weight)| **weight > 0.0);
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
        let index = self.index.get_or_init(|| Index::new(&self.data, self.scale));
        let (weights, size) = (train.weights(), train.size() as u32);
        let (points, (counts, targets)) = (coded(&self.data, weights), index.gather(train, &self.data.y));
        let mut search = Search::new(&index.tree, counts, factors(&points, weights, self.scale));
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
        for slot in index.tour(rows).into_iter().map(|slot| slot as usize) {
            query.iter_mut().enumerate().for_each(|(axis, value)| *value = points[(axis, rows[slot] as usize)]);
            match search.nearest(&query, largest) {
                [] => {}
                nearest if self.data.classes == 0 => Self::average(nearest, &targets, &path, slot, &mut predictions),
                nearest => self.vote(nearest, &targets, &path, slot, &mut predictions),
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

    fn memory(&self) -> Memory {
        let (axes, points) = (self.data.coded_width() as f64, self.data.points() as f64);
        Memory { kept: points * (1.25 * axes + 4.0), passing: points * (2.0 * axes + 14.0) }
    }
}
