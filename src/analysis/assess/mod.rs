//! `assess`: how well can this be predicted?

mod doubts;
mod figures;
mod inspector;
mod methods;
mod pilot;
pub(super) mod planning;
mod precision;
mod questions;
mod ranking;
mod request;
mod result;
mod score;
mod sorted_rows;
mod trial;
mod words;

pub use planning::{AssessmentPlan, plan_assessment, plan_table};
pub use request::{AssessRequest, Effort, Splitting, SplittingMethod, Topic};
pub use result::{AssessResult, Stage, Verdict};

use super::notice::EstimateMetric;
use crate::api::job::Job;
use crate::data::Table;
use crate::diagnostic::{Result, unless_custom};
use crate::learn::{Staged, complete};
use crate::resample::random::Seeding;
use figures::Figures;
use inspector::Inspector;
use questions::Alternative;
use score::Scoring;
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;
use trial::{SplitRecord, Trial};
use words::Writer;

#[derive(Serialize, Deserialize)]
#[non_exhaustive]
pub enum AssessmentRecord {
    FirstLook(Vec<Option<f64>>),
    Split(Box<SplitRecord>),
    /// A split of another reading, on which the caller's own model failed.
    Failed,
}

/// The job of [`assess`]. Unit 0 takes a first look. Then each unit is a split: of the answer, and after it of each
/// other reading of the table.
pub struct Assessment {
    main: Trial,
    inspector: Inspector,
    alternatives: Vec<Alternative>,
    first_look: Vec<Option<f64>>,
    figures: OnceLock<Figures>,
}

/// Decides how to find out, compares a line-up of models by nested resampling, and gives one estimate with its range.
///
/// ```
/// use resample_lab::{AssessRequest, Table, Verdict, assess};
/// let x: Vec<f64> = (0..60).map(|i| f64::from(i * 37 % 61)).collect();
/// let y: Vec<f64> = x.iter().map(|x| x + 9.0 * (x * x).sin()).collect();
/// let table = Table::from_columns([("x", x.into()), ("y", y.into())])?;
/// let answer = assess(&table, &AssessRequest { seed: Some(1), ..AssessRequest::of("y") })?;
/// assert_eq!(answer.verdict, Verdict::Better);
/// assert_eq!(assess(&table, &answer.plan)?.estimate, answer.estimate);
/// # Ok::<(), resample_lab::Error>(())
/// ```
pub fn assess(table: &Table, request: &AssessRequest) -> Result<AssessResult> {
    Assessment::new(table, request)?.finish()
}

impl Assessment {
    pub fn new(table: &Table, request: &AssessRequest) -> Result<Self> {
        // Every reading shares the seed.
        let request = AssessRequest { seed: Some(Seeding::new(request.seed, request.rng).seed), ..request.clone() };
        let mut main = Trial::new(table, &request)?;
        let inspector = Inspector::new(&main)?;
        let sorted = sorted_rows::sorted_rows(&main.setup);
        main.setup.notices.warn(sorted);
        let alternatives = questions::alternatives(table, &request, &main)?;
        Ok(Self { main, inspector, alternatives, first_look: Vec::new(), figures: OnceLock::new() })
    }

    fn trials(&self) -> impl Iterator<Item = &Trial> {
        [&self.main].into_iter().chain(self.alternatives.iter().map(|alternative| &alternative.trial))
    }

    async fn record(&self, unit: usize) -> Result<AssessmentRecord> {
        let Some(mut index) = unit.checked_sub(1) else {
            return ranking::first_look(&self.main).await.map(AssessmentRecord::FirstLook);
        };
        for (place, trial) in self.trials().enumerate() {
            if index < trial.plan.splits {
                let record = match place {
                    0 => Some(trial.run(index, Some(&self.inspector)).await?),
                    _ => unless_custom(trial.run(index, None).await)?,
                };
                return Ok(record.map_or(AssessmentRecord::Failed, |record| AssessmentRecord::Split(Box::new(record))));
            }
            index -= trial.plan.splits;
        }
        unreachable!("a unit is below the job's count")
    }

    fn stage(&self) -> Stage {
        match self.main.splits.len() {
            0 => Stage::FirstLook,
            _ if !self.main.is_done() => Stage::Comparing,
            _ if self.alternatives.iter().all(Alternative::is_over) => Stage::Done,
            _ => Stage::Checking,
        }
    }

