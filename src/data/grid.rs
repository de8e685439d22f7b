//! Regular grids of one or two features, for drawing curves and boundaries.

use super::dataset::Probes;
use crate::diagnostic::{Result, require};
use crate::math::spaced;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Grid {
    /// Along each axis, ends included.
    pub points: u32,
    /// `[low, high]` for each feature; the data's extent unless given.
    #[serde(default)]
    pub ranges: Vec<[f64; 2]>,
}

impl Grid {
    /// The values along each axis, and the points, with the first feature varying fastest.
    pub(crate) fn lay(&self, features: &[String], extents: &[[f64; 2]]) -> Result<(Vec<Vec<f64>>, Probes)> {
        let (points, dimensions) = (self.points as usize, features.len());
        require!(
            matches!(dimensions, 1 | 2),
            "A grid spans one or two features, but there are {dimensions}; use fewer."
        );
        require!((2..=1000).contains(&points), "grid.points is {points}; use from 2 to 1000.");
        let ranges = if self.ranges.is_empty() { extents } else { &self.ranges };
        require!(
            ranges.len() == dimensions,
            "grid.ranges has {} range(s) for {dimensions} feature(s); give one each.",
            ranges.len()
        );
        require!(
            ranges.as_flattened().iter().all(|end| end.abs() <= 1e100),
            "grid.ranges goes beyond 1e100; narrow it."
        );
        let axes: Vec<Vec<f64>> = ranges.iter().map(|&range| spaced(range, points)).collect();
        let count = points.pow(dimensions as u32);
        let values =
            |axis: usize| (0..count).map(|point| axes[axis][point / points.pow(axis as u32) % points]).collect();
        let features = features.iter().cloned().zip((0..dimensions).map(values)).collect();
        Ok((axes, Probes { count, features }))
    }
}
