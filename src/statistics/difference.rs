//! The difference between two groups.

use super::two_groups::{Contrast, GroupSummary, OfTwoGroups, TwoGroups};
use crate::data::Cell;
use crate::schema::variant;

variant! {
    /// A summary of `column` in the first group, less that in the second.
    /// Without `levels`, those are the two values of `by` in sorted order.
    #[non_exhaustive]
    Difference {
        column: String,
        by: String,
        #[serde(default)]
        of: GroupSummary,
        #[serde(skip_serializing_if = "Option::is_none")]
        value: Option<Cell>,
        #[serde(skip_serializing_if = "Option::is_none")]
        levels: Option<[Cell; 2]>,
    }
}

impl super::Statistic {
    pub fn difference(column: impl Into<String>, by: impl Into<String>) -> Self {
        Self::Difference { column: column.into(), by: by.into(), of: GroupSummary::Mean, value: None, levels: None }
    }
}

impl OfTwoGroups for Difference {
    fn groups(&self) -> TwoGroups<'_> {
        let Self { column, by, of, value, levels } = self;
        TwoGroups {
            contrast: Contrast::Difference,
            column,
            by,
            of: *of,
            value: value.as_ref(),
            levels: levels.as_ref(),
        }
    }
}
