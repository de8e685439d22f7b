//! Least-squares coefficients, solved in an orthonormal basis and mapped back to the data's units.

use super::Measure;
use super::regression::Regression;
use super::to_units::ToUnits;
use crate::diagnostic::{Result, Warning, warn};
use crate::fitting::basis::WEAKEST_PIVOT;
use crate::math::cholesky::Cholesky;
use crate::math::kernels::{Matrix, RowSlices, add_dots, add_scaled, dot, gram, multiply, stack};
use crate::math::moments::weighted_mean;
use crate::resample::Sample;

/// The rows' cross-products are kept if they fit in cache.
const MOST_PRODUCTS: usize = 1 << 16;

pub(super) struct LeastSquares {
    regression: Regression,
    whole: Fit,
    /// The whole fit's basis, and then its residuals, which every resample corrects.
    vectors: Matrix,
    /// Each vector times each of the basis up to it, in the order of a lower triangle.
    products: Option<Matrix>,
}

/// A regression in a basis made for its own rows.
struct Fit {
    kept: Vec<usize>,
    effects: Vec<f64>,
    to_units: ToUnits,
    target_mean: f64,
}

impl Fit {
    /// Also gives the vectors of the basis, followed by the residuals.
    fn new(regression: &Regression, weights: &[f64]) -> (Self, Matrix) {
        let data = &regression.data;
        let basis = regression.basis(weights);
        let vectors = &basis.vectors;
        let target_mean = weighted_mean(data.targets(), weights);
        let mut residuals: Vec<f64> = data.targets().iter().map(|y| y - target_mean).collect();
        let mut effects = Vec::new();
        let mut weighted = vec![0.0; weights.len()];
        for i in 0..vectors.nrows() {
            multiply(&mut weighted, weights, &residuals);
            effects.push(dot(vectors.row_slice(i), &weighted));
            add_scaled(&mut residuals, -effects[i], vectors.row_slice(i));
        }
        let to_units = regression.to_units(&basis, weights);
        let vectors = stack(data.rows(), (0..vectors.nrows()).map(|i| vectors.row_slice(i)).chain([&residuals[..]]));
        (Self { kept: basis.kept, effects, to_units, target_mean }, vectors)
    }

    /// Whether a `change` undoes the slopes to four digits, as when they came from one far target.
    fn is_cancelled_by(&self, change: &[f64]) -> bool {
        let slopes = &self.effects[1..];
        let left: f64 = slopes.iter().zip(&change[1..]).map(|(effect, change)| (effect + change).powi(2)).sum();
        left < 1e-8 * dot(slopes, slopes)
    }

    /// Appends the coefficients that result from this `change` to the effects.
    fn report(&self, mut change: Vec<f64>, values: &mut Vec<f64>) {
        add_scaled(&mut change, 1.0, &self.effects);
        // The intercept, or the prediction.
        let first = values.len();
        values.extend(self.to_units.coefficients(&change));
        values[first] += self.target_mean;
    }

    /// Appends the usual standard errors of a sample with this `factor` of its Gram matrix and residual sum of squares.
    fn report_ses(&self, factor: Option<&Cholesky>, sample: &Sample, rss: f64, ses: &mut Vec<f64>) {
        let freedom = sample.size().saturating_sub(self.effects.len());
        let noise = if freedom > 0 { rss / freedom as f64 } else { f64::NAN };
        ses.extend(self.to_units.variances(factor).map(|variance| (noise * variance).sqrt()));
    }
}

fn cross_products(vectors: &Matrix) -> Matrix {
    let size = vectors.nrows();
    let mut products = Matrix::zeros((size * (size + 1) / 2, vectors.ncols()));
    let pairs = (0..size).flat_map(|i| (0..=i).map(move |j| (i, j)));
    for (at, (i, j)) in (0..products.nrows()).zip(pairs) {
        multiply(products.row_slice_mut(at), vectors.row_slice(i), vectors.row_slice(j));
    }
    products
}

