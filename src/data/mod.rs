//! Tables, and the numbers that models see.

mod cell;
mod column;
mod dataset;
mod grid;
pub(crate) mod read;
mod reading;
mod rows;
mod table;

pub use cell::Cell;
pub use column::{Column, ColumnType};
pub use dataset::{Data, Task};
pub use grid::Grid;
pub use read::{ReadAs, ReadOptions};
pub use reading::{Decimal, Reading, SkipReason, SkippedLine};
pub use rows::Rows;
pub use table::{ColumnDescription, Description, Table};
