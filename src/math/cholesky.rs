//! Triangular factors that drop dependent terms in order. Libraries offer only all-or-nothing or
//! pivoted forms, and neither keeps the nesting that lets one factor serve every degree.

use super::kernels::{Matrix, RowSlices, add_combination, add_scaled, dot, rescale, update};

/// A lower-triangular L. A dropped term has a zero on the diagonal, and solves to zero.
pub(crate) struct Cholesky {
    lower: Matrix,
}

#[inline]
fn short_dot(a: &[f64], b: &[f64]) -> f64 {
    if a.len() < 16 { a.iter().zip(b).map(|(a, b)| a * b).sum() } else { dot(a, b) }
}

impl Cholesky {
    /// Factors a symmetric matrix, given its lower triangle. A term is dropped if the earlier ones
    /// leave less than `tolerance` of its diagonal entry.
    pub fn new(mut lower: Matrix, tolerance: f64) -> Self {
        let size = lower.nrows();
        let entries = lower.entries_mut();
        // Column by column, each mirrored into the upper triangle, where its entries are adjacent.
        for j in 0..size {
            let (above, rest) = entries.split_at_mut(j * size);
            let (vector, below) = rest.split_at_mut(size);
            let (earlier, column) = vector.split_at_mut(j);
            let diagonal = column[0];
            // Negated, since the kernel adds.
            column[0] = -diagonal;
            (1..column.len()).for_each(|i| column[i] = -below[(i - 1) * size + j]);
            add_combination(column, earlier, &above[j..], size);
            let pivot = if -column[0] > tolerance * diagonal { (-column[0]).sqrt() } else { 0.0 };
            column[0] = pivot;
            for (i, entry) in column[1..].iter_mut().enumerate() {
                *entry = if pivot > 0.0 { -*entry / pivot } else { 0.0 };
                below[i * size + j] = *entry;
            }
        }
        Self { lower }
    }

    /// The factor of `vectors · vectorsᵀ` by modified Gram–Schmidt, which does not square the condition
    /// number. A vector is dropped if the earlier ones leave less than `tolerance` of its length.
    pub fn orthogonalize(mut vectors: Matrix, tolerance: f64) -> Self {
        let (size, length) = vectors.dim();
        let mut lower = Matrix::zeros((size, size));
        let values = vectors.entries_mut();
        for i in 0..size {
            let (done, rest) = values.split_at_mut(i * length);
            let vector = &mut rest[..length];
            let before = dot(vector, vector).sqrt();
            for (j, unit) in done.chunks_exact(length).enumerate() {
                lower[(i, j)] = dot(vector, unit);
                add_scaled(vector, -lower[(i, j)], unit);
            }
            let after = dot(vector, vector).sqrt();
            let kept = after > tolerance * before;
            lower[(i, i)] = if kept { after } else { 0.0 };
            let factor = if kept { 1.0 / after } else { 0.0 };
            rescale(vector, 0.0, factor);
        }
        Self { lower }
    }

    pub fn size(&self) -> usize {
        self.lower.nrows()
    }

    pub fn pivot(&self, term: usize) -> f64 {
        self.lower[(term, term)]
    }

    pub fn keeps(&self, term: usize) -> bool {
        self.pivot(term) > 0.0
    }

    pub fn kept(&self) -> Vec<usize> {
        (0..self.size()).filter(|&term| self.keeps(term)).collect()
    }

    pub fn is_full_rank(&self) -> bool {
        (0..self.size()).all(|term| self.keeps(term))
    }

    /// b ← L⁻¹b
    pub fn forward(&self, b: &mut [f64]) {
        for i in 0..b.len() {
            let vector = self.lower.row_slice(i);
            b[i] = if vector[i] > 0.0 { (b[i] - short_dot(&vector[..i], &b[..i])) / vector[i] } else { 0.0 };
        }
    }

    /// b ← L⁻ᵀb
    pub fn backward(&self, b: &mut [f64]) {
        for i in (0..b.len()).rev() {
            let vector = self.lower.row_slice(i);
            let solved = if vector[i] > 0.0 { b[i] / vector[i] } else { 0.0 };
            b[i] = solved;
            b[..i].iter_mut().zip(vector).for_each(|(b, entry)| *b -= solved * entry);
        }
    }

    /// b ← (LLᵀ)⁻¹b
    pub fn solve(&self, b: &mut [f64]) {
        self.forward(b);
        self.backward(b);
    }

    /// L⁻¹ · vectors
    pub fn whiten(&self, mut vectors: Matrix) -> Matrix {
        let (size, length) = vectors.dim();
        let values = vectors.entries_mut();
        let mut negated = vec![0.0; size];
        for i in (0..size).filter(|_| length > 0) {
            let (done, rest) = values.split_at_mut(i * length);
            let vector = &mut rest[..length];
            let entries = self.lower.row_slice(i);
            // The kernel adds.
            update(&mut negated[..i], entries, |_, entry| entry * -1.0);
            add_combination(vector, &negated[..i], done, length);
            rescale(vector, 0.0, if entries[i] > 0.0 { 1.0 / entries[i] } else { 0.0 });
        }
        vectors
    }
}
