//! The rows that a fitted model is asked about.

use super::table::Table;
use super::trace::Trace;
use crate::math::gather;
use std::borrow::Cow;

/// Some of the rows that a model was prepared on, or new rows with the same features and levels.
#[derive(Debug, Clone, Copy)]
pub struct Rows<'a> {
    features: &'a Table,
    positions: Option<&'a [u32]>,
}

impl<'a> Rows<'a> {
    pub(crate) fn at(features: &'a Table, positions: &'a [u32]) -> Self {
        Self { features, positions: Some(positions) }
    }

    /// New rows. Their table must have the features of the [`Data`](super::Data), in its order and with its levels.
    /// The call `fit` gives any other level the number after the last.
    pub fn of(features: &'a Table) -> Self {
        Self { features, positions: None }
    }

    pub fn count(&self) -> usize {
        self.positions.map_or(self.features.rows(), <[u32]>::len)
    }

    /// Each of these rows' value of a feature; for a category, the number of its level.
    pub fn feature(&self, feature: usize) -> Cow<'a, [f64]> {
        let values = self.column(feature);
        self.positions.map_or(values.into(), |positions| gather(values, positions).into())
    }

    /// Where these rows' cells of a feature came from, if their table was [traced](Table::traced).
    pub fn trace(&self, feature: usize) -> Option<Trace> {
        let column = &self.features.columns[feature].1;
        self.positions.map_or_else(|| column.trace.clone(), |positions| column.trace_at(positions))
    }

    /// Where they are in the [`Data`](super::Data), unless they are new. A learner can reuse work on those.
    pub fn positions(&self) -> Option<&'a [u32]> {
        self.positions
    }

    /// The table that they are rows of.
    pub(crate) fn table(&self) -> &'a Table {
        self.features
    }

    /// Where they are in that table.
    pub(crate) fn table_rows(&self) -> Cow<'a, [u32]> {
        self.positions.map_or_else(|| (0..self.count() as u32).collect(), Cow::from)
    }

    /// Every feature over that whole table.
    pub(crate) fn columns(&self) -> Vec<&'a [f64]> {
        self.features.columns().map(|(_, column)| column.values()).collect()
    }

    /// One of them.
    pub(crate) fn column(&self, feature: usize) -> &'a [f64] {
        &self.features.columns[feature].1.values
    }
}
