//! Finds a sample's nearest rows in a k-d tree, by collecting all within a radius and sorting them.

use super::kd_tree::{KdTree, LEAF};
use crate::math::distance::{to_box, to_run};
use crate::math::kernels::RowSlices;
use crate::math::{gather, order};
use std::ops::Range;

const BUCKETS: usize = 128;
/// Squared distances this close, relatively, are tied: decimals such as 0.1 are not exact in binary.
pub(super) const TIE: f64 = 1.0 + 1e-10;

#[derive(Clone, Copy, Default)]
pub(super) struct Neighbour {
    pub distance: f64,
    pub position: u32,
    pub weight: u32,
}

/// Lists, without a branch, the sample's rows from position `start` that lie within `radius`; returns how many.
#[inline(never)]
fn keep_within(radius: f64, distances: &[f64], counts: &[u32], start: usize, kept: &mut [Neighbour]) -> usize {
    let mut count = 0;
    for (i, (&distance, &weight)) in distances.iter().zip(counts).enumerate() {
        kept[count] = Neighbour { distance, position: (start + i) as u32, weight };
        count += usize::from((distance <= radius) & (weight > 0));
    }
    count
}

/// By insertion, unless that proves slow.
fn sort_nearly_sorted(neighbours: &mut [Neighbour]) {
    let mut moves = 0;
    let mut farthest = 0.0;
    for i in 0..neighbours.len() {
        if neighbours[i].distance >= farthest {
            farthest = neighbours[i].distance;
            continue;
        }
        let moving = neighbours[i];
        let mut at = i;
        while at > 0 && neighbours[at - 1].distance > moving.distance {
            neighbours[at] = neighbours[at - 1];
            at -= 1;
        }
        neighbours[at] = moving;
        moves += i - at;
        if moves > 16 * neighbours.len() {
            let distances: Vec<f64> = neighbours.iter().map(|neighbour| neighbour.distance).collect();
            return neighbours.copy_from_slice(&gather(neighbours, &order(&distances)));
        }
    }
}

/// Searches of one sample. Each starts from the last one's radius, so nearby queries should follow each other.
pub(super) struct Search<'a> {
    tree: &'a KdTree,
    factors: &'a [f64],
    /// The count at each position.
    counts: &'a [u32],
    occupied: Vec<bool>,
    radius: f64,
    pending: Vec<usize>,
    found: Vec<Neighbour>,
    nearest: Vec<Neighbour>,
}

impl<'a> Search<'a> {
    pub fn new(tree: &'a KdTree, counts: &'a [u32], factors: &'a [f64]) -> Self {
        let buffer = vec![Neighbour::default(); tree.rows.len() + 1];
        Self {
            tree,
            factors,
            occupied: tree.occupied(counts),
            counts,
            radius: 0.0,
            pending: Vec::new(),
            found: buffer.clone(),
            nearest: buffer,
        }
    }

    /// The nearest rows in order, to a total weight of at least `k` and through any tie there.
    /// `k` must not exceed the sample's size. Empty if distances overflow.
    pub fn nearest(&mut self, query: &[f64], k: u32) -> &[Neighbour] {
        let mut radius = self.radius * 1.3;
        loop {
            let found = self.collect(query, k, &mut radius);
            if self.found[..found].iter().map(|neighbour| neighbour.weight).sum::<u32>() >= k {
                let (sorted, last) = self.sort_nearest(found, radius * TIE, k);
                if last <= radius {
                    self.radius = last;
                    return &self.nearest[..sorted];
                }
            }
            if !radius.is_finite() {
                self.radius = 0.0;
                return &[];
            }
            radius = if radius > 0.0 { radius * 1.8 } else { self.opening_radius() };
        }
    }

    /// A small share of the data's squared diameter.
    fn opening_radius(&self) -> f64 {
        let sides =
            self.tree.boxes.iter().zip(self.factors).map(|([low, high], factor)| ((high - low) * factor).powi(2));
        (sides.sum::<f64>() / self.counts.len() as f64).max(1e-300)
    }

