//! Picks among candidates by resampling one training set.

use super::{Choice, Loss, Metric, MetricTally, PreparedSet, Rule, Seed, SplitErrors, Standings};
use crate::data::Table;
use crate::diagnostic::Result;
use crate::math::gather;
use crate::math::kernels::dot;
use crate::math::moments::total;
use crate::resample::random::Seeding;
use crate::resample::{Plan, Sample, Scheme};
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct Chooser {
    pub scheme: Scheme,
    /// Whether a training set with too few groups or times gets fewer folds, where it would otherwise fail.
    pub may_lower_folds: bool,
    pub rule: Rule,
    pub loss: Loss,
    /// Chooses in place of the loss.
    pub select_by: Option<Arc<dyn Metric>>,
    /// Of the inner splits.
    pub seeding: Seeding,
}

impl Chooser {
    /// The inner splits of some `rows` of a table.
    pub fn plan(&self, table: &Table, rows: &[u32]) -> Result<Plan> {
        let labels = table.select(&self.scheme.columns())?.take(rows);
        let scheme = self.scheme.clone();
        let scheme = if self.may_lower_folds { scheme.with_possible_folds(&labels)? } else { scheme };
        Plan::new(&scheme, &labels, self.seeding)
    }

    pub fn metric_tally(&self, candidates: &PreparedSet) -> MetricTally {
        MetricTally::new(self.select_by.iter().cloned().collect(), &candidates.data, candidates.len())
    }

    /// The choice, and all the candidates from the best down. `None` if the sample is too small for the scheme, or
    /// every candidate fails.
    pub async fn choose(
        &self,
        candidates: &PreparedSet,
        train: &Sample,
        seed: Seed,
    ) -> Result<Option<(Choice, Vec<u32>)>> {
        let rows = train.rows();
        let Ok(plan) = self.plan(candidates.data.source(), &rows) else {
            return Ok(None);
        };
        let mut errors = SplitErrors::new(&plan, candidates.len());
        let mut metrics = self.metric_tally(candidates);
        for split in (0..plan.splits).map(|index| plan.split(index).within(train, &rows)) {
            let targets = gather(candidates.data.targets(), &split.test);
            // A test row counts as often as the outer sample holds it.
            let copies = gather(train.weights(), &split.test);
            errors.repeats.add(split.fingerprint());
            errors.add_test_size(total(&copies));
            let predictions = candidates.predict(&split.train, seed, &split.test).await?;
            for (sums, own) in errors.sums.iter_mut().zip(&predictions) {
                sums.push(dot(&self.loss.each(own, &targets), &copies));
            }
            metrics.add_split(&split.test, &copies, &predictions);
        }
        let standings = Standings::new(&errors, &metrics, metrics.is_wanted().then_some(0));
        let chosen = standings.choose(self.rule, &candidates.complexities);
        Ok(chosen.and_then(|index| Some((Choice { index, inner_error: errors.error(index)? }, standings.ranking()))))
    }
}
