//! Corrections to what reading would guess.

use crate::data::Table;
use crate::data::notation::Decimal;
use crate::schema::extensible;
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;
use tsify::Tsify;

extensible! {
    /// Corrections to what reading would guess.
    #[derive(Debug, Clone, Default, Deserialize, Tsify, JsonSchema)]
    #[serde(rename_all = "camelCase", deny_unknown_fields, default)]
    pub struct ReadOptions {
        /// One ASCII character. A space stands for any run of spaces and tabs.
        pub delimiter: Option<char>,
        pub decimal: Option<Decimal>,
        /// Whether the table has a row of names.
        pub header: Option<bool>,
        /// How many lines lie above the table. If given, no titles or units are looked for.
        pub skip_top: Option<u32>,
        /// How many of the last rows to leave out, not counting empty ones. If given, no notes or summaries are looked for.
        pub skip_bottom: Option<u32>,
        /// Further lines to leave out, counted from 1.
        pub skip_lines: Vec<u32>,
        /// How to read the named columns.
        #[tsify(type = "Record<string, ReadAs>")]
        pub types: BTreeMap<String, ReadAs>,
        /// Further spellings of a missing value, such as "-999".
        pub missing: Vec<String>,
        /// Usual spellings of a missing value, such as "NA", that are real levels in a category.
        pub not_missing: Vec<String>,
        /// An earlier table, or a model's [`table`](crate::FittedModel::table). Columns of the same names are read as
        /// they were there.
        #[serde(skip)]
        pub like: Option<Table>,
    }
}

impl ReadOptions {
    /// With what the caller said of the earlier file, where they say nothing new.
    pub(super) fn inheriting(&self) -> Self {
        let mut options = self.clone();
        if let Some(like) = &self.like {
            options.missing.extend_from_slice(&like.notations.missing);
            options.not_missing.extend_from_slice(&like.notations.not_missing);
        }
        options
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ReadAs {
    Number,
    Category,
    /// A category in which only an empty cell is missing.
    Text,
    DayFirstDate,
    MonthFirstDate,
    YearFirstDate,
}
