//! A tuner that is itself a learner, so that resampling it is nested resampling.

use crate::data::{Dataset, Table};
use crate::diagnostic::Result;
use crate::estimate::scoring::Scorer;
use crate::estimate::tally::Tally;
use crate::learn::learner::{Choice, Learner, Memory, Prediction};
use crate::learn::loss::Loss;
use crate::models::lineup::Lineup;
use crate::models::model::Rule;
use crate::resample::random::Seeding;
use crate::resample::{Plan, Sample, Scheme};
use std::rc::Rc;

pub(crate) struct Tuned {
    pub data: Rc<Dataset>,
    pub lineup: Lineup,
    pub scheme: Scheme,
    /// The columns that the scheme names.
    pub labels: Table,
    pub rule: Rule,
    pub loss: Loss,
    pub seeding: Seeding,
    /// The number of inner splits, for pricing.
    pub splits: usize,
}

impl Tuned {
    fn tally(&self, train: &Sample) -> Result<Tally> {
        let rows = train.rows();
        let plan = Plan::new(&self.scheme, &self.labels.take(&rows), self.seeding)?;
        let scorer = Scorer::new(&self.lineup, &self.data.y, self.loss);
        let mut tally = Tally::new(&plan, self.lineup.len(), 0);
        for index in 0..plan.splits {
            tally.add_within(&scorer.split(&plan.split(index).within(train, &rows)), train);
        }
        Ok(tally)
    }
}

impl Learner for Tuned {
    fn predict(&self, train: &Sample, rows: &[u32]) -> Vec<Prediction> {
        let refit = |tally: Tally| {
            let index = tally.choose(self.rule, &self.lineup.candidates)?;
            let choice = Some(Choice { index, inner_error: tally.error(index)? });
            Some(Prediction { choice, ..self.lineup.predict_one(train, rows, index) })
        };
        vec![
            self.tally(train).ok().and_then(refit).unwrap_or_else(|| Prediction::failed(rows.len(), self.data.classes)),
        ]
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        let splits = self.splits as f64;
        splits * self.lineup.cost(train_rows, train_rows / splits.clamp(2.0, 10.0), false)
            + self.lineup.cost(train_rows, test_rows, false)
    }

    fn memory(&self) -> Memory {
        let Memory { kept, passing } = self.lineup.memory();
        let tally = 2.0 * self.splits as f64 * self.lineup.len() as f64;
        Memory { kept, passing: passing + tally + 20.0 * self.data.rows() as f64 }
    }
}
