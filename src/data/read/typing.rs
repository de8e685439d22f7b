//! Decides whether each column holds numbers, dates or a category.

use super::body::Body;
use super::cell::{Cell, RawColumn};
use super::column_reader::{ColumnReader, Earlier};
use super::date_order::{self, Dates};
use super::decimal;
use super::missing::{Marks, is_missing_reason};
use super::options::{ReadAs, ReadOptions};
use super::parsed::Parsed;
use super::report::Report;
use crate::data::column::Column;
use crate::data::notation::{DateOrder, Decimal, Notation};
use crate::diagnostic::warn;

/// A mostly numeric column with at most this many values is a category, such as 1, 2, 3, "4+".
const FEW_VALUES: usize = 10;
const MOST_GAPS_NOTED: usize = 20;

enum Values {
    Numbers(Parsed),
    Dates(Dates),
    Levels,
    Text,
}

pub(super) fn columns(
    body: Body,
    options: &ReadOptions,
    marks: &Marks,
    report: &mut Report,
) -> Vec<(String, Column, Notation)> {
    let choices = decimal::choose(&body.columns, report.reading.delimiter, options, marks);
    let mut columns = Vec::new();
    for (raw, choice) in body.columns.into_iter().zip(choices) {
        let has_stored_numbers = raw.cells.iter().any(|cell| matches!(cell, Cell::Number(_)));
        let notation = Notation { has_stored_numbers, ..Notation::default() };
        let like = earlier(&raw.name, options);
        let mut reader = ColumnReader { raw: &raw, lines: &body.lines, marks, like, report, notation };
        let column = reader.read(options.types.get(&raw.name).copied(), &choice);
        let notation = Notation { gaps: gaps(&raw, &column), ..reader.notation };
        columns.push((raw.name, column, notation));
    }
    let mut decimals = columns.iter().filter_map(|(_, _, notation)| notation.decimal);
    report.reading.decimal = decimals.next().filter(|&first| decimals.all(|other| other == first));
    // A column of whole numbers would have been written with the mark of the others.
    for (_, _, notation) in &mut columns {
        notation.decimal = notation.decimal.or(report.reading.decimal).or(options.decimal);
    }
    columns
}

/// A column that was empty there says nothing of its type.
fn earlier<'a>(name: &str, options: &'a ReadOptions) -> Option<Earlier<'a>> {
    let table = options.like.as_ref()?;
    let column = table.find(name).filter(|column| column.values.iter().any(|value| !value.is_nan()))?;
    Some(Earlier { column, notation: table.notation(name) })
}

fn gaps(raw: &RawColumn, column: &Column) -> Vec<String> {
    let missing = raw.cells.iter().zip(&column.values).filter(|(cell, value)| value.is_nan() && !cell.is_empty());
    let mut gaps: Vec<String> = Vec::new();
    for text in missing.map(|(cell, _)| cell.shown()) {
        if gaps.len() < MOST_GAPS_NOTED && !gaps.iter().any(|known| *known == text) {
            gaps.push(text.into());
        }
    }
    gaps
}