impl LeastSquares {
    pub fn new(regression: Regression) -> Self {
        let (whole, vectors) = Fit::new(&regression, &vec![1.0; regression.data.rows()]);
        let products =
            (vectors.len().saturating_mul(vectors.nrows()) <= 2 * MOST_PRODUCTS).then(|| cross_products(&vectors));
        Self { regression, whole, vectors, products }
    }

    fn gram(&self, weights: &[f64]) -> Matrix {
        let Some(products) = &self.products else {
            return gram(&self.vectors, weights);
        };
        let size = self.vectors.nrows();
        let mut gram = Matrix::zeros((size, size));
        let entries = gram.entries_mut();
        add_dots(&mut entries[..products.nrows()], weights, products.entries(), weights.len());
        // Spreads the packed triangle out, from its end so that nothing is overwritten.
        for i in (1..size).rev() {
            (0..=i).rev().for_each(|j| entries[i * size + j] = entries[i * (i + 1) / 2 + j]);
        }
        gram
    }

    /// For a sample that is too unlike the whole to be a correction of it, as when it lacks a far value.
    fn refit(&self, sample: &Sample, values: &mut Vec<f64>, ses: &mut Vec<f64>) {
        let (fit, vectors) = Fit::new(&self.regression, sample.weights());
        // If a resample aliases one term, the others change their meaning too.
        let change = if fit.kept == self.whole.kept { 0.0 } else { f64::NAN };
        fit.report(vec![change; fit.effects.len()], values);
        let squares: Vec<f64> =
            vectors.row_slice(fit.effects.len()).iter().map(|residual| residual * residual).collect();
        fit.report_ses(None, sample, dot(&squares, sample.weights()) + change, ses);
    }
}

impl Measure for LeastSquares {
    fn measure(&self, sample: &Sample, values: &mut Vec<f64>) -> Result<()> {
        self.measure_with_se(sample, values, &mut Vec::new())
    }

    fn measure_with_se(&self, sample: &Sample, values: &mut Vec<f64>, ses: &mut Vec<f64>) -> Result<()> {
        let Regression { data, terms, .. } = &self.regression;
        let mut categories = data.category_features().into_iter();
        // Lacking a level always loses a term, and is too common to be found out by refitting.
        if categories.any(|feature| data.level_weights(feature, sample.weights()).contains(&0.0)) {
            values.extend(terms.iter().map(|_| f64::NAN));
            ses.extend(terms.iter().map(|_| f64::NAN));
            return Ok(());
        }
        let size = self.whole.effects.len();
        let gram = self.gram(sample.weights());
        let mut change = gram.row_slice(size)[..size].to_vec();
        let before = gram[(size, size)];
        let factor = Cholesky::new(gram, 0.0);
        factor.forward(&mut change);
        let rss = before - change.iter().map(|effect| effect * effect).sum::<f64>();
        factor.backward(&mut change);
        if (0..size).all(|term| factor.pivot(term) > WEAKEST_PIVOT) && !self.whole.is_cancelled_by(&change) {
            self.whole.report(change, values);
            // What an exact fit leaves is rounding.
            self.whole.report_ses(Some(&factor), sample, if rss > 1e-13 * before { rss } else { 0.0 }, ses);
        } else {
            self.refit(sample, values, ses);
        }
        Ok(())
    }

    fn without(&self, row: usize, values: &mut Vec<f64>) -> bool {
        let own: Vec<f64> = (0..self.whole.effects.len()).map(|i| self.vectors[(i, row)]).collect();
        let one_less_leverage = 1.0 - dot(&own, &own);
        let residual = self.vectors[(own.len(), row)];
        if one_less_leverage > 1e-6 {
            self.whole.report(own.iter().map(|value| -value * residual / one_less_leverage).collect(), values);
        }
        one_less_leverage > 1e-6
    }

    fn warning(&self) -> Option<Warning> {
        self.regression.is_aliased(self.whole.effects.len()).then(warn::no_coefficient)
    }
}
