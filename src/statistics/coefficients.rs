//! The coefficients of a linear or a logistic regression.

use super::evidence::{few_events_in_all, thin_groups};
use super::least_squares::LeastSquares;
use super::logistic::{Logistic, NEWTON_PASSES};
use super::{Bound, Definition, Measure};
use crate::data::{Data, Table};
use crate::diagnostic::{Result, Warning, limits, require};
use crate::fitting::coding::coded_names;
use crate::fitting::monomials::term_count;
use crate::schema::variant;

variant! {
    /// One term for the intercept, each numeric feature and each dummy. A target of two classes makes it
    /// logistic, for the second.
    #[non_exhaustive]
    Coefficients { target: String, features: Vec<String> }
}

impl super::Statistic {
    pub fn coefficients(target: impl Into<String>, features: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::Coefficients { target: target.into(), features: features.into_iter().map(Into::into).collect() }
    }
}

impl Definition for Coefficients {
    fn columns(&self) -> Vec<&str> {
        self.features.iter().chain([&self.target]).map(String::as_str).collect()
    }

    fn least_work(&self, table: &Table) -> f64 {
        let Ok(data) = Data::new(table, &self.target, &self.features) else { return 0.0 };
        let passes = if data.task().is_regression() { 1.0 } else { NEWTON_PASSES };
        // More terms than the limit are refused for that, by `bind`.
        let terms = Some(term_count(&data, 1)).filter(|&terms| terms <= limits::TERMS.most).unwrap_or(0.0);
        passes * data.rows() as f64 * terms * terms
    }

    fn bind(&self, table: &Table) -> Result<Bound> {
        let classes = table.column(&self.target)?.level_count();
        require!(matches!(classes, 0 | 2), not_two_classes("target", &self.target, classes));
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
        let features = coded_names(&data).into_iter().map(|(name, place)| (name, place + 1));
        let (terms, places): (Vec<_>, Vec<_>) = [("intercept".into(), 0)].into_iter().chain(features).unzip();
        let thin_evidence = self.thin_evidence(&data, &terms);
        let measure: Box<dyn Measure> = match classes {
            0 => Box::new(LeastSquares::new(data, places)),
            _ => Box::new(Logistic::new(&data, &places)),
        };
        Ok(Bound { terms, measure, thin_evidence })
    }
}

impl Coefficients {
    fn thin_evidence(&self, data: &Data, terms: &[String]) -> Vec<Warning> {
        let events = (!data.task().is_regression()).then(|| data.targets());
        if let Some(warning) = events.and_then(|events| few_events_in_all(&self.target, events, terms)) {
            return vec![warning];
        }
        let mut warnings = Vec::new();
        let mut later_terms = &terms[1..];
        for (name, column) in data.features().columns() {
            let own;
            (own, later_terms) = later_terms.split_at(column.levels().map_or(1, |levels| levels.len() - 1));
            // Every level is compared with the first.
            let terms_of = |level: usize| match (column.levels(), level) {
                (None, _) => own.to_vec(),
                (_, 0) => [&terms[..1], own].concat(),
                _ => vec![own[level - 1].clone()],
            };
            warnings.extend(thin_groups(name, column, events, &terms_of));
        }
        warnings
    }
}
