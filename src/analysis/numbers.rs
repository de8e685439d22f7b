//! Numbers in sentences, with no more digits than they can bear.

use crate::diagnostic::grouped;

/// The power of ten of a positive number's first digit.
pub(super) fn place(size: f64) -> i32 {
    libm::log10(size).floor() as i32
}

/// To three significant digits.
pub(super) fn short(value: f64) -> String {
    match value {
        0.0 => "0".into(),
        _ if !(1e-4..1e12).contains(&value) => format!("{value:.2e}"),
        _ => to_place(value, (place(value) - 2).min(0)),
    }
}

/// Rounded to a power of ten.
pub(super) fn to_place(value: f64, last: i32) -> String {
    let unit = libm::exp10(f64::from(last));
    let rounded = (value / unit).round() * unit;
    if last >= 0 { grouped(rounded) } else { format!("{rounded:.*}", -last as usize) }
}

/// The last place that a positive number's range can bear: 28,000 where it runs from 26,000 to 31,000.
pub(super) fn last_place(value: f64, low: f64, high: f64) -> Option<i32> {
    let is_plain = 0.0 < low && low < high && value >= 1e-4 && high < 1e12;
    is_plain.then(|| place((high - low) / 2.0).min(place(value) - 1).min(place(low)).max(place(value) - 3))
}

/// "1 row" or "2,000 rows".
pub(super) fn counted(count: f64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1.0 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_is_written_to_the_digits_that_its_range_can_bear() {
        let written = |[value, low, high]: [f64; 3]| {
            [value, low, high].map(|number| to_place(number, last_place(value, low, high).unwrap())).join(" ")
        };
        assert_eq!(written([28_312.0, 25_870.0, 31_240.0]), "28,000 26,000 31,000");
        assert_eq!(written([10.04, 9.96, 10.12]), "10.04 9.96 10.12");
        assert_eq!(written([0.0134, 0.0021, 0.0897]), "0.013 0.002 0.090");
    }
}
