//! Two features, of which the first is the better.

use super::truth::Truth;
use super::{Distribution, Function, numbered_features};
use crate::data::{Grid, Table};
use crate::diagnostic::{Result, require};
use crate::math::distribution::normal_density;
use crate::resample::random::Stream;
use crate::schema::variant;

variant! {
    /// As `Twins`, but x1 counts for more: the best line on it errs `gap` less than the best on x2.
    #[non_exhaustive]
    Rivals { gap: f64 }
}

impl super::Population {
    pub fn rivals(gap: f64) -> Self {
        Self::Rivals { gap }
    }
}

pub(super) const EVEN: Rivals = Rivals { gap: 0.0 };

impl Rivals {
    fn mean(&self, x: &[f64]) -> f64 {
        (1.0 + self.gap).sqrt() * x[0] + x[1]
    }
}

impl Distribution for Rivals {
    fn check(&self) -> Result<()> {
        require!((0.0..=1e6).contains(&self.gap), out_of_range("gap", self.gap, 0.0, 1e6));
        Ok(())
    }

    fn features(&self) -> Vec<String> {
        numbered_features(2)
    }

    fn rows<'a>(&'a self, stream: &'a mut Stream) -> Box<dyn FnMut(usize) -> Vec<f64> + 'a> {
        Box::new(|_| {
            let x = [stream.normal(), stream.normal()];
            vec![x[0], x[1], self.mean(&x) + stream.normal()]
        })
    }

    fn function(&self) -> Option<Function<'_>> {
        Some(Box::new(|x| self.mean(x)))
    }

    fn truth(&self, _: &Table, _: &mut Stream) -> Result<Truth> {
        let grid = Grid { points: 40, ranges: vec![[-5.5, 5.5]; 2], ..Grid::default() };
        let density = |x: &[f64]| normal_density(x[0]) * normal_density(x[1]);
        Truth::on_grid(&self.features(), &grid, &density, &|x| self.mean(x), Some(1.0))
    }
}
