//! Repeated measures of subjects.

use super::truth::Truth;
use super::{Distribution, numbered_features};
use crate::data::Table;
use crate::diagnostic::{Result, require};
use crate::resample::random::{Draw, Stream};
use crate::schema::variant;

variant! {
    /// Each `subject` has a coin-flip class and `size` near-identical rows of `x1` and `x2`.
    #[non_exhaustive]
    Subjects { size: u32 }
}

impl super::Population {
    pub fn subjects(size: u32) -> Self {
        Self::Subjects { size }
    }
}

impl Distribution for Subjects {
    fn check(&self) -> Result<()> {
        require!(self.size >= 1, too_small("size", self.size, 1.0));
        Ok(())
    }

    fn features(&self) -> Vec<String> {
        numbered_features(2)
    }

    fn has_classes(&self) -> bool {
        true
    }

    fn rows<'a>(&'a self, stream: &'a mut Stream) -> Box<dyn FnMut(usize) -> Vec<f64> + 'a> {
        let size = self.size as usize;
        let mut subject = [0.0; 3];
        Box::new(move |row| {
            if row % size == 0 {
                subject = [stream.normal(), stream.normal(), f64::from(stream.below(2))];
            }
            let [x1, x2, class] = subject;
            vec![x1 + 0.07 * stream.normal(), x2 + 0.07 * stream.normal(), class, (row / size) as f64]
        })
    }

    fn truth(&self, sample: &Table, stream: &mut Stream) -> Result<Truth> {
        let mut truth = Truth::of_coin_flips(self.features(), stream)?;
        // A model may take `subject` as a feature, and each new row is a new subject.
        let subjects = (sample.rows().div_ceil(self.size as usize)..).take(truth.points.rows());
        truth.points.push("subject".into(), subjects.map(|subject| subject as f64).collect::<Vec<_>>().into())?;
        Ok(truth)
    }
}
