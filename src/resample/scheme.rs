//! The schemes, as a request states them.

use crate::schema::tagged;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

tagged! {
    /// A way of dividing rows into training and test sets. `strata` and `groups` name columns.
    pub enum Scheme by "method" {
        Holdout {
            /// A count, or a share below 1.
            test: f64,
            #[serde(skip_serializing_if = "Option::is_none")]
            strata: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            groups: Option<String>,
        },
        MonteCarlo {
            test: f64,
            repeats: u32,
            #[serde(skip_serializing_if = "Option::is_none")]
            strata: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            groups: Option<String>,
        },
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
        Loo {
            #[serde(skip_serializing_if = "Option::is_none")]
            groups: Option<String>,
        },
        Bootstrap {
            repeats: u32,
            #[serde(skip_serializing_if = "Option::is_none")]
            strata: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            groups: Option<String>,
        },
        RollingOrigin {
            k: u32,
            #[serde(skip_serializing_if = "Option::is_none")]
            gap: Option<u32>,
            #[serde(skip_serializing_if = "Option::is_none")]
            time: Option<String>,
        },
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
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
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
    /// Shuffled k-fold.
    pub fn kfold(k: u32) -> Self {
        Self::Kfold { k, repeats: None, shuffle: None, strata: None, groups: None }
    }

    /// Leave-one-out.
    pub fn loo() -> Self {
        Self::Loo { groups: None }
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

    pub(crate) fn columns(&self) -> Vec<&str> {
        match self {
            Self::RollingOrigin { time: column, .. } | Self::Custom { column, .. } => {
                column.as_deref().into_iter().collect()
            }
            _ => <[_; 2]>::from(self.strata_and_groups()).into_iter().flatten().collect(),
        }
    }
}
