//! Dates, and periods such as months and quarters, read as days since 1970-01-01.

use super::clock;
use crate::data::notation::DateOrder;
use time::{Date, Month, Weekday};

/// In English, German, French, Spanish, Italian, Portuguese and Dutch. The first three letters of a name are enough.
const MONTHS: [&str; 12] = [
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février fevrier febrero febbraio fevereiro februari",
    "march märz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre decembre diciembre dicembre dezembro",
];
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
const JULIAN_DAY_OF_1970: i32 = 2_440_588;

pub(super) fn is_date(cell: &str) -> bool {
    [DateOrder::Day, DateOrder::Month, DateOrder::Year].iter().any(|&first| parse(cell, first).is_some())
}

/// A period is read as its first day.
pub(super) fn parse(cell: &str, first: DateOrder) -> Option<f64> {
    if !(4..=80).contains(&cell.len()) || !cell.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let stamp = clock::Stamp::of(cell)?;
    let mut words = words(stamp.date);
    words.extend(stamp.year);
    let date = match stamp.seconds {
        Some(_) => day(&words, first),
        None => day(&words, first).or_else(|| period(stamp.date, &words)),
    };
    Some(f64::from(date?.to_julian_day() - JULIAN_DAY_OF_1970) + stamp.seconds.unwrap_or(0.0) / 86_400.0)
}

fn day(words: &[&str], first: DateOrder) -> Option<Date> {
    let &[a, b, c] = words else {
        return None;
    };
    let is_month_between = month_named(b).is_some();
    let (year, month, day) = match first {
        _ if month_named(a).is_some() => (c, a, b),
        _ if a.len() == 4 => (a, b, c),
        DateOrder::Year if c.len() <= 2 => (a, b, c),
        DateOrder::Year if !is_month_between => return None,
        DateOrder::Month if !is_month_between => (c, a, b),
        _ => (c, b, a),
    };
    Date::from_calendar_date(year_of(year)?, month_of(month)?, day.parse().ok()?).ok()
}

fn period(text: &str, words: &[&str]) -> Option<Date> {
    // Other four digits are more likely part of a code.
    let is_year = |word: &str| word.parse().is_ok_and(|year: u16| (1700..2200).contains(&year));
    let (year, kind, number) = match *words {
        [year, kind, number] | [kind, number, year] if is_year(year) && kind.starts_with(char::is_alphabetic) => {
            (year, kind, number)
        }
        [number, kind @ "Q", year] => (year, kind, number),
        [year, month] | [month, year] if is_year(year) => (year, "m", month),
        // Spreadsheets write a month as Dec-22, while Dec 22 is a day.
        [month, year] if month_named(month).is_some() && text.contains(['-', '\'']) => (year, "m", month),
        _ => return None,
    };
    let year = year_of(year)?;
    let first_of = |months: u8| {
        Month::try_from(number.parse::<u8>().ok()?.checked_sub(1)?.checked_mul(months)?.checked_add(1)?).ok()
    };
    // T and S stand for trimester and semester.
    let month = match kind.to_ascii_lowercase().as_str() {
        "m" => month_of(number),
        "q" | "qtr" | "quarter" | "t" => first_of(3),
        "h" | "s" => first_of(6),
        "w" | "week" => return Date::from_iso_week_date(year, number.parse().ok()?, Weekday::Monday).ok(),
        _ => None,
    };
    Date::from_calendar_date(year, month?, 1).ok()
}

fn year_of(word: &str) -> Option<i32> {
    match (word.len(), word.parse::<i32>().ok()?) {
        (4, year) => Some(year),
        // The POSIX rule for two digits, which `century` may amend for a whole column.
        (2, year) => Some(year + if year < 69 { 2000 } else { 1900 }),
        _ => None,
    }
}

fn month_of(word: &str) -> Option<Month> {
    Month::try_from(word.parse().ok().or_else(|| month_named(word))?).ok()
}

/// In ISO 8601, with the time unless it is midnight.
pub(crate) fn format(days: f64) -> String {
    let seconds = (days * 86_400.0).round() as i64;
    let julian_day = (seconds.div_euclid(86_400) as i32).saturating_add(JULIAN_DAY_OF_1970);
    let Ok(date) = Date::from_julian_day(julian_day) else {
        return days.to_string();
    };
    let date = format!("{:04}-{:02}-{:02}", date.year(), date.month() as u8, date.day());
    match seconds.rem_euclid(86_400) {
        0 => date,
        time => format!("{date} {:02}:{:02}:{:02}", time / 3600, time / 60 % 60, time % 60),
    }
}

/// The runs of digits and of letters that give the date, as 20, oct and 2023 do in 20oct2023.
fn words(date: &str) -> Vec<&str> {
    let is_filler = |word: &str| {
        matches!(word, "de" | "of" | "at" | "st" | "nd" | "rd" | "th" | "er") || starts_any(word, WEEKDAYS)
    };
    let mut words = Vec::new();
    for mut rest in date.split(|mark| "-/., '年月日년월일".contains(mark)) {
        while let Some(first) = rest.chars().next() {
            let end = rest.find(|mark: char| mark.is_ascii_digit() != first.is_ascii_digit()).unwrap_or(rest.len());
            let word;
            (word, rest) = rest.split_at(end);
            words.extend((!is_filler(word)).then_some(word));
        }
    }
    words
}

fn month_named(word: &str) -> Option<u8> {
    let mut months = (1..).zip(MONTHS).filter(|(_, names)| starts_any(word, names));
    let (month, _) = months.next()?;
    months.next().is_none().then_some(month)
}

fn starts_any(word: &str, names: &str) -> bool {
    // Bit 5 is all that tells the cases apart, in these names' accented letters too.
    let starts = |name: &str| name.len() >= word.len() && name.bytes().zip(word.bytes()).all(|(a, b)| a | 32 == b | 32);
    word.starts_with(char::is_alphabetic) && word.chars().count() >= 3 && names.split(' ').any(starts)
}
