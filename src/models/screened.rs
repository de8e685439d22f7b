//! Keeps the features that are most correlated with the target, and fits another model on them.

use super::design::centred_targets;
use crate::data::Dataset;
use crate::diagnostic::{Result, require};
use crate::learn::learner::{Learner, Memory, Prediction};
use crate::math::kernels::{RowSlices, dot};
use crate::math::moments::weighted_spread;
use crate::math::order;
use crate::resample::Sample;
use std::cell::OnceCell;
use std::rc::Rc;

pub(crate) type Builder = Box<dyn Fn(Rc<Dataset>) -> Result<Box<dyn Learner>>>;

pub(crate) struct Screened {
    data: Rc<Dataset>,
    keep: usize,
    build: Builder,
    /// Set if features are screened once on all rows: the mistake that the leakage lesson shows.
    leaked: Option<OnceCell<Option<Box<dyn Learner>>>>,
    /// The inner model on arbitrary features, which checks it and prices it.
    specimen: Box<dyn Learner>,
}

impl Screened {
    pub fn new(data: Rc<Dataset>, keep: usize, leak: bool, build: Builder) -> Result<Self> {
        let features = data.levels.len();
        require!(
            (1..=features).contains(&keep),
            custom("", format!("keep is {keep}, but there are {features} features; keep from 1 to that many."))
        );
        let is_numeric = data.numeric_features().len() == features && data.classes <= 2;
        require!(
            is_numeric,
            custom(
                "",
                format!("Screening ranks by correlation; use numeric features, and a numeric or two-class target.")
            )
        );
        let specimen = build(Rc::new(data.with_features(&Sample::all(keep).rows())))?;
        Ok(Self { data, keep, build, leaked: leak.then(OnceCell::new), specimen })
    }

    fn screen(&self, weights: &[f64]) -> Option<Box<dyn Learner>> {
        let (targets, _) = centred_targets(&self.data, weights);
        let weakness = |feature: usize| {
            let (line, (_, spread)) =
                (self.data.x.row_slice(feature), weighted_spread(self.data.x.row_slice(feature), weights));
            if spread > 0.0 { -(dot(line, &targets) / spread).abs() } else { 0.0 }
        };
        let ranking = order(&(0..self.data.levels.len()).map(weakness).collect::<Vec<_>>());
        (self.build)(Rc::new(self.data.with_features(&ranking[..self.keep]))).ok()
    }
}

impl Learner for Screened {
    fn predict(&self, train: &Sample, rows: &[u32]) -> Vec<Prediction> {
        let fresh = OnceCell::new();
        let inner = match &self.leaked {
            Some(leaked) => leaked.get_or_init(|| self.screen(&vec![1.0; self.data.rows()])),
            None => fresh.get_or_init(|| self.screen(train.weights())),
        };
        inner
            .as_ref()
            .map_or_else(|| vec![Prediction::failed(rows.len(), self.data.classes)], |inner| inner.predict(train, rows))
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        10.0 * train_rows * self.data.levels.len() as f64 + self.specimen.cost(train_rows, test_rows)
    }

    fn memory(&self) -> Memory {
        let (inner, copy) = (self.specimen.memory(), (self.keep + 1) as f64 * self.data.points() as f64);
        match self.leaked {
            Some(_) => Memory { kept: 2.0 * copy + inner.kept, passing: inner.passing },
            None => Memory { kept: copy, passing: copy + inner.total() },
        }
    }
}
