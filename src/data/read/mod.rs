//! Reads text or a sheet, as people save them, into a table.
//!
//! Each line imports only from those above it.
//!
//! | modules | job |
//! |---|---|
//! | `options`, `report` | what the caller asks, and is told |
//! | `number`, `clock`, `date`, `cell`, `missing` | what one cell can hold |
//! | `record`, `text`, `delimiter`, `sheet` | a file as rows of cells |
//! | `sample`, `numeric_names`, `under_names`, `header` | which rows are names |
//! | `statistic`, `summary`, `subtotals`, `body` | which rows are data |
//! | `parsed`, `decimal`, `date_order`, `century` | what a column's cells leave open |
//! | `column_reader`, `amounts`, `dates`, `levels`, `typing` | cells as typed columns |

mod amounts;
mod body;
mod cell;
mod century;
mod clock;
mod column_reader;
mod date;
mod date_order;
mod dates;
mod decimal;
mod delimiter;
mod header;
mod levels;
mod missing;
mod number;
mod numeric_names;
mod options;
mod parsed;
mod record;
mod report;
mod sample;
// Workbooks are unpacked in JavaScript.
#[cfg(target_arch = "wasm32")]
mod sheet;
mod statistic;
mod subtotals;
mod summary;
mod text;
mod typing;
mod under_names;

pub(crate) use date::format as date_text;
pub(crate) use levels::KnownLevels;
pub use options::{ReadAs, ReadOptions};
#[cfg(target_arch = "wasm32")]
pub(crate) use {cell::Cell, sheet::Sheet};

use super::Table;
use super::notation::Notations;
use crate::diagnostic::{Result, limits, refuse, require};
use body::Body;
use missing::Marks;
use record::{Chosen, Source};
use report::Report;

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
        Self::from_source(Box::new(delimiter::cut(text, options)?), options)
    }

    #[cfg(target_arch = "wasm32")]
    pub(crate) fn from_sheet(sheet: Sheet, options: &ReadOptions) -> Result<Self> {
        let repeated = sheet.repeated_number();
        let name = sheet.name.clone();
        let mut table = Self::from_source(Box::new(sheet), options)?;
        table.reading.get_or_insert_default().sheet = Some(name);
        table.warnings.extend(repeated);
        Ok(table)
    }

    fn from_source(source: Box<dyn Source + '_>, options: &ReadOptions) -> Result<Self> {
        let options = &options.inheriting();
        let marks = Marks::new(options);
        let mut report = Report::default();
        report.reading.delimiter = source.delimiter().filter(u8::is_ascii).map(char::from);

        let chosen = Chosen::new(source.as_ref(), options)?;
        let layout = header::find(&chosen, options, &marks, &mut report)?;
        let body = Body::collect(&chosen, layout, options, &marks, &mut report)?;
        // Its memory serves for the typed columns.
        drop(source);

        require!(!body.columns.is_empty(), no_content(""));
        if let Some(name) = options.types.keys().find(|name| body.columns.iter().all(|column| column.name != **name)) {
            return Err(refuse::unknown_typed_column("types", name));
        }
        report.reading.first_lines = body.lines.iter().copied().take(5).collect();
        let mut table = Self { lines: Some(body.lines.as_slice().into()), ..Self::default() };
        let mut notations = Notations {
            missing: options.missing.clone(),
            not_missing: options.not_missing.clone(),
            ..Default::default()
        };
        for (name, column, notation) in typing::columns(body, options, &marks, &mut report) {
            notations.columns.insert(name.clone(), notation);
            table.push(name, column)?;
        }
        let (reading, warnings) = report.finish();
        Ok(Self { reading: Some(reading), notations: notations.into(), warnings, ..table })
    }
}
