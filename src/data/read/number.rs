//! Numbers, as people write them.

use crate::data::notation::Decimal;

pub(super) const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];

pub(super) fn is_number(cell: &str) -> bool {
    parse_either(cell, Decimal::Point).is_some()
}

/// Tries the other decimal mark if the likely one makes no number.
pub(super) fn parse_either(cell: &str, likely: Decimal) -> Option<f64> {
    parse(cell, likely).or_else(|| parse(cell, if likely == Decimal::Point { Decimal::Comma } else { Decimal::Point }))
}

pub(super) fn parse(cell: &str, decimal: Decimal) -> Option<f64> {
    if (decimal == Decimal::Point || !cell.contains('.'))
        && let Ok(value) = cell.parse::<f64>()
    {
        return value.is_finite().then_some(value);
    }
    if cell.len() > 40 || cell.starts_with(char::is_alphabetic) {
        return None;
    }
    let plain: String = cell.chars().filter(|mark| !CURRENCIES.contains(mark)).map(to_ascii).collect();
    let (sign, unsigned) = split_sign(plain.trim());
    let (digits, exponent) = match unsigned.strip_suffix('%') {
        Some(digits) => (digits.trim_end(), "-2"),
        None => unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0")),
    };
    let (point, grouper) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
    let (whole, fraction) = digits.split_once(point).unwrap_or((digits, ""));
    let groups: Vec<&str> = whole.split([grouper, ' ', '\'']).collect();
    let all_digits = groups.iter().chain([&fraction]).all(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
    let well_grouped = groups.len() == 1
        || (1..=3).contains(&groups[0].len())
            && !whole.starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3);
    let value: f64 = format!("{sign}{}.{fraction}e{exponent}", groups.concat()).parse().ok()?;
    (all_digits && well_grouped && value.is_finite()).then_some(value)
}

/// What stands before a statistical office's flag, as in `8.5 p` for provisional, or before a footnote's mark.
pub(super) fn before_flag(cell: &str) -> Option<&str> {
    let is_flag =
        |word: &str| (1..=3).contains(&word.len()) && word.chars().all(|letter| "bcdefnprsuz".contains(letter));
    let is_footnote = |word: &str| (1..=2).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    let starred = Some(cell.trim_end_matches(['*', '†', '‡'])).filter(|rest| rest.len() < cell.len());
    let flagged = || cell.rsplit_once(' ').filter(|(_, word)| is_flag(word));
    let footnoted = || cell.strip_suffix([')', ']'])?.rsplit_once(['(', '[']).filter(|(_, word)| is_footnote(word));
    starred.or_else(|| Some(flagged().or_else(footnoted)?.0)).map(str::trim_end)
}

fn to_ascii(mark: char) -> char {
    match mark {
        '−' | '–' => '-',
        '’' => '\'',
        '\u{a0}' | '\u{202f}' | '\u{2009}' => ' ',
        '！'..='～' => char::from_u32(mark as u32 - 0xfee0).unwrap_or(mark),
        _ => mark,
    }
}

/// Accounts write a negative number as (5) or 5-.
fn split_sign(text: &str) -> (&str, &str) {
    let bracketed = || text.strip_prefix('(')?.strip_suffix(')');
    match text.strip_prefix('-').or(text.strip_suffix('-')).or_else(bracketed) {
        Some(unsigned) => ("-", unsigned.trim()),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    }
}
