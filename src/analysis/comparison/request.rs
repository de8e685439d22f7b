//! What `compareGroups` takes. A plan is the same, with every choice spelt out.

use crate::analysis::inference::sampling_request;
use crate::data::Cell;
use crate::statistics::GroupSummary;

sampling_request! {
    /// What is left out is judged from the table.
    struct CompareGroupsRequest {
        /// The outcome.
        pub column: String,
        /// The column of arms.
        pub by: String,
        /// A proportion for a category or two numbers, and otherwise a mean.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub of: Option<GroupSummary>,
        /// The event of a proportion; the later of two values unless given.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub value: Option<Cell>,
        /// The arm that the others are compared with; a control or a placebo, or else the first.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub reference: Option<Cell>,
        /// Only these arms are compared, and other rows are not used.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub levels: Option<Vec<Cell>>,
        /// Divides by the reference, in place of subtracting it.
        #[serde(default)]
        pub ratio: bool,
        /// Columns to allow for, such as a baseline or a block.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub adjust: Vec<String>,
        /// Those of them whose numbers are only labels.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub categories: Option<Vec<String>>,
    }
}

impl CompareGroupsRequest {
    /// With everything else left to the table.
    pub fn of(column: impl Into<String>, by: impl Into<String>) -> Self {
        Self { column: column.into(), by: by.into(), ..Self::default() }
    }
}
