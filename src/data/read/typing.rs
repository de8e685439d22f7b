//! Decides whether each column holds numbers, dates or a category.

use super::body::Body;
use super::cell::{Cell, Cells, RawColumn};
use super::date::Order;
use super::missing::{Marks, is_missing_reason, is_usual_mark};
use super::options::{ReadAs, ReadOptions};
use super::parsed::Parsed;
use super::report::Report;
use super::{date_order, decimal};
use crate::data::column::Column;
use crate::data::reading::Decimal;
use crate::diagnostic::{Warning, warn};

/// A mostly numeric column with at most this many values is a category, such as 1, 2, 3, "4+".
const FEW_VALUES: usize = 10;
/// Beyond this many levels, a column is free text.
const MOST_COMPARED_LEVELS: usize = 100;

pub(super) fn columns(body: Body, options: &ReadOptions, marks: &Marks, report: &mut Report) -> Vec<(String, Column)> {
    let choices = decimal::choose(&body.columns, report.reading.delimiter, options, marks);
    let mut columns = Vec::new();
    let mut decimals = Vec::new();
    for (raw, choice) in body.columns.into_iter().zip(choices) {
        let wanted = options.types.get(&raw.name).copied();
        let column = ColumnReader { raw: &raw, lines: &body.lines, marks, report }.read(wanted, &choice);
        let has_marks = || raw.cells.iter().any(|cell| decimal::has_mark(cell, &['.', ',']) && !marks.is_gap(cell));
        decimals.extend((column.levels.is_none() && !column.date && has_marks()).then_some(choice.decimal));
        columns.push((raw.name, column));
    }
    report.reading.decimal = decimals.first().copied().filter(|first| decimals.iter().all(|other| other == first));
    columns
}

struct ColumnReader<'a> {
    raw: &'a RawColumn,
    lines: &'a [u32],
    marks: &'a Marks<'a>,
    report: &'a mut Report,
}

