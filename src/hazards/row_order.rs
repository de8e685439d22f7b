//! Whether neighbouring rows are alike, beyond what sorting independent rows would make them.

use super::clock::{clocks, is_counter};
use super::{MOST_SEARCHED, is_sorted, reversal_share, rounded, serial_correlation};
use crate::data::{Column, Table};
use crate::math::distribution::normal_quantile;
use crate::math::elementwise::plus;
use crate::math::kernels::{add_scaled, dot};
use crate::math::moments::{cross_scatter, mean, scatter, total};

/// A column of up to this many runs divides the rows into kinds; one of more is a scale, or marks clusters.
const MOST_KINDS: usize = 10;
const SHORTEST_STRETCH: usize = 20;
/// Below this correlation, a mean's standard error is off by under a sixth.
const NEGLIGIBLE: f64 = 0.15;
/// The chance that independent rows raise an alarm.
const FALSE_ALARMS: f64 = 0.001;

pub(crate) struct RowOrder {
    is_by_time: bool,
    /// For each column that the rows are sorted by, the lengths of the stretches that it divides them into.
    sort_keys: Vec<Vec<usize>>,
}

impl RowOrder {
    /// Of some `rows` of a table. A column that only counts the rows is a sort key if it is among those `used`.
    pub fn new(table: &Table, rows: &[u32], used: &[&str]) -> Self {
        let is_by_time = clocks(table).iter().any(|(_, clock)| is_sorted(&clock.at(rows).values));
        let key = |(name, column): (&str, &Column)| {
            let column = column.at(rows);
            stretches(&column).filter(|_| used.contains(&name) || !is_counter(&column))
        };
        Self {
            is_by_time,
            sort_keys: table.columns().take(if is_by_time { 0 } else { MOST_SEARCHED }).filter_map(key).collect(),
        }
    }

    /// The correlation of each row's value with the next, if it is large and beyond chance among so many `tests`.
    pub fn dependence(&self, values: &[f64], tests: usize) -> Option<f64> {
        if !self.is_by_time && reversal_share(values) <= 0.05 {
            return None;
        }
        let least_z = normal_quantile(1.0 - FALSE_ALARMS / tests as f64);
        let mut weakest = significant(&plus(values, -mean(values)), least_z)?;
        for stretches in &self.sort_keys {
            let residuals = detrended(values, stretches);
            let is_more_than_rounding = dot(&residuals, &residuals) > 1e-12 * scatter(values);
            weakest = weakest.min(significant(&residuals, least_z).filter(|_| is_more_than_rounding)?);
        }
        Some(rounded(weakest))
    }
}

/// The products are their own yardstick, so that a few large or unequal values raise no alarm.
fn significant(centred: &[f64], least_z: f64) -> Option<f64> {
    let scale = 1.0 / dot(centred, centred);
    let products: Vec<f64> = centred.windows(2).map(|pair| pair[0] * pair[1] * scale).collect();
    let correlation = serial_correlation(centred);
    (total(&products) > least_z * dot(&products, &products).sqrt() && correlation > NEGLIGIBLE).then_some(correlation)
}

/// `None` unless the rows are sorted by this column.
fn stretches(column: &Column) -> Option<Vec<usize>> {
    let values = &column.values;
    let runs = || values.chunk_by(|a, b| a == b);
    if runs().nth(MOST_KINDS).is_none() {
        return runs().nth(1).map(|_| runs().map(<[f64]>::len).collect());
    }
    let length = SHORTEST_STRETCH.max(values.len() / MOST_KINDS);
    (column.levels.is_none() && is_sorted(values)).then(|| values.chunks(length).map(<[f64]>::len).collect())
}

/// What a line through each stretch leaves.
fn detrended(values: &[f64], stretches: &[usize]) -> Vec<f64> {
    let mut residuals = Vec::new();
    for &length in stretches {
        let own = &values[residuals.len()..][..length];
        let positions: Vec<f64> = (0..length).map(|i| i as f64 - (length - 1) as f64 / 2.0).collect();
        let slope = if length > 1 { cross_scatter(&positions, own) / scatter(&positions) } else { 0.0 };
        let mut left = plus(own, -mean(own));
        add_scaled(&mut left, -slope, &positions);
        residuals.extend(left);
    }
    residuals
}
