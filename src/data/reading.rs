//! How a table was read from its file.

use super::notation::Decimal;
use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;

/// How a file was read, whether by guess or by option.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Reading {
    /// Absent unless JavaScript decoded bytes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
    /// A workbook's worksheets in order, even the hidden or empty; none for text.
    pub sheets: Vec<String>,
    /// Absent for a sheet, or for text of one column.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delimiter: Option<char>,
    /// Absent if no number is written with a point or comma, or if the columns differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decimal: Option<Decimal>,
    pub header: bool,
    /// How many lines lie above the table.
    pub skip_top: u32,
    /// How many rows below the table were left out.
    pub skip_bottom: u32,
    /// The lines of the first five rows, for a preview.
    pub first_lines: Vec<u32>,
    /// The first 100 lines that a guess left out.
    pub skipped: Vec<SkippedLine>,
    /// The usual spellings of a missing value that occur in categories, where they could be levels.
    pub missing_marks: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct SkippedLine {
    pub line: u32,
    pub reason: SkipReason,
    /// The start of its first cell with content.
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SkipReason {
    Title,
    Units,
    Subheading,
    Note,
    RepeatedHeader,
    Summary,
}
