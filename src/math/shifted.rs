//! (A + λI)⁻¹ for a whole path of λ.

use super::cauchy::low_rank_factors;
use super::cholesky::Cholesky;
use super::kernels::{Matrix, RowSlices, all_finite, squared, stack, times, update};
use super::moments::extent;
use super::product::product;
use nalgebra::DMatrix;

/// Shifts that share a rotation W: for the i-th, (A + λI)⁻¹ = Wᵀ · diag(sᵢ) · W.
pub(crate) struct Inverses {
    /// Positions in the list of shifts.
    pub members: Vec<usize>,
    pub rotation: Matrix,
    /// The vectors sᵢ, or fewer vectors that `coefficients` combine into them.
    shrink: Matrix,
    coefficients: Option<Matrix>,
    pub dropped_terms: bool,
    /// Whether A + λI is so near to singular that forming A may have lost digits that matter.
    pub is_weak: bool,
}

/// One vector for each member, which may be held as fewer vectors that `coefficients` combine into them.
pub(crate) struct Solutions {
    basis: Matrix,
    coefficients: Option<Matrix>,
}

fn combine(coefficients: Option<&Matrix>, basis: Matrix) -> Matrix {
    coefficients.map(|coefficients| product(coefficients, &basis)).unwrap_or(basis)
}

impl Solutions {
    pub fn one(solution: &[f64]) -> Self {
        Self { basis: stack(solution.len(), [solution]), coefficients: None }
    }

    pub fn each(self) -> Matrix {
        combine(self.coefficients.as_ref(), self.basis)
    }

    /// The solution of the member at this position.
    pub fn of(&self, position: usize) -> Vec<f64> {
        combine(self.coefficients.as_ref(), self.basis.clone()).row_slice(position).to_vec()
    }

    /// Each member's solution times `columns`.
    pub fn times(&self, columns: &Matrix) -> Matrix {
        combine(self.coefficients.as_ref(), product(&self.basis, columns))
    }
}

impl Inverses {
    /// Each member's inverse times `vector`.
    pub fn solve(&self, vector: &[f64]) -> Solutions {
        let rotated = times(&self.rotation, vector);
        let mut shrunk = self.shrink.clone();
        (0..shrunk.nrows()).for_each(|i| update(shrunk.row_slice_mut(i), &rotated, |shrink, value| shrink * value));
        Solutions { basis: product(&shrunk, &self.rotation), coefficients: self.coefficients.clone() }
    }

    /// One vector for each member: xᵀ(A + λI)⁻¹x for each column Wx of `rotated`.
    pub fn quadratic_forms(&self, rotated: Matrix) -> Matrix {
        combine(self.coefficients.as_ref(), product(&self.shrink, &squared(rotated)))
    }
}

/// An eigendecomposition costs about as much as this many Cholesky factors.
pub(crate) const FACTORS_PER_EIGEN: usize = 4;

/// Inverts A + λI for each shift, given the lower triangle of a positive semi-definite A.
/// One eigendecomposition serves all shifts but those so small that its rounding would show.
pub(crate) fn inverses<'a>(matrix: &'a Matrix, shifts: &'a [f64]) -> impl Iterator<Item = Inverses> + 'a {
    let shared = (shifts.len() >= FACTORS_PER_EIGEN).then(|| by_eigenvectors(matrix, shifts)).flatten();
    let served = shared.as_ref().map_or(Vec::new(), |shared| shared.members.clone());
    let alone = (0..shifts.len()).filter(move |i| !served.contains(i)).map(|i| {
        let size = matrix.nrows();
        let mut shifted = matrix.clone();
        (0..size).for_each(|j| shifted[(j, j)] += shifts[i]);
        let factor = Cholesky::new(shifted, 1e-13);
        let is_weak = (0..size).any(|j| factor.pivot(j).powi(2) < 1e-6 * (matrix[(j, j)] + shifts[i]));
        Inverses {
            members: vec![i],
            rotation: factor.whiten(Matrix::eye(size)),
            shrink: Matrix::ones((1, size)),
            coefficients: None,
            dropped_terms: !factor.is_full_rank(),
            is_weak,
        }
    });
    shared.into_iter().chain(alone)
}

fn by_eigenvectors(matrix: &Matrix, shifts: &[f64]) -> Option<Inverses> {
    let size = matrix.nrows();
    if size == 0 || !all_finite(matrix.entries()) {
        return None;
    }
    let symmetric = DMatrix::from_fn(size, size, |i, j| matrix[(i.max(j), i.min(j))]);
    let eigen = symmetric.try_symmetric_eigen(f64::EPSILON, 100 * size)?;
    let values = eigen.eigenvalues.as_slice();
    let [smallest, largest] = extent(values);
    let members: Vec<usize> = (0..shifts.len()).filter(|&i| smallest + shifts[i] > 1e-7 * largest).collect();
    let shifts: Vec<f64> = members.iter().map(|&i| shifts[i]).collect();
    let vector = |shift: &f64| values.iter().map(|value| 1.0 / (value + shift)).collect::<Vec<_>>();
    let (coefficients, shrink) = low_rank_factors(&shifts, values).unzip();
    Some(Inverses {
        rotation: stack(size, eigen.eigenvectors.as_slice().chunks_exact(size)),
        shrink: shrink.unwrap_or_else(|| stack(size, shifts.iter().map(vector))),
        coefficients,
        members,
        dropped_terms: false,
        is_weak: false,
    })
}
