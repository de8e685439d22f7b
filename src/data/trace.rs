//! Where a column's cells came from, so that a binding can hand the caller's model the caller's own cells.

use super::{Column, Table};
use crate::math::gather;
use std::any::Any;
use std::sync::Arc;

/// It follows a column's cells through splits, shuffles and new rows. A column that the engine makes has none.
#[derive(Debug, Clone)]
pub struct Trace {
    source: Arc<dyn Any + Send + Sync>,
    rows: Arc<[u32]>,
}

impl Trace {
    /// For the columns of a `source`, such as a data frame, that has so many rows.
    pub fn new(source: Arc<dyn Any + Send + Sync>, rows: usize) -> Self {
        Self { source, rows: (0..rows as u32).collect() }
    }

    pub fn source(&self) -> &Arc<dyn Any + Send + Sync> {
        &self.source
    }

    /// For each cell, its row in the source.
    pub fn rows(&self) -> &[u32] {
        &self.rows
    }

    pub(super) fn at(&self, rows: &[u32]) -> Self {
        Self { source: self.source.clone(), rows: gather(&self.rows, rows).into() }
    }
}

impl Table {
    /// The same table, with this trace on every column. The trace must have as many rows.
    pub fn traced(&self, trace: &Trace) -> Self {
        assert_eq!(trace.rows.len(), self.rows(), "a trace has a row for each of the table's");
        let mut table = self.clone();
        for (_, column) in &mut table.columns {
            *column = Arc::new(Column { trace: Some(trace.clone()), ..Column::clone(column) });
        }
        table
    }
}
