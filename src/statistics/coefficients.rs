//! The coefficients of a linear regression.

use super::least_squares::LeastSquares;
use super::{Bound, Definition};
use crate::data::{Data, Table};
use crate::diagnostic::{Result, limits, require};
use crate::models::term_count;
use crate::schema::variant;

variant! {
    /// One term for the intercept, each numeric feature and each dummy.
    Coefficients { target: String, features: Vec<String> }
}

impl Definition for Coefficients {
    fn columns(&self) -> Vec<&str> {
        self.features.iter().chain([&self.target]).map(String::as_str).collect()
    }

    fn bind(&self, table: &Table) -> Result<Bound> {
        table.numbers("target", &self.target)?;
        require!(!self.features.contains(&self.target), target_among_features("features", &self.target));
        let data = Data::new(table, &self.target, &self.features)?;
        for (name, column) in data.features().columns() {
            limits::LEVELS.check_column("features", name, column.level_count())?;
        }
        let term_count = term_count(&data, 1);
        let rows = data.rows() as f64;
        limits::TERMS.check("The regression", term_count)?;
        limits::HELD.check("The regression's design", term_count * rows)?;
        // The whole fit's basis stays, while a refit or the jackknife takes three more such matrices.
        limits::check_memory(0.0, 5.0 * term_count * (rows + term_count))?;
        let (terms, places) = Self::terms(&data).into_iter().unzip();
        Ok(Bound { terms, measure: Box::new(LeastSquares::new(data, places)) })
    }
}

impl Coefficients {
    /// The terms in the request's order, each with its place in a basis, which lists numeric features before dummies.
    fn terms(data: &Data) -> Vec<(String, usize)> {
        let mut terms = vec![("intercept".into(), 0)];
        let mut numeric_places = 1..;
        let mut dummy_places = 1 + data.numeric_features().len()..;
        for (feature, column) in data.features().columns() {
            match column.levels() {
                None => terms.extend([feature.into()].into_iter().zip(&mut numeric_places)),
                Some(levels) => {
                    terms.extend(levels[1..].iter().map(|level| format!("{feature}: {level}")).zip(&mut dummy_places))
                }
            }
        }
        terms
    }
}
