//! The features and the target that a learner sees.

use super::column::Column;
use super::rows::Rows;
use super::table::Table;
use crate::diagnostic::Result;
use crate::math::kernels::dot;
use crate::math::moments::total;
use crate::math::order;
use std::sync::Arc;

/// What kind of thing the target is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task {
    Regression,
    /// Classes are numbered from 0, in the sorted order of their names.
    Classification {
        classes: usize,
    },
}

impl Task {
    /// The number of classes, which is 0 in regression.
    pub fn classes(self) -> usize {
        match self {
            Self::Regression => 0,
            Self::Classification { classes } => classes,
        }
    }

    pub fn is_regression(self) -> bool {
        self == Self::Regression
    }
}

/// What a request does with a classifier's probabilities.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Probabilities {
    /// It looks only at the classes, so a learner may spare itself the work.
    Unused,
    Reported,
    /// It scores or ranks by them, so classes alone will not do.
    Needed,
}

/// All rows of a request, held-out ones too: a [`Sample`](crate::learn::Sample) says which may be learnt from.
/// Cloning shares the columns.
#[derive(Debug, Clone)]
pub struct Data {
    features: Arc<Table>,
    target: Arc<Column>,
    /// Also holds the strata, groups and times that a tuner splits by.
    source: Arc<Table>,
    positive: usize,
    probabilities: Probabilities,
}

impl Data {
    /// For fitting a learner of your own outside a request. Rows with gaps are kept.
    pub fn new(table: &Table, target: &str, features: &[impl AsRef<str>]) -> Result<Self> {
        let features = Arc::new(table.pick(&mut features.iter().map(AsRef::as_ref))?);
        let target = table.shared_column(target)?.clone();
        let positive = target.level_count().saturating_sub(1);
        Ok(Self { features, target, source: Arc::new(table.clone()), positive, probabilities: Probabilities::Reported })
    }

    pub(crate) fn with_positive(self, positive: usize) -> Self {
        Self { positive, ..self }
    }

    pub(crate) fn with_probabilities(self, probabilities: Probabilities) -> Self {
        Self { probabilities, ..self }
    }

    pub fn probabilities(&self) -> Probabilities {
        self.probabilities
    }

    /// The class that counts as an event.
    pub(crate) fn positive(&self) -> usize {
        self.positive
    }

    /// Empty in regression.
    pub fn class_names(&self) -> &[String] {
        self.target.levels().unwrap_or_default()
    }

    pub(crate) fn with_features(&self, features: Table) -> Self {
        Self { features: Arc::new(features), ..self.clone() }
    }

    pub(crate) fn source(&self) -> &Table {
        &self.source
    }

    pub fn rows(&self) -> usize {
        self.target.values.len()
    }

    /// The numbers that some of its rows have in the table that the request was made on.
    pub fn row_numbers(&self, rows: &[u32]) -> Vec<u32> {
        self.source.row_numbers(rows)
    }

    pub fn task(&self) -> Task {
        self.target.levels.as_ref().map_or(Task::Regression, |levels| Task::Classification { classes: levels.len() })
    }

    /// Each row's number, or the number of its class.
    pub fn targets(&self) -> &[f64] {
        &self.target.values
    }

    pub fn features(&self) -> &Table {
        &self.features
    }

    pub fn feature_count(&self) -> usize {
        self.features.columns.len()
    }

    /// Each row's value of a feature; for a category, the number of its level.
    pub fn feature(&self, feature: usize) -> &[f64] {
        &self.features.columns[feature].1.values
    }

    /// How many levels a feature has, which is 0 if it is numeric.
    pub fn levels(&self, feature: usize) -> usize {
        self.features.columns[feature].1.level_count()
    }

    /// Some of its rows, which may repeat.
    pub fn at<'a>(&'a self, positions: &'a [u32]) -> Rows<'a> {
        Rows::at(&self.features, positions)
    }

    pub(crate) fn numeric_features(&self) -> Vec<usize> {
        (0..self.feature_count()).filter(|&feature| self.levels(feature) == 0).collect()
    }

    pub(crate) fn category_features(&self) -> Vec<usize> {
        (0..self.feature_count()).filter(|&feature| self.levels(feature) > 0).collect()
    }

    /// All rows, in the order of each feature.
    pub(crate) fn feature_orders(&self) -> Vec<Vec<u32>> {
        (0..self.feature_count()).map(|feature| order(self.feature(feature))).collect()
    }

    pub(crate) fn most_levels(&self) -> usize {
        (0..self.feature_count()).map(|feature| self.levels(feature)).max().unwrap_or(0)
    }

    /// One for each level but the first, of each category.
    pub(crate) fn dummy_count(&self) -> usize {
        (0..self.feature_count()).map(|feature| self.levels(feature).saturating_sub(1)).sum()
    }

    /// The number of features once categories are dummy-coded.
    pub(crate) fn coded_width(&self) -> usize {
        self.numeric_features().len() + self.dummy_count()
    }

    /// The weight on each level of a category feature.
    pub(crate) fn level_weights(&self, feature: usize, weights: &[f64]) -> Vec<f64> {
        tally(self.feature(feature), self.levels(feature), weights)
    }

    pub(crate) fn class_weights(&self, weights: &[f64]) -> Vec<f64> {
        tally(self.targets(), self.task().classes(), weights)
    }
}

fn tally(codes: &[f64], size: usize, weights: &[f64]) -> Vec<f64> {
    if size == 2 {
        // Exact, since weights are whole numbers.
        let second = dot(codes, weights);
        return vec![total(weights) - second, second];
    }
    let mut totals = vec![0.0; size];
    codes.iter().zip(weights).for_each(|(&code, weight)| totals[code as usize] += weight);
    totals
}
