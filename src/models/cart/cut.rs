//! How a node divides its rows.

use crate::data::Rows;

pub(crate) enum Cut {
    AtMost {
        feature: usize,
        threshold: f64,
    },
    /// `left` ends with one more entry, for a level that the data lacks.
    Levels {
        feature: usize,
        left: Box<[bool]>,
    },
}

impl Cut {
    pub fn between(feature: usize, low: f64, high: f64) -> Self {
        // Between adjacent doubles the midpoint may round up to the higher.
        let middle = low / 2.0 + high / 2.0;
        Self::AtMost { feature, threshold: if (low..high).contains(&middle) { middle } else { low } }
    }

    /// Sends the `chosen` levels left, and the rest of those `present` right. Any other follows the heavier side.
    pub fn of_levels(
        feature: usize,
        levels: usize,
        present: &[usize],
        chosen: &[usize],
        is_left_heavier: bool,
    ) -> Self {
        let mut left = vec![is_left_heavier; levels + 1];
        present.iter().for_each(|&level| left[level] = false);
        chosen.iter().for_each(|&level| left[level] = true);
        Self::Levels { feature, left: left.into() }
    }

    #[inline]
    pub fn sends_left(&self, columns: &[&[f64]], row: usize) -> bool {
        match self {
            Self::AtMost { feature, threshold } => columns[*feature][row] <= *threshold,
            Self::Levels { feature, left } => left[columns[*feature][row] as usize],
        }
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
pub(crate) fn is_constant(x: &[f64], rows: &[u32]) -> bool {
    x[rows[0] as usize] == x[rows[rows.len() - 1] as usize]
}