    /// Collects the rows within a squared distance, and says how many. If they are far more than `k`, as they
    /// are from outside the sample, the radius shrinks on the way.
    #[inline(never)]
    fn collect(&mut self, query: &[f64], k: u32, radius: &mut f64) -> usize {
        let mut plenty = 4 * (k as usize + LEAF);
        let mut found = 0;
        self.pending.push(0);
        while let Some(index) = self.pending.pop() {
            let node = &self.tree.nodes[index];
            let distance = to_box(query, &self.tree.boxes[index * query.len()..], self.factors);
            if distance > *radius * TIE || !self.occupied[index] {
                continue;
            }
            if node.right > 0 {
                // The nearer child comes off first, so that the radius shrinks soon.
                let left = index + 1;
                let right = node.right;
                self.pending.extend(if query[node.axis] < node.cut { [right, left] } else { [left, right] });
                continue;
            }
            found += self.collect_leaf(node.start..node.end, query, *radius * TIE, found);
            if found > plenty {
                found = self.shrink(found, k, radius);
                // A large tie must all be kept.
                plenty = plenty.max(2 * found);
            }
        }
        found
    }

    /// Adds a leaf's rows within `radius` to those `found`, and says how many they are.
    #[inline(always)]
    fn collect_leaf(&mut self, leaf: Range<usize>, query: &[f64], radius: f64, found: usize) -> usize {
        let coordinates = self.tree.coordinates.entries();
        let mut added = 0;
        for start in leaf.clone().step_by(LEAF) {
            let span = start..leaf.end.min(start + LEAF);
            let mut distances = [0.0; LEAF];
            // Whole runs are quickest, so this reads past the leaf where it can.
            let length = span.len().next_multiple_of(16).min(self.counts.len() - start);
            to_run(&mut distances[..length], &coordinates[start..], self.counts.len(), query, self.factors);
            added += keep_within(radius, &distances, &self.counts[span], start, &mut self.found[found + added..]);
        }
        added
    }

    /// Narrows the radius to what holds `k` of those `found`, and says how many of them are left.
    fn shrink(&mut self, found: usize, k: u32, radius: &mut f64) -> usize {
        let (sorted, last) = self.sort_nearest(found, *radius * TIE, k);
        *radius = radius.min(last);
        let left = self.nearest[..sorted].partition_point(|neighbour| neighbour.distance <= *radius * TIE);
        self.found[..left].copy_from_slice(&self.nearest[..left]);
        left
    }

    /// Sorts the nearest of those found, by bucket and then by insertion; returns how many are in
    /// order, and the distance at which the weight reaches `k`.
    #[inline(never)]
    fn sort_nearest(&mut self, found: usize, radius: f64, k: u32) -> (usize, f64) {
        let per_unit = if radius > 0.0 { (BUCKETS - 1) as f64 / radius } else { 0.0 };
        // Adding 2⁵² leaves the nearest whole number in the lowest bits, which is faster than a checked cast.
        let bucket = |distance: f64| (distance * per_unit + 4_503_599_627_370_496.0).to_bits() as usize % BUCKETS;
        let mut starts = [0u32; BUCKETS];
        self.found[..found].iter().for_each(|neighbour| starts[bucket(neighbour.distance)] += 1);
        let mut placed = 0;
        for four in starts.as_chunks_mut().0 {
            let [a, b, c, d] = *four;
            (*four, placed) = ([placed, placed + a, placed + a + b, placed + a + b + c], placed + (a + b + c + d));
        }
        let unsorted = &self.found[..found];
        let sorted = &mut self.nearest[..found];
        for neighbour in unsorted {
            let start = &mut starts[bucket(neighbour.distance)];
            sorted[*start as usize] = *neighbour;
            *start += 1;
        }
        // Each row weighs at least 1, so the k-th row's bucket suffices, with the next for ties.
        let last_bucket = bucket(self.nearest[found.min(k as usize) - 1].distance);
        let nearest = &mut self.nearest[..starts[(last_bucket + 1).min(BUCKETS - 1)] as usize];
        sort_nearly_sorted(nearest);
        let mut weight = 0;
        let reaches_k = |neighbour: &&Neighbour| {
            weight += neighbour.weight;
            weight >= k
        };
        (nearest.len(), nearest.iter().find(reaches_k).map_or(f64::INFINITY, |last| last.distance))
    }
}
