//! Finds a feature whose few levels may be subjects, though they may as well be treatments.

use crate::analysis::assess::planning::Setup;
use crate::analysis::labels::{MOST_UNNAMED, are_labels, is_by_design};
use crate::analysis::names::{SUBJECTS, suggests};
use crate::hazards::{MOST_SEARCHED, groups_of};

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
            false => is_feature && is_by_design(name, column, &groups),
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
