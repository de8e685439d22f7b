//! Chooses the century of two-digit years. 55 is a birth in 1955 or a bond that ends in 2055, and its column tells which.

use super::cell::RawColumn;
use super::date;
use crate::math::moments::extent;
use crate::math::sorted;

/// In days, between any year from 1901 to 1999 and the one that ends alike.
const CENTURY: f64 = 36_525.0;
/// 2030-01-01. Spreadsheets take earlier years for this century's, and so do we.
const FIRST_IN_DOUBT: f64 = 21_915.0;

/// Moves some dates back a century, so that they and the `known` ones span the shortest time. The past wins a tie.
/// Gives the first row that was in doubt.
pub(super) fn settle(column: &RawColumn, dates: &mut [f64], known: &[f64]) -> Option<usize> {
    let is_in_doubt = |&row: &usize| {
        let lacks_century = |text: &str| !text.contains(&date::format(dates[row])[..4]);
        dates[row] >= FIRST_IN_DOUBT && column.cells.get(row).written().is_some_and(lacks_century)
    };
    let (doubtful, sure): (Vec<usize>, Vec<usize>) = (0..dates.len()).partition(is_in_doubt);
    let first = *doubtful.first()?;
    let values = |rows: &[usize]| rows.iter().map(|&row| dates[row]).collect::<Vec<_>>();
    let anchors = extent(&[&values(&sure), known].concat());
    let late = sorted(&values(&doubtful));
    let span_if_moving_from = |cut: usize| {
        let (kept, moved) = late.split_at(cut);
        let moved_ends = moved.first().into_iter().chain(moved.last()).map(|day| day - CENTURY);
        let ends = kept.first().into_iter().chain(kept.last()).copied().chain(moved_ends);
        let [low, high] = extent(&ends.chain(anchors).filter(|day| day.is_finite()).collect::<Vec<_>>());
        (high - low).round() as i64
    };
    let cut = (0..=late.len()).min_by_key(|&cut| span_if_moving_from(cut))?;
    for row in doubtful {
        if late.get(cut).is_some_and(|&first_moved| dates[row] >= first_moved) {
            dates[row] -= CENTURY;
        }
    }
    Some(first)
}
