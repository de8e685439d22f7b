//! Chooses whether a column's dates start with the day, the month or the year.

use super::cell::{Cell, RawColumn};
use super::date::is_date;
use super::missing::Marks;
use super::parsed::Parsed;
use crate::data::notation::DateOrder;

#[derive(Default)]
pub(super) struct Choice {
    /// None if the column is not dates, or if no order is the likeliest.
    pub dates: Option<Dates>,
    /// A row that allows another reading.
    pub doubt: Option<(usize, Ambiguity)>,
}

pub(super) struct Dates {
    pub parsed: Parsed,
    /// None if the cells would read the same in any order.
    pub order: Option<DateOrder>,
}

#[derive(Clone, Copy)]
pub(super) enum Ambiguity {
    DayOrMonth,
    DayOrYear,
    YearLast,
    MonthOfYear,
}

fn read(column: &RawColumn, marks: &Marks, order: DateOrder) -> Option<Dates> {
    Some(Dates { parsed: Parsed::guessed(column, marks, &|cell| cell.date(order))?, order: Some(order) })
}

fn in_any_order(dates: Dates) -> Dates {
    Dates { order: None, ..dates }
}

/// The dates in an earlier file's order, unless one needs another, or that file's dates showed none and these need one.
pub(super) fn recall(column: &RawColumn, marks: &Marks, order: Option<DateOrder>) -> Option<Dates> {
    let is_misfit = |&row: &usize| column.cells.get(row).written().is_some_and(is_date);
    let dates = read(column, marks, order.unwrap_or(DateOrder::Day));
    let dates = dates.filter(|dates| !dates.parsed.strays.iter().any(is_misfit))?;
    if order.is_some() {
        return Some(dates);
    }
    let by_month = read(column, marks, DateOrder::Month)?;
    dates.parsed.differs_from(&by_month.parsed).is_none().then(|| in_any_order(dates))
}

pub(super) fn choose(column: &RawColumn, marks: &Marks) -> Choice {
    let read = |order| read(column, marks, order);
    let strays = |dates: &Dates| dates.parsed.strays.len();
    let texts = || column.cells.iter().filter(|&cell| !marks.is_gap(cell)).filter_map(Cell::written);
    // 2010-11 before 2011-12 is a season, and 2022-13 is a week.
    let is_season = |text| year_and_number(text).is_some_and(|(year, next)| (year % 100 + 1) % 100 == next);
    let is_week = |text| year_and_number(text).is_some_and(|(_, number)| number > 12);
    if texts().next().is_some() && texts().all(is_season) || texts().any(is_week) {
        return Choice::default();
    }
    if texts().all(|text| text.bytes().take_while(u8::is_ascii_digit).count() == 4) {
        return Choice { dates: read(DateOrder::Year).map(in_any_order), doubt: None };
    }

    let year_last = match (read(DateOrder::Day), read(DateOrder::Month)) {
        (Some(days), Some(months)) if strays(&days) == strays(&months) => {
            match days.parsed.differs_from(&months.parsed) {
                Some(row) => return Choice { dates: None, doubt: Some((row, Ambiguity::DayOrMonth)) },
                None => Some(in_any_order(days)),
            }
        }
        (days, months) => days.into_iter().chain(months).min_by_key(strays),
    };
    // A named month in the middle, as in 05-Jan-24, is written after the day.
    let before_time = texts().next().and_then(|text| text.split(':').next()).unwrap_or_default();
    let has_names = before_time.contains(|mark: char| mark.is_ascii_alphabetic() && mark != 'T');
    match (year_last, read(DateOrder::Year)) {
        (Some(last), Some(first)) if !has_names && strays(&first) <= strays(&last) => {
            match last.parsed.differs_from(&first.parsed) {
                None => Choice { dates: Some(last), doubt: None },
                // Days taken for years scatter the dates over three decades.
                Some(row) if last.parsed.range() <= first.parsed.range() => {
                    Choice { dates: Some(last), doubt: Some((row, Ambiguity::YearLast)) }
                }
                Some(row) => Choice { dates: None, doubt: Some((row, Ambiguity::DayOrYear)) },
            }
        }
        (last, first) => {
            let dates = last.or(first);
            let could_be_days = dates.is_some() && texts().all(could_be_day);
            let row = column.cells.iter().position(|cell| could_be_days && cell.written().is_some_and(could_be_day));
            Choice { dates, doubt: row.map(|row| (row, Ambiguity::MonthOfYear)) }
        }
    }
}

fn year_and_number(text: &str) -> Option<(u16, u16)> {
    let (year, number) = text.split_once(['-', '/']).filter(|(year, _)| year.len() == 4)?;
    Some((year.parse().ok()?, number.parse().ok()?))
}

/// Whether the cells are months such as 01.2023, which would pass for numbers but for the zero.
pub(super) fn are_dotted_months(column: &RawColumn, marks: &Marks) -> bool {
    let is_month = |text: &str| text.len() == 7 && text.find('.') == Some(2) && is_date(text);
    column.cells.iter().all(|cell| marks.is_gap(cell) || cell.written().is_some_and(is_month))
        && column.cells.texts().any(|text| text.starts_with('0'))
}

/// As Mar-05 could.
fn could_be_day(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && text.split_once('-').is_some_and(|(_, day)| matches!(day.parse(), Ok(1..=31)))
}
