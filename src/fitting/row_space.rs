//! Fewer coordinates for rows that have more terms than there are rows. A ridge penalty is the same in every rotation,
//! and keeps the coefficients within the span of the rows, so a fit in these coordinates loses nothing.

use crate::math::cholesky::Cholesky;
use crate::math::kernels::{Matrix, RowSlices, add_combination, plain_gram};

pub(crate) struct RowSpace {
    /// One vector for each row.
    rows: Matrix,
    /// Of their inner products.
    factor: Cholesky,
}

impl RowSpace {
    /// Also gives the rows' coordinates in an orthonormal basis of their span, laid out as `terms` is.
    pub fn new(terms: &Matrix) -> (Self, Matrix) {
        let rows = terms.t().as_standard_layout().into_owned();
        let lower = plain_gram(&rows);
        let products = Matrix::from_shape_fn(lower.dim(), |(i, j)| lower[(i.max(j), i.min(j))]);
        let factor = Cholesky::new(lower, 1e-10);
        let coordinates = factor.whiten(products);
        (Self { rows, factor }, coordinates)
    }

    /// The terms' coefficients, from those of the coordinates.
    pub fn coefficients(&self, of_coordinates: &[f64]) -> Vec<f64> {
        let mut of_rows = of_coordinates.to_vec();
        self.factor.backward(&mut of_rows);
        let mut of_terms = vec![0.0; self.rows.ncols()];
        add_combination(&mut of_terms, &of_rows, self.rows.entries(), self.rows.ncols());
        of_terms
    }
}
