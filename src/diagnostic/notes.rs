//! What happened during fits.

use super::warn;
use super::warning::Warning;
use serde::{Deserialize, Serialize};

/// What happened during fits, as a set, so that a cause is reported once and not once per fold.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notes(u8);

impl Notes {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const RANK_DEFICIENT: Self = Self(1);
    pub(crate) const UNSEEN_LEVEL: Self = Self(2);
    pub(crate) const SEPARATION: Self = Self(4);
    pub(crate) const MISSING_CLASS: Self = Self(8);
    pub(crate) const FEW_NEIGHBOURS: Self = Self(16);
    pub(crate) const FAILED: Self = Self(32);

    pub(crate) fn only(self, causes: Self) -> Self {
        Self(self.0 & causes.0)
    }

    pub(crate) fn when(self, happened: bool) -> Self {
        if happened { self } else { Self::NONE }
    }
}

impl std::ops::BitOr for Notes {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::BitOrAssign for Notes {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// One warning for each cause in `notes`, naming the models that it touched.
pub(crate) fn fit_warnings(names: &[&str], notes: &[Notes]) -> Vec<Warning> {
    let touched_by = |cause: Notes| {
        let mut touched = Vec::new();
        for (&name, notes) in names.iter().zip(notes) {
            if notes.0 & cause.0 != 0 && !touched.contains(&name) {
                touched.push(name);
            }
        }
        Some(touched).filter(|touched| !touched.is_empty())
    };
    let warnings = [
        touched_by(Notes::RANK_DEFICIENT).map(|models| warn::term_left_out(&models[..])),
        touched_by(Notes::UNSEEN_LEVEL).map(|models| warn::unseen_level(&models[..])),
        touched_by(Notes::SEPARATION).map(|models| warn::separation(&models[..])),
        touched_by(Notes::MISSING_CLASS).map(|models| warn::missing_class(&models[..])),
        touched_by(Notes::FEW_NEIGHBOURS).map(|models| warn::few_neighbours(&models[..])),
        touched_by(Notes::FAILED).map(|models| warn::failed_fit(&models[..])),
    ];
    warnings.into_iter().flatten().collect()
}
