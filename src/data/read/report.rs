//! What reading says of its guesses.

use crate::data::reading::{Reading, SkipReason, SkippedLine};
use crate::diagnostic::{Warning, quoted};

const MOST_LISTED: usize = 100;
const MOST_IN_A_MESSAGE: usize = 5;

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
