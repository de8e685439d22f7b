//! The mix of two assets that has the least variance.

use super::second_moments::{Scatter, SecondMoments};
use super::{Bound, Definition};
use crate::data::Table;
use crate::diagnostic::Result;
use crate::schema::variant;

variant! {
    /// The share in `x` that minimizes a two-asset portfolio's variance.
    #[non_exhaustive]
    Portfolio { x: String, y: String }
}

impl super::Statistic {
    pub fn portfolio(x: impl Into<String>, y: impl Into<String>) -> Self {
        Self::Portfolio { x: x.into(), y: y.into() }
    }
}

impl Definition for Portfolio {
    fn columns(&self) -> Vec<&str> {
        vec![&self.x, &self.y]
    }

    fn bind(&self, table: &Table) -> Result<Bound> {
        let x = table.numbers("x", &self.x)?;
        let y = table.numbers("y", &self.y)?;
        Ok(Bound::one_term("alpha", SecondMoments::new(x, y, best_share)))
    }
}

fn best_share(&Scatter { xx, xy, yy, .. }: &Scatter) -> f64 {
    let scatter_of_gap = xx + yy - 2.0 * xy;
    // Assets that move as one have no best mix.
    if scatter_of_gap <= 1e-13 * (xx + yy) { f64::NAN } else { (yy - xy) / scatter_of_gap }
}
