//! Ridge regression, or its logistic counterpart, for tables with very many features or classes.

use super::Model;
use super::registry::declare::model;
use super::registry::family::{Family, Predicts, Setting, check_positive};
use super::registry::suggestion::{Suggestion, TableShape};
use crate::data::{Data, Rows};
use crate::diagnostic::{Result, limits};
use crate::fitting::design::{Design, Scale, with_intercept};
use crate::fitting::row_space::RowSpace;
use crate::learn::{FitDescription, Fitted, Memory, Predictions, Prepared, Seed, Staged, complete, pause};
use crate::math::elementwise::indicator;
use crate::math::kernels::{RowSlices, add_combination, gather_columns};
use crate::math::penalized::PenalizedProblem;
use crate::math::{gather, order};
use crate::resample::Sample;

/// About how many steps a logistic fit takes from the fit at the penalty before.
const USUAL_STEPS: f64 = 15.0;

model! {
    /// The fit of `ridge` for numbers and of `logistic` for classes, on any number of features.
    Penalized "penalized" {
        required { lambda: f64 }
    }
}

impl Model {
    pub fn penalized(lambdas: impl IntoIterator<Item = f64>) -> Self {
        Self::Penalized { lambda: Some(lambdas.into_iter().collect()), features: None }
    }
}

impl Family for Penalized {
    const PREDICTS: Predicts = Predicts::Either;

    fn prepare(path: &[Self], data: &Data, _: &Setting) -> Result<Box<dyn Prepared>> {
        let width = data.coded_width() as f64;
        limits::TERMS.check("The penalized model", width.min(data.rows() as f64))?;
        limits::HELD.check("The penalized model's design", width * data.rows() as f64)?;
        let lambdas = path.iter().map(|candidate| candidate.lambda).collect();
        Ok(Box::new(PreparedPenalized { data: data.clone(), lambdas }))
    }

    /// A row's squared length grows with the width, and the useful penalties with it.
    fn suggest(shape: &TableShape) -> Option<Suggestion> {
        let scale = libm::exp10(libm::log10(shape.width / 100.0).floor().max(0.0)).round();
        let (label, lambdas) = match shape.task.is_regression() {
            true => ("Wide ridge", &[1e4, 3000.0, 1000.0, 300.0, 100.0, 10.0, 1.0][..]),
            false => ("Penalized logistic", &[1000.0, 300.0, 100.0, 30.0, 10.0, 1.0, 0.1][..]),
        };
        let suggestion = Suggestion::new(label, Model::penalized(lambdas.iter().map(|lambda| lambda * scale)));
        // On a long table of numbers it would only repeat `ridge`.
        (!shape.task.is_regression() || shape.width > shape.rows).then(|| suggestion.along("lambda", "penalty λ"))
    }

    fn check(&self) -> Result<()> {
        check_positive("lambda", self.lambda)
    }

    fn shares_fit_with(&self, _: &Self) -> bool {
        true
    }

    fn complexity(&self) -> Vec<f64> {
        vec![-self.lambda]
    }
}

struct PreparedPenalized {
    data: Data,
    lambdas: Vec<f64>,
}

struct FittedPenalized {
    data: Data,
    design: Design,
    /// The classes that the sample has; none in regression.
    present: Vec<usize>,
    /// For each penalty, the intercept and the coefficients: of the target, or of each class that is present.
    path: Vec<Vec<Vec<f64>>>,
}

