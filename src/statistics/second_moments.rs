//! What the statistics of variances and a covariance share.

use super::Measure;
use crate::diagnostic::Result;
use crate::math::kernels::{dot, multiply};
use crate::math::moments::{total, weighted_mean};
use crate::resample::Sample;

type Formula = fn(&Scatter) -> f64;

pub(super) struct SecondMoments {
    formula: Formula,
    columns: [Vec<f64>; 2],
    whole: Scatter,
}

/// Sums of squares and products about the means.
#[derive(Clone, Copy)]
pub(super) struct Scatter {
    pub size: f64,
    means: [f64; 2],
    pub xx: f64,
    pub xy: f64,
    pub yy: f64,
}

impl Scatter {
    fn new(columns: &[Vec<f64>; 2], weights: &[f64]) -> Self {
        let means = columns.each_ref().map(|column| weighted_mean(column, weights));
        let [x, y] = [0, 1].map(|i| columns[i].iter().map(|value| value - means[i]).collect::<Vec<_>>());
        let mut weighted = vec![0.0; weights.len()];
        multiply(&mut weighted, weights, &x);
        let xx = dot(&weighted, &x);
        let xy = dot(&weighted, &y);
        multiply(&mut weighted, weights, &y);
        Self { size: total(weights), means, xx, xy, yy: dot(&weighted, &y) }
    }
}

impl SecondMoments {
    pub fn new(x: &[f64], y: &[f64], formula: Formula) -> Self {
        let columns = [x.to_vec(), y.to_vec()];
        Self { formula, whole: Scatter::new(&columns, &vec![1.0; x.len()]), columns }
    }
}

impl Measure for SecondMoments {
    fn measure(&self, sample: &Sample, values: &mut Vec<f64>) -> Result<()> {
        values.push((self.formula)(&Scatter::new(&self.columns, sample.weights())));
        Ok(())
    }

    fn without(&self, row: usize, values: &mut Vec<f64>) -> bool {
        let whole = self.whole;
        let [x, y] = [0, 1].map(|i| self.columns[i][row] - whole.means[i]);
        let size = whole.size - 1.0;
        let share = whole.size / size;
        let rest = Scatter {
            size,
            xx: whole.xx - share * x * x,
            xy: whole.xy - share * x * y,
            yy: whole.yy - share * y * y,
            ..whole
        };
        let is_exact = rest.xx >= 1e-3 * whole.xx && rest.yy >= 1e-3 * whole.yy;
        values.extend(is_exact.then(|| (self.formula)(&rest)));
        is_exact
    }
}
