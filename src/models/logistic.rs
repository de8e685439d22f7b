//! Polynomial logistic regression, multinomial beyond two classes.

use super::Model;
use super::registry::declare::model;
use super::registry::family::{Family, Predicts, Setting, check_not_negative};
use super::registry::suggestion::{Suggestion, TableShape};
use crate::data::{Data, Rows};
use crate::diagnostic::{Notes, Result};
use crate::fitting::basis::{Basis, SharedBasis};
use crate::fitting::design::{Design, Scale, check_degree, check_size, with_intercept};
use crate::fitting::monomials::term_count;
use crate::learn::{Coefficient, FitDescription, Fitted, Memory, Predictions, Prepared, Seed};
use crate::math::elementwise::indicator;
use crate::math::gather;
use crate::math::kernels::{Matrix, RowSlices, add_scaled, gather_columns};
use crate::math::newton::{Derivatives, Likelihood, Optimum};
use crate::resample::Sample;
use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

model! {
    /// Logistic regression, with a ridge penalty of `lambda`.
    Logistic "logistic" {
        defaults { degree: u32 = 1, lambda: f64 = 0.0 }
    }
}

impl Model {
    /// Unpenalized logistic regression of these degrees.
    pub fn logistic(degrees: impl IntoIterator<Item = u32>) -> Self {
        Self::Logistic { degree: Some(degrees.into_iter().collect()), lambda: None, features: None }
    }
}

impl Family for Logistic {
    const PREDICTS: Predicts = Predicts::Classes;

    fn prepare(path: &[Self], data: &Data, _: &Setting) -> Result<Box<dyn Prepared>> {
        check_size("logistic", data, top_degree(path.iter()), data.task().classes().max(2) - 1)?;
        Ok(Box::new(PreparedLogistic { data: data.clone(), path: path.to_vec(), shared: OnceLock::new() }))
    }

    fn suggest(shape: &TableShape) -> Option<Suggestion> {
        Some(Suggestion::new("Logistic", Model::logistic(shape.degrees(3))).along("degree", "degree").usual_if(true))
    }

    fn check(&self) -> Result<()> {
        check_degree(self.degree, 1)?;
        check_not_negative("lambda", self.lambda)
    }

    fn shares_fit_with(&self, _: &Self) -> bool {
        true
    }

    fn complexity(&self) -> Vec<f64> {
        vec![self.degree.into(), -self.lambda]
    }
}

fn top_degree<'a>(candidates: impl Iterator<Item = &'a Logistic>) -> u32 {
    candidates.map(|candidate| candidate.degree).max().unwrap_or(0)
}

struct PreparedLogistic {
    data: Data,
    path: Vec<Logistic>,
    /// The basis of all rows, and each unpenalized candidate's optimum there. A finite optimum is
    /// unique, so starting from another changes only how soon it is reached.
    shared: OnceLock<(SharedBasis, Vec<Option<Derivatives>>)>,
}

struct FittedLogistic {
    basis: Arc<Basis>,
    data: Data,
    /// The classes that the sample has. The first is the reference.
    present: Vec<usize>,
    path: Vec<Coefficients>,
}

struct Coefficients {
    degree: u32,
    /// A penalty is on scaled terms. Without one, the terms are those of the basis.
    design: Option<Design>,
    /// Of each class but the reference, end to end.
    values: Vec<f64>,
    notes: Notes,
}

/// A sample's classes, as the optimizer wants them.
struct Classes<'a> {
    present: Vec<usize>,
    indicators: Vec<Vec<f64>>,
    weights: Cow<'a, [f64]>,
}

impl<'a> Classes<'a> {
    fn new(data: &Data, weights: &'a [f64]) -> Self {
        let totals = data.class_weights(weights);
        let present: Vec<usize> = (0..data.task().classes()).filter(|&class| totals[class] > 0.0).collect();
        let indicators = present[1..].iter().map(|&class| indicator(data.targets(), class as f64)).collect();
        Self { indicators, present, weights: weights.into() }
    }

