//! Keeps the features that are most correlated with the target.

use crate::data::{Data, Table};
use crate::diagnostic::{Result, require};
use crate::learn::{Step, Transform};
use crate::math::elementwise::weighted_deviations;
use crate::math::kernels::dot;
use crate::math::moments::weighted_spread;
use crate::math::{gather, order};
use crate::resample::Sample;

pub(crate) struct Screen {
    pub keep: usize,
}

/// The names of the features kept, strongest first.
struct Kept(Vec<String>);

impl Step for Screen {
    fn fit(&self, data: &Data, train: &Sample) -> Result<Box<dyn Transform>> {
        let features = data.feature_count();
        require!((1..=features).contains(&self.keep), bad_keep("keep", self.keep, features));
        require!(data.category_features().is_empty() && data.task().classes() <= 2, cannot_screen(""));
        let weights = train.weights();
        let (targets, _) = weighted_deviations(data.targets(), weights);
        let strength = |feature: usize| {
            let (_, spread) = weighted_spread(data.feature(feature), weights);
            if spread > 0.0 { (dot(data.feature(feature), &targets) / spread).abs() } else { 0.0 }
        };
        let ranking = order(&(0..features).map(|feature| -strength(feature)).collect::<Vec<_>>());
        let names = gather(&data.features().names(), &ranking[..self.keep]);
        Ok(Box::new(Kept(names.into_iter().map(String::from).collect())))
    }
}

impl Transform for Kept {
    fn apply(&self, features: &Table) -> Result<Table> {
        features.select(&self.0)
    }
}