impl ColumnReader<'_> {
    /// Warns by a function of the column's name, and of the text and the line of one cell.
    fn warn(&mut self, row: usize, warning: impl FnOnce(&str, &str, u32) -> Warning) {
        self.report.warn(warning(&self.raw.name, &self.raw.cells.get(row).shown(), self.lines[row]));
    }

    fn read(&mut self, wanted: Option<ReadAs>, choice: &decimal::Choice) -> Column {
        let raw = self.raw;
        let marks = self.marks;
        let number = |cell: Cell| match marks.is_code(cell, choice.decimal) {
            true => Some(f64::NAN),
            false => cell.number(choice.decimal),
        };
        let forced_dates = |first| (Parsed::forced(raw, marks, &|cell| cell.date(first)), true);
        let parsed = match wanted {
            Some(ReadAs::Category) => None,
            Some(ReadAs::Number) => {
                let number_or_days = |cell: Cell| if let Cell::Date(days) = cell { Some(days) } else { number(cell) };
                Some((Parsed::forced(raw, marks, &number_or_days), false))
            }
            Some(ReadAs::DayFirstDate) => Some(forced_dates(Order::Day)),
            Some(ReadAs::MonthFirstDate) => Some(forced_dates(Order::Month)),
            Some(ReadAs::YearFirstDate) => Some(forced_dates(Order::Year)),
            None if raw.cells.iter().all(|cell| marks.is_missing(cell)) => {
                return vec![f64::NAN; self.lines.len()].into();
            }
            None if self.holds_codes() => None,
            None if date_order::are_dotted_months(raw, marks) => Some(forced_dates(Order::Month)),
            None => match Parsed::guessed(raw, marks, &number) {
                Some(numbers) => Some((numbers, false)),
                None => self.dates().map(|dates| (dates, true)),
            },
        };
        let Some((parsed, date)) = parsed else {
            return self.category();
        };
        if let Some(&row) = parsed.strays.first() {
            let among = if date { "dates" } else { "numbers" };
            if wanted.is_none() && self.are_levels(&parsed) {
                self.warn(row, |column, cell, line| warn::levels_among_values(column, cell, line, among));
                return self.category();
            }
            self.warn(row, |column, cell, line| {
                warn::strays_among_values(column, cell, line, among, parsed.strays.len())
            });
        }
        if !date {
            self.warn_of_doubtful_numbers(&parsed.values, choice);
        }
        Column { values: parsed.values, levels: None, date }
    }

    /// Whether a few values recur beside words that are more than marks for a missing value.
    fn are_levels(&self, parsed: &Parsed) -> bool {
        let could_be_zero = |text: &str| ["none", "nil", "absent"].iter().any(|word| word.eq_ignore_ascii_case(text));
        let is_mark = |&row: &usize| {
            self.raw.cells.get(row).written().is_some_and(|text| is_missing_reason(text) && !could_be_zero(text))
        };
        let distinct = parsed.distinct();
        distinct <= FEW_VALUES && parsed.present().count() >= 2 * distinct && !parsed.strays.iter().all(is_mark)
    }

    fn dates(&mut self) -> Option<Parsed> {
        let choice = date_order::choose(self.raw, self.marks);
        if let Some((row, doubt)) = choice.doubt {
            self.warn(row, |column, cell, line| match doubt {
                date_order::Ambiguity::DayOrMonth => warn::day_or_month_first(column, cell, line),
                date_order::Ambiguity::DayOrYear => warn::day_or_year_first(column, cell, line),
                date_order::Ambiguity::YearLast => warn::year_taken_last(column, cell, line),
                date_order::Ambiguity::MonthOfYear => warn::month_of_year(column, cell, line),
            });
        }
        choice.dates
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

    fn warn_of_doubtful_numbers(&mut self, values: &[f64], choice: &decimal::Choice) {
        if let Some((row, doubt)) = choice.doubt.as_ref().filter(|(row, _)| !values[*row].is_nan()) {
            let value = values[*row];
            self.warn(*row, |column, cell, line| match doubt {
                decimal::Ambiguity::Guessed => warn::decimal_guessed(column, cell, line, value),
                decimal::Ambiguity::CouldBeList => warn::decimal_or_list(column, cell, line, value),
                decimal::Ambiguity::Unlike(other) => warn::decimal_unlike_other(column, cell, line, value, other),
                decimal::Ambiguity::Like(other) => warn::decimal_like_other(column, cell, line, value, other),
            });
        }
        let cells = &self.raw.cells;
        let is_bare = |&row: &usize| values[row].abs() > 0.0 && !decimal::has_mark(cells.get(row), &['%']);
        if cells.texts().any(|text| text.ends_with('%'))
            && let Some(row) = (0..values.len()).find(is_bare)
        {
            self.warn(row, |column, cell, line| warn::bare_among_percentages(column, cell, line));
        }
    }

    fn category(&mut self) -> Column {
        let raw = self.raw;
        // Stored values need text to be levels.
        let mut labels = Cells::default();
        for cell in raw.cells.iter() {
            labels.push(Cell::Text(&if self.marks.is_missing(cell) { "".into() } else { cell.shown() }));
        }
        let column = Column::categories(labels.iter().map(|label| label.written().filter(|text| !text.is_empty())));
        let found = &mut self.report.reading.missing_marks;
        for mark in raw.cells.texts().filter(|text| is_usual_mark(text) && !text.starts_with('#')) {
            if !found.iter().any(|other| other == mark) {
                found.push(mark.into());
            }
        }
        let levels = column.levels.as_deref().unwrap_or_default();
        self.warn_of_na_among_codes(levels);
        self.warn_of_similar_levels(levels, &column.values);
        column
    }

    /// Beside EU and AS, NA may be North America.
    fn warn_of_na_among_codes(&mut self, levels: &[String]) {
        let is_code = |level: &String| (2..=5).contains(&level.len()) && level.bytes().all(|b| b.is_ascii_uppercase());
        let na = Cell::Text("NA");
        if self.marks.is_missing(na)
            && !self.marks.is_listed("NA")
            && levels.iter().all(is_code)
            && levels.iter().any(|level| level.len() == 2 && level != "NO")
            && let Some(row) = self.raw.cells.iter().position(|cell| cell == na)
        {
            self.warn(row, |column, cell, line| warn::na_among_codes(column, cell, line));
        }
    }

    /// Points at the rarer of two levels that differ only in case or by a full stop.
    fn warn_of_similar_levels(&mut self, levels: &[String], codes: &[f64]) {
        if levels.len() > MOST_COMPARED_LEVELS {
            return;
        }
        let stem = |level: usize| levels[level].trim_end_matches('.');
        let mut pairs = (0..levels.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let Some((a, b)) = pairs.find(|&(a, b)| stem(a).eq_ignore_ascii_case(stem(b))) else {
            return;
        };
        let rows = |level: usize| (0..codes.len()).filter(move |&row| codes[row] == level as f64);
        let (rare, usual) = if rows(a).count() <= rows(b).count() { (a, b) } else { (b, a) };
        let row = rows(rare).next().unwrap_or(0);
        self.warn(row, |column, cell, line| warn::similar_levels(column, cell, line, &levels[usual]));
    }
}
