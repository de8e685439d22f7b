//! The mean difference within pairs.

use super::mean::SampleMean;
use super::rounding::{IN_ARITHMETIC, in_storage, mean_size};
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

impl super::Statistic {
    pub fn paired(x: impl Into<String>, y: impl Into<String>) -> Self {
        Self::Paired { x: x.into(), y: y.into() }
    }
}

impl Paired {
    fn name(&self) -> String {
        format!("{} − {}", self.x, self.y)
    }

    fn gaps(&self, table: &Table) -> Result<Vec<f64>> {
        let x = table.numbers("x", &self.x)?;
        let y = table.numbers("y", &self.y)?;
        Ok(x.iter().zip(y).map(|(x, y)| x - y).collect())
    }
}

impl Definition for Paired {
    fn columns(&self) -> Vec<&str> {
        vec![&self.x, &self.y]
    }

    fn bind(&self, table: &Table) -> Result<Bound> {
        Ok(Bound::one_term(self.name(), SampleMean::new(&self.gaps(table)?)))
    }

    fn bind_permutable(&self, table: &Table) -> Result<Permutable> {
        let gaps = self.gaps(table)?;
        let rows = gaps.len() as f64;
        let sum = total(&gaps);
        let both = [table.numbers("x", &self.x)?, table.numbers("y", &self.y)?].concat();
        let slack = 2.0 * in_storage(&both, gaps.len()) * mean_size(&both) + IN_ARITHMETIC * mean_size(&gaps);
        let value = move |flips: &[u32]| {
            let [_, flipped, _] = counted_sums(&gaps, flips);
            Ok((sum - 2.0 * flipped) / rows)
        };
        Ok(Permutable { name: self.name(), exchangeable: Exchangeable::Signs, value: Box::new(value), slack })
    }
}
