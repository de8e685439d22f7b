//! A learner that picks among others by resampling its own training rows. Resampling it is nested resampling.

use super::candidates::FittedCandidate;
use super::predictions::Constant;
use super::{
    CandidateSet, Choice, Chooser, FitDescription, Fitted, Learner, Memory, Predictions, Prepared, PreparedSet, Seed,
    Staged, complete,
};
use crate::data::{Data, Probabilities, Rows};
use crate::diagnostic::{Result, Within};
use crate::resample::Sample;

pub(crate) struct Tuner {
    pub candidates: CandidateSet,
    pub chooser: Chooser,
}

struct PreparedTuner {
    candidates: PreparedSet,
    chooser: Chooser,
    /// How many inner splits all rows would make, for pricing.
    splits: f64,
    /// What scoring those by `select_by` would take and hold.
    metric_cost: f64,
    metric_memory: f64,
}

struct Winner {
    model: FittedCandidate,
    choice: Choice,
}

impl Learner for Tuner {
    fn prepare(&self, data: &Data) -> Result<Box<dyn Prepared>> {
        let ranks = self.chooser.select_by.as_ref().is_some_and(|metric| metric.needs_probabilities());
        let data = &data.clone().with_probabilities(if ranks { Probabilities::Needed } else { data.probabilities() });
        let candidates = self.candidates.prepare(data)?;
        let plan = self.chooser.plan(data.source(), &Sample::all(data.rows()).rows()).within("scheme")?;
        let metrics = self.chooser.metric_tally(&candidates);
        Ok(Box::new(PreparedTuner {
            chooser: self.chooser.clone(),
            splits: plan.splits as f64,
            metric_cost: metrics.cost(plan.splits as f64 * plan.test_rows()),
            metric_memory: metrics.memory(&plan) * candidates.len() as f64,
            candidates,
        }))
    }
}

impl PreparedTuner {
    async fn fit_winner(&self, train: &Sample, seed: Seed) -> Result<Box<dyn Fitted>> {
        let Some((choice, _)) = self.chooser.choose(&self.candidates, train, seed).await? else {
            return Ok(Box::new(Constant::failed(self.candidates.data.task())));
        };
        Ok(Box::new(Winner { model: self.candidates.fit_one(choice.index, train, seed).await?, choice }))
    }
}

impl Prepared for PreparedTuner {
    fn fit(&self, train: &Sample, seed: Seed) -> Result<Box<dyn Fitted>> {
        complete(self.fit_in_stages(train, seed))
    }

    fn fit_in_stages<'a>(&'a self, train: &'a Sample, seed: Seed) -> Staged<'a, Box<dyn Fitted>> {
        Box::pin(self.fit_winner(train, seed))
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        let inner_test_rows = train_rows / self.splits.clamp(2.0, 10.0);
        let choosing = self.splits * self.candidates.cost(train_rows, inner_test_rows) + self.metric_cost;
        choosing + self.candidates.cost(train_rows, test_rows)
    }

    fn memory(&self) -> Memory {
        let Memory { shared, per_fit } = self.candidates.memory();
        let errors = 2.0 * self.splits * self.candidates.len() as f64 + self.metric_memory;
        Memory { shared, per_fit: per_fit + errors + 20.0 * self.candidates.data.rows() as f64 }
    }
}

impl Fitted for Winner {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        Ok(vec![Predictions { choice: Some(self.choice), ..self.model.predict(rows)? }])
    }

    fn describe(&self, _: usize) -> FitDescription {
        FitDescription { choice: Some(self.choice), ..self.model.describe() }
    }
}
