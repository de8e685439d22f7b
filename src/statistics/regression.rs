//! A regression as a request describes it: its rows, its basis, and the terms that are reported of it.

use super::least_squares::LeastSquares;
use super::logistic::{Logistic, NEWTON_PASSES};
use super::to_units::ToUnits;
use super::{Measure, Statistic};
use crate::data::{Cell, Column, Data, Rows, Table};
use crate::diagnostic::{Result, limits, refuse, require};
use crate::fitting::basis::Basis;
use crate::fitting::coding::coded_names;
use crate::fitting::design::check_degree;
use crate::fitting::monomials::term_count;
use crate::fitting::own_units::term_names;
use std::collections::BTreeMap;

/// A value for each of some features.
pub(crate) type Cells = BTreeMap<String, Cell>;

#[derive(Clone, Copy)]
pub(crate) struct Formula<'a> {
    pub target: &'a str,
    pub features: &'a [String],
    pub degree: Option<u32>,
    pub references: &'a Cells,
    /// The point to predict at. Without one, the terms are the coefficients.
    pub at: Option<&'a Cells>,
}

pub(crate) struct Regression {
    pub data: Data,
    pub terms: Vec<String>,
    degree: u32,
    /// One row, with the features of `data`.
    point: Option<Table>,
}

impl Statistic {
    pub(crate) fn formula(&self) -> Option<Formula<'_>> {
        match self {
            Self::Coefficients { target, features, degree, references } => {
                Some(Formula { target, features, degree: *degree, references, at: None })
            }
            Self::Prediction { target, features, degree, references, at } => {
                Some(Formula { target, features, degree: *degree, references, at: Some(at) })
            }
            _ => None,
        }
    }
}

impl<'a> Formula<'a> {
    pub(super) fn columns(self) -> Vec<&'a str> {
        self.features.iter().map(String::as_str).chain([self.target]).collect()
    }

    pub(super) fn least_work(self, table: &Table) -> f64 {
        let Ok(data) = Data::new(table, self.target, self.features) else { return 0.0 };
        let passes = if data.task().is_regression() { 1.0 } else { NEWTON_PASSES };
        // More terms than the limit are refused for that, by `bind`.
        let terms = Some(term_count(&data, 1)).filter(|&terms| terms <= limits::TERMS.most).unwrap_or(0.0);
        passes * data.rows() as f64 * terms * terms
    }

    /// Checks the options against a table of complete rows.
    pub fn bind(self, table: &Table) -> Result<Regression> {
        let classes = table.column(self.target)?.level_count();
        require!(matches!(classes, 0 | 2), not_two_classes("target", self.target, classes));
        require!(self.features.iter().all(|name| name != self.target), target_among_features("features", self.target));
        let degree = self.degree.unwrap_or(1);
        check_degree(degree, 1)?;
        let data = Data::new(&self.with_references_first(table)?, self.target, self.features)?;
        for (name, column) in data.features().columns() {
            limits::LEVELS.check_column("features", name, column.level_count())?;
        }
        let (terms, rows) = (term_count(&data, degree), data.rows() as f64);
        limits::TERMS.check("The regression", terms)?;
        limits::HELD.check("The regression's design", terms * rows)?;
        // The whole fit's basis stays, while a refit or the jackknife takes three more such matrices.
        limits::check_memory(0.0, 5.0 * terms * (rows + terms))?;
        let point = self.at.map(|at| self.point(&data, at)).transpose()?;
        let terms = if point.is_some() { vec!["prediction".into()] } else { term_names(&data, degree) };
        Ok(Regression { data, terms, degree, point })
    }

    fn check_features(self, field: &str, cells: &Cells) -> Result<()> {
        let stray = cells.keys().find(|name| !self.features.contains(name));
        stray.map_or(Ok(()), |name| Err(refuse::not_a_feature(field, name)))
    }

    fn with_references_first(self, table: &Table) -> Result<Table> {
        self.check_features("references", self.references)?;
        let mut table = table.clone();
        for (name, level) in self.references {
            let column = table.column(name)?;
            require!(column.levels.is_some(), reference_of_numbers("references", name));
            let first = level_in("references", name, column, level)? as u32;
            let others = (0..column.level_count() as u32).filter(|&other| other != first);
            let order: Vec<u32> = [first].into_iter().chain(others).collect();
            table = table.with_replaced(name, column.with_levels_in(&order));
        }
        Ok(table)
    }

    fn point(self, data: &Data, at: &Cells) -> Result<Table> {
        self.check_features("at", at)?;
        let mut columns = Vec::new();
        for (name, column) in data.features().columns() {
            let value = match (at.get(name), column.levels()) {
                (None, _) => return Err(refuse::missing_value_of_feature("at", name)),
                (Some(cell), Some(_)) => level_in("at", name, column, cell)?,
                (Some(Cell::Number(number)), None) => *number,
                (Some(Cell::Level(text)), None) => return Err(refuse::text_for_feature("at", name, text)),
            };
            columns.push((name.into(), Column::coded(vec![value], column.levels.clone())));
        }
        Ok(Table::derived(1, columns))
    }
}

fn level_in(field: &str, name: &str, column: &Column, level: &Cell) -> Result<f64> {
    level
        .value_in(column)
        .ok_or_else(|| refuse::unknown_level(field, level.fact(), name, column.levels().unwrap_or_default()))
}

impl Regression {
    pub fn is_logistic(&self) -> bool {
        !self.data.task().is_regression()
    }

    pub fn is_prediction(&self) -> bool {
        self.point.is_some()
    }

    pub fn basis(&self, weights: &[f64]) -> Basis {
        Basis::new(&self.data, weights, self.degree)
    }

    /// The `basis` was made for these `weights`.
    pub fn to_units(&self, basis: &Basis, weights: &[f64]) -> ToUnits {
        match &self.point {
            Some(point) => ToUnits::of_prediction(basis, Rows::of(point)),
            None if self.degree > 1 => ToUnits::of_polynomial(basis, self.degree),
            None => {
                let features = coded_names(&self.data).into_iter().map(|(_, place)| place + 1);
                ToUnits::new(basis, &self.data, &[0].into_iter().chain(features).collect::<Vec<_>>(), weights)
            }
        }
    }

    /// Whether a basis of so many vectors has lost a term to the others.
    pub fn is_aliased(&self, vectors: usize) -> bool {
        (vectors as f64) < term_count(&self.data, self.degree)
    }

    pub(super) fn measure(self) -> Box<dyn Measure> {
        if self.is_logistic() { Box::new(Logistic::new(&self)) } else { Box::new(LeastSquares::new(self)) }
    }
}
