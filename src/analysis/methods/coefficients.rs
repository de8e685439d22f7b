//! Intervals for a regression's terms: by the sandwich, or for a logistic one by its own information (Wald's).

use super::interval::{Interval, NORMAL};
use super::sandwich::{LinearFit, Sandwich, on_resample};
use super::units::Units;
use super::{Method, Replicate};
use crate::diagnostic::{Result, Warning, warn};
use crate::math::elementwise::plus;
use crate::math::kernels::{RowSlices, dot};
use crate::math::logit::probability;
use crate::math::moments::{extent, weighted_mean};
use crate::resample::Sample;
use crate::statistics::{Regression, ToUnits, fit_logistic};

/// A logistic regression is held as the weighted least squares of its last step.
pub(crate) struct Fitted {
    fit: LinearFit,
    to_units: ToUnits,
    values: Vec<f64>,
    /// Those of the logistic model.
    model_ses: Vec<f64>,
    is_probability: bool,
    pub warning: Option<Warning>,
}

impl Fitted {
    pub fn new(regression: &Regression, weights: &[f64]) -> Self {
        if regression.is_logistic() { Self::logistic(regression, weights) } else { Self::linear(regression, weights) }
    }

    fn linear(regression: &Regression, weights: &[f64]) -> Self {
        let targets = regression.data.targets();
        let origin = weighted_mean(targets, weights);
        let (fit, effects, to_units) = least_squares(regression, plus(targets, -origin), weights);
        let mut values: Vec<f64> = to_units.coefficients(&effects).collect();
        values[0] += origin;
        let warning = regression.is_aliased(effects.len()).then(warn::no_coefficient);
        Self { fit, to_units, values, model_ses: Vec::new(), is_probability: false, warning }
    }

    fn logistic(regression: &Regression, weights: &[f64]) -> Self {
        let [least, _] = extent(weights);
        let counts: Vec<f64> = weights.iter().map(|weight| weight / least).collect();
        let optimum = fit_logistic(regression, &counts);
        let (mut curvatures, mut residuals) = (Vec::new(), Vec::new());
        for ((&log_odds, event), weight) in optimum.log_odds.iter().zip(regression.data.targets()).zip(weights) {
            let chance = probability(log_odds);
            // A row that is told apart without error keeps a trace of weight, so that no term is lost.
            let variance = (chance * (1.0 - chance)).max(1e-12);
            curvatures.push(weight * variance);
            residuals.push((event - chance) / variance);
        }
        let (fit, _, to_units) = least_squares(regression, residuals, &curvatures);
        let is_probability = regression.is_prediction();
        Self { fit, to_units, values: optimum.values, model_ses: optimum.ses, is_probability, warning: optimum.warning }
    }

    /// Of each term that has a value.
    pub fn influences(&self) -> impl Iterator<Item = Vec<f64>> {
        let defined = (0..self.values.len()).filter(|&term| self.values[term].is_finite());
        defined.map(|term| self.fit.influences(self.to_units.combination(term)))
    }

    pub fn by_sandwich(self, units: &Units) -> Coefficients {
        let sandwich = Sandwich::new(self.fit, units);
        let term = |(term, value): (usize, f64)| {
            let combination = self.to_units.combination(term);
            let errors = sandwich.errors(combination);
            let df = sandwich.df(combination);
            Term { value, se: if df.is_nan() { df } else { dot(&errors, &errors).sqrt() }, df, errors }
        };
        Coefficients {
            terms: self.values.into_iter().enumerate().map(term).collect(),
            is_probability: self.is_probability,
        }
    }

    /// Only for a logistic regression on independent rows.
    pub fn by_wald(self) -> Coefficients {
        let term = |(term, &value): (usize, &f64)| {
            let errors = self.fit.influences(self.to_units.combination(term));
            Term { value, se: self.model_ses[term], df: NORMAL, errors }
        };
        Coefficients { terms: self.values.iter().enumerate().map(term).collect(), is_probability: self.is_probability }
    }
}

fn least_squares(regression: &Regression, mut targets: Vec<f64>, weights: &[f64]) -> (LinearFit, Vec<f64>, ToUnits) {
    let basis = regression.basis(weights);
    let to_units = regression.to_units(&basis, weights);
    let roots: Vec<f64> = weights.iter().map(|weight| weight.sqrt()).collect();
    let scale = |values: &mut [f64]| values.iter_mut().zip(&roots).for_each(|(value, root)| *value *= root);
    let mut vectors = basis.vectors;
    (0..vectors.nrows()).for_each(|i| scale(vectors.row_slice_mut(i)));
    scale(&mut targets);
    let (fit, effects) = LinearFit::new(vectors, targets);
    (fit, effects, to_units)
}

struct Term {
    value: f64,
    se: f64,
    df: f64,
    /// Each unit's part in its error.
    errors: Vec<f64>,
}

pub(crate) struct Coefficients {
    terms: Vec<Term>,
    /// Whether the one term is log-odds that are reported as a probability.
    is_probability: bool,
}

impl Method for Coefficients {
    fn replicate(&self, units: &Sample, _: usize) -> Result<Replicate> {
        let values = self.terms.iter().map(|term| on_resample(term.value, &term.errors, units.weights()));
        Ok(values.map(|value| if self.is_probability { probability(value) } else { value }).collect())
    }

    fn intervals(&self, _: &[Replicate]) -> Vec<Interval<'_>> {
        let intervals = self.terms.iter().map(|term| Interval::of_t(term.value, term.se, term.df));
        intervals.map(|interval| if self.is_probability { interval.mapped(probability) } else { interval }).collect()
    }
}
