//! Dummy coding.

use crate::data::{Data, Rows};
use crate::learn::Smoother;
use crate::math::kernels::{Matrix, RowSlices};
use std::borrow::Cow;

/// How one sample's features become numbers: the numeric features, and then the dummies.
pub(crate) struct Coding {
    data: Data,
    /// Each numeric feature, with its one value if its rows differ only by rounding, as 0.3 and 0.1 + 0.2 do.
    numeric: Vec<(usize, Option<f64>)>,
    /// Each category, with the sample's weight on each level.
    categories: Vec<(usize, Vec<f64>)>,
}

fn constant_value(values: &[f64]) -> Option<f64> {
    let first = values[0];
    values.iter().all(|value| (value - first).abs() <= 4.0 * f64::EPSILON * first.abs()).then_some(first)
}

impl Coding {
    pub fn new(data: &Data, weights: &[f64]) -> Self {
        let numeric = |feature| (feature, constant_value(data.feature(feature)));
        let category = |feature| (feature, data.level_weights(feature, weights));
        Self {
            data: data.clone(),
            numeric: data.numeric_features().into_iter().map(numeric).collect(),
            categories: data.category_features().into_iter().map(category).collect(),
        }
    }

    pub fn data(&self) -> &Data {
        &self.data
    }

    pub fn numeric_count(&self) -> usize {
        self.numeric.len()
    }

    pub fn width(&self) -> usize {
        self.numeric.len() + self.categories.iter().map(|(_, seen)| seen.len() - 1).sum::<usize>()
    }

    pub fn numeric<'a>(&self, i: usize, rows: Rows<'a>) -> Cow<'a, [f64]> {
        match self.numeric[i] {
            (_, Some(constant)) => vec![constant; rows.count()].into(),
            (feature, None) => rows.feature(feature),
        }
    }

    /// One for each level but the first. A level that the sample lacks gets the mean of the sample's rows.
    pub fn dummies(&self, rows: Rows) -> impl Iterator<Item = Vec<f64>> {
        self.categories.iter().flat_map(move |(feature, seen)| {
            let levels = rows.feature(*feature);
            let size: f64 = seen.iter().sum();
            (1..seen.len()).map(move |level| {
                let code = |&own: &f64| match seen.get(own as usize).is_some_and(|&weight| weight > 0.0) {
                    true => f64::from(own as usize == level),
                    false => seen[level] / size,
                };
                levels.iter().map(code).collect()
            })
        })
    }

    pub fn apply(&self, rows: Rows) -> Matrix {
        let mut coded = Matrix::zeros((self.width(), rows.count()));
        for i in 0..self.numeric.len() {
            coded.row_slice_mut(i).copy_from_slice(&self.numeric(i, rows));
        }
        for (i, dummy) in self.dummies(rows).enumerate() {
            coded.row_slice_mut(self.numeric.len() + i).copy_from_slice(&dummy);
        }
        coded
    }
}

/// Withdraws the shortcut for rows that alone hold a level: held out, they are coded differently.
pub(crate) fn refit_lone_levels(data: &Data, fits: &mut [Smoother]) {
    let everyone = vec![1.0; data.rows()];
    for feature in data.category_features() {
        let counts = data.level_weights(feature, &everyone);
        for row in (0..data.rows()).filter(|&row| counts[data.feature(feature)[row] as usize] == 1.0) {
            fits.iter_mut().for_each(|fit| fit.held_out[row] = f64::NAN);
        }
    }
}

/// The name of each coded feature, in the order of the features, with its position among the coded ones.
pub(crate) fn coded_names(data: &Data) -> Vec<(String, usize)> {
    let mut names = Vec::new();
    let mut numeric_places = 0..;
    let mut dummy_places = data.numeric_features().len()..;
    for (feature, column) in data.features().columns() {
        match column.levels() {
            None => names.extend([feature.into()].into_iter().zip(&mut numeric_places)),
            Some(levels) => {
                names.extend(levels[1..].iter().map(|level| format!("{feature}: {level}")).zip(&mut dummy_places))
            }
        }
    }
    names
}
