//! A step and then a model, as one learner. Resampling it refits the step inside every fold.

use super::predictions::Constant;
use super::{
    CandidateSet, FitDescription, Fitted, Learner, Memory, Predictions, Prepared, PreparedSet, Seed, Staged, Step,
    Transform, complete,
};
use crate::data::{Column, Data, Rows, Table};
use crate::diagnostic::{Result, require};
use crate::math::kernels::all_finite;
use crate::resample::Sample;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct Pipeline {
    pub step: Arc<dyn Step>,
    /// Of one path.
    pub model: Arc<CandidateSet>,
    /// Fits the step once, on all rows: the mistake that the leakage lesson shows.
    pub leaks: bool,
}

struct PreparedPipeline {
    pipeline: Pipeline,
    data: Data,
    /// The step as fitted to all rows, and the model after it. Unless the pipeline leaks, they only check and price it.
    whole_step: Arc<dyn Transform>,
    whole_model: PreparedSet,
}

struct FittedPipeline {
    step: Arc<dyn Transform>,
    transformed: Data,
    model: Box<dyn Fitted>,
}

fn transform(step: &dyn Transform, features: &Table) -> Result<Table> {
    let transformed = step.apply(features)?;
    require!(transformed.rows() == features.rows(), rows_changed("", transformed.rows(), features.rows()));
    for (name, column) in transformed.columns() {
        require!(all_finite(column.values()), gap_after_step("", name));
    }
    Ok(transformed)
}

impl Pipeline {
    fn fit_step(&self, data: &Data, train: &Sample) -> Result<(Arc<dyn Transform>, Data)> {
        let step = self.step.fit(data, train)?;
        let transformed = data.with_features(transform(step.as_ref(), data.features())?);
        Ok((step.into(), transformed))
    }
}

impl Learner for Pipeline {
    fn prepare(&self, data: &Data) -> Result<Box<dyn Prepared>> {
        let (whole_step, transformed) = self.fit_step(data, &Sample::all(data.rows()))?;
        let whole_model = self.model.prepare(&transformed)?;
        Ok(Box::new(PreparedPipeline { pipeline: self.clone(), data: data.clone(), whole_step, whole_model }))
    }
}

impl PreparedPipeline {
    async fn fit_both(&self, train: &Sample, seed: Seed) -> Result<Box<dyn Fitted>> {
        let own_model;
        let (step, model) = if self.pipeline.leaks {
            (self.whole_step.clone(), &self.whole_model)
        } else {
            let (step, transformed) = self.pipeline.fit_step(&self.data, train)?;
            own_model = match self.pipeline.model.prepare(&transformed) {
                Ok(model) => model,
                Err(error) if error.is_custom() => return Err(error),
                // The model took the features of all rows, so it is this sample that failed and not the request.
                Err(_) => {
                    let candidates = self.whole_model.len();
                    return Ok(Box::new(Constant { candidates, ..Constant::failed(self.data.task()) }));
                }
            };
            (step, &own_model)
        };
        let fitted = model.paths[0].fit(train, seed).await?;
        Ok(Box::new(FittedPipeline { step, transformed: model.data.clone(), model: fitted }))
    }
}

impl Prepared for PreparedPipeline {
    fn fit(&self, train: &Sample, seed: Seed) -> Result<Box<dyn Fitted>> {
        complete(self.fit_in_stages(train, seed))
    }

    fn fit_in_stages<'a>(&'a self, train: &'a Sample, seed: Seed) -> Staged<'a, Box<dyn Fitted>> {
        Box::pin(self.fit_both(train, seed))
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        self.pipeline.step.cost(&self.data) + self.whole_model.cost(train_rows, test_rows)
    }

    fn memory(&self) -> Memory {
        let model = self.whole_model.memory();
        let transformed = self.whole_model.data.feature_count() as f64 * self.data.rows() as f64;
        match self.pipeline.leaks {
            true => Memory { shared: transformed + model.shared, ..model },
            false => Memory { shared: transformed, per_fit: transformed + model.total() },
        }
    }
}

impl Fitted for FittedPipeline {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        if let Some(positions) = rows.positions() {
            return self.model.predict(self.transformed.at(positions));
        }
        let new = transform(self.step.as_ref(), rows.table())?;
        let layout = |(name, column): (&str, &Column)| (name.to_string(), column.levels.clone());
        require!(new.columns().map(layout).eq(self.transformed.features().columns().map(layout)), features_changed(""));
        self.model.predict(Rows::of(&new))
    }

    fn describe(&self, candidate: usize) -> FitDescription {
        self.model.describe(candidate)
    }
}
