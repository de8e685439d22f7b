//! The fits behind a model. A record cannot carry one, so a copy of the job that lacks a fit makes it when asked.

use crate::api::problem::{Problem, Question};
use crate::diagnostic::{Result, limits};
use crate::learn::FittedCandidate;
use crate::resample::{Plan, Sample, Scheme};
use std::sync::{Arc, OnceLock};

type Slot = OnceLock<Arc<FittedCandidate>>;

pub(super) struct Fits {
    pub problem: Problem,
    pub plan: Option<Plan>,
    /// Whether the first repeat's splits hold every row out once, as CV+ needs.
    pub has_folds: bool,
    /// Whether the splits are forecasts, whose misses give an interval in place of CV+.
    pub has_forecasts: bool,
    /// For each feature, whether a new row may lack it.
    pub accepts_gaps: Vec<bool>,
    whole: Slot,
    /// One for each of those folds; none if they would take too much memory.
    folds: Vec<Slot>,
}

impl Fits {
    pub fn new(question: &Question, problem: Problem, plan: Option<Plan>) -> Result<Self> {
        let inputs = question.inputs()?;
        let accepts_gaps = inputs.features.iter().map(|name| inputs.may_have_gaps(name)).collect();
        let has_folds = matches!(
            question.scheme,
            Some(Scheme::Kfold { .. } | Scheme::Loo { .. } | Scheme::Custom { column: Some(_), .. })
        );
        let has_forecasts = question.scheme.is_some_and(|scheme| scheme.clock().is_some());
        let gives_intervals = has_folds && problem.data().task().is_regression();
        let count = plan.as_ref().filter(|_| gives_intervals).map_or(0, |plan| plan.per_repeat);
        let fit_in_memory = count as f64 * problem.candidates.memory().per_fit <= limits::HELD.most;
        let folds = (0..if fit_in_memory { count } else { 0 }).map(|_| Slot::new()).collect();
        Ok(Self { problem, plan, has_folds, has_forecasts, accepts_gaps, whole: Slot::new(), folds })
    }

    /// The numbers that the kept fits hold.
    pub fn memory(&self) -> f64 {
        (1 + self.folds.len()) as f64 * self.problem.candidates.memory().per_fit
    }

    pub async fn whole(&self) -> Result<Arc<FittedCandidate>> {
        self.kept_in(Some(&self.whole), &Sample::all(self.problem.rows())).await
    }

    pub async fn of_split(&self, index: usize, train: &Sample) -> Result<Arc<FittedCandidate>> {
        self.kept_in(self.folds.get(index), train).await
    }

    async fn kept_in(&self, slot: Option<&Slot>, train: &Sample) -> Result<Arc<FittedCandidate>> {
        if let Some(fitted) = slot.and_then(Slot::get) {
            return Ok(fitted.clone());
        }
        let fitted = Arc::new(self.problem.candidates.fit_one(0, train, self.problem.seed()).await?);
        Ok(slot.map_or(&fitted, |slot| slot.get_or_init(|| fitted.clone())).clone())
    }
}
