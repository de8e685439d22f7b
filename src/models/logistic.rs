//! Polynomial logistic regression, multinomial beyond two classes.

use super::basis::{Basis, SharedBasis};
use super::design::{Scale, combine, scaled_terms, term_count};
use super::newton::{Likelihood, Optimum, Slope};
use crate::data::Dataset;
use crate::diagnostic::Notes;
use crate::learn::learner::{Learner, Memory, Prediction};
use crate::math::gather;
use crate::math::kernels::{Matrix, RowSlices, gather_columns, stack, transform};
use crate::resample::Sample;
use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

pub(crate) struct Logistic {
    data: Rc<Dataset>,
    /// Each candidate's degree and lambda.
    path: Vec<(u32, f64)>,
    /// The basis of all rows, and each unpenalized candidate's optimum there. A finite optimum is
    /// unique, so starting from another changes only how soon it is reached.
    shared: OnceCell<(SharedBasis, Vec<Option<Slope>>)>,
}

/// A sample's classes, as the optimizer wants them.
struct Classes<'a> {
    present: Vec<usize>,
    indicators: Vec<Vec<f64>>,
    weights: Cow<'a, [f64]>,
}

impl<'a> Classes<'a> {
    fn new(data: &Dataset, weights: &'a [f64]) -> Self {
        let totals = data.class_weights(weights);
        let present: Vec<usize> = (0..data.classes).filter(|&class| totals[class] > 0.0).collect();
        let indicator = |&class: &usize| {
            let mut indicator = data.y.clone();
            transform(&mut indicator, |y| (y - class as f64).abs().if_below(0.5, 1.0, 0.0));
            indicator
        };
        Self { indicators: present[1..].iter().map(indicator).collect(), present, weights: weights.into() }
    }

    /// One copy of each of `rows`.
    fn at(&self, rows: &[u32]) -> Self {
        let indicators = self.indicators.iter().map(|indicator| gather(indicator, rows)).collect();
        Self { present: self.present.clone(), indicators, weights: vec![1.0; rows.len()].into() }
    }

    fn likelihood(&'a self, lines: &'a Matrix, terms: usize, lambda: f64) -> Likelihood<'a> {
        Likelihood { lines, terms, weights: &self.weights, indicators: &self.indicators, lambda }
    }
}

fn maximize(likelihood: &Likelihood, start: Option<Slope>) -> Optimum {
    // Under separation the end depends on the start, which must then owe nothing to held-out rows.
    let warm = start.map(|start| likelihood.maximize(start)).filter(|optimum| !optimum.separated);
    warm.unwrap_or_else(|| likelihood.maximize(likelihood.slope(vec![0.0; likelihood.size()])))
}

/// A long table is searched from the optimum of every so-manyth row, which saves its first steps.
const THINNING: usize = 11;

fn maximize_over_all(classes: &Classes, lines: &Matrix, terms: usize) -> Optimum {
    let likelihood = classes.likelihood(lines, terms, 0.0);
    let few: Vec<u32> = (0..classes.weights.len() / THINNING).map(|i| (i * THINNING) as u32).collect();
    let rough = (few.len() > 100 * likelihood.size())
        .then(|| maximize(&classes.at(&few).likelihood(&gather_columns(lines, &few), terms, 0.0), None));
    maximize(&likelihood, rough.filter(|rough| !rough.separated).map(|rough| likelihood.slope(rough.coefficients)))
}

impl Logistic {
    pub fn new(data: Rc<Dataset>, path: Vec<(u32, f64)>) -> Self {
        Self { data, path, shared: OnceCell::new() }
    }

    /// The highest degree among the unpenalized candidates.
    fn basis_degree(&self) -> u32 {
        self.path.iter().filter(|(_, lambda)| *lambda == 0.0).map(|&(degree, _)| degree).max().unwrap_or(0)
    }