impl ColumnReader<'_> {
    fn read(&mut self, wanted: Option<ReadAs>, choice: &decimal::Choice) -> Column {
        let values = match wanted {
            Some(ReadAs::Category) => Values::Levels,
            Some(ReadAs::Text) => Values::Text,
            Some(ReadAs::Number) => Values::Numbers(self.forced_numbers(choice.decimal)),
            Some(ReadAs::DayFirstDate) => Values::Dates(self.forced_dates(DateOrder::Day)),
            Some(ReadAs::MonthFirstDate) => Values::Dates(self.forced_dates(DateOrder::Month)),
            Some(ReadAs::YearFirstDate) => Values::Dates(self.forced_dates(DateOrder::Year)),
            None => self
                .like
                .and_then(|like| self.recall(like, choice.decimal))
                .unwrap_or_else(|| self.guess(choice.decimal)),
        };
        match values {
            Values::Numbers(parsed) => self.amounts(parsed, choice),
            Values::Dates(dates) => self.dates(dates),
            Values::Levels => self.category(),
            Values::Text => self.text(),
        }
    }

    /// In the earlier column's type, unless most cells do not fit it.
    fn recall(&mut self, like: Earlier, decimal: Decimal) -> Option<Values> {
        let is_empty = self.raw.cells.iter().all(|cell| self.marks.is_gap(cell));
        match like.column {
            Column { levels: Some(_), .. } => Some(Values::Levels),
            Column { date: true, .. } if is_empty => Some(Values::Dates(self.forced_dates(DateOrder::Day))),
            Column { date: true, .. } => self.recalled_dates(like).map(Values::Dates),
            _ if is_empty => Some(Values::Numbers(self.forced_numbers(decimal))),
            _ => self.guessed_numbers(decimal).map(Values::Numbers),
        }
    }

    fn guess(&mut self, decimal: Decimal) -> Values {
        if self.raw.cells.iter().all(|cell| self.marks.is_missing(cell)) {
            return Values::Numbers(self.forced_numbers(decimal));
        }
        if self.holds_codes() {
            return Values::Levels;
        }
        if date_order::are_dotted_months(self.raw, self.marks) {
            return Values::Dates(Dates { order: None, ..self.forced_dates(DateOrder::Month) });
        }
        if let Some(numbers) = self.guessed_numbers(decimal) {
            let are_levels = self.are_graded(&numbers) || self.are_levels(&numbers, "numbers");
            return if are_levels { Values::Levels } else { Values::Numbers(numbers) };
        }
        match self.guessed_dates() {
            Some(dates) if !self.are_levels(&dates.parsed, "dates") => Values::Dates(dates),
            _ => Values::Levels,
        }
    }

    /// Whether what passes for flags more likely grades whole numbers, as in stage `2 b` or a `4*` hotel.
    fn are_graded(&self, parsed: &Parsed) -> bool {
        let flagged = self.flagged_rows(&parsed.values).len();
        if flagged == 0 || parsed.present().any(|value| value.fract() != 0.0) {
            return false;
        }
        let are_all_flagged = flagged == parsed.present().count();
        few_recur(parsed) || are_all_flagged && (parsed.distinct() <= FEW_VALUES || !parsed.strays.is_empty())
    }

    /// Whether a few values recur beside words that are more than marks for a missing value.
    fn are_levels(&mut self, parsed: &Parsed, among: &str) -> bool {
        let could_be_zero = |text: &str| ["none", "nil", "absent"].iter().any(|word| word.eq_ignore_ascii_case(text));
        let is_mark = |&row: &usize| {
            self.raw.cells.get(row).written().is_some_and(|text| is_missing_reason(text) && !could_be_zero(text))
        };
        // Whole years among quarters are periods too, and too many to lose.
        let numbers = parsed.strays.iter().filter(|&&row| self.raw.cells.get(row).is_number()).count();
        let has_years = among == "dates" && numbers * 10 > parsed.values.len();
        if !has_years && (parsed.strays.iter().all(is_mark) || !few_recur(parsed)) {
            return false;
        }
        self.warn(parsed.strays[0], |column, cell, line| warn::levels_among_values(column, cell, line, among));
        true
    }

    /// Whether the cells are digits that numbers would not keep: leading zeros, or more than a float holds.
    fn holds_codes(&mut self) -> bool {
        let cells = &self.raw.cells;
        let marks = self.marks;
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let is_code = |text: &str| (text.len() > 15 || text.len() > 1 && text.starts_with('0')) && is_digits(text);
        let is_whole = |cell: Cell| match cell {
            Cell::Text(text) => is_digits(text) || marks.is_gap(cell),
            _ => cell.number(Decimal::Point).is_some_and(|value| value.fract() == 0.0),
        };
        if !cells.iter().all(is_whole) {
            return false;
        }
        let Some(row) = cells.iter().position(|cell| cell.written().is_some_and(is_code) && !marks.is_gap(cell)) else {
            return false;
        };
        self.warn(row, |column, cell, line| warn::code_column(column, cell, line));
        true
    }
}

fn few_recur(parsed: &Parsed) -> bool {
    let distinct = parsed.distinct();
    distinct <= FEW_VALUES && parsed.present().count() >= 2 * distinct
}
