//! Pearson's correlation.

use super::rounding::{IN_ARITHMETIC, in_storage};
use super::second_moments::{Scatter, SecondMoments};
use super::{Bound, Definition, Permutable};
use crate::data::Table;
use crate::diagnostic::Result;
use crate::math::gather;
use crate::math::kernels::{dot, rescale};
use crate::math::moments::{mean, scatter};
use crate::resample::Exchangeable;
use crate::schema::variant;

variant! {
    /// Pearson's r.
    #[non_exhaustive]
    Correlation { x: String, y: String }
}

impl super::Statistic {
    pub fn correlation(x: impl Into<String>, y: impl Into<String>) -> Self {
        Self::Correlation { x: x.into(), y: y.into() }
    }
}

impl Definition for Correlation {
    fn columns(&self) -> Vec<&str> {
        vec![&self.x, &self.y]
    }

    fn bind(&self, table: &Table) -> Result<Bound> {
        let x = table.numbers("x", &self.x)?;
        let y = table.numbers("y", &self.y)?;
        Ok(Bound::one_term("correlation", SecondMoments::new(x, y, pearson)))
    }

    /// A row's code says which of the distinct values of `y` it has.
    fn bind_permutable(&self, table: &Table) -> Result<Permutable> {
        let (x, x_slack) = standardized(table.numbers("x", &self.x)?);
        let (y, y_slack) = standardized(table.numbers("y", &self.y)?);
        let mut codes = vec![0; table.rows()];
        let mut distinct = Vec::new();
        for (code, rows) in (0..).zip(table.column(&self.y)?.rows_by_value()) {
            rows.iter().for_each(|&row| codes[row as usize] = code);
            distinct.push(y[rows[0] as usize]);
        }
        let value = move |codes: &[u32]| Ok(dot(&x, &gather(&distinct, codes)).clamp(-1.0, 1.0));
        Ok(Permutable {
            name: "correlation".into(),
            exchangeable: Exchangeable::Codes(codes),
            value: Box::new(value),
            slack: x_slack + y_slack + IN_ARITHMETIC,
        })
    }
}

fn pearson(&Scatter { xx, xy, yy, .. }: &Scatter) -> f64 {
    (xy / (xx.sqrt() * yy.sqrt())).clamp(-1.0, 1.0)
}

/// Centred and of length 1, with how much of that length is the rounding of the values.
fn standardized(values: &[f64]) -> (Vec<f64>, f64) {
    let factor = 1.0 / scatter(values).sqrt();
    let mut scaled = values.to_vec();
    rescale(&mut scaled, mean(values), factor);
    (scaled, in_storage(values, values.len()) * dot(values, values).sqrt() * factor)
}
