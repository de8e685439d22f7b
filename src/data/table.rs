//! Named columns of numbers or categories.

use super::column::{Column, ColumnType};
use super::notation::{Notation, Notations};
use super::reading::Reading;
use crate::diagnostic::{Error, Place, Result, Warning, Within, limits, refuse, require};
use crate::math::gather;
use schemars::JsonSchema;
use serde::Serialize;
use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use tsify::Tsify;

/// How many columns an error offers in place of an unknown one.
const MOST_LISTED: usize = 30;

/// A table. Cloning shares the data.
///
/// ```
/// use resample_lab::{Column, Table};
/// let table = Table::from_columns([
///     ("dose", Column::numbers([Some(1.5), None])),
///     ("site", Column::categories([Some("north"), Some("south")])),
/// ])?;
/// assert_eq!(table.describe().columns[0].missing, 1);
/// # Ok::<(), resample_lab::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Table {
    pub(super) rows: usize,
    pub(crate) columns: Vec<(String, Arc<Column>)>,
    /// Each row's line in its file, if the table was read from one.
    pub(super) lines: Option<Arc<[u32]>>,
    /// Each row's number in the table as read, if some of that table's rows were left out.
    pub(super) origins: Option<Arc<[u32]>>,
    pub(crate) reading: Option<Reading>,
    pub(crate) notations: Arc<Notations>,
    /// What reading noticed.
    pub(crate) warnings: Vec<Warning>,
    /// By name. A search for each would be slow among thousands of columns.
    pub(super) positions: OnceLock<Arc<BTreeMap<String, usize>>>,
    /// What searches of these rows have found, by target.
    pub(super) findings: Arc<Mutex<BTreeMap<String, Arc<dyn Any + Send + Sync>>>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct Description {
    pub rows: usize,
    pub columns: Vec<ColumnDescription>,
    pub warnings: Vec<Warning>,
    /// Absent unless the table was read from a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reading: Option<Reading>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct ColumnDescription {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: ColumnType,
    pub missing: usize,
    /// How many levels a category has; 0 for numbers.
    pub levels: usize,
    /// Whether the numbers are dates, as days since 1970-01-01.
    pub date: bool,
    /// If a formula made it, the columns that it rests on.
    #[serde(rename = "madeFrom", skip_serializing_if = "Option::is_none")]
    pub made_from: Option<Vec<String>>,
}

impl Table {
    pub fn from_columns<N: Into<String>>(columns: impl IntoIterator<Item = (N, Column)>) -> Result<Self> {
        let mut table = Self::default();
        for (name, column) in columns {
            table.push(name.into(), column)?;
        }
        require!(!table.columns.is_empty(), no_columns(""));
        Ok(table)
    }

    /// Of columns that are made from another table's, and so need no checks.
    pub(crate) fn derived(rows: usize, columns: Vec<(String, Column)>) -> Self {
        let columns = columns.into_iter().map(|(name, column)| (name, Arc::new(column))).collect();
        Self { rows, columns, ..Self::default() }
    }

    pub(crate) fn push(&mut self, name: String, column: Column) -> Result<()> {
        let rows = column.values.len();
        limits::check_table(rows as f64, self.columns.len() as f64 + 1.0)?;
        let expected = if self.columns.is_empty() { rows } else { self.rows };
        require!(rows == expected, unequal_columns("", &name, rows, expected));
        require!(!self.positions().contains_key(&name), repeated_column("", &name));
        let infinite = column.values.iter().position(|value| value.is_infinite());
        require!(infinite.is_none(), infinite_cell("", &name, self.place(infinite.unwrap_or(0))));
        self.rows = rows;
        if let Some(positions) = self.positions.get_mut() {
            Arc::make_mut(positions).insert(name.clone(), self.columns.len());
        }
        self.columns.push((name, Arc::new(column)));
        self.findings = Arc::default();
        Ok(())
    }

    fn positions(&self) -> &BTreeMap<String, usize> {
        self.positions.get_or_init(|| Arc::new(self.columns.iter().map(|(name, _)| name.clone()).zip(0..).collect()))
    }

