//! The time of day that follows a date, with its zone.

const HOUR: f64 = 3600.0;
const NOON: f64 = 12.0 * HOUR;

/// Hours ahead of UTC. Any other zone's clock is read as it stands, which keeps one place's times in order.
const ZONES: [(&str, f64); 14] = [
    ("PST", -8.0),
    ("PDT", -7.0),
    ("MST", -7.0),
    ("MDT", -6.0),
    ("CST", -6.0),
    ("CDT", -5.0),
    ("EST", -5.0),
    ("EDT", -4.0),
    ("BST", 1.0),
    ("CET", 1.0),
    ("CEST", 2.0),
    ("EET", 2.0),
    ("EEST", 3.0),
    ("JST", 9.0),
];

/// A cell, parted into its date and its time.
pub(super) struct Stamp<'a> {
    pub date: &'a str,
    /// Unix and Java write it after the time.
    pub year: Option<&'a str>,
    /// Since midnight, in UTC if the time has a zone.
    pub seconds: Option<f64>,
}

impl<'a> Stamp<'a> {
    /// None if what looks like a time is not one.
    pub fn of(cell: &'a str) -> Option<Self> {
        let Some(colon) = cell.find(':') else {
            return Some(Self { date: cell, year: None, seconds: None });
        };
        let before_hour = cell[..colon].trim_end_matches(|mark: char| mark.is_ascii_digit());
        let (date, time) = match before_hour.strip_suffix([' ', 'T']).filter(|_| colon - before_hour.len() <= 2) {
            Some(date) => (date, &cell[before_hour.len()..]),
            // SAS puts a colon between the two.
            None => cell.split_once(':').filter(|(_, time)| time.contains(':'))?,
        };
        // JavaScript names the zone in brackets, after its offset.
        let time = time.split_once(" (").map_or(time, |(time, _)| time);
        let is_year = |word: &str| word.len() == 4 && word.bytes().all(|byte| byte.is_ascii_digit());
        let (time, year) = match time.rsplit_once(' ') {
            Some((time, year)) if is_year(year) => (time, Some(year)),
            _ => (time, None),
        };
        Some(Self { date, year, seconds: Some(seconds(time)?) })
    }
}

fn seconds(time: &str) -> Option<f64> {
    let (time, offset) = time.split_at(time.find(['+', '-']).unwrap_or(time.len()));
    let (digits, words) = time.split_at(time.find(char::is_alphabetic).unwrap_or(time.len()));
    let mut seconds = on_clock(digits)?;
    let mut ahead = 0.0;
    for word in words.split_whitespace() {
        match word {
            "AM" | "am" | "a.m." => seconds %= NOON,
            "PM" | "pm" | "p.m." => seconds = seconds % NOON + NOON,
            zone if zone.len() <= 5 && zone.bytes().all(|byte| byte.is_ascii_uppercase()) => {
                ahead = ZONES.iter().find(|(name, _)| *name == zone).map_or(0.0, |(_, hours)| hours * HOUR);
            }
            _ => return None,
        }
    }
    Some(seconds - if offset.is_empty() { ahead } else { signed_offset(offset)? })
}

/// As +2, +0130 or -05:00, perhaps before the zone's name.
fn signed_offset(offset: &str) -> Option<f64> {
    let size = match offset[1..].trim_end_matches(|mark: char| mark == ' ' || mark.is_ascii_uppercase()) {
        packed if packed.len() == 4 && !packed.contains(':') => {
            on_clock(packed.get(..2)?)? + on_clock(packed.get(2..)?)? / 60.0
        }
        size => on_clock(size)?,
    };
    Some(if offset.starts_with('+') { size } else { -size })
}

fn on_clock(time: &str) -> Option<f64> {
    let part = |(part, unit): (&str, f64)| {
        part.parse::<f64>().ok().filter(|value| (0.0..61.0).contains(value)).map(|value| value * unit)
    };
    time.trim().splitn(3, ':').zip([HOUR, 60.0, 1.0]).map(part).sum()
}
