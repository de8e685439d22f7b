//! The schemes, as a request states them.

use super::time_order::{Clock, HorizonUnit};
use crate::data::Table;
use crate::diagnostic::Result;
use crate::math::distinct;
use crate::schema::{amended, tagged};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

tagged! {
    /// A way of dividing rows into training and test sets. `strata` and `groups` name columns.
    pub enum Scheme by "method" {
        #[non_exhaustive]
        Holdout {
            /// A count, or a share below 1.
            test: f64,
            #[serde(skip_serializing_if = "Option::is_none")]
            strata: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            groups: Option<String>,
        },
        #[non_exhaustive]
        MonteCarlo {
            test: f64,
            repeats: u32,
            #[serde(skip_serializing_if = "Option::is_none")]
            strata: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            groups: Option<String>,
        },
        #[non_exhaustive]
        Kfold {
            k: u32,
            #[serde(skip_serializing_if = "Option::is_none")]
            repeats: Option<u32>,
            #[serde(skip_serializing_if = "Option::is_none")]
            shuffle: Option<bool>,
            #[serde(skip_serializing_if = "Option::is_none")]
            strata: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            groups: Option<String>,
        },
        #[non_exhaustive]
        Loo {
            #[serde(skip_serializing_if = "Option::is_none")]
            groups: Option<String>,
        },
        #[non_exhaustive]
        Bootstrap {
            repeats: u32,
            #[serde(skip_serializing_if = "Option::is_none")]
            strata: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            groups: Option<String>,
        },
        /// `horizon` is the length of each test block, in rows unless `unit` says times, and `window` the most rows to train on.
        #[non_exhaustive]
        RollingOrigin {
            k: u32,
            #[serde(skip_serializing_if = "Option::is_none")]
            gap: Option<u32>,
            #[serde(skip_serializing_if = "Option::is_none")]
            time: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            horizon: Option<u32>,
            #[serde(skip_serializing_if = "Option::is_none")]
            window: Option<u32>,
            #[serde(skip_serializing_if = "Option::is_none")]
            unit: Option<HorizonUnit>,
        },
        #[non_exhaustive]
        Custom {
            #[serde(skip_serializing_if = "Option::is_none")]
            splits: Option<Vec<RowSplit>>,
            /// A column of fold labels.
            #[serde(skip_serializing_if = "Option::is_none")]
            column: Option<String>,
        },
    }
}

/// A split as row numbers of the table as read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, Tsify, JsonSchema)]
#[serde(deny_unknown_fields)]
#[expect(clippy::exhaustive_structs, reason = "a split is its two sets of rows")]
pub struct RowSplit {
    pub train: Vec<u32>,
    pub test: Vec<u32>,
}

impl Default for Scheme {
    fn default() -> Self {
        Self::kfold(10)
    }
}

impl Scheme {
    /// One split, which tests a count of rows, or a share below 1.
    pub fn holdout(test: f64) -> Self {
        Self::Holdout { test, strata: None, groups: None }
    }

    /// Independent hold-outs.
    pub fn monte_carlo(test: f64, repeats: u32) -> Self {
        Self::MonteCarlo { test, repeats, strata: None, groups: None }
    }

    /// Shuffled k-fold.
    pub fn kfold(k: u32) -> Self {
        Self::Kfold { k, repeats: None, shuffle: None, strata: None, groups: None }
    }

    pub fn repeated_kfold(k: u32, repeats: u32) -> Self {
        Self::Kfold { k, repeats: Some(repeats), shuffle: None, strata: None, groups: None }
    }

    /// Leave-one-out.
    pub fn loo() -> Self {
        Self::Loo { groups: None }
    }

    /// Trains on each resample, and tests the rows that it lacks.
    pub fn bootstrap(repeats: u32) -> Self {
        Self::Bootstrap { repeats, strata: None, groups: None }
    }

    /// Tests `k` blocks of rows in turn, each after training on the rows before it.
    pub fn rolling_origin(k: u32) -> Self {
        Self::RollingOrigin { k, gap: None, time: None, horizon: None, window: None, unit: None }
    }

    pub fn from_splits(splits: impl IntoIterator<Item = RowSplit>) -> Self {
        Self::Custom { splits: Some(splits.into_iter().collect()), column: None }
    }

    /// One fold for each value of a column.
    pub fn from_column(column: impl Into<String>) -> Self {
        Self::Custom { splits: None, column: Some(column.into()) }
    }

    /// Sets a further option, by the name that it has in JSON.
    ///
    /// ```
    /// use resample_lab::Scheme;
    /// assert!(Scheme::kfold(5).with_option("groups", "patient").is_ok());
    /// assert_eq!(Scheme::loo().with_option("strata", "site").unwrap_err().reason, "unknown-field");
    /// ```
    pub fn with_option(&self, name: &str, value: impl Serialize) -> Result<Self> {
        amended(self, name, value)
    }

    pub(crate) fn strata_and_groups(&self) -> (Option<&str>, Option<&str>) {
        match self {
            Self::Holdout { strata, groups, .. }
            | Self::MonteCarlo { strata, groups, .. }
            | Self::Kfold { strata, groups, .. }
            | Self::Bootstrap { strata, groups, .. } => (strata.as_deref(), groups.as_deref()),
            Self::Loo { groups } => (None, groups.as_deref()),
            _ => (None, None),
        }
    }

    /// `None` for a method that takes no groups.
    pub(super) fn groups_mut(&mut self) -> Option<&mut Option<String>> {
        match self {
            Self::Holdout { groups, .. }
            | Self::MonteCarlo { groups, .. }
            | Self::Kfold { groups, .. }
            | Self::Loo { groups }
            | Self::Bootstrap { groups, .. } => Some(groups),
            _ => None,
        }
    }

    /// The column whose values are each kept on one side of every split.
    pub(crate) fn kept_whole(&self) -> Option<&str> {
        match self {
            Self::Custom { column, .. } => column.as_deref(),
            _ => self.strata_and_groups().1,
        }
    }

    /// With no more folds or origins than the rows, groups or times of this table allow, if they allow any.
    pub(crate) fn with_possible_folds(mut self, table: &Table) -> Result<Self> {
        let values = |name: Option<&String>| match name {
            Some(name) => table.column(name).map(|column| distinct(column.values()).len() as u32),
            None => Ok(table.rows() as u32),
        };
        match &mut self {
            Self::Kfold { k, groups, .. } => *k = values(groups.as_ref())?.max(2).min(*k),
            Self::RollingOrigin { k, time, horizon, unit, .. } => {
                let length = values(time.as_ref().filter(|_| *unit == Some(HorizonUnit::Times)))?;
                *k = (length.saturating_sub(1) / horizon.unwrap_or(1).max(1)).max(1).min(*k);
            }
            _ => {}
        }
        Ok(self)
    }

    /// What puts the rows in order, if the scheme keeps time.
    pub(crate) fn clock(&self) -> Option<Clock> {
        match self {
            Self::RollingOrigin { time, .. } => Some(Clock(time.clone())),
            _ => None,
        }
    }

    pub(crate) fn columns(&self) -> Vec<&str> {
        match self {
            Self::RollingOrigin { time: column, .. } | Self::Custom { column, .. } => {
                column.as_deref().into_iter().collect()
            }
            _ => <[_; 2]>::from(self.strata_and_groups()).into_iter().flatten().collect(),
        }
    }
}
