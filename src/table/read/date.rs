//! Dates, read as days since 1970-01-01.

use time::{Date, Month};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const JULIAN_DAY_OF_1970: i32 = 2_440_588;

pub(super) fn is_date(cell: &str) -> bool {
    parse(cell, true).or_else(|| parse(cell, false)).is_some()
}

/// `day_first` decides only what the text leaves open, as in 03/04/2024.
pub(super) fn parse(cell: &str, day_first: bool) -> Option<f64> {
    if !(6..=40).contains(&cell.len()) {
        return None;
    }
    let (date, time) = match cell.find(':') {
        Some(colon) => cell.split_at(cell[..colon].rfind([' ', 'T'])?),
        None => (cell, ""),
    };
    let parts: Vec<&str> = date.split(['-', '/', '.', ' ', ',']).filter(|part| !part.is_empty()).collect();
    let [first, second, third] = parts[..] else {
        return None;
    };
    let (year, month, day) = match (month_named(first), month_named(second)) {
        (Some(_), _) => (third, first, second),
        _ if first.len() == 4 => (first, second, third),
        (_, None) if !day_first => (third, first, second),
        _ => (third, second, first),
    };
    let year = match (year.len(), year.parse::<i32>().ok()?) {
        (4, year) => year,
        // The POSIX rule for two digits.
        (2, year) => year + if year < 69 { 2000 } else { 1900 },
        _ => return None,
    };
    let month = Month::try_from(month_named(month).or(month.parse().ok())?).ok()?;
    let days = Date::from_calendar_date(year, month, day.parse().ok()?).ok()?.to_julian_day() - JULIAN_DAY_OF_1970;
    Some(f64::from(days) + if time.is_empty() { 0.0 } else { seconds(&time[1..])? / 86_400.0 })
}

fn month_named(word: &str) -> Option<u8> {
    let starts =
        |month: &&str| word.len() >= 3 && month.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    MONTHS.iter().position(starts).map(|index| index as u8 + 1)
}

/// Seconds since midnight, in UTC if the time has an offset.
fn seconds(time: &str) -> Option<f64> {
    let time = time.trim_end_matches('Z').trim_end_matches("UTC");
    if let Some(at) = time.find(['+', '-']) {
        let offset = match &time[at + 1..] {
            packed if packed.len() == 4 && !packed.contains(':') => {
                clock(packed.get(..2)?)? + clock(packed.get(2..)?)? / 60.0
            }
            offset => clock(offset)?,
        };
        return Some(clock(&time[..at])? + if time[at..].starts_with('+') { -offset } else { offset });
    }
    const NOON: f64 = 43_200.0;
    match (time.strip_suffix("AM").or(time.strip_suffix("am")), time.strip_suffix("PM").or(time.strip_suffix("pm"))) {
        (Some(time), _) => Some(clock(time)? % NOON),
        (_, Some(time)) => Some(clock(time)? % NOON + NOON),
        _ => clock(time),
    }
}

fn clock(time: &str) -> Option<f64> {
    let part = |(part, unit): (&str, f64)| {
        part.parse::<f64>().ok().filter(|value| (0.0..61.0).contains(value)).map(|value| value * unit)
    };
    time.trim().splitn(3, ':').zip([3600.0, 60.0, 1.0]).map(part).sum()
}
