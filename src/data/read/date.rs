//! Dates and months, read as days since 1970-01-01.

use time::{Date, Month};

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

/// Decides only what the text leaves open, as in 03/04/2024 or 24-01-05.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Day,
    Month,
    Year,
}

pub(super) fn is_date(cell: &str) -> bool {
    [Order::Day, Order::Month, Order::Year].iter().any(|&first| parse(cell, first).is_some())
}

/// A month is read as its first day.
pub(super) fn parse(cell: &str, first: Order) -> Option<f64> {
    if !(6..=48).contains(&cell.len()) || !cell.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let (date, time) = match cell.find(':') {
        Some(colon) => cell.split_at(cell[..colon].rfind([' ', 'T'])?),
        None => (cell, ""),
    };
    let (year, month, day) = match parts(date)[..] {
        [a, b, c] if month_named(a).is_some() => (c, a, b),
        [a, b, c] if a.len() == 4 || first == Order::Year && c.len() <= 2 => (a, b, c),
        [a, b, c] if first == Order::Month && month_named(b).is_none() => (c, a, b),
        [a, b, c] => (c, b, a),
        [a, b] if time.is_empty() => year_and_month(date, a, b).map(|(year, month)| (year, month, "1"))?,
        _ => return None,
    };
    let year = match (year.len(), year.parse::<i32>().ok()?) {
        (4, year) => year,
        // The POSIX rule for two digits.
        (2, year) => year + if year < 69 { 2000 } else { 1900 },
        _ => return None,
    };
    let month = Month::try_from(month.parse().ok().or_else(|| month_named(month))?).ok()?;
    let day = ["st", "nd", "rd", "th", "er"].iter().find_map(|suffix| day.strip_suffix(suffix)).unwrap_or(day);
    let days = Date::from_calendar_date(year, month, day.parse().ok()?).ok()?.to_julian_day() - JULIAN_DAY_OF_1970;
    Some(f64::from(days) + if time.is_empty() { 0.0 } else { seconds(&time[1..])? / 86_400.0 })
}

/// In ISO 8601, with the time unless it is midnight.
pub(super) fn format(days: f64) -> String {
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

/// The words that give the year, month and day.
fn parts(date: &str) -> Vec<&str> {
    // Statistical offices write 2022M12.
    if let Some((year, month)) = date.split_once(['M', 'm'])
        && year.parse::<u16>().is_ok()
        && month.parse::<u8>().is_ok()
    {
        return vec![year, month];
    }
    let is_filler = |word: &str| matches!(word, "" | "de" | "of" | "at") || starts_any(word, WEEKDAYS);
    date.split(|mark| "-/., '年月日년월일".contains(mark)).filter(|word| !is_filler(word)).collect()
}

fn year_and_month<'a>(date: &str, a: &'a str, b: &'a str) -> Option<(&'a str, &'a str)> {
    // Other four digits are more likely part of a code.
    let is_year = |word: &str| word.parse().is_ok_and(|year: u16| (1700..2200).contains(&year));
    if is_year(a) {
        Some((a, b))
    } else {
        // Spreadsheets write a month as Dec-22, while Dec 22 is a day.
        (is_year(b) || month_named(a).is_some() && date.contains(['-', '\''])).then_some((b, a))
    }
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
