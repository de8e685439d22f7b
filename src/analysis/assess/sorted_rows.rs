//! Whether the file's later rows differ from its earlier ones in a way that matters: a column has shifted, and the earlier
//! rows predict the later ones badly.

use super::pilot::{Pilot, pilot_rows};
use super::planning::Setup;
use crate::analysis::shift::shifted_columns;
use crate::diagnostic::{Warning, explain};
use crate::hazards::is_about_dependence;
use crate::resample::{RowSplit, Scheme};

/// The last quarter's loss, over that of a random quarter.
const LEAST_RATIO: f64 = 2.0;
/// A file whose target has shifted more than this was merely sorted by it.
const SORTED_BY_TARGET: f64 = 0.8;
/// So was one whose target comes in longer runs than this, as the classes of a sorted file do.
const ROWS_PER_RUN: usize = 40;

pub(super) fn sorted_rows(setup: &Setup) -> Option<Warning> {
    let Setup { roles, notices, plan, .. } = setup;
    // Subjects and series come in order anyway, and have had their say.
    let is_explained = notices.warnings.iter().chain(&notices.overruled).any(|notice| is_about_dependence(notice));
    if roles.clock.is_some() || roles.groups.is_some() || plan.counts().is_some() || is_explained {
        return None;
    }
    let table = pilot_rows(setup)?;
    let targets = &table.column(&plan.target).ok()?.values;
    if targets.windows(2).filter(|pair| pair[0] != pair[1]).count() * ROWS_PER_RUN < targets.len() {
        return None;
    }
    let all: Vec<u32> = (0..table.rows() as u32).collect();
    let (early, late) = all.split_at(all.len() * 3 / 4);
    let names = [std::slice::from_ref(&plan.target), &setup.features].concat();
    let shifted = shifted_columns(&table.rows_at(early), &table.rows_at(late), &names, None);
    let (name, _) = shifted.first()?;
    if shifted.iter().any(|(name, gap)| *name == plan.target && *gap > SORTED_BY_TARGET) {
        return None;
    }
    let in_order = Scheme::from_splits([RowSplit { train: early.to_vec(), test: late.to_vec() }]);
    let [later, shuffled] =
        [in_order, Scheme::kfold(4)].map(|scheme| Pilot::new(setup, &table, &setup.features, &scheme));
    (later?.error > LEAST_RATIO * shuffled?.error).then(|| explain::sorted_rows(name))
}
