//! Hold-out, cross-validation and the bootstrap, with the numbers that R and scikit-learn give.
//!
//! Read a [`Table`], then make a call: [`split`](fn@split), [`cross_validate`], [`compare`], [`bootstrap`] or
//! [`bootstrap_error`]. Long calls also come as a [`Job`].
//!
//! ```
//! use resample_lab::{BootstrapRequest, ReadOptions, Statistic, Table, bootstrap};
//! let table = Table::read("wait\n3.5\n4\n12\n6\n5.5\n", &ReadOptions::default())?;
//! let statistic = Statistic::Mean { column: "wait".into() };
//! let result = bootstrap(&table, &BootstrapRequest { statistic, repeats: 2000, ..Default::default() })?;
//! assert_eq!(result.terms[0].estimate, Some(6.2));
//! # Ok::<(), resample_lab::Error>(())
//! ```

// docs/architecture.md gives the order in which these may import each other.
mod calls;
mod catalogue;
mod complexity;
mod dataset;
mod error;
mod estimate;
mod grid;
mod job;
mod learner;
pub mod limits;
mod lineup;
mod loss;
mod math;
mod model;
mod models;
mod population;
mod problem;
mod random;
mod request;
mod split;
mod statistic;
mod study;
mod table;
mod tune;
mod warning;
#[cfg(target_arch = "wasm32")]
mod wasm;
mod wire;

pub use calls::{
    bootstrap::*, bootstrap_error::*, check_features::*, compare::*, cross_validate::*, describe_splits::*,
    forward_select::*, predict::*, replicate::*, select_model::*, split::*, summarize::*,
};
pub use error::{Error, ErrorCode, Result};
pub use estimate::bootstrap_error::ErrorEstimates;
pub use estimate::interval::Term;
pub use estimate::paired::{CorrectedT, Wilcoxon, wilcoxon};
pub use grid::Grid;
pub use job::Job;
pub use learner::Choice;
pub use loss::Loss;
pub use model::{Model, Rule, Values};
pub use models::Scale;
pub use population::{Population, Shape};
pub use random::Rng;
pub use split::{RowSplit, Scheme};
pub use statistic::{Cell, Statistic};
pub use study::{coverage::*, estimators::*, false_alarms::*, simulate::*};
pub use table::{
    Column, ColumnDescription, ColumnType, Decimal, Description, Reading, SkipReason, SkippedLine, Table, Usage,
};
#[cfg(feature = "read")]
pub use table::{ReadAs, ReadOptions};
pub(crate) use warning::Notes;
pub use warning::Warning;
pub use wire::parse_request;
