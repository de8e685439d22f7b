//! One nested estimate. Each split chooses among the models on its training rows alone. It also fits all of them, which
//! gives the ranking and, at no further cost, the predictions of the one that it chose.

use super::inspector::{Inspection, Inspector};
use super::planning::{Setup, is_baseline};
use super::request::AssessRequest;
use crate::api::problem::Problem;
use crate::data::Table;
use crate::diagnostic::{Result, limits, require};
use crate::estimate::scoring::Scores;
use crate::estimate::tally::Tally;
use crate::learn::{Chooser, Predictions, Rule};
use crate::math::kernels::all_finite;
use crate::math::{gather, least};
use crate::resample::random::Purpose;
use crate::resample::{Needs, Plan};
use serde::{Deserialize, Serialize};

pub(super) struct Trial {
    pub setup: Setup,
    pub problem: Problem,
    pub plan: Plan,
    chooser: Chooser,
    /// Of each candidate, and last of the procedure.
    pub tally: Tally,
    pub splits: Vec<HeldOut>,
}

/// One split's test rows, and what was made of them.
#[derive(Serialize, Deserialize)]
pub(super) struct HeldOut {
    pub rows: Vec<u32>,
    pub chosen: usize,
    /// By the chosen candidate.
    pub predictions: Predictions,
    /// By each baseline, if the target has classes.
    pub of_baselines: Vec<Predictions>,
    pub inspection: Option<Inspection>,
}

#[derive(Serialize, Deserialize)]
pub struct SplitRecord {
    scores: Scores,
    held_out: HeldOut,
}

impl Trial {
    pub fn new(table: &Table, request: &AssessRequest) -> Result<Self> {
        let setup = Setup::new(table, request)?;
        let problem = setup.question().prepare(&setup.cases.table, Needs::default())?;
        let plan = problem.plan(&setup.scheme)?;
        require_two_classes(&problem, &plan)?;
        let fits = f64::from(setup.plan.splitting().inner_folds.unwrap_or(1));
        limits::WORK.check("The request", fits * problem.cost(&plan, false))?;
        let (rows, candidates) = (problem.rows() as f64, problem.models.len() as f64);
        let held_out = 2.0 * plan.splits as f64 * plan.test_rows() * (3 + problem.classes.len()) as f64;
        problem.check_memory(held_out + candidates * (rows + plan.splits as f64), 10.0 * rows)?;
        let chooser = Chooser {
            scheme: setup.inner.clone(),
            may_lower_folds: true,
            rule: Rule::Min,
            loss: setup.loss,
            select_by: None,
            seeding: setup.seeding.nested(Purpose::Inner, 0),
        };
        let tally = Tally::new(&plan, problem.models.len() + 1, problem.rows());
        Ok(Self { setup, problem, plan, chooser, tally, splits: Vec::new() })
    }

    /// The procedure's place in the tally.
    pub fn nested(&self) -> usize {
        self.problem.models.len()
    }

    /// The candidates that are baselines, the plainest first.
    pub fn baselines(&self) -> Vec<usize> {
        (self.nested() - self.setup.lineup_and_baselines().1.len()..self.nested()).collect()
    }

    /// Its place among the `baselines`.
    pub fn best_baseline(&self) -> usize {
        least(self.baselines().into_iter().map(|candidate| self.tally.errors.error(candidate))).unwrap_or(0)
    }

    pub fn is_done(&self) -> bool {
        self.splits.len() == self.plan.splits
    }

    pub async fn run(&self, index: usize, inspector: Option<&Inspector>) -> Result<SplitRecord> {
        let Self { problem, .. } = self;
        let split = self.plan.split(index);
        let choice = self.chooser.choose(&problem.candidates, &split.train, problem.seed()).await?;
        let mut all = problem.candidates.predict(&split.train, problem.seed(), &split.test).await?;
        // With too few rows to choose on, a careful analyst would keep to the baseline.
        let ranking = choice.into_iter().flat_map(|(_, ranking)| ranking).map(|candidate| candidate as usize);
        let usable: Vec<usize> = ranking.chain(self.baselines()).filter(|&own| all_finite(all[own].values())).collect();
        require!(!usable.is_empty(), no_model_fits("models"));
        let best_model = usable.iter().find(|&&own| !is_baseline(&problem.models[own]));
        let inspection = match inspector.filter(|inspector| inspector.covers(index)).zip(best_model) {
            Some((inspector, &candidate)) if !split.test.is_empty() => {
                Some(inspector.look(self, candidate, &split, index).await?)
            }
            _ => None,
        };

        let chosen = usable[0];
        let has_classes = !problem.classes.is_empty();
        let of_baselines = self.baselines().into_iter().filter(|_| has_classes).map(|own| all[own].clone()).collect();
        let predictions = all[chosen].clone();
        all.push(predictions.clone());
        let scores = Scores {
            fingerprint: Some(split.fingerprint()),
            ..problem.scorer().score_split(&split, &split.test, &all)
        };
        Ok(SplitRecord {
            scores,
            held_out: HeldOut { rows: split.test, chosen, predictions, of_baselines, inspection },
        })
    }

    pub fn absorb(&mut self, SplitRecord { scores, held_out }: SplitRecord) {
        self.tally.add(&scores);
        self.splits.push(held_out);
    }

    /// The rows that were tested, each with the number of the first split that did so and what that predicted.
    pub fn first_predictions(&self) -> (Vec<u32>, Vec<u32>, Predictions) {
        let rows = self.problem.rows();
        let mut first_splits = vec![None; rows];
        let mut all = Predictions::default();
        for (index, split) in (0..).zip(&self.splits) {
            for (i, &row) in split.rows.iter().enumerate() {
                if *first_splits[row as usize].get_or_insert(index) == index {
                    all.set(row as usize, rows, &split.predictions, i);
                }
            }
        }
        let tested: Vec<u32> = (0..rows as u32).filter(|&row| first_splits[row as usize].is_some()).collect();
        let splits = gather(&first_splits, &tested).into_iter().flatten().collect();
        let predictions = all.at(&tested);
        (tested, splits, predictions)
    }
}

/// A series may have all its events before the first origin.
fn require_two_classes(problem: &Problem, plan: &Plan) -> Result<()> {
    let targets = problem.data().targets();
    let mut tested = (0..plan.splits).flat_map(|index| plan.split(index).test).map(|row| targets[row as usize]);
    if let Some(first) = tested.next().filter(|_| !problem.classes.is_empty()) {
        require!(tested.any(|class| class != first), one_class_tested("scheme", &problem.classes[first as usize]));
    }
    Ok(())
}
