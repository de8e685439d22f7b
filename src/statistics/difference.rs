//! `Statistic::Difference`, which Rust programs write out field by field. A further field would break them, so one
//! with more options is a `DifferenceOf`.

use super::Statistic;
use super::two_groups::{Contrast, GroupSummary, OfTwoGroups, TwoGroups};
use crate::schema::variant;

variant! {
    /// [`DifferenceOf`](Self::DifferenceOf) the means of the two groups.
    #[serde(skip_deserializing)]
    Difference { column: String, by: String }
}

impl OfTwoGroups for Difference {
    fn groups(&self) -> TwoGroups<'_> {
        let Self { column, by } = self;
        TwoGroups { contrast: Contrast::Difference, column, by, of: GroupSummary::Mean, value: None, levels: None }
    }
}

impl Statistic {
    /// What JSON is read into, so that a program that matches on `Difference` still finds it.
    pub(super) fn in_released_form(self) -> Self {
        match self {
            Self::DifferenceOf { column, by, of: GroupSummary::Mean, value: None, levels: None } => {
                Self::Difference { column, by }
            }
            other => other,
        }
    }
}