impl PreparedPenalized {
    async fn fit_path(&self, train: &Sample) -> Result<Box<dyn Fitted>> {
        let Self { data, lambdas } = self;
        let rows = train.rows();
        let (design, terms) = Design::fit(data, train.weights(), Scale::Train, 1);
        let mut terms = gather_columns(&terms, &rows);
        let mut row_space = None;
        if terms.nrows() > rows.len() {
            let (space, coordinates) = RowSpace::new(&terms);
            (row_space, terms) = (Some(space), coordinates);
        }
        let problem = PenalizedProblem::new(with_intercept(&terms), gather(train.weights(), &rows));
        let targets = gather(data.targets(), &rows);
        let present: Vec<usize> =
            (0..data.task().classes()).filter(|&class| targets.contains(&(class as f64))).collect();
        let indicators: Vec<Vec<f64>> = present.iter().map(|&class| indicator(&targets, class as f64)).collect();
        // Each of two classes takes half the log-odds, so the penalty is doubled to equal `logistic`'s.
        let strength = if present.len() == 2 { 2.0 } else { 1.0 };

        let mut path = vec![Vec::new(); lambdas.len()];
        let mut solution = vec![0.0; present.len() * problem.terms()];
        for member in order(lambdas).into_iter().rev().map(|member| member as usize) {
            pause().await;
            solution = match data.task().is_regression() {
                true => problem.least_squares(&targets, lambdas[member]),
                false => problem.logistic(&indicators, strength * lambdas[member], solution),
            };
            let of_terms = |own: &[f64]| match &row_space {
                Some(space) => [&own[..1], &space.coefficients(&own[1..])].concat(),
                None => own.to_vec(),
            };
            path[member] = solution.chunks(problem.terms()).map(of_terms).collect();
        }
        Ok(Box::new(FittedPenalized { data: data.clone(), design, present, path }))
    }

    fn outputs(&self) -> f64 {
        self.data.task().classes().max(1) as f64
    }
}

impl Prepared for PreparedPenalized {
    fn fit(&self, train: &Sample, _: Seed) -> Result<Box<dyn Fitted>> {
        complete(self.fit_path(train))
    }

    fn fit_in_stages<'a>(&'a self, train: &'a Sample, _: Seed) -> Staged<'a, Box<dyn Fitted>> {
        Box::pin(self.fit_path(train))
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        let width = self.data.coded_width() as f64;
        let terms = width.min(train_rows) + 1.0;
        let steps = if self.data.task().is_regression() { 1.0 } else { USUAL_STEPS };
        let per_step = self.outputs() * (2.0 * train_rows * (terms + 20.0) + 4.0 * terms * terms);
        let per_penalty = terms.powi(3) / 3.0 + steps * per_step + self.outputs() * width * (terms + test_rows);
        train_rows * width * (terms + 30.0) + self.lambdas.len() as f64 * per_penalty
    }

    fn memory(&self) -> Memory {
        let rows = self.data.rows() as f64;
        let width = self.data.coded_width() as f64 + 1.0;
        let terms = width.min(rows);
        let coefficients = (self.lambdas.len() as f64 * width + 24.0 * terms + 3.0 * rows) * self.outputs();
        Memory { shared: 0.0, per_fit: rows * (3.0 * width + 10.0) + 5.0 * terms * terms + coefficients }
    }
}

impl Fitted for FittedPenalized {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        let terms = self.design.apply(rows);
        let combine = |coefficients: &Vec<f64>| {
            let mut sums = vec![coefficients[0]; terms.ncols()];
            add_combination(&mut sums, &coefficients[1..], terms.entries(), terms.ncols());
            sums
        };
        let predict = |outputs: &Vec<Vec<f64>>| {
            if self.present.is_empty() {
                return Predictions::numbers(combine(&outputs[0]));
            }
            let mut scores = vec![vec![f64::NEG_INFINITY; terms.ncols()]; self.data.task().classes()];
            self.present.iter().zip(outputs).for_each(|(&class, own)| scores[class] = combine(own));
            Predictions::from_scores(scores)
        };
        Ok(self.path.iter().map(predict).collect())
    }

    /// For a number, or for the log-odds of the event among two classes.
    fn describe(&self, candidate: usize) -> FitDescription {
        let weights: Vec<f64> = match &self.path[candidate][..] {
            [own] => own.clone(),
            [first, second] if self.data.task().classes() == 2 => {
                let sign = if self.data.positive() == 1 { 1.0 } else { -1.0 };
                first.iter().zip(second).map(|(first, second)| sign * (second - first)).collect()
            }
            _ => return FitDescription::default(),
        };
        FitDescription::with_coefficients(self.design.coefficients(weights[0], &weights[1..]))
    }
}
