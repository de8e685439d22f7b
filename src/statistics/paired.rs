//! The mean difference within pairs.

use super::mean::SampleMean;
use super::{Bound, Definition, Permutable};
use crate::data::Table;
use crate::diagnostic::Result;
use crate::math::moments::{counted_sums, total};
use crate::resample::Exchangeable;
use crate::schema::variant;

variant! {
    /// The mean of `x` − `y`.
    Paired { x: String, y: String }
}

impl Paired {
    fn name(&self) -> String {
        format!("{} − {}", self.x, self.y)
    }

    fn each_pair(&self, table: &Table, combine: fn(f64, f64) -> f64) -> Result<Vec<f64>> {
        let x = table.numbers("x", &self.x)?;
        let y = table.numbers("y", &self.y)?;
        Ok(x.iter().zip(y).map(|(&x, &y)| combine(x, y)).collect())
    }
}

impl Definition for Paired {
    fn columns(&self) -> Vec<&str> {
        vec![&self.x, &self.y]
    }

    fn bind(&self, table: &Table) -> Result<Bound> {
        Ok(Bound::one_term(self.name(), SampleMean::new(&self.each_pair(table, |x, y| x - y)?)))
    }

    fn bind_permutable(&self, table: &Table) -> Result<Permutable> {
        let gaps = self.each_pair(table, |x, y| x - y)?;
        let rows = gaps.len() as f64;
        let sum = total(&gaps);
        let magnitude = total(&self.each_pair(table, |x, y| x.abs().max(y.abs()))?) / rows;
        let value = move |flips: &[u32]| {
            let [_, flipped, _] = counted_sums(&gaps, flips);
            (sum - 2.0 * flipped) / rows
        };
        Ok(Permutable { name: self.name(), exchangeable: Exchangeable::Signs, value: Box::new(value), magnitude })
    }
}