    fn shared(&self) -> &(SharedBasis, Vec<Option<Slope>>) {
        self.shared.get_or_init(|| {
            let everyone = vec![1.0; self.data.rows()];
            let all = Classes::new(&self.data, &everyone);
            let shared = SharedBasis::new(&self.data, self.basis_degree());
            let basis = &shared.basis;
            let optimum = |&(degree, lambda): &(u32, f64)| {
                let optimum =
                    (lambda == 0.0).then(|| maximize_over_all(&all, &basis.lines, basis.span(&self.data, degree).0));
                optimum.filter(|optimum| !optimum.separated)?.last
            };
            let optima = self.path.iter().map(optimum).collect();
            (shared, optima)
        })
    }

    fn prediction(
        &self,
        classes: &Classes,
        lines: &Matrix,
        optimum: &Optimum,
        notes: Notes,
        rows: &[u32],
    ) -> Prediction {
        let mut scores = vec![vec![f64::NEG_INFINITY; rows.len()]; self.data.classes];
        scores[classes.present[0]].fill(0.0);
        let terms = optimum.coefficients.len() / classes.indicators.len();
        for (&class, coefficients) in classes.present[1..].iter().zip(optimum.coefficients.chunks(terms)) {
            scores[class] = combine(lines, coefficients, rows);
        }
        Prediction::from_scores(scores, notes | Notes::SEPARATION.when(optimum.separated))
    }
}

impl Learner for Logistic {
    fn predict(&self, train: &Sample, rows: &[u32]) -> Vec<Prediction> {
        let (data, classes) = (&self.data, Classes::new(&self.data, train.weights()));
        let (shared, optima) = self.shared();
        let is_weak = shared.factor(train).is_none();
        let own = is_weak.then(|| Basis::new(data, &classes.weights, self.basis_degree()));
        let basis = own.as_ref().unwrap_or(&shared.basis);
        let predict = |(&(degree, lambda), start): (&(u32, f64), &Option<Slope>)| {
            if lambda == 0.0 {
                let (terms, notes) = basis.span(data, degree);
                let likelihood = classes.likelihood(&basis.lines, terms, 0.0);
                let start = start.as_ref().filter(|start| !is_weak && start.coefficients.len() == likelihood.size());
                let start = start.map(|start| match train.lacks_only() {
                    Some(absent) => {
                        start.without(&classes.at(absent).likelihood(&gather_columns(&basis.lines, absent), terms, 0.0))
                    }
                    None => likelihood.slope(start.coefficients.clone()),
                });
                let optimum = maximize(&likelihood, start);
                return self.prediction(&classes, &basis.lines, &optimum, notes, rows);
            }
            let (ones, scaled) = (vec![1.0; data.points()], scaled_terms(data, &classes.weights, Scale::Train, degree));
            let lines =
                stack(data.points(), [&ones[..]].into_iter().chain((0..scaled.nrows()).map(|i| scaled.row_slice(i))));
            let optimum = maximize(&classes.likelihood(&lines, lines.nrows(), lambda), None);
            self.prediction(&classes, &lines, &optimum, Notes::NONE, rows)
        };
        self.path.iter().zip(optima).map(predict).collect()
    }

    fn cost(&self, train_rows: f64, _: f64) -> f64 {
        let size =
            |&(degree, _): &(u32, f64)| term_count(&self.data, degree) * self.data.classes.saturating_sub(1) as f64;
        self.path.iter().map(size).map(|size| 5.0 * (train_rows + size) * (size * size + 40.0)).sum()
    }

    fn memory(&self) -> Memory {
        let (points, classes) = (self.data.points() as f64, self.data.classes as f64);
        let terms = |degree| term_count(&self.data, degree);
        let hessian = |&(degree, _): &(u32, f64)| (terms(degree) * (classes - 1.0)).powi(2);
        let optima: f64 = self.path.iter().filter(|(_, lambda)| *lambda == 0.0).map(hessian).sum();
        let (shared, top) =
            (terms(self.basis_degree()), self.path.iter().map(|&(degree, _)| degree).max().unwrap_or(1));
        Memory {
            kept: (points + 2.0 * shared) * shared + optima,
            passing: points * (3.0 * terms(top) + 3.0 * classes + 10.0) + 6.0 * hessian(&(top, 0.0)),
        }
    }
}
