//! Reads a column as a category.

use super::cell::{Cell, Cells};
use super::column_reader::ColumnReader;
use super::missing::is_usual_mark;
use super::number::parse_either;
use crate::data::column::Column;
use crate::data::notation::Decimal;
use crate::diagnostic::warn;
use std::borrow::Cow;
use std::collections::BTreeMap;

/// Beyond this many levels, a column is free text.
const MOST_COMPARED_LEVELS: usize = 100;

/// An earlier table's levels, found as another file may spell them.
pub(crate) struct KnownLevels<'a> {
    spelt: BTreeMap<&'a str, usize>,
    /// None where two levels have one value, as 07 and 7 do, and so cannot be told apart by it.
    valued: BTreeMap<String, Option<usize>>,
}

impl<'a> KnownLevels<'a> {
    pub(crate) fn new(levels: &'a [String]) -> Self {
        let mut valued = BTreeMap::new();
        for (position, level) in levels.iter().enumerate() {
            if let Some(value) = truth(level).or_else(|| amount(level)) {
                valued.entry(value).and_modify(|found| *found = None).or_insert(Some(position));
            }
        }
        Self { spelt: levels.iter().map(String::as_str).zip(0..).collect(), valued }
    }

    /// `by_value` is for a side that kept only the number, so that 7 may have been 07, and 0.05 may have been 5%.
    pub(crate) fn position(&self, text: &str, by_value: bool) -> Option<usize> {
        // A spreadsheet drops a code's leading zeros when it saves the file again.
        let is_code = text.bytes().all(|byte| byte.is_ascii_digit()) && !text.starts_with('0') && text.len() < 16;
        let value = truth(text).or_else(|| (by_value || is_code).then(|| amount(text))?);
        match value.and_then(|value| self.valued.get(&value)) {
            Some(&found) if by_value => found,
            found => self.spelt.get(text).copied().or_else(|| *found?),
        }
    }
}

/// R and Excel write TRUE, Python True, and JSON true.
fn truth(text: &str) -> Option<String> {
    ["true", "false"].into_iter().find(|word| word.eq_ignore_ascii_case(text)).map(String::from)
}

fn amount(text: &str) -> Option<String> {
    parse_either(text, Decimal::Point).map(|value| value.to_string())
}

fn column_of<'a>(labels: impl Iterator<Item = Cow<'a, str>>) -> Column {
    // Stored values need text to be levels.
    let mut texts = Cells::default();
    labels.for_each(|label| texts.push(Cell::Text(&label)));
    Column::categories(texts.iter().map(|label| label.written().filter(|text| !text.is_empty())))
}

impl ColumnReader<'_> {
    pub fn text(&self) -> Column {
        column_of(self.raw.cells.iter().map(Cell::shown))
    }

    pub fn category(&mut self) -> Column {
        let raw = self.raw;
        let earlier = self.like.and_then(|like| like.column.levels()).unwrap_or_default();
        let known = KnownLevels::new(earlier);
        let were_stored = self.like.and_then(|like| like.notation).is_some_and(|own| own.has_stored_numbers);
        let column = column_of(raw.cells.iter().map(|cell| {
            let position = || known.position(&cell.shown(), were_stored || matches!(cell, Cell::Number(_)));
            match self.like.and_then(|_| position()) {
                Some(position) => earlier[position].as_str().into(),
                None if self.marks.is_missing(cell) => "".into(),
                None => cell.shown(),
            }
        }));
        let found = &mut self.report.reading.missing_marks;
        for mark in raw.cells.texts().filter(|text| is_usual_mark(text) && !text.starts_with('#')) {
            if !found.iter().any(|other| other == mark) {
                found.push(mark.into());
            }
        }
        let levels = column.levels.as_deref().unwrap_or_default();
        if known.position("NA", false).is_none() {
            self.warn_of_na_among_codes(levels);
        }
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
