//! Finds the totals and means that stand among the data, each under or over its own block of rows.

use super::cell::Cell;
use super::statistic::{Rows, Statistic};
use std::ops::Range;

/// Rows of one kind are given up once so many more have failed than agreed.
const MOST_EXCESS_FAILURES: usize = 20;

/// The rows to leave out, in order.
pub(super) fn find(rows: &Rows, count: usize) -> Vec<usize> {
    let label = |row| {
        rows.label(row).map(|(_, statistic)| statistic).filter(|own| matches!(own, Statistic::Sum | Statistic::Mean))
    };
    let labels: Vec<Option<Statistic>> = (0..count).map(label).collect();
    let mut found = proven(rows, &labels, Statistic::Sum, 1);
    found.extend(proven(rows, &labels, Statistic::Mean, 1));
    found.sort_unstable();

    // Some reports leave a subtotal's label blank.
    let first = &rows.columns[0].cells;
    if found.is_empty() && first.get(0).written().is_some_and(|text| !text.is_empty()) && !first.get(0).is_value() {
        let blanks: Vec<_> = first.iter().map(|cell| cell.is_empty().then_some(Statistic::Sum)).collect();
        return proven(rows, &blanks, Statistic::Sum, 2);
    }
    found
}

/// A row that calls itself a total, with the column that does so.
pub(super) fn first_claim(rows: &Rows, count: usize) -> Option<(usize, usize)> {
    let is_claim = |cell: Cell| {
        let last_word = cell.written().and_then(|text| text.trim_end_matches(':').rsplit([' ', '-']).next());
        last_word.is_some_and(|word| word.eq_ignore_ascii_case("total") || word.eq_ignore_ascii_case("subtotal"))
    };
    (0..count).find_map(|row| {
        Some((
            row,
            rows.cells(row)
                .position(is_claim)
                .filter(|_| rows.label(row).is_some() && rows.figures(row).next().is_some())?,
        ))
    })
}

/// A rating of "Average" beside 3 stars is often the mean of the rows above. 3.25 or 325 is not so by chance.
fn has_fine_number(rows: &Rows, row: usize) -> bool {
    let mut numbers = rows.cells(row).filter_map(Cell::any_number);
    numbers.any(|number| number.fract() != 0.0 || number.abs() >= 100.0)
}

/// Of the rows with this label, those whose numbers agree. A level named "All" agrees now and then by chance, so half of
/// them must, and `fewest` of those with a block of several rows.
fn proven(rows: &Rows, labels: &[Option<Statistic>], statistic: Statistic, fewest: usize) -> Vec<usize> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for alike in labels.chunk_by(|a, b| a.is_some() == b.is_some()) {
        let start = runs.last().map_or(0, |last| last.end);
        runs.push(start..start + alike.len());
    }
    let on_side = |step: isize| {
        let mut agreed = Vec::new();
        let mut failures = 0;
        let mut telling = 0;
        for (at, run) in runs.iter().enumerate() {
            let block = || at.checked_add_signed(step).and_then(|other| runs.get(other)).cloned().unwrap_or_default();
            for row in run.clone().filter(|&row| labels[row] == Some(statistic)) {
                if rows.match_statistic(row, statistic, &block().collect::<Vec<_>>()) {
                    agreed.push(row);
                    telling +=
                        usize::from(block().len() > 1 && (statistic == Statistic::Sum || has_fine_number(rows, row)));
                } else {
                    failures += 1;
                }
                if failures > agreed.len() + MOST_EXCESS_FAILURES {
                    return None;
                }
            }
        }
        (telling >= fewest && agreed.len() >= failures && (statistic == Statistic::Sum || agreed.len() > 1))
            .then_some(agreed)
    };
    on_side(-1).or_else(|| on_side(1)).unwrap_or_default()
}
