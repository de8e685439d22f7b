//! `importance`: how much the held-out loss rises when a feature is shuffled among the test rows.

use super::job::Job;
use super::problem::Problem;
use super::request::request;
use crate::data::{Rows, Table};
use crate::diagnostic::{Result, limits, require, warn};
use crate::estimate::scoring::Scores;
use crate::estimate::tally::Tally;
use crate::learn::{FittedCandidate, Loss, Staged, Target, complete, pause};
use crate::math::kernels::add_scaled;
use crate::math::moments::{mean, total, variance, weighted_mean};
use crate::math::{defined, finite, gather};
use crate::resample::random::{Draw, Purpose};
use crate::resample::{Needs, Plan, Usage};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tsify::Tsify;

const USUAL_SHUFFLES: u32 = 5;

request! {
    validating struct ImportanceRequest {
        /// How often each feature is shuffled in each split. 5 unless given.
        #[tsify(optional)]
        pub shuffles: Option<u32>,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct ImportanceResult {
    pub features: Vec<FeatureImportance>,
    /// The held-out error with nothing shuffled.
    pub error: Option<f64>,
    pub loss: Loss,
    #[serde(flatten)]
    pub usage: Usage,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct FeatureImportance {
    pub name: String,
    pub increase: Option<f64>,
    pub se: Option<f64>,
    /// The mean change in each metric.
    #[tsify(type = "Record<string, number | null>")]
    pub metrics: BTreeMap<String, Option<f64>>,
}

/// What shuffling one feature did in one split.
#[derive(Serialize, Deserialize)]
pub struct Change {
    pub(crate) increase: f64,
    /// From how the test rows' increases vary.
    pub(crate) se: f64,
    metrics: Vec<f64>,
    /// Whether the test rows differ in it, so that there was anything to shuffle.
    varies: bool,
}

/// Of a split's test rows.
struct Scored {
    losses: Vec<f64>,
    metrics: Vec<f64>,
}

impl Scored {
    fn add_gap(&mut self, mut after: Self, before: &Self, share: f64) {
        add_scaled(&mut after.losses, -1.0, &before.losses);
        add_scaled(&mut after.metrics, -1.0, &before.metrics);
        add_scaled(&mut self.losses, share, &after.losses);
        add_scaled(&mut self.metrics, share, &after.metrics);
    }
}

fn varies(values: &[f64]) -> bool {
    values.iter().any(|value| value.to_bits() != values[0].to_bits())
}

/// The job of [`importance`]. Each unit is a split.
pub struct Importance {
    problem: Problem,
    plan: Plan,
    shuffles: usize,
    tally: Tally,
    /// By split and feature. A split of under two test rows has none.
    changes: Vec<Vec<Change>>,
}

/// Fits one candidate on each split, and shuffles each feature in turn among the split's test rows.
pub fn importance(table: &Table, request: &ImportanceRequest) -> Result<ImportanceResult> {
    Importance::new(table, request)?.finish()
}

/// For each row, another whose value it takes. None keeps its own, which would understate a small test set's increase.
fn derangement(rows: usize, draw: &mut impl Draw) -> Vec<u32> {
    let mut derangement: Vec<u32> = (0..rows as u32).collect();
    // Sattolo's shuffle.
    (1..rows).rev().for_each(|last| derangement.swap(last, draw.below(last as u32) as usize));
    derangement
}

/// What shuffling each feature among the `test` rows of split number `index` does; nothing if they are under two.
pub(crate) async fn shuffle_features(
    problem: &Problem,
    fitted: &FittedCandidate,
    test: &[u32],
    index: usize,
    shuffles: usize,
) -> Result<Vec<Change>> {
    let size = test.len();
    if size < 2 {
        return Ok(Vec::new());
    }
    let targets = gather(problem.data().targets(), test);
    let counts = vec![1.0; size];
    let score = |features: &Table| {
        let predictions = fitted.predict(Rows::of(features))?;
        let metrics = problem.reported.scores(&predictions, Target::within(problem.data(), &targets), &counts);
        Ok(Scored { losses: problem.loss.each(&predictions, &targets), metrics })
    };
    let tested = problem.data().features().rows_at(test);
    let unshuffled: Scored = score(&tested)?;
    let mut stream = problem.seeding.stream(Purpose::Importance, index);
    let mut changes = Vec::new();
    for (feature, (_, column)) in tested.columns().enumerate() {
        let mut rises = Scored { losses: vec![0.0; size], metrics: vec![0.0; unshuffled.metrics.len()] };
        for _ in 0..shuffles {
            pause().await;
            let shuffled = score(&tested.with_reordered(feature, &derangement(size, &mut stream)))?;
            rises.add_gap(shuffled, &unshuffled, 1.0 / shuffles as f64);
        }
        let Scored { losses, metrics } = rises;
        let se = (variance(&losses) / size as f64).sqrt();
        changes.push(Change { increase: mean(&losses), se, metrics, varies: varies(column.values()) });
    }
    Ok(changes)
}

impl Importance {
    pub fn new(table: &Table, request: &ImportanceRequest) -> Result<Self> {
        let problem = request.question().under(&request.scheme).prepare(table, Needs::default())?;
        problem.check_one_candidate()?;
        let shuffles = request.shuffles.unwrap_or(USUAL_SHUFFLES);
        require!(shuffles >= 1, too_small("shuffles", shuffles, 1.0));
        let plan = problem.plan(&request.scheme)?;
        require!(plan.test_rows() >= 2.0, nothing_to_shuffle("scheme"));

        let rows = problem.rows() as f64;
        let features = problem.data().feature_count() as f64;
        let predicted = plan.test_rows() * (1.0 + features * f64::from(shuffles));
        let per_split =
            problem.candidates.cost(rows, predicted) + problem.scoring_cost(predicted) + predicted * features;
        limits::WORK.check("The request", plan.splits as f64 * per_split)?;
        let changes = plan.splits as f64 * features * (5 + problem.reported.metrics.len()) as f64;
        limits::HELD.check("The increases", changes)?;
        problem.check_memory(changes + 2.0 * plan.test_rows() * (features + 5.0), 0.0)?;
        Ok(Self { tally: Tally::new(&plan, 1, 0), shuffles: shuffles as usize, changes: Vec::new(), problem, plan })
    }

    async fn shuffle_split(&self, index: usize) -> Result<(Scores, Vec<Change>)> {
        let problem = &self.problem;
        let split = self.plan.split(index);
        let fitted = problem.candidates.fit_one(0, &split.train, problem.seed()).await?;
        let scores = problem.scorer().fitted_split(&split, &fitted)?;
        Ok((scores, shuffle_features(problem, &fitted, &split.test, index, self.shuffles).await?))
    }

    /// Whether a feature differs only between test sets, as a subject's trait does when each is left out alone.
    fn is_never_shuffled(&self, feature: usize) -> bool {
        let mut changes = self.changes.iter().filter_map(|changes| changes.get(feature)).peekable();
        changes.peek().is_some() && !changes.any(|change| change.varies) && varies(self.problem.data().feature(feature))
    }

    fn feature(&self, feature: usize, name: &str) -> FeatureImportance {
        let errors = &self.tally.errors;
        let by_split = |value: &dyn Fn(&Change) -> f64| -> Vec<f64> {
            self.changes.iter().map(|changes| changes.get(feature).map_or(f64::NAN, value)).collect()
        };
        let increases = by_split(&|change| change.increase);
        let shuffled = increases.iter().zip(errors.test_sizes()).filter(|(_, size)| **size >= 2.0);
        let (own, sizes): (Vec<f64>, Vec<f64>) = shuffled.unzip();
        let increase =
            finite(weighted_mean(&own, &sizes)).filter(|_| total(&own).is_finite() && !self.is_never_shuffled(feature));
        let se = match self.plan.splits {
            1 => by_split(&|change| change.se).pop().and_then(finite),
            _ => self.tally.correction().se(&defined(&errors.evidence(&increases))),
        };
        let metric = |metric: usize| increase.and(finite(mean(&defined(&by_split(&|change| change.metrics[metric])))));
        FeatureImportance {
            name: name.into(),
            increase,
            se: increase.and(se),
            metrics: self.problem.reported.by_name(metric),
        }
    }
}

impl Job for Importance {
    type Record = (Scores, Vec<Change>);
    type Output = ImportanceResult;

    fn units(&self) -> usize {
        self.plan.splits
    }

    fn run(&self, split: usize) -> Result<Self::Record> {
        complete(self.shuffle_split(split))
    }

    fn run_in_stages(&self, split: usize) -> Staged<'_, Self::Record> {
        Box::pin(self.shuffle_split(split))
    }

    fn absorb(&mut self, (scores, changes): Self::Record) {
        self.tally.add(&scores);
        self.changes.push(changes);
    }

    fn output(&self) -> ImportanceResult {
        let names = self.problem.data().features().names();
        let unshuffled = (0..names.len()).filter(|&feature| self.is_never_shuffled(feature));
        let warnings: Vec<_> = unshuffled.map(|feature| warn::never_shuffled(names[feature])).collect();
        ImportanceResult {
            features: names.into_iter().enumerate().map(|(feature, name)| self.feature(feature, name)).collect(),
            error: self.tally.errors.error(0),
            loss: self.problem.loss,
            usage: self
                .problem
                .usage(Some(&self.plan), &self.tally.notes())
                .with(self.tally.warnings(&self.plan))
                .with(warnings),
        }
    }
}
