//! What a row's neighbours predict, for each k of a path. Rows tied at the last distance share the weight that remains.

use super::search::{Neighbour, TIE};
use crate::learn::Predictions;

/// A candidate's place on the path, and its k. They are listed from the least k to the greatest.
pub(super) type Stop = (usize, f64);

/// Where the run of neighbours tied with the one at `start` ends.
#[inline]
fn tie_end(nearest: &[Neighbour], start: usize) -> usize {
    let reach = nearest[start].distance * TIE;
    start + 1 + nearest[start + 1..].iter().take_while(|neighbour| neighbour.distance <= reach).count()
}

/// Writes each k's mean target.
#[inline(never)]
pub(super) fn average(
    nearest: &[Neighbour],
    targets: &[f64],
    path: &[Stop],
    slot: usize,
    predictions: &mut [Predictions],
) {
    let mut end = 0;
    let mut weight = 0.0;
    let mut sum = 0.0;
    let mut tied_mean = 0.0;
    for &(candidate, k) in path {
        while weight < k {
            let start = end;
            let first = nearest[end];
            // The usual case, with no tie.
            if nearest.get(start + 1).is_none_or(|next| next.distance > first.distance * TIE) {
                let share = f64::from(first.weight);
                tied_mean = targets[first.position as usize];
                (end, weight, sum) = (start + 1, weight + share, sum + share * tied_mean);
                continue;
            }
            end = tie_end(nearest, start);
            let mut tied_weight = 0.0;
            let mut tied_sum = 0.0;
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

#[derive(Clone, Copy)]
struct Votes {
    all: f64,
    in_last_tie: f64,
    /// Where the tie that holds the class's nearest member starts.
    nearest: usize,
}

/// Writes each k's vote. A tied vote goes to the class with the nearest member, then to the first class.
pub(super) fn vote(
    nearest: &[Neighbour],
    (targets, classes): (&[f64], usize),
    path: &[Stop],
    slot: usize,
    predictions: &mut [Predictions],
) {
    let mut votes = vec![Votes { all: 0.0, in_last_tie: 0.0, nearest: usize::MAX }; classes];
    let mut end = 0;
    let mut weight = 0.0;
    let mut tied_weight = 0.0;
    for &(candidate, k) in path {
        while weight < k {
            let start = end;
            end = tie_end(nearest, start);
            tied_weight = 0.0;
            votes.iter_mut().for_each(|class| class.in_last_tie = 0.0);
            for neighbour in &nearest[start..end] {
                let class = &mut votes[targets[neighbour.position as usize] as usize];
                class.all += f64::from(neighbour.weight);
                class.in_last_tie += f64::from(neighbour.weight);
                class.nearest = class.nearest.min(start);
                tied_weight += f64::from(neighbour.weight);
            }
            weight += tied_weight;
        }
        let Predictions { values, probabilities, .. } = &mut predictions[candidate];
        let mut most = -1.0;
        let mut winner_nearest = 0;
        for (class, own) in votes.iter().enumerate() {
            // Whole numbers until the last division, so that equal votes compare equal.
            let scaled = own.all * tied_weight - (weight - k) * own.in_last_tie;
            if scaled > most || scaled == most && own.nearest < winner_nearest {
                (most, winner_nearest) = (scaled, own.nearest);
                values[slot] = class as f64;
            }
            probabilities[slot * classes + class] = scaled / (k * tied_weight);
        }
    }
}
