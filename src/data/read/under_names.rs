//! The lines between the names and the data: units, a rule, or a survey's second line of names.

use super::cell::Cell;
use super::missing::is_dashes;
use super::record::Record;
use super::report::Report;
use super::sample::{Sample, is_absent};
use crate::data::reading::SkipReason;

/// Fewer rows cannot show that a column's answers recur.
const FEWEST_ANSWERS: usize = 8;

/// Starts each cell of Qualtrics' third line, which lies under the questions.
const IMPORT_ID: &str = "{\"ImportId\"";

/// What SurveyMonkey and Qualtrics write under a question.
pub(super) fn is_survey_heading(text: &str) -> bool {
    matches!(text, "Response" | "Open-Ended Response") || text.starts_with(IMPORT_ID)
}

impl Sample<'_> {
    /// Skips up to two such lines under the `header`, and gives the last record that is not data.
    pub fn skip_under_names(&self, header: usize, first_values: Option<usize>, report: &mut Report) -> usize {
        let mut last = header;
        for at in (header + 1..self.records.len().saturating_sub(1)).take(2) {
            let reason = match at {
                _ if self.is_subheading(at, &self.records[header]) => SkipReason::Subheading,
                _ if self.is_units(at, first_values) => SkipReason::Units,
                _ => break,
            };
            report.skip(self.records[at].line, reason, &self.records[at].first_content());
            last = at;
        }
        last
    }

    fn is_subheading(&self, at: usize, names: &Record) -> bool {
        let record = &self.records[at];
        let later = &self.records[at + 1..];
        if self.numeric_cells(record).any(Cell::is_value) {
            return false;
        }
        let recurs = |column: usize| later.iter().any(|other| other.cells.get(column) == record.cells.get(column));
        let filled = || (0..record.width()).filter(|&column| !is_absent(record.cells.get(column), self.marks));
        let is_heading = |column: usize| is_survey_heading(record.text(column)) && !recurs(column);
        // A question with boxes to tick has one name, and its options stand under it, over unnamed columns.
        let lists_options = || {
            let lacks_values = self.numeric_cells(record).next().is_some_and(Cell::is_empty);
            lacks_values && filled().any(|column| column > 0 && names.cells.get(column).is_empty())
        };
        let closed: Vec<usize> = filled().filter(|&column| has_set_answers(later, column)).collect();
        let gives_no_answer = closed.len() >= 2 && !closed.iter().any(|&column| recurs(column));
        filled().any(is_heading) || later[0].text(0).starts_with(IMPORT_ID) || lists_options() || gives_no_answer
    }

    /// Whether a record under the names gives units. In doubt it is data, whose stray words get a warning.
    fn is_units(&self, at: usize, first_values: Option<usize>) -> bool {
        let record = &self.records[at];
        let later = &self.records[at + 1..];
        let recurs = |column: usize| later.iter().any(|other| other.cells.get(column) == record.cells.get(column));
        let filled = || (0..record.width()).filter(|&column| !record.cells.get(column).is_empty());
        if record.is_underline() {
            return true;
        }
        if first_values.is_none_or(|data| at >= data) {
            return false;
        }
        // A dash says that there is no unit, unless it is an answer, which other rows or every cell would give too.
        if filled().all(|column| is_dashes(record.text(column))) {
            return filled().count() < record.width() && !filled().any(recurs);
        }

        let is_word = |&column: &usize| !is_absent(record.cells.get(column), self.marks);
        let (units, labels): (Vec<usize>, Vec<usize>) =
            filled().filter(is_word).partition(|column| self.numeric.contains(column));
        let is_numeral =
            |text: &str| text.ends_with(|last: char| last.is_ascii_digit()) && !text.contains(char::is_alphabetic);
        let is_unit = |&column: &usize| !record.cells.get(column).is_value() && !is_numeral(record.text(column));
        let is_bracketed = |&column: &usize| record.text(column).starts_with(['(', '[']);
        let names_a_row =
            |&column: &usize| recurs(column) || record.text(column).ends_with(|last: char| last.is_ascii_digit());
        let is_one_word = units.windows(2).all(|pair| record.text(pair[0]) == record.text(pair[1]));
        let is_data = is_one_word && (units.iter().any(|&column| recurs(column)) || labels.iter().any(names_a_row));
        // One word beside a row's label is only a stray cell.
        let is_enough = units.len() > 1 || units.len() == 1 && labels.is_empty();
        units.iter().all(is_unit) && (units.iter().any(is_bracketed) || is_enough && !is_data)
    }
}

/// Whether a column's words all recur, the rows just under the names aside.
fn has_set_answers(records: &[Record], column: usize) -> bool {
    let mut answers: Vec<&str> = records[1..].iter().map(|record| record.text(column)).collect();
    answers.retain(|text| !text.is_empty() && !Cell::Text(text).is_value());
    answers.sort_unstable();
    answers.len() >= FEWEST_ANSWERS && answers.chunk_by(|a, b| a == b).all(|alike| alike.len() > 1)
}
