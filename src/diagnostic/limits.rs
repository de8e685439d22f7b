//! Limits, each checked before the memory or time that it guards is spent.

use super::error::{Result, error};

/// A stated ceiling, with the words for refusing what exceeds it.
pub struct Limit {
    pub most: f64,
    unit: &'static str,
    remedy: &'static str,
}

const fn limit(most: f64, unit: &'static str, remedy: &'static str) -> Limit {
    Limit { most, unit, remedy }
}

pub const BYTES: Limit = limit(250e6, "bytes", "remove rows or columns");
pub const ROWS: Limit = limit(5e6, "rows", "use a sample of the rows");
pub const COLUMNS: Limit = limit(5e3, "columns", "remove columns");
pub const CELLS: Limit = limit(60e6, "cells", "use fewer rows or features");
pub const LEVELS: Limit = limit(1e3, "levels", "leave it out, or merge its levels");
pub const CLASSES: Limit = limit(100.0, "classes", "choose another target, or merge classes");
pub const TERMS: Limit = limit(2e3, "terms", "lower the degree, or use fewer features");
pub const KERNEL_ROWS: Limit = limit(4e3, "rows", "use a sample of the rows, or another model");
pub const CANDIDATES: Limit = limit(2e3, "candidates", "shorten the lists of options");
pub const SPLITS: Limit = limit(5e6, "splits", "lower k or repeats");
pub const HELD: Limit = limit(60e6, "numbers in memory", "use fewer rows, candidates or repeats");
pub const RECORDS: Limit = limit(500e6, "bytes", "compute fewer units at a time");
/// WebAssembly has 4 GB, which the table and the allocator's gaps must share.
pub const MEMORY: Limit = limit(3e9, "bytes of memory", "use fewer rows, features or models");
pub const WORK: Limit = limit(2e12, "operations", "use fewer rows, splits or models");

impl Limit {
    /// Refuses an `amount` past the limit. `subject` starts the sentence.
    pub fn check(&self, subject: &str, amount: f64) -> Result<()> {
        let Self { most, unit, remedy } = self;
        if amount <= *most {
            return Ok(());
        }
        let (amount, most) = (grouped(amount), grouped(*most));
        Err(error!(Limit, "{subject} comes to {amount} {unit}, but the limit is {most}; {remedy}."))
    }
}

/// Refuses a request that holds `held` numbers and could not hold `needed` more. Running out later would abort.
pub(crate) fn check_memory(held: f64, needed: f64) -> Result<()> {
    MEMORY.check("The request", 8.0 * (held + needed))?;
    let bytes = 8.0 * needed;
    if has_room(bytes) {
        return Ok(());
    }
    let (bytes, remedy) = (grouped(bytes), MEMORY.remedy);
    Err(error!(
        Limit,
        "The request needs {bytes} more bytes of memory, but fewer are free; free other tables and jobs, or {remedy}."
    ))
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

fn grouped(amount: f64) -> String {
    if amount >= 1e12 {
        return format!("{amount:.1e}");
    }
    let mut digits = format!("{amount:.0}");
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}
