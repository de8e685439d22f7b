//! The rows that a request works on.

use super::random::{Draw, Purpose, Seeding};
use crate::data::{Column, Table};
use crate::diagnostic::{Result, Warning, limits, refuse, require, warn};
use crate::math::gather;
use crate::math::kernels::all_within;
use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;

/// What every result says of the rows and the seed that it used.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Usage {
    pub seed: u32,
    /// How many rows were used.
    pub rows: usize,
    /// The rows that lacked a value in a column that the request uses.
    pub dropped_rows: Vec<u32>,
    pub warnings: Vec<Warning>,
}

impl Usage {
    pub(crate) fn with(&self, warnings: impl IntoIterator<Item = Warning>) -> Self {
        let mut usage = self.clone();
        usage.warnings.extend(warnings);
        usage
    }
}

/// The complete rows of the columns that a request uses.
pub(crate) struct Selection {
    pub table: Table,
    /// Each row's number in the table as read, ascending.
    pub row_numbers: Vec<u32>,
    pub rows_as_read: usize,
    pub usage: Usage,
}

/// Sums of squares of larger numbers could overflow.
const LARGEST: f64 = 1e100;

/// The columns that a request uses, each with the field that names it.
#[derive(Clone, Default)]
pub(crate) struct Needs<'a> {
    complete: Vec<(&'static str, &'a str)>,
    with_gaps: Vec<(&'static str, &'a str)>,
    balance: Option<&'a str>,
    among: Option<Vec<bool>>,
}

impl<'a> Needs<'a> {
    /// For a request whose `strata` and `groups` are fields of its own.
    pub fn of_roles(strata: &'a Option<String>, groups: &'a Option<String>) -> Self {
        Self::default().complete("strata", strata.as_deref()).complete("groups", groups.as_deref())
    }

    pub fn and(mut self, others: Self) -> Self {
        self.complete.extend(others.complete);
        self.with_gaps.extend(others.with_gaps);
        self
    }

    /// A row with a gap in any of these is left out.
    pub fn complete(mut self, field: &'static str, columns: impl IntoIterator<Item = &'a str>) -> Self {
        self.complete.extend(columns.into_iter().map(|column| (field, column)));
        self
    }

    /// These keep their gaps, unless they are also needed complete.
    pub fn with_gaps(mut self, field: &'static str, columns: impl IntoIterator<Item = &'a str>) -> Self {
        self.with_gaps.extend(columns.into_iter().map(|column| (field, column)));
        self
    }

    /// Says of each row whether the request concerns it at all.
    pub fn among(self, among: Option<Vec<bool>>) -> Self {
        Self { among, ..self }
    }

    /// The column whose classes are undersampled to the size of the rarest.
    pub fn balanced_by(self, column: Option<&'a str>) -> Self {
        Self { balance: column, ..self.complete("balance", column) }
    }

    fn table_from(&self, source: &Table) -> Result<Table> {
        let all = || self.complete.iter().chain(&self.with_gaps);
        source.select(&all().map(|&(_, column)| column).collect::<Vec<_>>()).map_err(|error| {
            let unknown = all().find(|(_, column)| source.column(column).is_err());
            error.inside(unknown.map_or("", |(field, _)| field))
        })
    }
}

impl Selection {
    pub fn new(source: &Table, needs: &Needs, seeding: Seeding) -> Result<Self> {
        let mut table = needs.table_from(source)?;
        let mut warnings = source.warnings_about(&table);

        let (is_complete, gappy) = find_gaps(&table, needs)?;
        let concerned =
            (0..table.rows() as u32).filter(|&row| needs.among.as_ref().is_none_or(|among| among[row as usize]));
        let (mut row_numbers, dropped_rows): (Vec<u32>, Vec<u32>) =
            concerned.partition(|&row| is_complete[row as usize]);
        let left = row_numbers.len();
        let all = left + dropped_rows.len();
        require!(all >= 2, too_few_rows("", all));
        require!(left >= 2, too_few_complete_rows("", left, all, &gappy[..]));
        if left < all {
            warnings.push(warn::incomplete_rows(all - left, all, &gappy[..]));
        }
        if left < table.rows() {
            table = table.take(&row_numbers);
        }
        if let Some(name) = needs.balance {
            let kept = undersample(&table, name, seeding)?;
            warnings.push(warn::undersampled(kept.len(), left, name));
            row_numbers = gather(&row_numbers, &kept);
            table = table.take(&kept);
        }
        if table.rows() < source.rows() {
            table = table.numbered(&source.row_numbers(&row_numbers));
        }
        let usage = Usage { seed: seeding.seed, rows: table.rows(), dropped_rows, warnings };
        Ok(Self { table, row_numbers, rows_as_read: source.rows(), usage })
    }

    /// The numbers that it holds besides those that it shares with the table as read.
    pub fn memory(&self) -> f64 {
        let copied = if self.table.rows() < self.rows_as_read { self.table.columns.len() } else { 0 };
        (copied + 1) as f64 * self.table.rows() as f64
    }

    /// Converts row numbers of the table as read, skipping the rows that were left out.
    pub fn positions(&self, field: &str, rows: &[u32]) -> Result<Vec<u32>> {
        let last = self.rows_as_read - 1;
        let beyond = rows.iter().find(|&&row| row as usize > last);
        require!(beyond.is_none(), no_such_row(field, beyond.unwrap_or(&0), last));
        Ok(rows.iter().filter_map(|row| self.row_numbers.binary_search(row).ok()).map(|at| at as u32).collect())
    }
}

/// Whether each row is complete, and the columns to blame for those that are not. Refuses a huge value on the way.
fn find_gaps(table: &Table, needs: &Needs) -> Result<(Vec<bool>, Vec<String>)> {
    let mut is_complete = vec![true; table.rows()];
    let mut gappy = Vec::new();
    for (name, column) in table.columns.iter().filter(|(_, column)| !all_within(&column.values, LARGEST)) {
        check_magnitude(table, name, column)?;
        if needs.complete.iter().any(|(_, needed)| needed == name) {
            is_complete.iter_mut().zip(&column.values).for_each(|(complete, value)| *complete &= !value.is_nan());
            gappy.push(name.clone());
        }
    }
    Ok((is_complete, gappy))
}

pub(crate) fn check_magnitude(table: &Table, name: &str, column: &Column) -> Result<()> {
    match column.values.iter().position(|value| value.abs() > LARGEST) {
        Some(row) => Err(refuse::huge_cell("", name, column.values[row], table.place(row))),
        None => Ok(()),
    }
}

fn undersample(table: &Table, name: &str, seeding: Seeding) -> Result<Vec<u32>> {
    let mut classes = table.column(name)?.rows_by_value();
    limits::CLASSES.check_column("balance", name, classes.len())?;
    let rarest = classes.iter().map(Vec::len).min().unwrap_or(0);
    let mut stream = seeding.stream(Purpose::Balance, 0);
    let mut kept = vec![false; table.rows()];
    for rows in &mut classes {
        stream.shuffle(rows);
        rows[..rarest].iter().for_each(|&row| kept[row as usize] = true);
    }
    Ok((0..table.rows() as u32).filter(|&row| kept[row as usize]).collect())
}
