//! Regular grids of one or two features, for drawing curves and boundaries.

use super::column::Column;
use super::table::Table;
use crate::diagnostic::{Result, require};
use crate::math::spaced;
use crate::schema::extensible;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

extensible! {
    #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify, JsonSchema)]
    #[serde(deny_unknown_fields)]
    pub struct Grid {
        /// Along each axis, ends included.
        pub points: u32,
        /// `[low, high]` for each feature; the data's extent unless given.
        #[serde(default)]
        pub ranges: Vec<[f64; 2]>,
    }
}

impl Grid {
    /// The values along each axis, and the points, with the first feature varying fastest.
    pub(crate) fn points_on(&self, features: &[String], extents: &[[f64; 2]]) -> Result<(Vec<Vec<f64>>, Table)> {
        let points = self.points as usize;
        let dimensions = features.len();
        require!(matches!(dimensions, 1 | 2), grid_dimensions("", dimensions));
        require!((2..=1000).contains(&points), out_of_range("points", points, 2.0, 1000.0));
        let ranges = if self.ranges.is_empty() { extents } else { &self.ranges };
        require!(ranges.len() == dimensions, grid_ranges("ranges", ranges.len(), dimensions));
        require!(ranges.as_flattened().iter().all(|end| end.abs() <= 1e100), grid_too_wide("ranges"));
        let axes: Vec<Vec<f64>> = ranges.iter().map(|&range| spaced(range, points)).collect();
        let count = points.pow(dimensions as u32);
        let column = |axis: usize| {
            Column::numbers((0..count).map(|point| Some(axes[axis][point / points.pow(axis as u32) % points])))
        };
        let table = Table::from_columns(features.iter().cloned().zip((0..dimensions).map(column)))?;
        Ok((axes, table))
    }
}