    /// Adds what needs every split of the answer: its words, figures, questions and doubts.
    fn conclude(&self, scoring: &Scoring, result: &mut AssessResult) {
        let AssessResult { estimate, baseline, verdict, .. } = *result;
        let mut assumptions = Vec::new();
        for alternative in self.alternatives.iter().filter(|alternative| alternative.trial.is_done()) {
            alternative.annotate(&mut result.notices.decisions);
            if let Some(question) = alternative.question(&estimate, &result.nested) {
                assumptions.push(alternative.assumption());
                result.questions.push(question);
            }
        }
        result.notices.warn(self.alternatives.iter().filter_map(Alternative::failure));
        let ranks_well =
            estimate.metric == EstimateMetric::Auc && estimate.low.is_some_and(|low| low > baseline.value.max(0.5));
        let has_skill = verdict == Verdict::Better || ranks_well;
        let figures = self.figures.get_or_init(|| Figures::new(&self.main, scoring, &self.inspector, has_skill));
        let asks_of_features = result.questions.iter().any(|question| question.code == "known-in-advance");
        result.notices.warn(doubts::doubts(&self.main, scoring, figures, [&estimate, &baseline], asks_of_features));
        result.notices.decisions.extend(self.inspector.omissions(figures));
        result.figures = Some(figures.clone());

        result.headline = words::headline(&self.main.setup, &estimate, assumptions);
        result.summary =
            format!("{} {}", result.headline, words::against_baseline(&self.main, &estimate, &baseline, verdict));
        result.written = [estimate.value, baseline.value].map(|value| Writer::of(&estimate).write(value));
        if let Some(winner) = result.ranking.first() {
            result.methods = methods::methods(&self.main, scoring, &estimate, &winner.model);
            result.plan.winner = Some(winner.model.clone());
        }
    }
}

impl Job for Assessment {
    type Record = AssessmentRecord;
    type Output = AssessResult;

    fn units(&self) -> usize {
        1 + self.trials().map(|trial| trial.plan.splits).sum::<usize>()
    }

    fn run(&self, unit: usize) -> Result<AssessmentRecord> {
        complete(self.record(unit))
    }

    fn run_in_stages(&self, unit: usize) -> Staged<'_, AssessmentRecord> {
        Box::pin(self.record(unit))
    }

    fn absorb(&mut self, record: AssessmentRecord) {
        match record {
            AssessmentRecord::FirstLook(errors) => self.first_look = errors,
            AssessmentRecord::Split(record) if !self.main.is_done() => self.main.absorb(*record),
            _ => {
                let Some(alternative) = self.alternatives.iter_mut().find(|own| !own.is_over()) else { return };
                match record {
                    AssessmentRecord::Split(record) => alternative.trial.absorb(*record),
                    _ => alternative.failed_splits += 1,
                }
            }
        }
    }

    fn output(&self) -> AssessResult {
        let Self { main, .. } = self;
        let (stage, scoring) = (self.stage(), Scoring::new(main));
        let errors: Vec<Option<f64>> = match stage {
            Stage::FirstLook => self.first_look.clone(),
            _ => (0..main.nested()).map(|candidate| main.tally.errors.error(candidate)).collect(),
        };
        let usage = &main.setup.cases.usage;
        let mut result = AssessResult {
            stage,
            headline: String::new(),
            summary: String::new(),
            methods: String::new(),
            written: Default::default(),
            estimate: scoring.estimate(None),
            baseline: scoring.baseline(),
            verdict: scoring.verdict(),
            loss: main.setup.loss,
            classes: main.problem.classes.clone(),
            ranking: ranking::ranking(main, &errors, &|candidate| {
                main.is_done().then(|| scoring.error(candidate, None))
            }),
            nested: scoring.error(main.nested(), None),
            figures: None,
            plan: AssessRequest { winner: None, ..main.setup.plan.clone() },
            questions: Vec::new(),
            notices: main.setup.notices.clone(),
            seed: usage.seed,
            rows: usage.rows,
            dropped_rows: usage.dropped_rows.clone(),
        };
        if main.is_done() {
            self.conclude(&scoring, &mut result);
        }
        result
    }
}
