//! The numeric features and target that models see.

use super::table::Table;
use crate::diagnostic::{Notes, Result, limits};
use crate::math::gather;
use crate::math::kernels::{Matrix, RowSlices, dot, stack};
use crate::math::moments::total;

/// Rows to fit on, followed by *probes*: points that are only ever predicted, such as a grid.
pub(crate) struct Dataset {
    /// One line per feature, over rows and probes. A category holds its level numbers.
    pub x: Matrix,
    /// For each feature, its number of levels, or 0 if it is numeric.
    pub levels: Vec<usize>,
    /// The target of each row: a number, or a class number.
    pub y: Vec<f64>,
    /// The number of classes, or 0 for regression.
    pub classes: usize,
}

/// Values of named features at the probes.
#[derive(Default)]
pub(crate) struct Probes {
    pub count: usize,
    pub features: Vec<(String, Vec<f64>)>,
}

impl Probes {
    pub fn evaluate(&self, function: &dyn Fn(&[f64]) -> f64) -> Vec<f64> {
        let at = |point: usize| function(&self.features.iter().map(|(_, values)| values[point]).collect::<Vec<_>>());
        (0..self.count).map(at).collect()
    }
}

impl Dataset {
    pub fn new(table: &Table, target: &str, features: &[String], probes: &Probes) -> Result<Self> {
        let target_column = table.column(target)?;
        let (rows, mut levels) = (table.rows(), Vec::new());
        let mut x = Matrix::zeros((features.len(), rows + probes.count));
        for (i, name) in features.iter().enumerate() {
            let column = table.column(name)?;
            limits::LEVELS.check_column("features", name, column.level_count())?;
            levels.push(column.level_count());
            x.row_slice_mut(i)[..rows].copy_from_slice(&column.values);
            if let Some((_, values)) = probes.features.iter().find(|(probed, _)| probed == name) {
                x.row_slice_mut(i)[rows..].copy_from_slice(values);
            }
        }
        Ok(Self { x, levels, y: target_column.values.clone(), classes: target_column.level_count() })
    }

    pub fn rows(&self) -> usize {
        self.y.len()
    }

    /// Rows and probes together.
    pub fn points(&self) -> usize {
        self.x.ncols()
    }

    pub fn numeric_features(&self) -> Vec<usize> {
        (0..self.levels.len()).filter(|&feature| self.levels[feature] == 0).collect()
    }

    /// One for each level but the first, of each category.
    pub fn dummy_count(&self) -> usize {
        self.levels.iter().map(|levels| levels.saturating_sub(1)).sum()
    }

    /// The number of features once categories are dummy-coded.
    pub fn coded_width(&self) -> usize {
        self.numeric_features().len() + self.dummy_count()
    }

    pub fn with_features(&self, features: &[u32]) -> Self {
        let x = stack(self.points(), features.iter().map(|&feature| self.x.row_slice(feature as usize)));
        Self { x, levels: gather(&self.levels, features), y: self.y.clone(), classes: self.classes }
    }

    /// The weight on each level of a category feature.
    pub fn level_weights(&self, feature: usize, weights: &[f64]) -> Vec<f64> {
        tally(self.x.row_slice(feature), self.levels[feature], weights)
    }

    pub fn class_weights(&self, weights: &[f64]) -> Vec<f64> {
        tally(&self.y, self.classes, weights)
    }

    /// Notes whether any of `rows` has a level with no weight.
    pub fn unseen_levels(&self, weights: &[f64], rows: &[u32]) -> Notes {
        let is_unseen = |feature: usize| {
            let (seen, codes) = (self.level_weights(feature, weights), self.x.row_slice(feature));
            seen.contains(&0.0) && rows.iter().any(|&row| seen[codes[row as usize] as usize] == 0.0)
        };
        Notes::UNSEEN_LEVEL.when((0..self.levels.len()).filter(|&feature| self.levels[feature] > 0).any(is_unseen))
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
