//! Polynomial least squares. One basis serves all samples, and one small factor per sample serves all degrees.

use super::basis::Basis;
use super::design::{centred_targets, term_count};
use crate::dataset::Dataset;
use crate::learner::{Learner, Prediction, Smoother};
use crate::math::cholesky::Triangle;
use crate::math::kernels::{Lines, Matrix, add_scaled, dot, gather_lines, gram};
use crate::split::Sample;
use std::cell::OnceCell;
use std::rc::Rc;

/// Below this pivot, the shared basis would cost a sample more than four digits.
pub(crate) const WEAKEST_PIVOT: f64 = 1e-2;

pub(crate) struct Linear {
    data: Rc<Dataset>,
    degrees: Vec<u32>,
    /// The basis of all rows' features, and its Gram matrix. Least squares gives the same fit in any
    /// basis, so sharing it leaks nothing.
    shared: OnceCell<(Basis, Matrix)>,
}

impl Linear {
    pub fn new(data: Rc<Dataset>, degrees: Vec<u32>) -> Self {
        Self { data, degrees, shared: OnceCell::new() }
    }

    fn top_degree(&self) -> u32 {
        self.degrees.iter().copied().max().unwrap_or(1)
    }

    fn basis_for(&self, weights: &[f64]) -> (Basis, Matrix) {
        let basis = Basis::new(&self.data, weights, self.top_degree());
        let gram = gram(&basis.lines, weights);
        (basis, gram)
    }

    fn shared(&self) -> &(Basis, Matrix) {
        self.shared.get_or_init(|| self.basis_for(&vec![1.0; self.data.rows()]))
    }

    /// A sample's factor in the shared basis, unless the sample leaves a term weak or aliased.
    fn shared_factor(&self, train: &Sample, weights: &[f64]) -> Option<Triangle> {
        let (basis, whole) = self.shared();
        let absent = train.absent_rows();
        let sample_gram = match absent.len() * 2 < weights.len() && train.size() + absent.len() == weights.len() {
            true => whole - &gram(&gather_lines(&basis.lines, &absent), &vec![1.0; absent.len()]),
            false => gram(&basis.lines, weights),
        };
        let factor = Triangle::cholesky(sample_gram, 0.0);
        (0..factor.size()).all(|term| factor.pivot(term) > WEAKEST_PIVOT).then_some(factor)
    }

    /// Adds one orthogonal term at a time, and reads off each degree on the way.
    fn fit(&self, basis: &Basis, factor: &Triangle, weights: &[f64], rows: &[u32], leverages: bool) -> Vec<Smoother> {
        let (targets, centre) = centred_targets(&self.data, weights);
        let mut effects: Vec<f64> = (0..factor.size()).map(|i| dot(basis.lines.line(i), &targets)).collect();
        factor.forward(&mut effects);
        let orthogonal = factor.whiten(gather_lines(&basis.lines, rows));
        let spans: Vec<_> = self.degrees.iter().map(|&degree| basis.span(&self.data, degree)).collect();
        let mut fits = vec![Smoother::default(); spans.len()];
        let mut running = Smoother { fitted: vec![centre; rows.len()], ..Smoother::default() };
        running.leverages.resize(if leverages { rows.len() } else { 0 }, 0.0);
        for (i, &effect) in effects.iter().enumerate() {
            add_scaled(&mut running.fitted, effect, orthogonal.line(i));
            running
                .leverages
                .iter_mut()
                .zip(orthogonal.line(i))
                .for_each(|(leverage, value)| *leverage += value * value);
            for (fit, &(_, notes)) in fits.iter_mut().zip(&spans).filter(|(_, span)| span.0 == i + 1) {
                *fit = Smoother { notes, ..running.clone() };
            }
        }
        fits
    }
}

impl Learner for Linear {
    fn predict(&self, train: &Sample, rows: &[u32]) -> Vec<Prediction> {
        let weights = train.weights();
        let fits = match self.shared_factor(train, &weights) {
            Some(factor) => self.fit(&self.shared().0, &factor, &weights, rows, false),
            None => {
                let (basis, gram) = self.basis_for(&weights);
                self.fit(&basis, &Triangle::cholesky(gram, 0.0), &weights, rows, false)
            }
        };
        fits.into_iter().map(|fit| Prediction::numbers(fit.fitted, fit.notes)).collect()
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        let terms = term_count(&self.data, self.top_degree());
        (train_rows + test_rows + terms) * terms * terms
    }

    fn has_shortcut(&self) -> bool {
        true
    }

    fn smooth(&self) -> Vec<Smoother> {
        let ((basis, gram), all) = (self.shared(), Sample::all(self.data.rows()));
        self.fit(basis, &Triangle::cholesky(gram.clone(), 0.0), &all.weights(), &all.rows(), true)
    }
}
