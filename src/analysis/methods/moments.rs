//! Statistics that follow from a few sums, each kept for every unit, so that a resample or a jackknife costs one pass.

use super::units::{Units, degrees_of_freedom};
use crate::math::elementwise::plus;
use crate::math::kernels::{Matrix, RowSlices, add_combination, dot, stack, times};
use crate::math::moments::{scatter, weighted_mean};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Formula {
    Mean,
    Variance,
    Correlation,
    /// The share in the first of two assets that has the least variance.
    Portfolio,
}

/// The columns of a statistic, less their means.
pub(crate) struct Centred {
    formula: Formula,
    origin: f64,
    /// For each row, as far as the formula needs: its weight, and that times x, x², y, y² and xy.
    products: Vec<Vec<f64>>,
}

impl Centred {
    /// `y` is used by a formula of two columns.
    pub fn new(formula: Formula, x: &[f64], y: &[f64], weights: &[f64]) -> Self {
        let origin = weighted_mean(x, weights);
        let (x, y) = (plus(x, -origin), plus(y, -weighted_mean(y, weights)));
        let factors: [&[&[f64]]; 6] = [&[], &[&x], &[&x, &x], &[&y], &[&y, &y], &[&x, &y]];
        let needed = match formula {
            Formula::Mean => 2,
            Formula::Variance => 3,
            _ => 6,
        };
        let product = |factors: &&[&[f64]]| {
            let of_row = |row: usize| factors.iter().fold(weights[row], |product, factor| product * factor[row]);
            (0..weights.len()).map(of_row).collect()
        };
        Self { formula, origin, products: factors[..needed].iter().map(product).collect() }
    }

    pub fn by(&self, units: &Units) -> Moments {
        let by_unit = stack(units.count, self.products.iter().map(|product| units.sums(product.iter().copied())));
        let whole = times(&by_unit, &vec![1.0; units.count]);
        let last = &self.products[self.products.len() - 1];
        let rounding = 1e-24 * dot(last, last);
        Moments { formula: self.formula, origin: self.origin, inflation: units.inflation, by_unit, whole, rounding }
    }

    /// How far each row moves the statistic.
    pub fn influences(&self) -> Vec<f64> {
        let moments = self.by(&Units::single(self.products[0].len()));
        let value = moments.value();
        moments.left_out().into_iter().map(|without| value - without).collect()
    }
}

pub(crate) struct Moments {
    pub formula: Formula,
    origin: f64,
    inflation: f64,
    by_unit: Matrix,
    whole: Vec<f64>,
    /// A sum of squared influences below this is what equal units leave.
    rounding: f64,
}

impl Moments {
    fn of_sums(&self, sums: &[f64]) -> f64 {
        let size = sums[0];
        let about_means = |product: usize, a: usize, b: usize| sums[product] - sums[a] * sums[b] / size;
        let pair = || [about_means(2, 1, 1), about_means(4, 3, 3), about_means(5, 1, 3)];
        match self.formula {
            Formula::Mean => self.origin + sums[1] / size,
            Formula::Variance => about_means(2, 1, 1).max(0.0) / (size - 1.0),
            Formula::Correlation => {
                let [xx, yy, xy] = pair();
                // What a constant column leaves is rounding.
                let varies = xx > 1e-13 * self.whole[2] && yy > 1e-13 * self.whole[4];
                if varies { (xy / (xx.sqrt() * yy.sqrt())).clamp(-1.0, 1.0) } else { f64::NAN }
            }
            Formula::Portfolio => {
                let [xx, yy, xy] = pair();
                let gap = xx + yy - 2.0 * xy;
                if gap > 1e-13 * (xx + yy) { (yy - xy) / gap } else { f64::NAN }
            }
        }
    }

    pub fn value(&self) -> f64 {
        self.of_sums(&self.whole)
    }

    /// With so many copies of each unit.
    pub fn of(&self, copies: &[f64]) -> f64 {
        self.of_sums(&times(&self.by_unit, copies))
    }

    /// The same, with its standard error by the delta method. Only for a mean or a variance.
    pub fn with_se(&self, copies: &[f64]) -> [f64; 2] {
        let sums = times(&self.by_unit, copies);
        let (size, mean) = (sums[0], sums[1] / sums[0]);
        let gradient = match self.formula {
            Formula::Mean => vec![-mean, 1.0],
            _ => vec![2.0 * mean * mean - sums[2] / size, -2.0 * mean, 1.0],
        };
        let mut influences = vec![0.0; copies.len()];
        add_combination(&mut influences, &gradient, self.by_unit.entries(), copies.len());
        let squares: f64 = influences.iter().zip(copies).map(|(own, copies)| copies * own * own).sum();
        [self.of_sums(&sums), if squares > self.rounding { squares.sqrt() / size } else { 0.0 }]
    }

    /// The value without each unit in turn.
    pub fn left_out(&self) -> Vec<f64> {
        let mut rest = self.whole.clone();
        let without = |unit: usize| {
            (0..rest.len()).for_each(|sum| rest[sum] = self.whole[sum] - self.by_unit[(sum, unit)]);
            self.of_sums(&rest)
        };
        (0..self.units()).map(without).collect()
    }

    /// The jackknife's, on this scale.
    pub fn se_of(&self, scale: fn(f64) -> f64) -> f64 {
        let values: Vec<f64> = self.left_out().into_iter().map(scale).collect();
        let count = values.len() as f64;
        (scatter(&values) * (count - 1.0) / count * self.inflation).sqrt()
    }

    pub fn units(&self) -> usize {
        self.by_unit.ncols()
    }

    pub fn df(&self) -> f64 {
        degrees_of_freedom(self.by_unit.row_slice(0))
    }
}