    /// What `search` finds about a target. It runs once for this table and all its clones.
    pub(crate) fn searched<T: Any + Send + Sync>(&self, target: &str, search: impl FnOnce() -> T) -> Arc<T> {
        let mut findings = self.findings.lock().unwrap_or_else(PoisonError::into_inner);
        let found = findings.entry(target.into()).or_insert_with(|| Arc::new(search()));
        found.clone().downcast().expect("there is one kind of search")
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Each row's line in its file, or its row in its sheet, from 1. Without a file, its position from 1.
    pub fn lines(&self) -> Vec<u32> {
        self.lines.as_ref().map_or_else(|| (1..=self.rows as u32).collect(), |lines| lines.to_vec())
    }

    pub(crate) fn numbered(self, row_numbers: &[u32]) -> Self {
        Self { origins: Some(row_numbers.into()), ..self }
    }

    /// The numbers that some of its rows have in the table as read.
    pub(crate) fn row_numbers(&self, rows: &[u32]) -> Vec<u32> {
        self.origins.as_ref().map_or_else(|| rows.to_vec(), |origins| gather(origins, rows))
    }

    pub(crate) fn place(&self, row: usize) -> Place {
        self.lines.as_ref().map_or(Place::Row(row), |lines| Place::Line(lines[row]))
    }

    pub fn column(&self, name: &str) -> Result<&Column> {
        self.shared_column(name).map(Arc::as_ref)
    }

    /// Without the cost of an error that lists the other names.
    pub(crate) fn find(&self, name: &str) -> Option<&Column> {
        self.positions().get(name).map(|&at| self.columns[at].1.as_ref())
    }

    /// Each column with its name, in order.
    pub fn columns(&self) -> impl Iterator<Item = (&str, &Column)> {
        self.columns.iter().map(|(name, column)| (name.as_str(), column.as_ref()))
    }

    /// How the column was written, if it came from a file.
    pub(crate) fn notation(&self, name: &str) -> Option<&Notation> {
        self.notations.columns.get(name)
    }

    /// The named columns, with all that is known of how they were read.
    pub(crate) fn select_as_read(&self, names: &[impl AsRef<str>]) -> Result<Self> {
        let Self { reading, notations, warnings, .. } = self.clone();
        Ok(Self { reading, notations, warnings, ..self.select(names)? })
    }

    /// The warnings from reading this table that concern a column of `used`.
    pub(crate) fn warnings_about(&self, used: &Self) -> Vec<Warning> {
        let is_used = |warning: &&Warning| warning.column().is_some_and(|name| used.column(name).is_ok());
        self.warnings.iter().filter(is_used).cloned().collect()
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.columns().map(|(name, _)| name).collect()
    }

    pub(super) fn shared_column(&self, name: &str) -> Result<&Arc<Column>> {
        self.entry(name).map(|(_, column)| column)
    }

    fn entry(&self, name: &str) -> Result<&(String, Arc<Column>)> {
        self.positions().get(name).map(|&at| &self.columns[at]).ok_or_else(|| self.unknown(name))
    }

    fn unknown(&self, name: &str) -> Error {
        let names = self.names();
        match names.len() > MOST_LISTED {
            true => refuse::unknown_column_of_many("", name, &names[..MOST_LISTED]),
            false => refuse::unknown_column("", name, &names[..]),
        }
    }

    /// The values of a column that the request's `field` needs to be numeric.
    pub(crate) fn numbers(&self, field: &str, name: &str) -> Result<&[f64]> {
        let column = self.column(name).within(field)?;
        require!(column.levels.is_none(), not_numeric(field, name));
        Ok(&column.values)
    }

    /// A table of the given rows, in that order.
    pub(crate) fn take(&self, rows: &[u32]) -> Self {
        let take = |(name, column): &(String, Arc<Column>)| (name.clone(), Arc::new(column.take(rows)));
        Self { rows: rows.len(), columns: self.columns.iter().map(take).collect(), ..Self::default() }
    }

    /// The same, but each row keeps its line and its number.
    pub(crate) fn excerpt(&self, rows: &[u32]) -> Self {
        let is_whole = rows.iter().copied().eq(0..self.rows as u32);
        if is_whole {
            return self.clone();
        }
        let lines = Some(gather(&self.lines(), rows).into());
        Self { lines, origins: Some(self.row_numbers(rows).into()), ..self.take(rows) }
    }

    /// With a column in place of the one of that name.
    pub(crate) fn with_replaced(&self, name: &str, column: Column) -> Self {
        let mut table = Self { findings: Arc::default(), ..self.clone() };
        table.columns[self.positions()[name]].1 = Arc::new(column);
        table
    }

    /// Adds a column under this name, or a variant that is free, and returns the name.
    pub(crate) fn push_as_new(&mut self, mut name: String, column: Column) -> Result<String> {
        while self.positions().contains_key(&name) {
            name.push('\'');
        }
        self.push(name.clone(), column).map(|()| name)
    }

    /// A table of the named columns, each once. It shares their values.
    pub fn select(&self, names: &[impl AsRef<str>]) -> Result<Self> {
        let mut seen = BTreeSet::new();
        self.pick(&mut names.iter().map(AsRef::as_ref).filter(|&name| seen.insert(name)))
    }

    /// The same, with a column as often as it is named.
    pub(super) fn pick(&self, names: &mut dyn Iterator<Item = &str>) -> Result<Self> {
        let columns = names.map(|name| self.entry(name).cloned()).collect::<Result<_>>()?;
        Ok(Self {
            rows: self.rows,
            columns,
            lines: self.lines.clone(),
            origins: self.origins.clone(),
            ..Self::default()
        })
    }

    /// The given rows, with every level kept.
    pub(crate) fn rows_at(&self, rows: &[u32]) -> Self {
        Self::derived(rows.len(), self.columns().map(|(name, column)| (name.into(), column.at(rows))).collect())
    }

    /// With one column's cells taken from the given rows.
    pub(crate) fn with_reordered(&self, column: usize, rows: &[u32]) -> Self {
        let mut table = Self { findings: Arc::default(), ..self.clone() };
        table.columns[column].1 = Arc::new(self.columns[column].1.at(rows));
        table
    }

    /// The value of a function at each row of a numeric table.
    pub(crate) fn map_rows(&self, function: &dyn Fn(&[f64]) -> f64) -> Vec<f64> {
        let at = |row: usize| function(&self.columns().map(|(_, column)| column.values[row]).collect::<Vec<_>>());
        (0..self.rows).map(at).collect()
    }

    pub fn describe(&self) -> Description {
        let describe = |(name, column): &(String, Arc<Column>)| ColumnDescription {
            name: name.clone(),
            kind: column.kind(),
            missing: column.values.iter().filter(|value| value.is_nan()).count(),
            levels: column.level_count(),
            date: column.date,
            made_from: Some(column.made_from.clone()).filter(|sources| !sources.is_empty()),
        };
        Description {
            rows: self.rows,
            columns: self.columns.iter().map(describe).collect(),
            warnings: self.warnings.clone(),
            reading: self.reading.clone(),
        }
    }
}
