//! Whether a column's few levels may be subjects, though they may as well be treatments.

use super::names::{DESIGN, suggests};
use crate::data::Column;

/// Without a name that suggests subjects, fewer levels are nearly always kinds of thing.
const FEWEST_UNNAMED: usize = 5;
pub(super) const MOST_UNNAMED: usize = 30;

/// Categories or whole numbers, in every row.
pub(super) fn are_labels(column: &Column) -> bool {
    !column.date && column.values.iter().all(|value| value.fract() == 0.0)
}

/// `groups` has the rows of each level.
pub(super) fn are_equal(groups: &[Vec<u32>]) -> bool {
    let sizes = || groups.iter().map(Vec::len);
    10 * sizes().min().unwrap_or(0) >= 9 * sizes().max().unwrap_or(0)
}

pub(super) fn are_together(groups: &[Vec<u32>]) -> bool {
    groups.iter().all(|rows| (rows[rows.len() - 1] - rows[0]) as usize == rows.len() - 1)
}

/// Whether it is a category, or numbers 1, 2, 3 and so on.
pub(super) fn is_no_quantity(column: &Column, groups: &[Vec<u32>]) -> bool {
    let value = |rows: &Vec<u32>| column.values[rows[0] as usize];
    column.levels.is_some() || groups.windows(2).all(|pair| value(&pair[1]) == value(&pair[0]) + 1.0)
}

/// Whether the levels are about equally large, or each one's rows come together, and are not the steps of a quantity.
pub(super) fn is_by_design(name: &str, column: &Column, groups: &[Vec<u32>]) -> bool {
    let has_signs = match column.levels {
        Some(_) => are_equal(groups) || are_together(groups),
        None => is_no_quantity(column, groups) && are_equal(groups) && are_together(groups),
    };
    let are_several =
        (FEWEST_UNNAMED..=MOST_UNNAMED).contains(&groups.len()) && groups.iter().all(|rows| rows.len() >= 2);
    are_several && has_signs && !suggests(name, DESIGN)
}
