//! Tables, and the numbers that models see.

mod cell;
mod column;
mod dataset;
mod grid;
pub(crate) mod notation;
pub(crate) mod read;
mod reading;
mod rows;
mod table;
mod trace;

pub use cell::Cell;
pub use column::{Column, ColumnType};
pub use dataset::{Data, Probabilities, Task};
pub use grid::Grid;
pub use notation::Decimal;
pub use read::{ReadAs, ReadOptions};
pub use reading::{Reading, SkipReason, SkippedLine};
pub use rows::Rows;
pub use table::{ColumnDescription, Description, Table};
pub use trace::Trace;
