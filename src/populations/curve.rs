//! A curve with noise.

use super::truth::Truth;
use super::{Distribution, Function};
use crate::data::{Grid, Table};
use crate::diagnostic::{Result, require};
use crate::resample::random::Stream;
use crate::schema::variant;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;
use tsify::Tsify;

variant! {
    /// A function of `x`, uniform on 0 to 1, plus normal noise of SD `noise` (1).
    #[non_exhaustive]
    Curve {
        shape: Shape,
        #[serde(skip_serializing_if = "Option::is_none")]
        noise: Option<f64>,
    }
}

impl super::Population {
    pub fn curve(shape: Shape) -> Self {
        Self::Curve { shape, noise: None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Shape {
    NearlyLinear,
    Moderate,
    Wiggly,
}

impl Shape {
    fn at(self, x: f64) -> f64 {
        match self {
            Self::NearlyLinear => 2.0 + 8.0 * x + 0.35 * libm::sin(TAU * x),
            Self::Moderate => 4.0 + 5.0 * x + 2.6 * libm::sin(1.1 * TAU * x),
            Self::Wiggly => 6.0 + (2.0 + 3.0 * x) * libm::sin(TAU * (1.2 * x + 1.6 * x * x)),
        }
    }
}

impl Curve {
    fn sd(&self) -> f64 {
        self.noise.unwrap_or(1.0)
    }
}

impl Distribution for Curve {
    fn check(&self) -> Result<()> {
        require!(self.sd() > 0.0 && self.sd() <= 1e6, bad_noise("noise", self.sd()));
        Ok(())
    }

    fn features(&self) -> Vec<String> {
        vec!["x".into()]
    }

    fn rows<'a>(&'a self, stream: &'a mut Stream) -> Box<dyn FnMut(usize) -> Vec<f64> + 'a> {
        Box::new(|_| {
            let x = stream.uniform();
            vec![x, self.shape.at(x) + self.sd() * stream.normal()]
        })
    }

    fn function(&self) -> Option<Function<'_>> {
        Some(Box::new(|x| self.shape.at(x[0])))
    }

    fn truth(&self, _: &Table, _: &mut Stream) -> Result<Truth> {
        let grid = Grid { points: 400, ranges: vec![[0.00125, 0.99875]], ..Grid::default() };
        Truth::on_grid(&self.features(), &grid, &|_| 1.0, &|x| self.shape.at(x[0]), Some(self.sd()))
    }
}
