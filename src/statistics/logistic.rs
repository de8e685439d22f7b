//! The coefficients of a logistic regression, solved in an orthonormal basis and mapped back to the data's units.

use super::Measure;
use super::regression::Regression;
use super::to_units::ToUnits;
use crate::diagnostic::{Result, Warning, warn};
use crate::math::cholesky::Cholesky;
use crate::math::kernels::{Matrix, RowSlices, add_combination, add_scaled, dot};
use crate::math::logit::probability;
use crate::math::newton::Likelihood;
use crate::resample::Sample;

/// In a fit that has an optimum.
pub(super) const NEWTON_PASSES: f64 = 6.0;
/// Up to this many operations in one pass of each refit, the jackknife refits every row.
const MOST_FOR_REFITS: f64 = 4e9;
/// Beyond that, one Newton step serves for a row whose own log-odds it moves by less than this.
const SMALL_MOVE: f64 = 0.05;

pub(super) struct Logistic {
    vectors: Matrix,
    events: [Vec<f64>; 1],
    to_units: ToUnits,
    /// Each coefficient's variance if every row had a curvature of 1.
    least_variances: Vec<f64>,
    whole: Fit,
    is_aliased: bool,
}

struct Fit {
    effects: Vec<f64>,
    information: Cholesky,
    is_separated: bool,
}

fn maximize(design: &Matrix, indicators: &[Vec<f64>], weights: &[f64], start: Vec<f64>) -> Fit {
    let likelihood = Likelihood { design, terms: start.len(), weights, indicators, lambda: 0.0 };
    let optimum = likelihood.maximize(likelihood.derivatives(start));
    let information = likelihood.derivatives(optimum.coefficients.clone()).information();
    Fit { effects: optimum.coefficients, information, is_separated: optimum.separated }
}

/// The fit to all rows.
pub(crate) struct LogisticFit {
    /// Of each term. NaN where the rows say nothing of it, or would have it infinite.
    pub values: Vec<f64>,
    pub ses: Vec<f64>,
    /// Of each row.
    pub log_odds: Vec<f64>,
    pub warning: Option<Warning>,
}

/// The standard errors take the `weights` as counts, and no weight may be under 1.
pub(crate) fn fit_logistic(regression: &Regression, weights: &[f64]) -> LogisticFit {
    let logistic = Logistic::weighted(regression, weights);
    let Logistic { vectors, to_units, whole, .. } = &logistic;
    let ses: Vec<f64> = logistic.ses(whole).collect();
    let values =
        to_units.coefficients(&whole.effects).zip(&ses).map(|(value, se)| if se.is_nan() { *se } else { value });
    let mut log_odds = vec![0.0; weights.len()];
    add_combination(&mut log_odds, &whole.effects, vectors.entries(), weights.len());
    LogisticFit { values: values.collect(), ses, log_odds, warning: logistic.warning() }
}

impl Logistic {
    pub fn new(regression: &Regression) -> Self {
        Self::weighted(regression, &vec![1.0; regression.data.rows()])
    }

    fn weighted(regression: &Regression, weights: &[f64]) -> Self {
        let basis = regression.basis(weights);
        let to_units = regression.to_units(&basis, weights);
        let events = [regression.data.targets().to_vec()];
        let whole = maximize(&basis.vectors, &events, weights, vec![0.0; basis.kept.len()]);
        let is_aliased = regression.is_aliased(basis.kept.len());
        let least_variances = to_units.variances(None).collect();
        Self { vectors: basis.vectors, events, to_units, least_variances, whole, is_aliased }
    }

    /// Each coefficient's standard error; NaN if the rows say nothing of it, or would have it infinite.
    fn ses(&self, fit: &Fit) -> impl Iterator<Item = f64> {
        // Under separation, the search stops with the curvatures of the rows that it drives to 0 or 1 near 10⁻¹⁰.
        let most = if fit.is_separated { 1e6 } else { 1e10 };
        let variances = self.to_units.variances(Some(&fit.information)).zip(&self.least_variances);
        variances.map(move |(variance, least)| if variance < most * least { variance.sqrt() } else { f64::NAN })
    }

    /// The change in the effects from leaving out a row, by one Newton step (Pregibon 1981).
    fn one_step(&self, row: usize) -> Option<Vec<f64>> {
        let (terms, rows) = self.vectors.dim();
        if (rows as f64).powi(2) * ((terms as f64).powi(2) + 40.0) <= MOST_FOR_REFITS {
            return None;
        }
        let own = self.vectors.column(row).to_vec();
        let probability = probability(dot(&own, &self.whole.effects));
        let mut change = own.clone();
        self.whole.information.solve(&mut change);
        let variance = dot(&own, &change);
        let factor = (probability - self.events[0][row]) / (1.0 - probability * (1.0 - probability) * variance);
        change.iter_mut().for_each(|value| *value *= factor);
        ((factor * variance).abs() < SMALL_MOVE).then_some(change)
    }
}

impl Measure for Logistic {
    fn measure(&self, sample: &Sample, values: &mut Vec<f64>) -> Result<()> {
        self.measure_with_se(sample, values, &mut Vec::new())
    }

    fn measure_with_se(&self, sample: &Sample, values: &mut Vec<f64>, ses: &mut Vec<f64>) -> Result<()> {
        let Fit { effects, is_separated, .. } = &self.whole;
        let start = if *is_separated { vec![0.0; effects.len()] } else { effects.clone() };
        let starts: Vec<f64> = self.to_units.coefficients(&start).collect();
        let fit = maximize(&self.vectors, &self.events, sample.weights(), start);
        for (term, (coefficient, se)) in self.to_units.coefficients(&fit.effects).zip(self.ses(&fit)).enumerate() {
            // In log-odds of a typical row. A term that the sample says nothing of stays where it started.
            let moved = (coefficient - starts[term]) / (self.least_variances[term] * sample.size() as f64).sqrt();
            let undefined = if moved.abs() > 1.0 { moved * f64::INFINITY } else { f64::NAN };
            values.push(if se.is_nan() { undefined } else { coefficient });
            ses.push(se);
        }
        Ok(())
    }

    fn without(&self, row: usize, values: &mut Vec<f64>) -> bool {
        let Some(mut effects) = self.one_step(row) else { return false };
        add_scaled(&mut effects, 1.0, &self.whole.effects);
        values.extend(self.to_units.coefficients(&effects));
        true
    }

    fn jackknife_refits(&self) -> Option<usize> {
        Some((0..self.vectors.ncols()).filter(|&row| self.one_step(row).is_none()).count())
    }

    fn passes(&self) -> f64 {
        if self.whole.is_separated { 5.0 * NEWTON_PASSES } else { NEWTON_PASSES }
    }

    fn warning(&self) -> Option<Warning> {
        match self.whole.is_separated {
            true => Some(warn::infinite_coefficient()),
            false => self.is_aliased.then(warn::no_coefficient),
        }
    }
}
