//! How a node divides its rows.

use crate::data::Dataset;
use crate::math::kernels::RowSlices;

pub(super) enum Cut {
    AtMost { feature: usize, threshold: f64 },
    Levels { feature: usize, left: Vec<bool> },
}

impl Cut {
    pub fn between(feature: usize, low: f64, high: f64) -> Self {
        // Between adjacent doubles the midpoint may round up to the higher.
        let middle = low / 2.0 + high / 2.0;
        Self::AtMost { feature, threshold: if (low..high).contains(&middle) { middle } else { low } }
    }

    /// Notes, for each of `points`, whether it goes left.
    pub fn mark(&self, data: &Dataset, points: &[u32], goes_left: &mut [bool]) {
        let points = points.iter().map(|&point| point as usize);
        match self {
            Self::AtMost { feature, threshold } => {
                let x = data.x.row_slice(*feature);
                points.for_each(|point| goes_left[point] = x[point] <= *threshold);
            }
            Self::Levels { feature, left } => {
                let x = data.x.row_slice(*feature);
                points.for_each(|point| goes_left[point] = left[x[point] as usize]);
            }
        }
    }
}

/// Whether a feature takes one value on rows that are in its order.
pub(super) fn is_constant(x: &[f64], rows: &[u32]) -> bool {
    x[rows[0] as usize] == x[rows[rows.len() - 1] as usize]
}
