//! A learner that picks among others by resampling its own training rows. Resampling it is nested resampling.

use super::candidates::FittedCandidate;
use super::predictions::Constant;
use super::{
    CandidateSet, Choice, FitDescription, Fitted, Learner, Loss, Memory, Metric, MetricTally, Predictions, Prepared,
    PreparedSet, Rule, Seed, SplitErrors, Staged, Standings, complete,
};
use crate::data::{Data, Rows, Table};
use crate::diagnostic::{Result, Within};
use crate::math::gather;
use crate::math::kernels::dot;
use crate::math::moments::total;
use crate::resample::random::Seeding;
use crate::resample::{Plan, Sample, Scheme};
use std::sync::Arc;

pub(crate) struct Tuner {
    pub candidates: CandidateSet,
    pub scheme: Scheme,
    pub rule: Rule,
    pub loss: Loss,
    /// Chooses in place of the loss.
    pub select_by: Option<Arc<dyn Metric>>,
    /// Of the inner splits.
    pub seeding: Seeding,
}

struct PreparedTuner {
    candidates: PreparedSet,
    scheme: Scheme,
    rule: Rule,
    loss: Loss,
    select_by: Option<Arc<dyn Metric>>,
    seeding: Seeding,
    /// The columns that the scheme names.
    labels: Table,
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
        let candidates = self.candidates.prepare(data)?;
        let labels = data.source().select(&self.scheme.columns())?;
        let plan = Plan::new(&self.scheme, &labels, self.seeding).within("scheme")?;
        let metrics = metric_tally(&self.select_by, &candidates);
        Ok(Box::new(PreparedTuner {
            scheme: self.scheme.clone(),
            rule: self.rule,
            loss: self.loss,
            select_by: self.select_by.clone(),
            seeding: self.seeding,
            splits: plan.splits as f64,
            metric_cost: metrics.cost(plan.splits as f64 * plan.test_rows()),
            metric_memory: metrics.memory(&plan) * candidates.len() as f64,
            candidates,
            labels,
        }))
    }
}

fn metric_tally(select_by: &Option<Arc<dyn Metric>>, candidates: &PreparedSet) -> MetricTally {
    MetricTally::new(select_by.iter().cloned().collect(), &candidates.data, candidates.len())
}

impl PreparedTuner {
    /// `None` if the sample is too small for the scheme, or every candidate fails.
    async fn choose(&self, train: &Sample, seed: Seed) -> Result<Option<Choice>> {
        let rows = train.rows();
        let Ok(plan) = Plan::new(&self.scheme, &self.labels.take(&rows), self.seeding) else {
            return Ok(None);
        };
        let mut errors = SplitErrors::new(&plan, self.candidates.len());
        let mut metrics = metric_tally(&self.select_by, &self.candidates);
        for split in (0..plan.splits).map(|index| plan.split(index).within(train, &rows)) {
            let targets = gather(self.candidates.data.targets(), &split.test);
            // A test row counts as often as the outer sample holds it.
            let copies = gather(train.weights(), &split.test);
            errors.repeats.add(split.fingerprint());
            errors.add_test_size(total(&copies));
            let predictions = self.candidates.predict(&split.train, seed, &split.test).await?;
            for (sums, own) in errors.sums.iter_mut().zip(&predictions) {
                sums.push(dot(&self.loss.each(own, &targets), &copies));
            }
            metrics.add_split(&split.test, &copies, &predictions);
        }
        let standings = Standings::new(&errors, &metrics, metrics.is_wanted().then_some(0));
        let chosen = standings.choose(self.rule, &self.candidates.complexities);
        Ok(chosen.and_then(|index| Some(Choice { index, inner_error: errors.error(index)? })))
    }

    async fn fit_winner(&self, train: &Sample, seed: Seed) -> Result<Box<dyn Fitted>> {
        let Some(choice) = self.choose(train, seed).await? else {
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
        Memory { shared, per_fit: per_fit + errors + 20.0 * self.labels.rows() as f64 }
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
