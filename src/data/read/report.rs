//! What reading says of its guesses.

use crate::data::reading::{Reading, SkipReason, SkippedLine};
use crate::diagnostic::{Warning, warn};

const MOST_LISTED: usize = 100;
const MOST_IN_A_MESSAGE: usize = 5;

/// Gathers the guesses and warnings as reading goes.
#[derive(Default)]
pub(super) struct Report {
    pub reading: Reading,
    /// Every line that a guess left out, listed or not.
    pub skipped_lines: Vec<u32>,
    warnings: Vec<Warning>,
}

impl Report {
    pub fn warn(&mut self, warning: Warning) {
        self.warnings.push(warning);
    }

    pub fn skip(&mut self, line: u32, reason: SkipReason, text: &str) {
        self.skipped_lines.push(line);
        let listed = &mut self.reading.skipped;
        let at = listed.partition_point(|other| other.line < line);
        listed.insert(at, SkippedLine { line, reason, text: text.chars().take(80).collect() });
        listed.truncate(MOST_LISTED);
    }

    pub fn finish(mut self) -> (Reading, Vec<Warning>) {
        let listed = self.reading.skipped.iter().take(MOST_IN_A_MESSAGE);
        let cited: Vec<(u32, &str)> = listed.map(|skipped| (skipped.line, skipped.text.as_str())).collect();
        if !cited.is_empty() {
            let warning = match self.skipped_lines.len() - cited.len() {
                0 => warn::skipped_lines(&cited[..]),
                others => warn::many_skipped_lines(&cited[..], others),
            };
            self.warnings.insert(0, warning);
        }
        (self.reading, self.warnings)
    }
}
