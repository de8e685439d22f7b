//! Finds a feature whose few levels may be subjects, though they may as well be treatments.

use crate::analysis::assess::planning::Setup;
use crate::analysis::names::{DESIGN, SUBJECTS, suggests};
use crate::data::Column;
use crate::hazards::{MOST_SEARCHED, groups_of};

/// Without a name that suggests subjects, fewer levels are nearly always kinds of thing.
const FEWEST_UNNAMED: usize = 5;
const MOST_UNNAMED: usize = 30;

/// The likeliest column, with its number of levels.
pub(super) fn candidate(setup: &Setup) -> Option<(String, usize)> {
    let table = &setup.cases.table;
    let mut found = Vec::new();
    for (name, column) in table.columns().take(MOST_SEARCHED) {
        let is_named_so = suggests(name, SUBJECTS);
        let is_feature = setup.features.iter().any(|feature| feature == name);
        // A new level must leave something to predict from.
        let leaves_a_feature = setup.features.len() > usize::from(is_feature);
        if name == setup.plan.target || setup.cases.is_bookkeeping(name) || !leaves_a_feature || !are_labels(column) {
            continue;
        }
        let groups = groups_of(column);
        let is_plausible = match is_named_so {
            true => {
                groups.len() >= 3 && 3 * groups.len() <= 2 * table.rows() && (is_feature || groups.len() > MOST_UNNAMED)
            }
            false => is_feature && !suggests(name, DESIGN) && is_by_design(column, &groups),
        };
        if is_plausible {
            found.push((is_named_so, groups.len(), name));
        }
    }
    found
        .into_iter()
        .max_by_key(|&(is_named_so, levels, _)| (is_named_so, levels))
        .map(|(_, levels, name)| (name.into(), levels))
}

/// Categories or whole numbers, in every row.
fn are_labels(column: &Column) -> bool {
    !column.date && column.values.iter().all(|value| value.fract() == 0.0)
}

/// Whether the levels are about equally large, or each one's rows come together, and are not the steps of a quantity.
fn is_by_design(column: &Column, groups: &[Vec<u32>]) -> bool {
    let sizes = || groups.iter().map(Vec::len);
    let (smallest, largest) = (sizes().min().unwrap_or(0), sizes().max().unwrap_or(0));
    let are_equal = 10 * smallest >= 9 * largest;
    let are_together = groups.iter().all(|rows| (rows[rows.len() - 1] - rows[0]) as usize == rows.len() - 1);
    let value = |rows: &Vec<u32>| column.values[rows[0] as usize];
    let count_up = groups.windows(2).all(|pair| value(&pair[1]) == value(&pair[0]) + 1.0);
    let has_signs =
        if column.levels.is_some() { are_equal || are_together } else { count_up && are_equal && are_together };
    (FEWEST_UNNAMED..=MOST_UNNAMED).contains(&groups.len()) && smallest >= 2 && has_signs
}
