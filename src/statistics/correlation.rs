//! Pearson's correlation.

use super::second_moments::{Scatter, SecondMoments};
use super::{Bound, Definition};
use crate::data::Table;
use crate::diagnostic::Result;
use crate::schema::variant;

variant! {
    /// Pearson's r.
    Correlation { x: String, y: String }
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
}

fn pearson(&Scatter { xx, xy, yy, .. }: &Scatter) -> f64 {
    (xy / (xx.sqrt() * yy.sqrt())).clamp(-1.0, 1.0)
}
