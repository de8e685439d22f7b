//! Finds rows that are copies of others. Columns of few values make some rows alike by chance, but they then make many
//! more that differ in just one column. Copies have no such near misses.

use super::{MOST_SEARCHED, groups_of};
use crate::data::{Column, Table};
use crate::diagnostic::{Warning, warn};
use crate::math::{defined, distinct, mix, sort_by_number};

/// Fewer copies change no estimate by much.
const LEAST_SHARE: f64 = 0.02;
/// How many times as many equal pairs as chance would make.
const LEAST_EXCESS: f64 = 5.0;
/// Near misses are counted in so many of the most varied columns.
const MOST_TRIED: usize = 12;

pub(super) fn copied_rows(table: &Table) -> Option<Warning> {
    let columns = contents(table);
    let keys = keys_of(table.rows(), &columns);
    let (pairs, copies) = equal_pairs(keys.clone());
    if (copies as f64) < (LEAST_SHARE * table.rows() as f64).max(3.0) {
        return None;
    }
    let all_pairs = pairs_among(table.rows());
    let agreement = |column: &Column| {
        let gaps = column.values.iter().filter(|value| value.is_nan()).count();
        (groups_of(column).iter().map(|rows| pairs_among(rows.len())).sum::<f64>() + pairs_among(gaps)) / all_pairs
    };
    // For each column, the chance that two rows agree in it.
    let chances: Vec<(f64, usize)> =
        columns.iter().take(MOST_SEARCHED).map(|column| agreement(column)).zip(0..).collect();
    let chances = sort_by_number(chances, |(chance, _)| *chance);
    let if_independent = all_pairs * chances.iter().map(|(chance, _)| chance).product::<f64>();
    let by_near_misses = |&(chance, position): &(f64, usize)| {
        let without =
            keys.iter().zip(&columns[position].values).map(|(key, &cell)| key.wrapping_sub(hash(position, cell)));
        (equal_pairs(without.collect()).0 - pairs) * chance / (1.0 - chance)
    };
    let varied = chances.iter().take(MOST_TRIED).filter(|(chance, _)| *chance < 0.9);
    let by_chance = varied.map(by_near_misses).fold(if_independent, f64::max);
    (pairs > LEAST_EXCESS * by_chance + 2.0).then(|| warn::copied_rows(copies, table.rows()))
}

/// For each row, the first that is the same as it, row numbers aside.
pub(crate) fn first_copies(table: &Table) -> Vec<u32> {
    let mut keyed: Vec<(u64, u32)> = keys_of(table.rows(), &contents(table)).into_iter().zip(0..).collect();
    keyed.sort_unstable();
    let mut firsts = vec![0; table.rows()];
    for same in keyed.chunk_by(|a, b| a.0 == b.0) {
        same.iter().for_each(|&(_, row)| firsts[row as usize] = same[0].1);
    }
    firsts
}

/// The columns but for those that give each row a name or a whole number of its own.
fn contents(table: &Table) -> Vec<&Column> {
    let numbers_rows = |column: &Column| {
        let values = defined(&column.values);
        let is_whole = values.iter().all(|value| value.fract() == 0.0);
        is_whole && !column.date && 2 * values.len() > table.rows() && distinct(&values).len() == values.len()
    };
    table.columns().map(|(_, column)| column).filter(|column| !numbers_rows(column)).collect()
}

fn hash(position: usize, cell: f64) -> u64 {
    let bits = if cell.is_nan() { 1 } else { (cell + 0.0).to_bits() };
    mix(mix(position as u64) ^ bits)
}

/// A sum over the cells, so that one column can be taken out again.
fn keys_of(rows: usize, columns: &[&Column]) -> Vec<u64> {
    let mut keys = vec![0u64; rows];
    for (position, column) in columns.iter().enumerate() {
        keys.iter_mut().zip(&column.values).for_each(|(key, &cell)| *key = key.wrapping_add(hash(position, cell)));
    }
    keys
}

fn pairs_among(count: usize) -> f64 {
    count as f64 * (count as f64 - 1.0) / 2.0
}

/// How many pairs of keys are equal, and how many keys repeat an earlier one.
fn equal_pairs(mut keys: Vec<u64>) -> (f64, usize) {
    keys.sort_unstable();
    let runs = || keys.chunk_by(|a, b| a == b);
    (runs().map(|run| pairs_among(run.len())).sum(), keys.len() - runs().count())
}