    /// One copy of each of `rows`.
    fn at(&self, rows: &[u32]) -> Self {
        let indicators = self.indicators.iter().map(|indicator| gather(indicator, rows)).collect();
        Self { present: self.present.clone(), indicators, weights: vec![1.0; rows.len()].into() }
    }

    fn likelihood(&'a self, design: &'a Matrix, terms: usize, lambda: f64) -> Likelihood<'a> {
        Likelihood { design, terms, weights: &self.weights, indicators: &self.indicators, lambda }
    }
}

fn maximize(likelihood: &Likelihood, start: Option<Derivatives>) -> Optimum {
    // Under separation the end depends on the start, which must then owe nothing to held-out rows.
    let warm = start.map(|start| likelihood.maximize(start)).filter(|optimum| !optimum.separated);
    warm.unwrap_or_else(|| likelihood.maximize(likelihood.derivatives(vec![0.0; likelihood.size()])))
}

/// A long table starts from the optimum of one row in this many, which saves its first steps.
const THINNING: usize = 11;

fn maximize_over_all(classes: &Classes, design: &Matrix, terms: usize) -> Optimum {
    let likelihood = classes.likelihood(design, terms, 0.0);
    let few: Vec<u32> = (0..classes.weights.len() / THINNING).map(|i| (i * THINNING) as u32).collect();
    let rough = (few.len() > 100 * likelihood.size())
        .then(|| maximize(&classes.at(&few).likelihood(&gather_columns(design, &few), terms, 0.0), None));
    maximize(
        &likelihood,
        rough.filter(|rough| !rough.separated).map(|rough| likelihood.derivatives(rough.coefficients)),
    )
}

impl PreparedLogistic {
    fn unpenalized(&self) -> impl Iterator<Item = &Logistic> {
        self.path.iter().filter(|candidate| candidate.lambda == 0.0)
    }

    fn shared(&self) -> &(SharedBasis, Vec<Option<Derivatives>>) {
        self.shared.get_or_init(|| {
            let everyone = vec![1.0; self.data.rows()];
            let all = Classes::new(&self.data, &everyone);
            let shared = SharedBasis::new(&self.data, top_degree(self.unpenalized()));
            let optimum = |&Logistic { degree, lambda }: &Logistic| {
                let terms = shared.basis.span(&self.data, degree).vectors;
                let optimum = (lambda == 0.0).then(|| maximize_over_all(&all, &shared.basis.vectors, terms));
                optimum.filter(|optimum| !optimum.separated)?.last
            };
            let optima = self.path.iter().map(optimum).collect();
            (shared, optima)
        })
    }

    /// `start` is the optimum of all rows, in the same basis.
    fn fit_unpenalized(
        &self,
        degree: u32,
        basis: &Basis,
        (train, classes): (&Sample, &Classes),
        start: Option<&Derivatives>,
    ) -> Coefficients {
        let span = basis.span(&self.data, degree);
        let likelihood = classes.likelihood(&basis.vectors, span.vectors, 0.0);
        let start = start.filter(|start| start.coefficients.len() == likelihood.size());
        let start = start.map(|start| match train.few_absent_rows() {
            Some(absent) => start.without(&classes.at(absent).likelihood(
                &gather_columns(&basis.vectors, absent),
                span.vectors,
                0.0,
            )),
            None => likelihood.derivatives(start.coefficients.clone()),
        });
        let optimum = maximize(&likelihood, start);
        let notes = span.notes | Notes::SEPARATION.when(optimum.separated);
        Coefficients { degree, design: None, values: optimum.coefficients, notes }
    }

    fn fit_penalized(&self, degree: u32, lambda: f64, classes: &Classes) -> Coefficients {
        let (design, terms) = Design::fit(&self.data, &classes.weights, Scale::Train, degree);
        let terms = with_intercept(&terms);
        let optimum = maximize(&classes.likelihood(&terms, terms.nrows(), lambda), None);
        Coefficients { degree, design: Some(design), values: optimum.coefficients, notes: Notes::NONE }
    }

