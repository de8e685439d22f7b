//! Reads text, as people save it, into a table: lines into records, records into a header and
//! cells, cells into typed columns.

mod cells;
mod date;
mod delimiter;
mod header;
mod number;
mod records;
mod typing;

use super::Table;
use crate::error::{Result, error, quoted};
use crate::limits;
use serde::Deserialize;
use std::collections::BTreeMap;
use tsify::Tsify;

/// Corrections to what reading would guess.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
pub struct ReadOptions {
    /// One ASCII character. A space stands for any run of spaces and tabs.
    pub delimiter: Option<char>,
    pub decimal: Option<Decimal>,
    /// Whether the table has a row of names.
    pub header: Option<bool>,
    /// How to read the named columns.
    #[tsify(type = "Record<string, ReadAs>")]
    pub types: BTreeMap<String, ReadAs>,
    /// Further spellings of a missing value, such as "-999".
    pub missing: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Decimal {
    Point,
    Comma,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ReadAs {
    Number,
    Category,
    DayFirstDate,
    MonthFirstDate,
}

impl Table {
    /// Reads CSV, TSV or whitespace-aligned text.
    ///
    /// ```
    /// use resample_lab::{ReadOptions, Table};
    /// let table = Table::read("dose;site\n1,5;north\n2,25;south\n", &ReadOptions::default())?;
    /// assert_eq!(table.column("dose")?.number(1), Some(2.25));
    /// # Ok::<(), resample_lab::Error>(())
    /// ```
    pub fn read(text: &str, options: &ReadOptions) -> Result<Self> {
        limits::BYTES.check("The file", text.len() as f64)?;
        let source = records::Source::new(text, options.delimiter)?;
        let layout = header::Layout::find(&source, options.header)?;
        let cells = cells::Cells::collect(&source, layout)?;
        if let Some(name) = options.types.keys().find(|name| cells.columns.iter().all(|column| column.name != **name)) {
            return Err(error!(
                UnknownColumn,
                "types names {}, but the file has no such column; remove it.",
                quoted(name)
            ));
        }
        typing::into_table(cells, source.delimiter, options)
    }
}
