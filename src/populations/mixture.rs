//! Two overlapping classes in a plane.

use super::truth::Truth;
use super::{Distribution, Function, numbered_features};
use crate::data::{Grid, Table};
use crate::diagnostic::{Result, require};
use crate::math::distribution::normal_density;
use crate::resample::random::{Draw, Stream};
use crate::schema::variant;

variant! {
    /// Classes a and b in the plane of `x1` and `x2`, each a mixture of normals. `share` (0.5) is b's.
    #[non_exhaustive]
    Mixture {
        #[serde(skip_serializing_if = "Option::is_none")]
        share: Option<f64>,
    }
}

impl super::Population {
    pub fn mixture() -> Self {
        Self::Mixture { share: None }
    }
}

const CENTRES: [[[f64; 2]; 4]; 2] =
    [[[-1.5, -0.3], [-0.5, 1.0], [0.6, 0.1], [-1.6, 1.5]], [[-0.5, -0.7], [0.7, -1.4], [1.7, -0.1], [1.0, 1.4]]];
const SPREAD: f64 = 0.55;

impl Mixture {
    fn share(&self) -> f64 {
        self.share.unwrap_or(0.5)
    }

    /// The density of each class at a point, times its share.
    fn densities(&self, x: &[f64]) -> [f64; 2] {
        let bump = |centre: &[f64; 2]| {
            normal_density((x[0] - centre[0]) / SPREAD) * normal_density((x[1] - centre[1]) / SPREAD)
        };
        let [a, b] = CENTRES.map(|centres| centres.iter().map(bump).sum::<f64>());
        [a * (1.0 - self.share()), b * self.share()]
    }

    fn probability(&self, x: &[f64]) -> f64 {
        let [a, b] = self.densities(x);
        b / (a + b)
    }
}

impl Distribution for Mixture {
    fn check(&self) -> Result<()> {
        require!(self.share() > 0.0 && self.share() < 1.0, not_a_share("share", self.share(), 0.5));
        Ok(())
    }

    fn features(&self) -> Vec<String> {
        numbered_features(2)
    }

    fn has_classes(&self) -> bool {
        true
    }

    fn rows<'a>(&'a self, stream: &'a mut Stream) -> Box<dyn FnMut(usize) -> Vec<f64> + 'a> {
        Box::new(|_| {
            let class = stream.uniform() < self.share();
            let [x1, x2] = CENTRES[usize::from(class)][stream.below(4) as usize];
            vec![x1 + SPREAD * stream.normal(), x2 + SPREAD * stream.normal(), f64::from(class)]
        })
    }

    fn function(&self) -> Option<Function<'_>> {
        Some(Box::new(|x| self.probability(x)))
    }

    fn truth(&self, _: &Table, _: &mut Stream) -> Result<Truth> {
        let grid = Grid { points: 72, ranges: vec![[-3.8, 3.8]; 2], ..Grid::default() };
        Truth::on_grid(&self.features(), &grid, &|x| self.densities(x).iter().sum(), &|x| self.probability(x), None)
    }
}
