//! Chooses each column's decimal mark. Its own numbers decide if they can; a guess from elsewhere is announced.

use super::cell::{Cell, RawColumn};
use super::missing::Marks;
use super::options::ReadOptions;
use crate::data::Table;
use crate::data::notation::{Decimal, gap_in_size};

/// How many of a column's cells with a point or comma are consulted.
const VOTES: usize = 500;

pub(super) struct Choice {
    pub decimal: Decimal,
    /// Whether the cells allow both marks, and neither the caller nor an earlier file chose.
    pub is_guessed: bool,
    /// A row that could be read the other way.
    pub doubt: Option<(usize, Ambiguity)>,
}

impl Choice {
    fn sure(decimal: Decimal) -> Self {
        Self { decimal, is_guessed: false, doubt: None }
    }
}

pub(super) enum Ambiguity {
    Guessed,
    CouldBeList,
    /// Each names the column that shows its mark.
    Unlike(String),
    Like(String),
}

/// One choice for each column.
pub(super) fn choose(
    columns: &[RawColumn],
    delimiter: Option<char>,
    options: &ReadOptions,
    marks: &Marks,
) -> Vec<Choice> {
    if let Some(decimal) = options.decimal {
        return columns.iter().map(|_| Choice::sure(decimal)).collect();
    }
    let shown: Vec<Option<Decimal>> = columns.iter().map(|column| shown_by(column, marks)).collect();
    let mut witnesses = columns.iter().zip(&shown).filter_map(|(column, &decimal)| {
        let decimal = decimal.filter(|&decimal| is_clearly_numeric(column, decimal, marks))?;
        Some((column.name.as_str(), decimal))
    });
    let witness = witnesses.next().filter(|first| witnesses.all(|other| other.1 == first.1));
    let choose = |(column, &shown): (&RawColumn, &Option<Decimal>)| match shown {
        Some(Decimal::Comma) if delimiter == Some(',') && could_be_lists(column) => {
            let row = column.cells.iter().position(|cell| has_mark(cell, &[',']));
            Choice { doubt: row.map(|row| (row, Ambiguity::CouldBeList)), ..Choice::sure(Decimal::Comma) }
        }
        Some(decimal) => Choice::sure(decimal),
        None => {
            let recalled = options.like.as_ref().and_then(|like| recall(column, like, delimiter, witness));
            recalled.unwrap_or_else(|| guess(column, delimiter, witness))
        }
    };
    columns.iter().zip(&shown).map(choose).collect()
}

/// The earlier file's mark. If this file was written otherwise, the sizes of the values tell, and that is announced.
fn recall(
    column: &RawColumn,
    like: &Table,
    delimiter: Option<char>,
    witness: Option<(&str, Decimal)>,
) -> Option<Choice> {
    let earlier = like.notation(&column.name)?.decimal?;
    let earlier_delimiter = like.reading.as_ref().and_then(|reading| reading.delimiter);
    let is_unlike = match witness {
        Some((_, shown)) => shown != earlier,
        None => delimiter.zip(earlier_delimiter).is_some_and(|(own, other)| own != other),
    };
    let Some(row) = first_open(column).filter(|_| is_unlike) else {
        return Some(Choice::sure(earlier));
    };
    let known = like.find(&column.name)?;
    let gap = |decimal| gap_in_size(column.cells.iter().filter_map(|cell| cell.number(decimal)), known);
    let decimal = if gap(Decimal::Point) < gap(Decimal::Comma) { Decimal::Point } else { Decimal::Comma };
    Some(Choice { doubt: Some((row, Ambiguity::Guessed)), ..Choice::sure(decimal) })
}

fn is_open(text: &str) -> bool {
    text.contains(['.', ',']) && Cell::Text(text).number(Decimal::Point).is_some()
}

/// The first row with a point or comma, in a column that does not show which is its mark.
fn first_open(column: &RawColumn) -> Option<usize> {
    column.cells.iter().position(|cell| cell.written().is_some_and(is_open))
}

pub(super) fn has_mark(cell: Cell, marks: &[char]) -> bool {
    cell.written().is_some_and(|text| text.contains(marks))
}

fn marked<'a>(column: &'a RawColumn, marks: &Marks) -> impl Iterator<Item = Cell<'a>> {
    column.cells.iter().filter(|&cell| has_mark(cell, &['.', ',']) && !marks.is_gap(cell))
}

/// By a vote of the numbers that allow only one reading.
fn shown_by(column: &RawColumn, marks: &Marks) -> Option<Decimal> {
    let vote = |cell: Cell| match (cell.number(Decimal::Point), cell.number(Decimal::Comma)) {
        (Some(_), None) => Some(1),
        (None, Some(_)) => Some(-1),
        _ => None,
    };
    match marked(column, marks).filter_map(vote).take(VOTES).sum::<i32>() {
        0 => None,
        1.. => Some(Decimal::Point),
        _ => Some(Decimal::Comma),
    }
}

/// Whether a column holds numbers plainly enough to say something of the others.
fn is_clearly_numeric(column: &RawColumn, decimal: Decimal, marks: &Marks) -> bool {
    marked(column, marks).take(VOTES).all(|cell| cell.number(decimal).is_some()) && !could_be_lists(column)
}

/// Whether the cells read like the options ticked in a survey: `1,2` beside `2`.
fn could_be_lists(column: &RawColumn) -> bool {
    let is_list = |text: &str| {
        let digits = || text.split(',').map(str::as_bytes);
        digits().all(|digit| matches!(digit, [b'0'..=b'9'])) && digits().is_sorted_by(|a, b| a < b)
    };
    column.cells.texts().all(is_list) && column.cells.filled().any(|cell| !has_mark(cell, &[',']))
}

/// For a column whose numbers, like 1,200 and 1.200, allow both readings. `witness` is a column that shows its mark.
fn guess(column: &RawColumn, delimiter: Option<char>, witness: Option<(&str, Decimal)>) -> Choice {
    let Some(row) = first_open(column) else {
        return Choice::sure(Decimal::Point);
    };
    let has_commas = column.cells.texts().any(|text| text.contains(',') && is_open(text));
    let has_semicolons = delimiter == Some(';');
    let usual = if has_semicolons && has_commas { Decimal::Comma } else { Decimal::Point };
    // 1.200 beside 950 has more digits than a decimal would need.
    let is_whole =
        |cell: Cell| !has_mark(cell, &['.']) && cell.number(Decimal::Point).is_some_and(|value| value != 0.0);
    let beside_whole = || column.cells.iter().any(is_whole);
    let ends_in_zero = || column.cells.texts().any(|text| text.ends_with('0') && is_open(text));
    let (decimal, doubt) = match witness {
        Some((_, decimal)) if decimal == usual => {
            (usual, (!has_commas && ends_in_zero() && beside_whole()).then_some(Ambiguity::Guessed))
        }
        // Commas part the cells where a point is the decimal mark.
        Some((name, _)) if delimiter == Some(',') && !has_commas => (usual, Some(Ambiguity::Unlike(name.into()))),
        Some((name, decimal)) => (decimal, Some(Ambiguity::Like(name.into()))),
        None => {
            let could_be_thousands = beside_whole() && (delimiter != Some(',') || ends_in_zero());
            (usual, (has_commas || has_semicolons || could_be_thousands).then_some(Ambiguity::Guessed))
        }
    };
    Choice { decimal, is_guessed: true, doubt: doubt.map(|reason| (row, reason)) }
}
