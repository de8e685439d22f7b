//! An orthonormal basis for the polynomial terms, in order of degree, so that each lower degree is
//! a leading part of it. Raw powers would lose every digit by degree 12, or on calendar years.

use super::coding::Coding;
use super::monomials::{higher_monomials, term_count};
use super::own_units::in_own_units;
use crate::data::{Data, Rows};
use crate::diagnostic::Notes;
use crate::learn::Coefficient;
use crate::math::cholesky::Cholesky;
use crate::math::kernels::{Matrix, RowSlices, add_scaled, gather_columns, gram, multiply, plain_gram, stack};
use crate::math::polynomials::Polynomials;
use crate::resample::Sample;
use std::sync::Arc;

/// A term is aliased if the earlier ones leave less than this share of its length.
pub(crate) const ALIASED: f64 = 1e-9;

/// Below this pivot, a basis made for other rows would cost a sample more than four digits.
pub(crate) const WEAKEST_PIVOT: f64 = 1e-2;

pub(crate) struct Basis {
    /// One vector for each term that is not aliased, over all rows; orthonormal under the weights.
    pub vectors: Matrix,
    /// Which terms the vectors stand for. Terms are the intercept, numeric features, dummies, then higher degrees.
    pub kept: Vec<usize>,
    /// Maps the vectors back to the terms.
    pub factor: Cholesky,
    coding: Coding,
    /// Of each numeric feature.
    polynomials: Vec<Polynomials>,
    degree: u32,
}

/// The leading vectors that span one degree.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub degree: u32,
    pub vectors: usize,
    pub notes: Notes,
}

impl Basis {
    pub fn new(data: &Data, weights: &[f64], degree: u32) -> Self {
        let coding = Coding::new(data, weights);
        let rows = Rows::of(data.features());
        let mut polynomials = Vec::new();
        let terms = terms(&coding, degree, rows, &mut |variable| {
            let (own, values) = Polynomials::fit(&coding.numeric(variable, rows), weights, degree as usize);
            polynomials.push(own);
            values
        });
        let roots: Vec<f64> = weights.iter().map(|weight| weight.sqrt()).collect();
        let mut weighted = Matrix::zeros(terms.dim());
        (0..terms.nrows()).for_each(|i| multiply(weighted.row_slice_mut(i), terms.row_slice(i), &roots));
        let factor = Cholesky::orthogonalize(weighted, ALIASED);
        Self { vectors: orthonormal(&factor, terms), kept: factor.kept(), factor, coding, polynomials, degree }
    }

    /// The vectors' values at some rows.
    pub(crate) fn at(&self, rows: Rows) -> Matrix {
        if let Some(positions) = rows.positions() {
            return gather_columns(&self.vectors, positions);
        }
        let mut evaluate = |variable: usize| self.polynomials[variable].evaluate(&self.coding.numeric(variable, rows));
        orthonormal(&self.factor, terms(&self.coding, self.degree, rows, &mut evaluate))
    }

    /// Of `offset` plus the leading vectors, which span `degree`, times their `weights`.
    pub(crate) fn coefficients(&self, degree: u32, weights: &[f64], offset: f64) -> Vec<Coefficient> {
        let mut of_terms = vec![0.0; term_count(self.coding.data(), degree) as usize];
        self.kept.iter().zip(weights).for_each(|(&term, &weight)| of_terms[term] = weight);
        self.factor.backward(&mut of_terms);
        of_terms[0] += offset;
        (0..of_terms.len()).filter(|&term| !self.factor.keeps(term)).for_each(|term| of_terms[term] = f64::NAN);
        let factor = |feature: usize, power: usize| match self.polynomials.get(feature) {
            Some(polynomials) => polynomials.coefficients(power),
            None => vec![0.0, 1.0],
        };
        in_own_units(&self.coding, degree, &of_terms, &factor)
    }

    pub(crate) fn span(&self, data: &Data, degree: u32) -> Span {
        let terms = term_count(data, degree) as usize;
        let vectors = self.kept.partition_point(|&term| term < terms);
        Span { degree, vectors, notes: Notes::RANK_DEFICIENT.when(vectors < terms) }
    }
}

fn orthonormal(factor: &Cholesky, terms: Matrix) -> Matrix {
    let vectors = factor.whiten(terms);
    if factor.is_full_rank() {
        return vectors;
    }
    stack(vectors.ncols(), factor.kept().into_iter().map(|term| vectors.row_slice(term)))
}

/// Products of each feature's own orthogonal polynomials: they span the same space as the monomials.
fn terms(coding: &Coding, degree: u32, rows: Rows, polynomials: &mut dyn FnMut(usize) -> Vec<Vec<f64>>) -> Matrix {
    if degree == 0 {
        return Matrix::ones((1, rows.count()));
    }
    let variables = coding.numeric_count();
    let first_higher = 1 + coding.width();
    let higher: Vec<Vec<u32>> = higher_monomials(variables, degree).collect();
    let mut terms = Matrix::ones((first_higher + higher.len(), rows.count()));
    for variable in 0..variables {
        let powers = polynomials(variable);
        terms.row_slice_mut(1 + variable).copy_from_slice(&powers[1]);
        for (i, factors) in higher.iter().enumerate() {
            let power = factors.iter().filter(|&&factor| factor as usize == variable).count();
            if power > 0 {
                let term = terms.row_slice_mut(first_higher + i);
                term.iter_mut().zip(&powers[power]).for_each(|(product, value)| *product *= value);
            }
        }
    }
    for (i, dummy) in coding.dummies(rows).enumerate() {
        terms.row_slice_mut(1 + variables + i).copy_from_slice(&dummy);
    }
    terms
}

/// The basis of all rows' features. A fit is the same in any basis, so sharing it leaks nothing.
pub(crate) struct SharedBasis {
    pub basis: Arc<Basis>,
    pub gram: Matrix,
}

impl SharedBasis {
    pub fn new(data: &Data, degree: u32) -> Self {
        let basis = Basis::new(data, &vec![1.0; data.rows()], degree);
        Self { gram: plain_gram(&basis.vectors), basis: Arc::new(basis) }
    }

    /// The factor of a sample's Gram matrix, unless the sample leaves a term weak or aliased.
    pub fn factor(&self, train: &Sample) -> Option<Cholesky> {
        let vectors = &self.basis.vectors;
        let sample_gram = match train.few_absent_rows() {
            Some(absent) => {
                let mut rest = self.gram.clone();
                add_scaled(rest.entries_mut(), -1.0, plain_gram(&gather_columns(vectors, absent)).entries());
                rest
            }
            None => gram(vectors, train.weights()),
        };
        let factor = Cholesky::new(sample_gram, 0.0);
        (0..factor.size()).all(|term| factor.pivot(term) > WEAKEST_PIVOT).then_some(factor)
    }
}
