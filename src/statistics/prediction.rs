//! What a regression predicts at one point.

use super::regression::Formula;
use super::{Bound, Cell, Definition, Measure};
use crate::data::Table;
use crate::diagnostic::{Result, Warning};
use crate::math::logit::probability;
use crate::resample::Sample;
use crate::schema::variant;
use std::collections::BTreeMap;

variant! {
    /// The target's mean `at` these values of the features; for two classes, the probability of the second.
    #[non_exhaustive]
    Prediction {
        target: String,
        features: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        degree: Option<u32>,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        references: BTreeMap<String, Cell>,
        #[serde(default)]
        at: BTreeMap<String, Cell>,
    }
}

impl super::Statistic {
    /// The features are those that `at` names.
    pub fn prediction(target: impl Into<String>, at: impl IntoIterator<Item = (impl Into<String>, Cell)>) -> Self {
        let at: BTreeMap<String, Cell> = at.into_iter().map(|(name, cell)| (name.into(), cell)).collect();
        let features = at.keys().cloned().collect();
        Self::Prediction { target: target.into(), features, degree: None, references: BTreeMap::new(), at }
    }
}

impl Prediction {
    fn formula(&self) -> Formula<'_> {
        let Self { target, features, degree, references, at } = self;
        Formula { target, features, degree: *degree, references, at: Some(at) }
    }
}

impl Definition for Prediction {
    fn columns(&self) -> Vec<&str> {
        self.formula().columns()
    }

    fn least_work(&self, table: &Table) -> f64 {
        self.formula().least_work(table)
    }

    fn bind(&self, table: &Table) -> Result<Bound> {
        let regression = self.formula().bind(table)?;
        let terms = regression.terms.clone();
        let measure = match regression.is_logistic() {
            true => Box::new(Probability(regression.measure())),
            false => regression.measure(),
        };
        Ok(Bound { terms, measure, thin_evidence: Vec::new() })
    }
}

/// Of one term, which is in log-odds.
struct Probability(Box<dyn Measure>);

impl Measure for Probability {
    fn measure(&self, sample: &Sample, values: &mut Vec<f64>) -> Result<()> {
        let mut log_odds = Vec::new();
        self.0.measure(sample, &mut log_odds)?;
        values.extend(log_odds.into_iter().map(probability));
        Ok(())
    }

    fn without(&self, row: usize, values: &mut Vec<f64>) -> bool {
        let mut log_odds = Vec::new();
        let is_exact = self.0.without(row, &mut log_odds);
        values.extend(log_odds.into_iter().map(probability));
        is_exact
    }

    fn jackknife_refits(&self) -> Option<usize> {
        self.0.jackknife_refits()
    }

    fn passes(&self) -> f64 {
        self.0.passes()
    }

    fn warning(&self) -> Option<Warning> {
        self.0.warning()
    }
}