    fn coefficient_count(&self, degree: u32) -> f64 {
        term_count(&self.data, degree) * self.data.task().classes().saturating_sub(1) as f64
    }
}

impl Prepared for PreparedLogistic {
    fn fit(&self, train: &Sample, _: Seed) -> Result<Box<dyn Fitted>> {
        let classes = Classes::new(&self.data, train.weights());
        let (shared, optima) = self.shared();
        let can_share = shared.factor(train).is_some();
        let basis = match can_share {
            true => shared.basis.clone(),
            false => Arc::new(Basis::new(&self.data, train.weights(), top_degree(self.unpenalized()))),
        };
        let fit = |(&Logistic { degree, lambda }, start): (&Logistic, &Option<Derivatives>)| match lambda == 0.0 {
            true => self.fit_unpenalized(degree, &basis, (train, &classes), start.as_ref().filter(|_| can_share)),
            false => self.fit_penalized(degree, lambda, &classes),
        };
        let path = self.path.iter().zip(optima).map(fit).collect();
        Ok(Box::new(FittedLogistic { basis, data: self.data.clone(), present: classes.present, path }))
    }

    fn cost(&self, train_rows: f64, _: f64) -> f64 {
        let sizes = self.path.iter().map(|candidate| self.coefficient_count(candidate.degree));
        sizes.map(|size| 5.0 * (train_rows + size) * (size * size + 40.0)).sum()
    }

    fn memory(&self) -> Memory {
        let rows = self.data.rows() as f64;
        let classes = self.data.task().classes() as f64;
        let hessian = |degree| self.coefficient_count(degree).powi(2);
        let optima: f64 = self.unpenalized().map(|candidate| hessian(candidate.degree)).sum();
        let basis = term_count(&self.data, top_degree(self.unpenalized()));
        let top = top_degree(self.path.iter());
        let coefficients = 4.0 * self.path.len() as f64 * self.coefficient_count(top);
        Memory {
            shared: (rows + 2.0 * basis) * basis + optima,
            per_fit: rows * (3.0 * term_count(&self.data, top) + 3.0 * classes + 10.0)
                + 6.0 * hessian(top)
                + coefficients,
        }
    }
}

impl FittedLogistic {
    fn predict_from(&self, terms: &Matrix, coefficients: &Coefficients) -> Predictions {
        let mut logits = vec![vec![f64::NEG_INFINITY; terms.ncols()]; self.data.task().classes()];
        self.present.iter().for_each(|&class| logits[class].fill(0.0));
        let others = &self.present[1..];
        for (&class, own) in others.iter().zip(coefficients.values.chunks(coefficients.values.len() / others.len())) {
            own.iter().enumerate().for_each(|(i, &value)| add_scaled(&mut logits[class], value, terms.row_slice(i)));
        }
        Predictions::from_scores(logits).with_notes(coefficients.notes)
    }
}

impl Fitted for FittedLogistic {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        let basis = self.basis.at(rows);
        let predict = |coefficients: &Coefficients| match &coefficients.design {
            Some(design) => self.predict_from(&with_intercept(&design.apply(rows)), coefficients),
            None => self.predict_from(&basis, coefficients),
        };
        Ok(self.path.iter().map(predict).collect())
    }

    fn describe(&self, candidate: usize) -> FitDescription {
        let Coefficients { degree, design, values, .. } = &self.path[candidate];
        let others = &self.present[1..];
        let of_class = |(&class, weights): (&usize, &[f64])| {
            let mut coefficients = match design {
                Some(design) => design.coefficients(weights[0], &weights[1..]),
                None => self.basis.coefficients(*degree, weights, 0.0),
            };
            for Coefficient { name, value } in &mut coefficients {
                if others.len() > 1 {
                    *name = format!("{}: {name}", self.data.class_names()[class]);
                } else if class != self.data.positive() {
                    *value = value.map(|value| -value);
                }
            }
            coefficients
        };
        let by_class = others.iter().zip(values.chunks(values.len() / others.len()));
        FitDescription::with_coefficients(by_class.flat_map(of_class).collect())
    }
}
