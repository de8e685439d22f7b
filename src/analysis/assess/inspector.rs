//! Looks more closely at the best model of a split: what it relies on, what more rows would do, and its curve. Each split
//! looks at its own choice, so that no held-out row has a part in choosing what it then judges.

use super::figures::Figures;
use super::planning::kind_of;
use super::request::Effort;
use super::score::ranked_classes;
use super::trial::Trial;
use crate::analysis::auc::{Auc, Batch};
use crate::analysis::notice::Notice;
use crate::api::importance::shuffle_features;
use crate::data::{Grid, Rows, Table};
use crate::diagnostic::{Result, explain, listed, unless_custom};
use crate::learn::{FittedCandidate, Predictions, Prepared};
use crate::math::kernels::all_finite;
use crate::math::moments::{extent, mean};
use crate::math::{gather, order};
use crate::models::Model;
use crate::resample::random::{Draw, Purpose};
use crate::resample::{Sample, Split};
use serde::{Deserialize, Serialize};
use serde_json::json;

const MOST_SPLITS: usize = 10;
const SHARES_OF_ROWS: [f64; 3] = [0.125, 0.25, 0.5];
const FEWEST_ROWS: f64 = 16.0;
/// The error on the training rows is measured on at most so many.
const MOST_TRAINING_ROWS: usize = 500;
const GRID_POINTS: u32 = 150;

