//! `study`: how well estimators of error track the true error.

use super::draws::Draws;
use super::job::Job;
use super::problem::{Problem, Question};
use super::request::request;
use crate::data::Rows;
use crate::diagnostic::{Notes, Result, Warning, Within, fit_warnings, limits};
use crate::estimate::bootstrap_error::{BagScores, BagTally, ErrorEstimates};
use crate::estimate::scoring::Scorer;
use crate::estimate::tally::Tally;
use crate::learn::{Loss, Predictions, complete};
use crate::math::moments::{mean, total, variance};
use crate::math::{finite, least};
use crate::metrics::Reported;
use crate::models::Model;
use crate::populations::{Population, Truth};
use crate::resample::{Needs, Plan, Sample, Scheme};
use crate::schema::tagged;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

request! {
    struct StudyRequest {
        pub population: Population,
        pub n: u32,
        pub datasets: u32,
        pub models: Vec<Model>,
        pub estimators: Vec<Estimator>,
        #[tsify(optional)]
        pub loss: Option<Loss>,
    }
}

tagged! {
    pub enum Estimator by "type" {
        #[non_exhaustive]
        Training {},
        #[non_exhaustive]
        CrossValidation {
            scheme: Scheme,
        },
        /// Estimators with equal `repeats` share their resamples.
        #[non_exhaustive]
        Bootstrap {
            estimate: BootstrapEstimate,
            repeats: u32,
        },
    }
}

impl Estimator {
    pub fn training() -> Self {
        Self::Training {}
    }

    pub fn cross_validation(scheme: Scheme) -> Self {
        Self::CrossValidation { scheme }
    }

