//! What reading says of its guesses.

use super::options::Decimal;
use crate::Warning;
use crate::error::quoted;
use serde::Serialize;
use tsify::Tsify;

const MOST_LISTED: usize = 100;
const MOST_IN_A_MESSAGE: usize = 5;

/// How a file was read, whether by guess or by option.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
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

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct SkippedLine {
    pub line: u32,
    pub reason: SkipReason,
    /// The start of its first cell with content.
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum SkipReason {
    Title,
    Units,
    Note,
    RepeatedHeader,
    Summary,
}

/// Gathers the guesses and warnings as reading goes.
#[derive(Default)]
pub(super) struct Report {
    pub reading: Reading,
    /// Every line that a guess left out, listed or not.
    pub skipped_lines: Vec<u32>,
    warnings: Vec<(Option<String>, Warning)>,
}

impl Report {
    pub fn warn(&mut self, code: &'static str, message: String) {
        self.warnings.push((None, Warning::new(code, message)));
    }

    /// Such a warning follows its column into every result that uses it.
    pub fn warn_of(&mut self, column: &str, code: &'static str, message: String) {
        self.warnings.push((Some(column.into()), Warning::new(code, message)));
    }

    pub fn skip(&mut self, line: u32, reason: SkipReason, text: &str) {
        self.skipped_lines.push(line);
        let listed = &mut self.reading.skipped;
        let at = listed.partition_point(|other| other.line < line);
        listed.insert(at, SkippedLine { line, reason, text: text.chars().take(80).collect() });
        listed.truncate(MOST_LISTED);
    }

    pub fn finish(mut self) -> (Reading, Vec<(Option<String>, Warning)>) {
        let name = |skipped: &SkippedLine| format!("line {} ({})", skipped.line, quoted(&skipped.text));
        let named: Vec<String> = self.reading.skipped.iter().take(MOST_IN_A_MESSAGE).map(name).collect();
        if !named.is_empty() {
            let more = match self.skipped_lines.len() - named.len() {
                0 => String::new(),
                others => format!(" and {others} more"),
            };
            let message = format!("Skipped as titles, units, notes or summaries: {}{more}.", named.join(", "));
            self.warnings.insert(0, (None, Warning::new("skipped-lines", message)));
        }
        (self.reading, self.warnings)
    }
}
