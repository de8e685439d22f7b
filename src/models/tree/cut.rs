//! How a node divides its rows.

use crate::data::Rows;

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

    /// Notes, for each of `rows` of a table, whether it goes left.
    pub fn mark(&self, table: Rows, rows: &[u32], goes_left: &mut [bool]) {
        let rows = rows.iter().map(|&row| row as usize);
        match self {
            Self::AtMost { feature, threshold } => {
                let x = table.column(*feature);
                rows.for_each(|row| goes_left[row] = x[row] <= *threshold);
            }
            Self::Levels { feature, left } => {
                let x = table.column(*feature);
                rows.for_each(|row| goes_left[row] = left[x[row] as usize]);
            }
        }
    }
}

/// Whether a feature takes one value on rows that are in its order.
pub(super) fn is_constant(x: &[f64], rows: &[u32]) -> bool {
    x[rows[0] as usize] == x[rows[rows.len() - 1] as usize]
}
