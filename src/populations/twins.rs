//! Two equally good features: rivals with no gap.

use super::rivals::EVEN;
use super::truth::Truth;
use super::{Distribution, Function};
use crate::data::Table;
use crate::diagnostic::Result;
use crate::resample::random::Stream;
use crate::schema::variant;

variant! {
    /// y = x1 + x2 + noise, all standard normal: each feature alone is equally good.
    #[non_exhaustive]
    Twins {}
}

impl super::Population {
    pub fn twins() -> Self {
        Self::Twins {}
    }
}

impl Distribution for Twins {
    fn features(&self) -> Vec<String> {
        EVEN.features()
    }

    fn rows<'a>(&'a self, stream: &'a mut Stream) -> Box<dyn FnMut(usize) -> Vec<f64> + 'a> {
        EVEN.rows(stream)
    }

    fn function(&self) -> Option<Function<'_>> {
        EVEN.function()
    }

    fn truth(&self, sample: &Table, stream: &mut Stream) -> Result<Truth> {
        EVEN.truth(sample, stream)
    }
}
