//! Cuts a map into areas of about equally many rows, so that a whole one can be held out.

use crate::math::moments::extent;
use crate::math::{gather, sorted};

/// Halving three times gives eight areas.
const HALVINGS: u32 = 3;

/// The area of each row.
pub(super) fn areas(coordinates: [&[f64]; 2]) -> Vec<u32> {
    let rows = coordinates[0].len();
    let mut areas = vec![(0..rows as u32).collect::<Vec<u32>>()];
    for _ in 0..HALVINGS {
        areas = areas.iter().flat_map(|area| halves(area, coordinates)).filter(|area| !area.is_empty()).collect();
    }
    let mut labels = vec![0; rows];
    for (label, area) in (0..).zip(&areas) {
        area.iter().for_each(|&row| labels[row as usize] = label);
    }
    labels
}

/// Across the longer side. Rows at one spot stay together.
fn halves(area: &[u32], coordinates: [&[f64]; 2]) -> [Vec<u32>; 2] {
    let [first, second] = coordinates.map(|values| extent(&gather(values, area))).map(|[low, high]| high - low);
    let along = coordinates[usize::from(second > first)];
    let median = sorted(&gather(along, area))[area.len() / 2];
    let (below, above) = area.iter().partition(|&&row| along[row as usize] < median);
    [below, above]
}
