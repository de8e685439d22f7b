//! `Statistic::Difference`, which Rust programs write out field by field. A further field would break them, so requests
//! read into `DifferenceOf`.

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
