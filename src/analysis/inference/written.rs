//! A value and its interval in a sentence, with the digits that the interval can bear.

use crate::analysis::numbers::{place, to_place};
use crate::math::defined;
use crate::math::moments::extent;

const JULIAN_DAY_OF_1970: f64 = 2_440_588.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Number,
    Percent,
    /// A difference of shares, in percentage points.
    Points,
    Ratio,
    /// Log-odds, written as odds.
    Odds,
    Date,
}

impl Form {
    /// The value and its two ends. One that is not finite is an empty text.
    pub fn write(self, value: f64, [low, high]: [f64; 2]) -> [String; 3] {
        let numbers = [value, low, high].map(|number| match self {
            Self::Percent | Self::Points => 100.0 * number,
            Self::Odds => libm::exp(number),
            Self::Number | Self::Ratio | Self::Date => number,
        });
        let [least, most] = extent(&defined(&numbers));
        let size = least.abs().max(most.abs());
        // Two digits of the margin, and three of the numbers unless they are all noise.
        let of_margin = if most > least { place((most - least) / 2.0) - 1 } else { i32::MAX };
        let last = if size > 0.0 { of_margin.min(place(size) - 2).max(place(size) - 11) } else { 0 };
        numbers.map(|number| match self {
            _ if !number.is_finite() => String::new(),
            Self::Date => date(number, most - least < 3.0),
            Self::Percent => format!("{}%", signed(number, last)),
            // Rounding to 1 would hide the side that it lies on.
            Self::Ratio | Self::Odds if (number - 1.0).abs() > 1e-9 => {
                signed(number, last.min(place((number - 1.0).abs())))
            }
            _ => signed(number, last),
        })
    }

    pub fn one(self, value: f64) -> String {
        self.write(value, [f64::NAN; 2])[0].clone()
    }

    /// Such as "3.1 to 4.5".
    pub(super) fn span(self, value: f64, ends: [f64; 2]) -> String {
        span(&self.write(value, ends)).unwrap_or_else(|| "unknown".into())
    }
}

/// Rounded to the `last` power of ten, but never to 0, which would hide the side that it lies on.
fn signed(number: f64, last: i32) -> String {
    let size = number.abs();
    let last = if size > 1e-9 * libm::exp10(f64::from(last)) { last.min(place(size)) } else { return "0".into() };
    let digits = match (1e-5..1e12).contains(&size) {
        true => to_place(size, last.min(0)),
        false => format!("{size:.*e}", (place(size) - last) as usize),
    };
    if number < 0.0 { format!("−{digits}") } else { digits }
}

/// From days since 1970.
pub(crate) fn date(days: f64, with_time: bool) -> String {
    let minutes = if with_time { (days * 1440.0).round() } else { days.round() * 1440.0 };
    let (day, minute) = (minutes.div_euclid(1440.0), minutes.rem_euclid(1440.0) as u32);
    let Ok(date) = time::Date::from_julian_day((day + JULIAN_DAY_OF_1970) as i32) else { return format!("day {day}") };
    let day = format!("{:04}-{:02}-{:02}", date.year(), date.month() as u8, date.day());
    if minute == 0 { day } else { format!("{day} {:02}:{:02}", minute / 60, minute % 60) }
}

fn span([_, low, high]: &[String; 3]) -> Option<String> {
    match (low.is_empty(), high.is_empty()) {
        (true, true) => None,
        (true, false) => Some(format!("up to {high}")),
        (false, true) => Some(format!("from {low} up")),
        (false, false) => Some(format!("{low} to {high}")),
    }
}

/// Such as "3.8 (95% interval 3.1 to 4.5)". The `unit` follows the value.
pub(crate) fn with_interval(written: &[String; 3], unit: &str, level: &str) -> String {
    let interval = span(written).map_or_else(|| "no interval".into(), |span| format!("{level} interval {span}"));
    format!("{}{unit} ({interval})", written[0])
}

/// An interval of no length needs explaining.
pub(crate) fn tie(low: Option<f64>, high: Option<f64>) -> Option<String> {
    (low.is_some() && low == high)
        .then(|| "Both ends are the same because so many rows have the very same value.".into())
}

/// With the digits that show which side of `alpha` it is on.
pub(crate) fn p_equals(p: f64, alpha: f64) -> String {
    if p < 0.001 {
        return "p < 0.001".into();
    }
    let mut texts = (if p < 0.1 { 3 } else { 2 }..9).map(|digits| format!("{p:.digits$}"));
    let keeps_side = |text: &String| text.parse().is_ok_and(|rounded: f64| (rounded <= alpha) == (p <= alpha));
    format!("p = {}", texts.find(keeps_side).unwrap_or_else(|| p.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_have_the_digits_that_their_interval_can_bear() {
        let written = |form: Form, [value, low, high]: [f64; 3]| form.write(value, [low, high]).join(" | ");
        assert_eq!(written(Form::Number, [-1234.56, -1250.1, -1219.0]), "−1,235 | −1,250 | −1,219");
        assert_eq!(written(Form::Number, [9.386, 0.0004, 18.77]), "9.4 | 0.0004 | 18.8");
        assert_eq!(
            written(Form::Number, [1e6 + 0.123, 1e6 + 0.1, 1e6 + 0.15]),
            "1000000.123 | 1000000.100 | 1000000.150"
        );
        assert_eq!(written(Form::Ratio, [3.5, 0.9504, 35.04]), "3.5 | 0.95 | 35.0");
        assert_eq!(written(Form::Percent, [0.0, 0.0, 0.1157]), "0% | 0% | 11.6%");
        assert_eq!(written(Form::Date, [19_723.4, 19_700.0, f64::NAN]), "2024-01-01 | 2023-12-09 | ");
    }

    #[test]
    fn a_p_value_is_never_rounded_across_the_level() {
        assert_eq!([0.0503, 0.0497, 0.31].map(|p| p_equals(p, 0.05)), ["p = 0.0503", "p = 0.050", "p = 0.31"]);
    }
}
