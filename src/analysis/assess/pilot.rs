//! A small, quick stand-in for the whole line-up: the better of a line and a little boosting. It shows whether a suspicion
//! is worth trying in full, or worth a word.

use super::planning::Setup;
use crate::api::importance::shuffle_features;
use crate::api::problem::{Problem, Question};
use crate::data::{Data, Table};
use crate::diagnostic::Result;
use crate::learn::{FittedCandidate, Loss, complete};
use crate::math::moments::mean;
use crate::math::{finite, gather, least};
use crate::models::Model;
use crate::resample::random::{Draw, Purpose, Seeding};
use crate::resample::{Needs, Rng, Scheme};

const FEWEST_ROWS: usize = 40;
/// Of its rows, times its terms and its classes.
const MOST_WORK: usize = 60_000;
const FEWEST_OF_MANY: usize = 300;
/// From so many rows, one split is test enough.
const MANY_ROWS: usize = 1500;

/// A sample of the cases, in their order. `None` if the table is too small or too wide for a pilot, or has models that
/// one cannot stand in for.
pub(super) fn pilot_rows(setup: &Setup) -> Option<Table> {
    let data = Data::new(&setup.cases.table, &setup.plan.target, &setup.features).ok()?;
    let size = data.rows().min(MOST_WORK / (data.coded_width() + 4) / data.task().classes().saturating_sub(1).max(1));
    let has_own_features = setup.models.iter().any(|model| model.features().is_some() || model.needs_row_numbers());
    if size < FEWEST_OF_MANY.min(data.rows()).max(FEWEST_ROWS) || has_own_features {
        return None;
    }
    let mut rows: Vec<u32> = (0..data.rows() as u32).collect();
    setup.seeding.stream(Purpose::Pilot, 0).shuffle(&mut rows);
    rows[..size].sort_unstable();
    Some(setup.cases.table.excerpt(&rows[..size]))
}

pub(super) struct Pilot {
    problem: Problem,
    /// Each with its test rows.
    fits: Vec<(FittedCandidate, Vec<u32>)>,
    /// The mean squared or log loss, and the baseline's.
    pub error: f64,
    baseline_error: f64,
}

impl Pilot {
    /// `None` if these rows cannot bear it.
    pub fn new(setup: &Setup, table: &Table, features: &[String], scheme: &Scheme) -> Option<Self> {
        let boosting = Model::boost([40]).with_option("rate", 0.2).ok()?.with_option("minLeaf", 3).ok()?;
        let models = [Model::baseline(), Model::penalized([1.0]), boosting];
        let seeding = Seeding { rng: Rng::Default, ..setup.seeding };
        let loss = if matches!(setup.loss, Loss::Absolute | Loss::Squared) { Loss::Squared } else { Loss::Log };
        let question =
            Question { features, models: &models, loss: Some(loss), positive: None, seeding, ..setup.question() };
        let problem = question.under(scheme).prepare(table, Needs::default()).ok()?;
        let plan = problem.plan(scheme).ok()?;
        let splits = if table.rows() >= MANY_ROWS { 1 } else { plan.splits };
        let fit = |candidate: usize| {
            let (mut fits, mut losses) = (Vec::new(), Vec::new());
            for split in (0..splits).map(|index| plan.split(index)) {
                let fitted = complete(problem.candidates.fit_one(candidate, &split.train, problem.seed())).ok()?;
                let predictions = fitted.predict(problem.data().at(&split.test)).ok()?;
                losses.extend(loss.each(&predictions, &gather(problem.data().targets(), &split.test)));
                fits.push((fitted, split.test));
            }
            Some((fits, finite(mean(&losses))?))
        };
        let (_, baseline_error) = fit(0)?;
        let (fits, error) = [1, 2].into_iter().filter_map(fit).reduce(|a, b| if b.1 < a.1 { b } else { a })?;
        Some(Self { problem, fits, error, baseline_error })
    }

    /// The logarithm of the baseline's error over its own. Beyond a hundredth of the typical error, a fit is simply perfect.
    pub fn skill(&self) -> f64 {
        libm::log(self.baseline_error / self.error.max(1e-4 * self.baseline_error))
    }

    /// A position among its features.
    pub fn most_important(&self) -> Result<usize> {
        let mut increases = vec![0.0; self.problem.data().feature_count()];
        for (index, (fitted, test)) in self.fits.iter().enumerate() {
            let changes = complete(shuffle_features(&self.problem, fitted, test, index, 1))?;
            increases.iter_mut().zip(changes).for_each(|(sum, change)| *sum += change.increase);
        }
        Ok(least(increases.iter().map(|increase| finite(-increase))).unwrap_or(0))
    }
}
