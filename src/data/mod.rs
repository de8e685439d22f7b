//! Tables, and the numbers that models see.

mod column;
mod dataset;
mod grid;
#[cfg(feature = "read")]
pub(crate) mod read;
mod reading;
mod table;

pub use column::{Column, ColumnType};
pub(crate) use dataset::{Dataset, Probes};
pub use grid::Grid;
#[cfg(feature = "read")]
pub use read::{ReadAs, ReadOptions};
pub use reading::{Decimal, Reading, SkipReason, SkippedLine};
pub use table::{ColumnDescription, Description, Table};