/// What is to be looked at.
pub(super) struct Inspector {
    splits: std::ops::Range<usize>,
    wants_importance: bool,
    skips_learning: bool,
    /// Of the training rows, rising to 1; empty for no learning curve.
    shares: Vec<f64>,
    /// Along the one feature, if there is only one and it is numeric.
    pub grid: Option<Table>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Inspection {
    /// For each feature, the rise in mean loss when it is shuffled, and its standard error within the split.
    pub increases: Vec<[f64; 2]>,
    pub learning: Vec<LearningPoint>,
    /// At each point of the grid, the prediction, or the probability of the event.
    pub curve: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct LearningPoint {
    pub rows: f64,
    pub error: f64,
    pub train_error: f64,
    pub auc: f64,
}

impl LearningPoint {
    fn failed(rows: usize) -> Self {
        Self { rows: rows as f64, error: f64::NAN, train_error: f64::NAN, auc: f64::NAN }
    }
}

impl Inspector {
    pub fn new(trial: &Trial) -> Result<Self> {
        let Trial { setup, problem, plan, .. } = trial;
        // A whole repeat, or the latest origins.
        let count = plan.splits.min(plan.per_repeat.clamp(MOST_SPLITS, 2 * MOST_SPLITS));
        let splits = if setup.cases.history.is_some() { plan.splits - count..plan.splits } else { 0..count };
        let is_full = setup.plan.effort == Effort::Full;
        let data = problem.data();
        let takes_new_rows = !problem.models.iter().any(Model::needs_row_numbers);
        let has_rows = plan.test_rows() >= 2.0;

        let wants_importance = has_rows && takes_new_rows && data.feature_count() > 1;
        let learns = is_full || setup.workload.affords_learning_curve();
        let shares = SHARES_OF_ROWS
            .into_iter()
            .filter(|&share| share >= 0.5 || share * data.rows() as f64 >= FEWEST_ROWS)
            .chain([1.0]);
        let grid = match data.feature_count() == 1 && data.levels(0) == 0 && takes_new_rows {
            true => Some(
                Grid { points: GRID_POINTS, ..Default::default() }
                    .points_on(&setup.features, &[extent(data.feature(0))])?
                    .1,
            ),
            false => None,
        };
        Ok(Self {
            splits,
            wants_importance,
            skips_learning: has_rows && !learns,
            shares: shares.filter(|_| has_rows && learns).collect(),
            grid,
        })
    }

    pub fn covers(&self, split: usize) -> bool {
        self.splits.contains(&split) && (self.wants_importance || !self.shares.is_empty() || self.grid.is_some())
    }

    /// Says what was left out of these figures to stay quick.
    pub fn omissions(&self, figures: &Figures) -> Option<Notice> {
        let skips_importance = self.wants_importance && figures.importance.is_empty();
        let skipped = [
            skips_importance.then_some("the features' importance"),
            self.skips_learning.then_some("the learning curve"),
        ];
        let names: Vec<String> = skipped.into_iter().flatten().map(String::from).collect();
        (!names.is_empty())
            .then(|| Notice::new(explain::figures_left_out(listed(names, 2)), json!({ "effort": "full" })))
    }

    fn shuffles(&self, Trial { setup, problem, .. }: &Trial, candidate: usize, split: &Split) -> usize {
        let (train, test) = (split.train.size() as f64, split.test.len() as f64);
        let of_paths = problem.candidates.paths.iter().filter(|path| path.members.contains(&candidate));
        let predicting = of_paths.map(|path| path.learner.cost(train, test) - path.learner.cost(train, 0.0)).sum();
        let affordable = setup.workload.affordable_shuffles(
            self.splits.len(),
            test,
            kind_of(&problem.models[candidate]),
            predicting,
        );
        if self.wants_importance { affordable.max((setup.plan.effort == Effort::Full).into()) } else { 0 }
    }

    pub async fn look(&self, trial: &Trial, candidate: usize, split: &Split, index: usize) -> Result<Inspection> {
        let problem = &trial.problem;
        let fitted = problem.candidates.fit_one(candidate, &split.train, problem.seed()).await?;
        let mut look = Inspection { increases: Vec::new(), learning: Vec::new(), curve: Vec::new() };
        if let shuffles @ 1.. = self.shuffles(trial, candidate, split) {
            let changes = shuffle_features(problem, &fitted, &split.test, index, shuffles).await?;
            look.increases = changes.iter().map(|change| [change.increase, change.se]).collect();
        }
        if let Some(grid) = &self.grid {
            let predicted = fitted.predict(Rows::of(grid))?;
            look.curve = if problem.classes.is_empty() {
                predicted.values
            } else {
                predicted.of_class(problem.data().positive())
            };
        }
        let rows = in_order_of_use(trial, &split.train, index)?;
        for &share in &self.shares {
            let train = &rows[..((share * rows.len() as f64) as usize).max(1)];
            let point = async || {
                let smaller =
                    problem.candidates.fit_one(candidate, &Sample::of(problem.rows(), train), problem.seed()).await?;
                learning_point(trial, &smaller, train, &split.test)
            };
            look.learning.push(match share < 1.0 {
                // The caller's model may need more rows than these, which is no fault of the answer's.
                true => unless_custom(point().await)?.unwrap_or(LearningPoint::failed(train.len())),
                false => learning_point(trial, &fitted, train, &split.test)?,
            });
        }
        Ok(look)
    }
}

/// A short training set is the latest rows of a series, whole subjects, or else random rows.
fn in_order_of_use(trial: &Trial, train: &Sample, index: usize) -> Result<Vec<u32>> {
    let Trial { setup, problem, .. } = trial;
    if let Some(clock) = &setup.roles.clock {
        return Ok(train.copies_in(&clock.order(&setup.cases.table)?).into_iter().rev().collect());
    }
    let mut rows = train.copies();
    problem.seeding.stream(Purpose::Subsample, index).shuffle(&mut rows);
    let Some(name) = &setup.cases.kept_whole else { return Ok(rows) };
    let mut places = vec![0.0; rows.len()];
    let subjects = setup.cases.table.column(name)?.at(&rows).rows_by_value();
    subjects.iter().for_each(|own| own.iter().for_each(|&i| places[i as usize] = f64::from(own[0])));
    Ok(gather(&rows, &order(&places)))
}

fn learning_point(trial: &Trial, fitted: &FittedCandidate, train: &[u32], test: &[u32]) -> Result<LearningPoint> {
    let data = trial.problem.data();
    let error = |rows: &[u32], predictions: &Predictions| {
        mean(&trial.setup.loss.each(predictions, &gather(data.targets(), rows)))
    };
    let known = &train[..train.len().min(MOST_TRAINING_ROWS)];
    let train_error = error(known, &fitted.predict(data.at(known))?);
    let predictions = fitted.predict(data.at(test))?;
    let held_out_error = error(test, &predictions);
    let classes = if all_finite(predictions.values()) { ranked_classes(trial) } else { Vec::new() };
    let auc = Auc::new(&[Batch { rows: test.to_vec(), predictions }], data.targets(), &classes).value;
    Ok(LearningPoint { rows: train.len() as f64, error: held_out_error, train_error, auc })
}
