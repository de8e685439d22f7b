//! The coefficients of a linear or a logistic regression.

use super::evidence::{few_events_in_all, thin_groups};
use super::regression::Formula;
use super::{Bound, Cell, Definition};
use crate::data::{Data, Table};
use crate::diagnostic::{Result, Warning};
use crate::schema::variant;
use std::collections::BTreeMap;

variant! {
    /// One term for the intercept, each numeric feature, each dummy, and each product of numeric features up to `degree`.
    /// A category is compared with its level in `references`, or else its first. A target of two classes makes it
    /// logistic, for the second.
    #[non_exhaustive]
    Coefficients {
        target: String,
        features: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        degree: Option<u32>,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        references: BTreeMap<String, Cell>,
    }
}

impl super::Statistic {
    pub fn coefficients(target: impl Into<String>, features: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let features = features.into_iter().map(Into::into).collect();
        Self::Coefficients { target: target.into(), features, degree: None, references: BTreeMap::new() }
    }
}

impl Definition for Coefficients {
    fn columns(&self) -> Vec<&str> {
        self.formula().columns()
    }

    fn least_work(&self, table: &Table) -> f64 {
        self.formula().least_work(table)
    }

    fn bind(&self, table: &Table) -> Result<Bound> {
        let regression = self.formula().bind(table)?;
        let terms = regression.terms.clone();
        Ok(Bound { thin_evidence: self.thin_evidence(&regression.data, &terms), terms, measure: regression.measure() })
    }
}

impl Coefficients {
    fn formula(&self) -> Formula<'_> {
        let Self { target, features, degree, references } = self;
        Formula { target, features, degree: *degree, references, at: None }
    }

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