    pub fn bootstrap(estimate: BootstrapEstimate, repeats: u32) -> Self {
        Self::Bootstrap { estimate, repeats }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum BootstrapEstimate {
    Corrected,
    OutOfBag,
    LeaveOneOut,
    E632,
    E632plus,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct StudyResult {
    pub candidates: Vec<StudyCandidate>,
    /// The candidate with the least mean true error, and the one that each estimator's mean favours.
    pub best: Option<usize>,
    pub favoured: Vec<Option<usize>>,
    /// For each estimator, by what share the true error of the candidate that it favours exceeds the best's.
    pub regret: Vec<Option<f64>>,
    /// The least error that any model can have: the noise, or the Bayes error.
    pub floor: f64,
    /// How many data sets are done.
    pub datasets: usize,
    pub seed: u32,
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct StudyCandidate {
    pub model: Model,
    /// For each data set, the true error of the fit to all its rows; and their mean.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub true_errors: Vec<f64>,
    pub true_error: Option<f64>,
    pub estimators: Vec<Performance>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct Performance {
    #[serde(serialize_with = "crate::schema::numbers")]
    pub estimates: Vec<f64>,
    pub mean: Option<f64>,
    /// The mean of estimate − true error.
    pub bias: Option<f64>,
    /// Of the estimates, across data sets.
    pub variance: Option<f64>,
    pub sd: Option<f64>,
    /// Against each data set's own true error.
    pub rmse: Option<f64>,
    /// For one data set, counting no shortcut.
    pub fits: usize,
}

/// The job of [`study`]. Each unit is a data set.
pub struct Study {
    draws: Draws,
    request: StudyRequest,
    candidates: Vec<Model>,
    floor: f64,
    first_truth: Truth,
    fits: Vec<usize>,
    /// For each data set: the true errors, then each estimator's estimates, by candidate.
    errors: Vec<Vec<Vec<f64>>>,
    notes: Vec<Notes>,
    /// What the first data set's splits show.
    split_warnings: Vec<Warning>,
}

pub fn study(request: &StudyRequest) -> Result<StudyResult> {
    Study::new(request)?.finish()
}

impl Estimator {
    fn scheme(&self) -> Option<&Scheme> {
        match self {
            Self::CrossValidation { scheme } => Some(scheme),
            _ => None,
        }
    }

    fn plan(&self, problem: &Problem) -> Result<Option<Plan>> {
        match self {
            Self::Training {} => Ok(None),
            Self::CrossValidation { scheme } => problem.plan(scheme).map(Some),
            Self::Bootstrap { repeats, .. } => problem.plan_within("", &Scheme::bootstrap(*repeats)).map(Some),
        }
    }
}

impl BootstrapEstimate {
    fn pick(self, all: &ErrorEstimates) -> Option<f64> {
        match self {
            Self::Corrected => all.corrected,
            Self::OutOfBag => all.out_of_bag,
            Self::LeaveOneOut => all.leave_one_out,
            Self::E632 => all.e632,
            Self::E632plus => all.e632plus,
        }
    }
}

fn truth_of(draws: &Draws, dataset: usize) -> Result<Truth> {
    let (table, mut stream) = draws.table(dataset)?;
    draws.population.truth(&table, &mut stream)
}

fn prepare(draws: &Draws, request: &StudyRequest, dataset: usize) -> Result<Problem> {
    let (table, _) = draws.table(dataset)?;
    let features = draws.population.features();
    let question = Question::new("y", &features, &request.models, draws.seeding_of(dataset));
    let schemes = || request.estimators.iter().filter_map(Estimator::scheme);
    let first = schemes().next();
    let shared = first.filter(|first| schemes().all(|scheme| scheme.clock() == first.clock()));
    let needs = Needs::default().complete("estimators", schemes().flat_map(Scheme::columns));
    // A model needs to know of a scheme only if it keeps time.
    Question { loss: request.loss, ..question }
        .under(shared.filter(|scheme| scheme.clock().is_some()))
        .prepare(&table, needs)
}

impl Study {
    pub fn new(request: &StudyRequest) -> Result<Self> {
        let draws = Draws::new(&request.population, request.n, request.datasets, request.seeding())?;
        let truth = truth_of(&draws, 0)?;
        let problem = prepare(&draws, request, 0)?;
        let candidates = problem.models.clone();
        limits::HELD.check(
            "The study",
            draws.datasets as f64 * (request.estimators.len() + 1) as f64 * (candidates.len() + 3) as f64,
        )?;
        let plan = |(i, estimator): (usize, &Estimator)| estimator.plan(&problem).within(&format!("estimators[{i}]"));
        let plans = request.estimators.iter().enumerate().map(plan).collect::<Result<Vec<_>>>()?;
        let resampling: f64 =
            plans.iter().flatten().map(|plan| problem.cost(plan, problem.scorer().can_shortcut(plan))).sum();
        draws.check_work(resampling + problem.candidates.cost(draws.rows as f64, 5000.0))?;
        let fits = |(plan, estimator): (&Option<Plan>, &Estimator)| {
            plan.as_ref().map_or(0, |plan| plan.splits)
                + usize::from(!matches!(estimator, Estimator::CrossValidation { .. }))
        };
        let mut split_warnings: Vec<Warning> = Vec::new();
        for warning in plans.iter().flatten().filter(|plan| !plan.is_bootstrap()).flat_map(Plan::all_warnings) {
            if split_warnings.iter().all(|known| known.code != warning.code) {
                split_warnings.push(warning);
            }
        }
        Ok(Self {
            split_warnings,
            floor: truth.floor(problem.loss),
            first_truth: truth,
            fits: plans.iter().zip(&request.estimators).map(fits).collect(),
            notes: vec![Notes::NONE; candidates.len()],
            request: request.clone(),
            errors: Vec::new(),
            draws,
            candidates,
        })
    }

    /// The true errors and the training errors of the fits to all rows.
    fn full_fits(&self, dataset: usize, problem: &Problem, notes: &mut [Notes]) -> Result<(Vec<f64>, Vec<f64>)> {
        let own = (!self.draws.population.has_fixed_truth()).then(|| truth_of(&self.draws, dataset)).transpose()?;
        let truth = own.as_ref().unwrap_or(&self.first_truth);
        let all = Sample::all(problem.rows());
        let rows = all.rows();
        let asked = [Rows::of(&truth.points), problem.data().at(&rows)];
        let fits = complete(problem.candidates.predict_where(&all, problem.seed(), &asked, &|_| true))?;
        add_notes(notes, fits.iter().map(|fit| fit.notes).collect());
        let training_error = |fit: &Predictions| {
            let on_rows = fit.slice(truth.points.rows()..fit.values().len());
            total(&problem.loss.each(&on_rows, problem.data().targets())) / rows.len() as f64
        };
        Ok(fits.iter().map(|fit| (truth.error(problem.loss, fit), training_error(fit))).unzip())
    }

    fn candidate(&self, candidate: usize) -> StudyCandidate {
        let series = |place: usize| self.errors.iter().map(|errors| errors[place][candidate]).collect::<Vec<f64>>();
        let true_errors = series(0);
        let performance = |(estimator, &fits)| Performance::new(series(estimator + 1), &true_errors, fits);
        StudyCandidate {
            model: self.candidates[candidate].clone(),
            true_error: finite(mean(&true_errors)),
            estimators: self.fits.iter().enumerate().map(performance).collect(),
            true_errors,
        }
    }
}

fn add_notes(all: &mut [Notes], more: Vec<Notes>) {
    all.iter_mut().zip(more).for_each(|(all, own)| *all |= own);
}

fn bootstrap_estimates(scorer: &Scorer, plan: &Plan, notes: &mut [Notes]) -> Result<Vec<ErrorEstimates>> {
    let mut tally = BagTally::default();
    for resample in [None].into_iter().chain((0..plan.splits).map(|index| Some(plan.train(index)))) {
        tally.add(scorer.targets().len(), complete(BagScores::new(scorer, &Reported::default(), resample))?);
    }
    add_notes(notes, tally.notes());
    Ok(tally.estimates())
}

impl Performance {
    fn new(estimates: Vec<f64>, true_errors: &[f64], fits: usize) -> Self {
        let misses: Vec<f64> = estimates.iter().zip(true_errors).map(|(estimate, truth)| estimate - truth).collect();
        let squares: Vec<f64> = misses.iter().map(|miss| miss * miss).collect();
        let variance = finite(variance(&estimates));
        Self {
            mean: finite(mean(&estimates)),
            bias: finite(mean(&misses)),
            variance,
            sd: variance.map(f64::sqrt),
            rmse: finite(mean(&squares).sqrt()),
            fits,
            estimates,
        }
    }
}

impl Job for Study {
    type Record = (Vec<Vec<f64>>, Vec<Notes>);
    type Output = StudyResult;

    fn units(&self) -> usize {
        self.draws.datasets
    }

    fn run(&self, dataset: usize) -> Result<Self::Record> {
        let problem = prepare(&self.draws, &self.request, dataset)?;
        let scorer = problem.scorer();
        let mut notes = vec![Notes::NONE; self.candidates.len()];
        let (true_errors, training) = self.full_fits(dataset, &problem, &mut notes)?;
        let mut errors = vec![true_errors];
        let mut by_repeats: Vec<(u32, Vec<ErrorEstimates>)> = Vec::new();
        for estimator in &self.request.estimators {
            errors.push(match (estimator, estimator.plan(&problem)?) {
                (Estimator::CrossValidation { .. }, Some(plan)) => {
                    let tally = Tally::of(&scorer, &plan, self.draws.datasets)?;
                    add_notes(&mut notes, tally.notes());
                    (0..notes.len()).map(|candidate| tally.errors.error(candidate).unwrap_or(f64::NAN)).collect()
                }
                (Estimator::Bootstrap { estimate, repeats }, Some(plan)) => {
                    let known = by_repeats.iter().position(|(other, _)| other == repeats);
                    if known.is_none() {
                        by_repeats.push((*repeats, bootstrap_estimates(&scorer, &plan, &mut notes)?));
                    }
                    let (_, estimates) = &by_repeats[known.unwrap_or(by_repeats.len() - 1)];
                    estimates.iter().map(|all| estimate.pick(all).unwrap_or(f64::NAN)).collect()
                }
                _ => training.clone(),
            });
        }
        Ok((errors, notes))
    }

    fn absorb(&mut self, (errors, notes): Self::Record) {
        self.errors.push(errors);
        add_notes(&mut self.notes, notes);
    }

    fn output(&self) -> StudyResult {
        let candidates: Vec<StudyCandidate> = (0..self.candidates.len()).map(|index| self.candidate(index)).collect();
        let best = least(candidates.iter().map(|candidate| candidate.true_error));
        let favoured: Vec<Option<usize>> = (0..self.fits.len())
            .map(|i| least(candidates.iter().map(|candidate| candidate.estimators[i].mean)))
            .collect();
        let regret =
            |chosen: &Option<usize>| finite(candidates[(*chosen)?].true_error? / candidates[best?].true_error? - 1.0);
        let names: Vec<&str> = self.candidates.iter().map(Model::name).collect();
        StudyResult {
            best,
            regret: favoured.iter().map(regret).collect(),
            favoured,
            floor: self.floor,
            datasets: self.errors.len(),
            seed: self.draws.seeding.seed,
            warnings: [self.split_warnings.clone(), fit_warnings(&names, &self.notes)].concat(),
            candidates,
        }
    }
}
