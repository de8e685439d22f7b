//! Polynomial least squares. One basis serves all samples, and one small factor per sample serves all degrees.

use super::Model;
use super::registry::declare::model;
use super::registry::family::{Family, Predicts, Setting};
use super::registry::suggestion::{Suggestion, TableShape};
use crate::data::{Data, Rows};
use crate::diagnostic::Result;
use crate::fitting::basis::{Basis, SharedBasis, Span};
use crate::fitting::design::{check_degree, check_size};
use crate::fitting::monomials::term_count;
use crate::learn::{FitDescription, Fitted, Memory, Predictions, Prepared, Seed, Smoother};
use crate::math::cholesky::Cholesky;
use crate::math::elementwise::{add_squares, weighted_deviations};
use crate::math::kernels::{Matrix, RowSlices, add_scaled, gram, times};
use crate::resample::Sample;
use std::sync::{Arc, OnceLock};

model! {
    /// Least squares on every monomial of the numeric features up to `degree`, and on dummies.
    Linear "linear" {
        defaults { degree: u32 = 1 }
    }
}

impl Model {
    /// Least squares of these degrees.
    pub fn linear(degrees: impl IntoIterator<Item = u32>) -> Self {
        Self::Linear { degree: Some(degrees.into_iter().collect()), features: None }
    }
}

impl Family for Linear {
    const PREDICTS: Predicts = Predicts::Numbers;

    fn prepare(path: &[Self], data: &Data, _: &Setting) -> Result<Box<dyn Prepared>> {
        let degrees: Vec<u32> = path.iter().map(|candidate| candidate.degree).collect();
        let top_degree = degrees.iter().copied().max().unwrap_or(1);
        check_size("linear", data, top_degree, 1)?;
        Ok(Box::new(PreparedLinear { data: data.clone(), degrees, top_degree, shared: OnceLock::new() }))
    }

    fn suggest(shape: &TableShape) -> Option<Suggestion> {
        Some(Suggestion::new("Linear", Model::linear(shape.degrees(5))).along("degree", "degree").usual_if(true))
    }

    fn check(&self) -> Result<()> {
        check_degree(self.degree, 0)
    }

    fn shares_fit_with(&self, _: &Self) -> bool {
        true
    }

    fn complexity(&self) -> Vec<f64> {
        vec![self.degree.into()]
    }
}

struct PreparedLinear {
    data: Data,
    degrees: Vec<u32>,
    top_degree: u32,
    shared: OnceLock<(SharedBasis, Arc<[Span]>)>,
}

struct FittedLinear {
    basis: Arc<Basis>,
    /// For each candidate.
    spans: Arc<[Span]>,
    /// Makes the basis orthonormal on the sample.
    factor: Cholesky,
    /// The coefficients of those orthonormal terms, about the mean target.
    effects: Vec<f64>,
    target_mean: f64,
}

impl PreparedLinear {
    fn spans(&self, basis: &Basis) -> Arc<[Span]> {
        self.degrees.iter().map(|&degree| basis.span(&self.data, degree)).collect()
    }

    fn shared(&self) -> &(SharedBasis, Arc<[Span]>) {
        self.shared.get_or_init(|| {
            let shared = SharedBasis::new(&self.data, self.top_degree);
            let spans = self.spans(&shared.basis);
            (shared, spans)
        })
    }

    fn solve(&self, basis: Arc<Basis>, spans: Arc<[Span]>, factor: Cholesky, train: &Sample) -> FittedLinear {
        let (targets, target_mean) = weighted_deviations(self.data.targets(), train.weights());
        let mut effects = times(&basis.vectors, &targets);
        factor.forward(&mut effects);
        FittedLinear { basis, spans, factor, effects, target_mean }
    }
}

impl Prepared for PreparedLinear {
    fn fit(&self, train: &Sample, _: Seed) -> Result<Box<dyn Fitted>> {
        let (shared, spans) = self.shared();
        if let Some(factor) = shared.factor(train) {
            return Ok(Box::new(self.solve(shared.basis.clone(), spans.clone(), factor, train)));
        }
        let basis = Basis::new(&self.data, train.weights(), self.top_degree);
        let factor = Cholesky::new(gram(&basis.vectors, train.weights()), 0.0);
        let spans = self.spans(&basis);
        Ok(Box::new(self.solve(Arc::new(basis), spans, factor, train)))
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        let terms = term_count(&self.data, self.top_degree);
        (train_rows + test_rows + terms) * terms * terms
    }

    fn memory(&self) -> Memory {
        let terms = term_count(&self.data, self.top_degree);
        let length = self.data.rows() as f64 + 2.0 * terms;
        Memory { shared: length * terms, per_fit: length * (2.0 * terms + 10.0) }
    }

    fn has_shortcut(&self) -> bool {
        true
    }

    fn smooth(&self) -> Vec<Smoother> {
        let (SharedBasis { basis, gram }, spans) = self.shared();
        let all = Sample::all(self.data.rows());
        let fit = self.solve(basis.clone(), spans.clone(), Cholesky::new(gram.clone(), 0.0), &all);
        let terms = fit.factor.whiten(basis.vectors.clone());
        let leverages = fit.by_degree(0.0, &terms, |sums, _, term| add_squares(sums, term));
        let smoother = |(fitted, leverages): (Predictions, _)| {
            Smoother::new(fitted.values, leverages, self.data.targets()).with_notes(fitted.notes)
        };
        fit.predict_from(&terms).into_iter().zip(leverages).map(smoother).collect()
    }
}

/// Adds to each row's sum, given a term's effect and its values.
type AddTerm = fn(&mut [f64], f64, &[f64]);

impl FittedLinear {
    /// Adds one orthonormal term at a time, given its effect, and reads off each candidate's sums on the way.
    fn by_degree(&self, start: f64, terms: &Matrix, add: AddTerm) -> Vec<Vec<f64>> {
        let mut candidates = vec![Vec::new(); self.spans.len()];
        let mut sums = vec![start; terms.ncols()];
        for (i, &effect) in self.effects.iter().enumerate() {
            add(&mut sums, effect, terms.row_slice(i));
            for (own, _) in candidates.iter_mut().zip(&*self.spans).filter(|(_, span)| span.vectors == i + 1) {
                own.clone_from(&sums);
            }
        }
        candidates
    }

    fn predict_from(&self, terms: &Matrix) -> Vec<Predictions> {
        let values = self.by_degree(self.target_mean, terms, add_scaled).into_iter();
        values.zip(&*self.spans).map(|(values, span)| Predictions::numbers(values).with_notes(span.notes)).collect()
    }
}

impl Fitted for FittedLinear {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        Ok(self.predict_from(&self.factor.whiten(self.basis.at(rows))))
    }

    fn describe(&self, candidate: usize) -> FitDescription {
        let Span { degree, vectors, .. } = self.spans[candidate];
        let mut weights = self.effects[..vectors].to_vec();
        self.factor.backward(&mut weights);
        FitDescription::with_coefficients(self.basis.coefficients(degree, &weights, self.target_mean))
    }
}
