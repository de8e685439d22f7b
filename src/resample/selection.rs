//! The rows that a request works on.

use super::random::{Draw, Purpose, Seeding};
use crate::data::Table;
use crate::diagnostic::{Result, Warning, error, limits, quoted, require};
use crate::math::gather;
use serde::Serialize;
use tsify::Tsify;

/// What every result says of the rows and the seed that it used.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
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

impl Selection {
    pub fn new(source: &Table, columns: &[&str], balance: Option<&str>, seeding: Seeding) -> Result<Self> {
        let names: Vec<&str> = columns.iter().copied().chain(balance).collect();
        let mut table = source.only(&names)?;
        let concerns = |column: &Option<String>| column.as_deref().is_some_and(|name| names.contains(&name));
        let carried = source.warnings.iter().filter(|(column, _)| concerns(column));
        let mut warnings: Vec<Warning> = carried.map(|(_, warning)| warning.clone()).collect();

        let mut complete = vec![true; table.rows()];
        let mut gappy = Vec::new();
        for (name, column) in table.columns.iter().filter(|(_, c)| !c.values.iter().all(|v| v.abs() <= LARGEST)) {
            if let Some(row) = column.values.iter().position(|value| value.abs() > LARGEST) {
                let (name, value, place) = (quoted(name), column.values[row], source.place(row));
                return Err(error!(
                    Limit,
                    "Column {name} holds {value:e} {place}, but the limit is 1e100; rescale it."
                ));
            }
            complete.iter_mut().zip(&column.values).for_each(|(complete, value)| *complete &= !value.is_nan());
            gappy.push(quoted(name));
        }
        let (mut row_numbers, dropped_rows): (Vec<u32>, Vec<u32>) =
            (0..table.rows() as u32).partition(|&row| complete[row as usize]);
        let (all, left, gappy) = (table.rows(), row_numbers.len(), gappy.join(", "));
        require!(all >= 2, "The table has {all} row(s); resampling needs at least 2.");
        require!(left >= 2, "Only {left} of {all} rows have a value in {gappy}; leave out the columns with most gaps.");
        if left < all {
            let message = format!("{} of {all} rows lack a value in {gappy} and were left out.", all - left);
            warnings.push(Warning::new("missing-values", message));
            table = table.take(&row_numbers);
        }
        if let Some(name) = balance {
            let kept = undersample(&table, name, seeding)?;
            let (name, count) = (quoted(name), kept.len());
            let message = format!(
                "Undersampling kept {count} of {left} rows. Errors describe a world where the classes of {name} are equally common."
            );
            warnings.push(Warning::new("balanced", message));
            row_numbers = gather(&row_numbers, &kept);
            table = table.take(&kept);
        }
        let usage = Usage { seed: seeding.seed, rows: table.rows(), dropped_rows, warnings };
        Ok(Self { table, row_numbers, rows_as_read: all, usage })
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
        require!(
            beyond.is_none(),
            "{field} holds row {}, but the last row is {last}; count from 0.",
            beyond.unwrap_or(&0)
        );
        Ok(rows.iter().filter_map(|row| self.row_numbers.binary_search(row).ok()).map(|at| at as u32).collect())
    }
}

fn undersample(table: &Table, name: &str, seeding: Seeding) -> Result<Vec<u32>> {
    let mut classes = table.column(name)?.rows_by_value();
    limits::CLASSES.check(&format!("The balance column {}", quoted(name)), classes.len() as f64)?;
    let rarest = classes.iter().map(Vec::len).min().unwrap_or(0);
    let mut stream = seeding.stream(Purpose::Balance, 0);
    let mut kept = vec![false; table.rows()];
    for rows in &mut classes {
        stream.shuffle(rows);
        rows[..rarest].iter().for_each(|&row| kept[row as usize] = true);
    }
    Ok((0..table.rows() as u32).filter(|&row| kept[row as usize]).collect())
}
