//! Limits, each checked before the memory or time that it guards is spent.

use super::error::{Result, require};

/// A stated ceiling, with the words for refusing what exceeds it.
pub struct Limit {
    /// An error gives it as its value `limit`.
    name: &'static str,
    pub most: f64,
    unit: &'static str,
    remedy: &'static str,
}

const fn limit(name: &'static str, most: f64, unit: &'static str, remedy: &'static str) -> Limit {
    Limit { name, most, unit, remedy }
}

pub const BYTES: Limit = limit("bytes", 250e6, "bytes", "remove rows or columns");
pub const ROWS: Limit = limit("rows", 5e6, "rows", "use a sample of the rows");
pub const CASES: Limit = limit("rows", ROWS.most, "cases", "use a part of the data, such as a shorter period");
pub const COLUMNS: Limit = limit("columns", 5e4, "columns", "remove columns");
pub const CELLS: Limit = limit("cells", 60e6, "cells", "use fewer rows or features");
pub const LEVELS: Limit = limit("levels", 1e3, "levels", "leave it out, or merge its levels");
pub const CLASSES: Limit = limit("classes", 100.0, "classes", "choose another column, or merge classes");
pub const ARMS: Limit = limit("arms", 100.0, "groups", "choose another column, or merge its values");
pub const TERMS: Limit = limit("terms", 2e3, "terms", "lower the degree, or use fewer features");
pub const KERNEL_ROWS: Limit = limit("kernel-rows", 4e3, "rows", "use a sample of the rows, or another model");
pub const FORMULA: Limit = limit("formula", 300.0, "characters", "build it up from several formulas");
pub const FORMULAS: Limit = limit("formulas", 100.0, "formulas", "use fewer");
pub const CANDIDATES: Limit = limit("candidates", 2e3, "candidates", "shorten the lists of options");
pub const SPLITS: Limit = limit("splits", 5e6, "splits", "lower k or repeats");
pub const HELD: Limit = limit("held", 60e6, "numbers in memory", "use fewer rows, candidates or repeats");
pub const RECORDS: Limit = limit("records", 500e6, "bytes", "compute fewer units at a time");
/// WebAssembly has 4 GB, which the table and the allocator's gaps must share.
pub const MEMORY: Limit = limit("memory", 3e9, "bytes of memory", "use fewer rows, features or models");
pub const WORK: Limit = limit("work", 2e12, "operations", "use fewer rows, splits or models");

impl Limit {
    /// Refuses an `amount` past the limit. `subject` starts the sentence.
    pub fn check(&self, subject: &str, amount: f64) -> Result<()> {
        require!(amount <= self.most, over_limit("", subject, amount, self.name, self.most, self.unit, self.remedy));
        Ok(())
    }

    /// The same, of the column that the field at `path` names.
    pub(crate) fn check_column(&self, path: &str, column: &str, amount: usize) -> Result<()> {
        let Self { name, most, unit, remedy } = *self;
        require!(amount as f64 <= most, column_over_limit(path, column, amount, name, most, unit, remedy));
        Ok(())
    }

    /// The same, of a sheet as far as one cell.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn refuse_sheet(&self, sheet: &str, cell: &str, amount: f64) -> super::Error {
        super::refuse::sheet_over_limit("", sheet, cell, amount, self.name, self.most, self.unit, self.remedy)
    }
}

pub(crate) fn check_table(rows: f64, columns: f64) -> Result<()> {
    ROWS.check("The table", rows)?;
    COLUMNS.check("The table", columns)?;
    CELLS.check("The table", rows * columns)
}

/// Refuses a request that holds `held` numbers and could not hold `needed` more. Running out later would abort.
pub(crate) fn check_memory(held: f64, needed: f64) -> Result<()> {
    MEMORY.check("The request", 8.0 * (held + needed))?;
    require!(has_room(8.0 * needed), memory_in_use("", 8.0 * needed));
    Ok(())
}

/// Other tables and jobs share WebAssembly's memory. Past half of it, only asking the allocator tells what is left.
#[cfg(target_arch = "wasm32")]
fn has_room(bytes: f64) -> bool {
    const PAGE: f64 = 65_536.0;
    const BLOCK: usize = 64 << 20;
    if core::arch::wasm32::memory_size(0) as f64 * PAGE + bytes < 2e9 {
        return true;
    }
    let reserve = |_| {
        let mut block = Vec::<u8>::new();
        block.try_reserve_exact(BLOCK).ok().map(|()| block)
    };
    let blocks: Option<Vec<_>> = (0..(bytes / BLOCK as f64) as usize).map(reserve).collect();
    std::hint::black_box(blocks).is_some()
}

#[cfg(not(target_arch = "wasm32"))]
fn has_room(_: f64) -> bool {
    true
}
