//! An orthonormal basis for the polynomial terms, in order of degree, so that each lower degree is
//! a leading part of it. Raw powers would lose every digit by degree 12, or on calendar years.

use super::design::{dummies, monomials, settled, term_count};
use crate::data::Dataset;
use crate::diagnostic::Notes;
use crate::math::cholesky::Cholesky;
use crate::math::kernels::{
    Matrix, RowSlices, add_scaled, dot, gather_columns, gram, multiply, plain_gram, stack, update,
};
use crate::math::moments::weighted_mean;
use crate::resample::Sample;

/// A term is aliased if the earlier ones leave less than this share of its length.
pub(super) const ALIASED: f64 = 1e-9;

/// Below this pivot, a basis made for other rows would cost a sample more than four digits.
pub(crate) const WEAKEST_PIVOT: f64 = 1e-2;

pub(crate) struct Basis {
    /// One line for each term that is not aliased, over all points; orthonormal under the weights.
    pub lines: Matrix,
    /// Which terms the lines stand for. Terms are the intercept, numeric features, dummies, then higher degrees.
    pub kept: Vec<usize>,
    /// Maps the lines back to the terms.
    pub factor: Cholesky,
}

impl Basis {
    pub fn new(data: &Dataset, weights: &[f64], degree: u32) -> Self {
        let terms = terms(data, weights, degree);
        let roots: Vec<f64> = weights.iter().map(|weight| weight.sqrt()).collect();
        let mut weighted = Matrix::zeros((terms.nrows(), weights.len()));
        (0..terms.nrows()).for_each(|i| multiply(weighted.row_slice_mut(i), terms.row_slice(i), &roots));
        let factor = Cholesky::orthogonalize(weighted, ALIASED);
        let (kept, mut lines) = (factor.kept(), factor.whiten(terms));
        if kept.len() < lines.nrows() {
            lines = stack(data.points(), kept.iter().map(|&term| lines.row_slice(term)));
        }
        Self { lines, kept, factor }
    }

    /// How many leading lines span this degree, and whether any of its terms was aliased.
    pub fn span(&self, data: &Dataset, degree: u32) -> (usize, Notes) {
        let terms = term_count(data, degree) as usize;
        let lines = self.kept.partition_point(|&term| term < terms);
        (lines, Notes::RANK_DEFICIENT.when(lines < terms))
    }
}

/// The basis of all rows' features. A fit is the same in any basis, so sharing it leaks nothing.
pub(super) struct SharedBasis {
    pub basis: Basis,
    pub gram: Matrix,
}

impl SharedBasis {
    pub fn new(data: &Dataset, degree: u32) -> Self {
        let everyone = vec![1.0; data.rows()];
        let basis = Basis::new(data, &everyone, degree);
        Self { gram: gram(&basis.lines, &everyone), basis }
    }

    /// The factor of a sample's Gram matrix, unless the sample leaves a term weak or aliased.
    pub fn factor(&self, train: &Sample) -> Option<Cholesky> {
        let lines = &self.basis.lines;
        let sample_gram = if let Some(absent) = train.lacks_only() {
            let mut less_absent = plain_gram(&gather_columns(lines, absent));
            update(less_absent.entries_mut(), self.gram.entries(), |absent, all| all - absent);
            less_absent
        } else {
            gram(lines, train.weights())
        };
        let factor = Cholesky::new(sample_gram, 0.0);
        (0..factor.size()).all(|term| factor.pivot(term) > WEAKEST_PIVOT).then_some(factor)
    }
}

/// Products of each feature's own orthogonal polynomials: they span the same space as the monomials.
fn terms(data: &Dataset, weights: &[f64], degree: u32) -> Matrix {
    let mut terms = Matrix::ones((term_count(data, degree) as usize, data.points()));
    if degree == 0 {
        return terms;
    }
    let numeric = data.numeric_features();
    let first_higher = 1 + data.coded_width();
    let higher: Vec<Vec<u32>> = (2..=degree).flat_map(|degree| monomials(numeric.len(), degree)).collect();
    for (variable, &feature) in numeric.iter().enumerate() {
        let powers = polynomials(&settled(data, feature), weights, degree as usize);
        terms.row_slice_mut(1 + variable).copy_from_slice(&powers[1]);
        for (i, factors) in higher.iter().enumerate() {
            let power = factors.iter().filter(|&&factor| factor as usize == variable).count();
            if power > 0 {
                terms
                    .row_slice_mut(first_higher + i)
                    .iter_mut()
                    .zip(&powers[power])
                    .for_each(|(term, value)| *term *= value);
            }
        }
    }
    for (i, dummy) in dummies(data, weights).enumerate() {
        terms.row_slice_mut(1 + numeric.len() + i).copy_from_slice(&dummy);
    }
    terms
}

/// Degree 0, the centred feature, and then higher polynomials by Arnoldi's process. Those beyond
/// what the distinct values can support are zero.
fn polynomials(x: &[f64], weights: &[f64], degree: usize) -> Vec<Vec<f64>> {
    let centre = weighted_mean(x, weights);
    let mut powers = vec![vec![1.0; x.len()], x.iter().map(|x| x - centre).collect()];
    let mut scratch = vec![0.0; weights.len()];
    let mut inner = |a: &[f64], b: &[f64]| {
        multiply(&mut scratch, a, weights);
        dot(&scratch, b)
    };
    let mut squares = if degree > 1 { powers.iter().map(|power| inner(power, power)).collect() } else { Vec::new() };
    for last in 1..degree {
        let mut next = vec![0.0; x.len()];
        if squares[last] > 0.0 {
            let factor = (squares[0] / squares[last]).sqrt() * (squares[0] / squares[1]).sqrt();
            next.iter_mut()
                .zip(powers[1].iter().zip(&powers[last]))
                .for_each(|(next, (x, power))| *next = x * factor * power);
            let before = inner(&next, &next);
            // Twice, as once leaves the rounding of a large cancellation behind.
            for earlier in (0..=last).chain(0..=last) {
                let overlap = inner(&next, &powers[earlier]) / squares[earlier];
                add_scaled(&mut next, -overlap, &powers[earlier]);
            }
            if inner(&next, &next) <= 1e-26 * before {
                next.fill(0.0);
            }
        }
        squares.push(inner(&next, &next));
        powers.push(next);
    }
    powers
}
