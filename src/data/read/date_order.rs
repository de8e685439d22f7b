//! Chooses whether a column's dates start with the day, the month or the year.

use super::cell::{Cell, RawColumn};
use super::date::{Order, is_date};
use super::missing::Marks;
use super::parsed::Parsed;

pub(super) struct Choice {
    /// None if the column is not dates, or if no order is the likeliest.
    pub dates: Option<Parsed>,
    /// A row that allows another reading.
    pub doubt: Option<(usize, Ambiguity)>,
}

#[derive(Clone, Copy)]
pub(super) enum Ambiguity {
    DayOrMonth,
    DayOrYear,
    YearLast,
    MonthOfYear,
}

pub(super) fn choose(column: &RawColumn, marks: &Marks) -> Choice {
    let read = |first| Parsed::guessed(column, marks, &|cell| cell.date(first));
    let texts = || column.cells.iter().filter(|&cell| !marks.is_gap(cell)).filter_map(Cell::written);
    // 2010-11 before 2011-12 is a season, and 2022-13 is a week.
    let is_season = |text| year_and_number(text).is_some_and(|(year, next)| (year % 100 + 1) % 100 == next);
    let is_week = |text| year_and_number(text).is_some_and(|(_, number)| number > 12);
    if texts().next().is_some() && texts().all(is_season) || texts().any(is_week) {
        return Choice { dates: None, doubt: None };
    }
    if texts().all(|text| text.bytes().take_while(u8::is_ascii_digit).count() == 4) {
        return Choice { dates: read(Order::Year), doubt: None };
    }

    let year_last = match (read(Order::Day), read(Order::Month)) {
        (Some(days), Some(months)) if days.strays.len() == months.strays.len() => match days.differs_from(&months) {
            Some(row) => return Choice { dates: None, doubt: Some((row, Ambiguity::DayOrMonth)) },
            None => Some(days),
        },
        (days, months) => days.into_iter().chain(months).min_by_key(|dates| dates.strays.len()),
    };
    // A named month in the middle, as in 05-Jan-24, is written after the day.
    let has_names = texts()
        .next()
        .is_some_and(|text| text.contains(|mark: char| mark.is_ascii_alphabetic()) && !text.contains(':'));
    match (year_last, read(Order::Year)) {
        (Some(last), Some(first)) if !has_names && first.strays.len() <= last.strays.len() => {
            match last.differs_from(&first) {
                None => Choice { dates: Some(last), doubt: None },
                // Days taken for years scatter the dates over three decades.
                Some(row) if last.range() <= first.range() => {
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
