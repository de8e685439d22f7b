//! Features that say nothing of the class.

use super::truth::Truth;
use super::{Distribution, numbered_features};
use crate::data::Table;
use crate::diagnostic::{Result, require};
use crate::resample::random::{Draw, Stream};
use crate::schema::variant;

variant! {
    /// Coin-flip classes a and b, beside normal features `x1`, `x2`, …
    #[non_exhaustive]
    Noise { features: u32 }
}

impl super::Population {
    pub fn noise(features: u32) -> Self {
        Self::Noise { features }
    }
}

impl Distribution for Noise {
    fn check(&self) -> Result<()> {
        require!((1..5000).contains(&self.features), out_of_range("features", self.features, 1.0, 4999.0));
        Ok(())
    }

    fn features(&self) -> Vec<String> {
        numbered_features(self.features)
    }

    fn has_classes(&self) -> bool {
        true
    }

    fn rows<'a>(&'a self, stream: &'a mut Stream) -> Box<dyn FnMut(usize) -> Vec<f64> + 'a> {
        Box::new(|_| {
            let mut row: Vec<f64> = (0..self.features).map(|_| stream.normal()).collect();
            row.push(f64::from(stream.below(2)));
            row
        })
    }

    fn truth(&self, _: &Table, stream: &mut Stream) -> Result<Truth> {
        Truth::of_coin_flips(self.features(), stream)
    }
}
