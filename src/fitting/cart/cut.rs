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

/// At least `low`, and below `high`.
pub(crate) fn midpoint(low: f64, high: f64) -> f64 {
    // Between adjacent doubles it may round up to the higher.
    let middle = low / 2.0 + high / 2.0;
    if (low..high).contains(&middle) { middle } else { low }
}

impl Cut {
    pub fn between(feature: usize, low: f64, high: f64) -> Self {
        Self::AtMost { feature, threshold: midpoint(low, high) }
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
    pub fn feature(&self) -> usize {
        let (Self::AtMost { feature, .. } | Self::Levels { feature, .. }) = self;
        *feature
    }

    /// `value` is a row's, of the feature.
    #[inline]
    pub fn sends_left(&self, value: f64) -> bool {
        match self {
            Self::AtMost { threshold, .. } => value <= *threshold,
            Self::Levels { left, .. } => left[value as usize],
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

/// Moves the rows that pass to the front, keeping order on both sides; returns how many passed.
pub(crate) fn partition(rows: &mut [u32], passes: &[bool], spare: &mut [u32]) -> usize {
    let mut left = 0;
    let spare = &mut spare[..rows.len()];
    for i in 0..rows.len() {
        let row = rows[i];
        (rows[left], spare[i - left]) = (row, row);
        left += usize::from(passes[row as usize]);
    }
    rows[left..].copy_from_slice(&spare[..spare.len() - left]);
    left
}
