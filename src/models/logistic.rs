//! Polynomial logistic regression, multinomial beyond two classes.

use super::basis::{Basis, SharedBasis};
use super::design::{Scale, combine, scaled_terms, term_count};
use super::newton::{Likelihood, Optimum};
use crate::Notes;
use crate::dataset::Dataset;
use crate::learner::{Learner, Prediction};
use crate::math::kernels::{Lines, Matrix, stack, transform};
use crate::split::Sample;
use std::cell::OnceCell;
use std::rc::Rc;

pub(crate) struct Logistic {
    data: Rc<Dataset>,
    /// Each candidate's degree and lambda.
    path: Vec<(u32, f64)>,
    /// The basis of all rows, and each unpenalized candidate's optimum there. A finite optimum is
    /// unique, so starting from another changes only how soon it is reached.
    shared: OnceCell<(SharedBasis, Vec<Option<Optimum>>)>,
}

/// A sample's classes, as the optimizer wants them.
struct Classes {
    present: Vec<usize>,
    indicators: Vec<Vec<f64>>,
    weights: Vec<f64>,
}

impl Classes {
    fn new(data: &Dataset, weights: Vec<f64>) -> Self {
        let totals = data.class_weights(&weights);
        let present: Vec<usize> = (0..data.classes).filter(|&class| totals[class] > 0.0).collect();
        let indicator = |&class: &usize| {
            let mut indicator = data.y.clone();
            transform(&mut indicator, |y| (y - class as f64).abs().if_below(0.5, 1.0, 0.0));
            indicator
        };
        Self { indicators: present[1..].iter().map(indicator).collect(), present, weights }
    }

    fn maximize(&self, lines: &Matrix, terms: usize, lambda: f64, start: Option<&Optimum>) -> Optimum {
        let likelihood = Likelihood { lines, terms, weights: &self.weights, indicators: &self.indicators, lambda };
        let size = terms * self.indicators.len();
        let start = start.filter(|start| !start.separated && start.coefficients.len() == size);
        // Under separation the end depends on the start, which must then owe nothing to held-out rows.
        let warm =
            start.map(|start| likelihood.maximize(start.coefficients.clone())).filter(|optimum| !optimum.separated);
        warm.unwrap_or_else(|| likelihood.maximize(vec![0.0; size]))
    }
}

impl Logistic {
    pub fn new(data: Rc<Dataset>, path: Vec<(u32, f64)>) -> Self {
        Self { data, path, shared: OnceCell::new() }
    }

    /// The highest degree among the unpenalized candidates.
    fn basis_degree(&self) -> u32 {
        self.path.iter().filter(|(_, lambda)| *lambda == 0.0).map(|&(degree, _)| degree).max().unwrap_or(0)
    }

    fn shared(&self) -> &(SharedBasis, Vec<Option<Optimum>>) {
        self.shared.get_or_init(|| {
            let all = Classes::new(&self.data, vec![1.0; self.data.rows()]);
            let shared = SharedBasis::new(&self.data, self.basis_degree());
            let basis = &shared.basis;
            let optimum = |&(degree, lambda): &(u32, f64)| {
                (lambda == 0.0).then(|| all.maximize(&basis.lines, basis.span(&self.data, degree).0, 0.0, None))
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
        let is_weak = shared.factor(train, &classes.weights).is_none();
        let own = is_weak.then(|| Basis::new(data, &classes.weights, self.basis_degree()));
        let basis = own.as_ref().unwrap_or(&shared.basis);
        let predict = |(&(degree, lambda), start): (&(u32, f64), &Option<Optimum>)| {
            if lambda == 0.0 {
                let (terms, notes) = basis.span(data, degree);
                let optimum = classes.maximize(&basis.lines, terms, 0.0, start.as_ref().filter(|_| !is_weak));
                return self.prediction(&classes, &basis.lines, &optimum, notes, rows);
            }
            let (ones, scaled) = (vec![1.0; data.points()], scaled_terms(data, &classes.weights, Scale::Train, degree));
            let lines =
                stack(data.points(), [&ones[..]].into_iter().chain((0..scaled.nrows()).map(|i| scaled.line(i))));
            self.prediction(&classes, &lines, &classes.maximize(&lines, lines.nrows(), lambda, None), Notes::NONE, rows)
        };
        self.path.iter().zip(optima).map(predict).collect()
    }

    fn cost(&self, train_rows: f64, _: f64) -> f64 {
        let size =
            |&(degree, _): &(u32, f64)| term_count(&self.data, degree) * self.data.classes.saturating_sub(1) as f64;
        self.path.iter().map(size).map(|size| 5.0 * (train_rows + size) * (size * size + 40.0)).sum()
    }
}
