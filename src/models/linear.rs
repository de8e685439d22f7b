//! Polynomial least squares. One basis serves all samples, and one small factor per sample serves all degrees.

use super::basis::{Basis, SharedBasis};
use super::design::{centred_targets, term_count};
use crate::data::Dataset;
use crate::diagnostic::Notes;
use crate::learn::learner::{Learner, Memory, Prediction, Smoother};
use crate::math::cholesky::Cholesky;
use crate::math::kernels::{RowSlices, add_scaled, gather_columns, gram, times, update};
use crate::resample::Sample;
use std::cell::OnceCell;
use std::rc::Rc;

/// What `Basis::span` gives for one degree.
type Span = (usize, Notes);

pub(crate) struct Linear {
    data: Rc<Dataset>,
    degrees: Vec<u32>,
    shared: OnceCell<(SharedBasis, Vec<Span>)>,
}

impl Linear {
    pub fn new(data: Rc<Dataset>, degrees: Vec<u32>) -> Self {
        Self { data, degrees, shared: OnceCell::new() }
    }

    fn top_degree(&self) -> u32 {
        self.degrees.iter().copied().max().unwrap_or(1)
    }

    fn spans(&self, basis: &Basis) -> Vec<Span> {
        self.degrees.iter().map(|&degree| basis.span(&self.data, degree)).collect()
    }

    fn shared(&self) -> &(SharedBasis, Vec<Span>) {
        self.shared.get_or_init(|| {
            let shared = SharedBasis::new(&self.data, self.top_degree());
            let spans = self.spans(&shared.basis);
            (shared, spans)
        })
    }

    /// Adds one orthogonal term at a time, and reads off each degree on the way.
    fn fit(
        &self,
        (basis, spans): (&Basis, &[Span]),
        factor: &Cholesky,
        weights: &[f64],
        rows: &[u32],
        leverages: bool,
    ) -> Vec<Smoother> {
        let (targets, centre) = centred_targets(&self.data, weights);
        let mut effects = times(&basis.lines, &targets);
        factor.forward(&mut effects);
        let orthogonal = factor.whiten(gather_columns(&basis.lines, rows));
        let mut fits: Vec<Smoother> =
            spans.iter().map(|&(_, notes)| Smoother { notes, ..Smoother::default() }).collect();
        let (mut fitted, mut leverages) = (vec![centre; rows.len()], vec![0.0; if leverages { rows.len() } else { 0 }]);
        for (i, &effect) in effects.iter().enumerate() {
            let line = orthogonal.row_slice(i);
            add_scaled(&mut fitted, effect, line);
            update(&mut leverages, line, |leverage, value| leverage + value * value);
            for (fit, _) in fits.iter_mut().zip(spans).filter(|(_, span)| span.0 == i + 1) {
                (fit.fitted, fit.leverages) = (fitted.clone(), leverages.clone());
            }
        }
        fits
    }
}

impl Learner for Linear {
    fn predict(&self, train: &Sample, rows: &[u32]) -> Vec<Prediction> {
        let (weights, (shared, spans)) = (train.weights(), self.shared());
        let fits = match shared.factor(train) {
            Some(factor) => self.fit((&shared.basis, spans), &factor, weights, rows, false),
            None => {
                let basis = Basis::new(&self.data, weights, self.top_degree());
                let factor = Cholesky::new(gram(&basis.lines, weights), 0.0);
                self.fit((&basis, &self.spans(&basis)), &factor, weights, rows, false)
            }
        };
        fits.into_iter().map(|fit| Prediction::numbers(fit.fitted, fit.notes)).collect()
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        let terms = term_count(&self.data, self.top_degree());
        (train_rows + test_rows + terms) * terms * terms
    }

    fn memory(&self) -> Memory {
        let (terms, points) = (term_count(&self.data, self.top_degree()), self.data.points() as f64);
        Memory { kept: (points + 2.0 * terms) * terms, passing: (points + 2.0 * terms) * (2.0 * terms + 10.0) }
    }

    fn has_shortcut(&self) -> bool {
        true
    }

    fn smooth(&self) -> Vec<Smoother> {
        let ((SharedBasis { basis, gram }, spans), all) = (self.shared(), Sample::all(self.data.rows()));
        let mut fits = self.fit((basis, spans), &Cholesky::new(gram.clone(), 0.0), all.weights(), &all.rows(), true);
        fits.iter_mut().for_each(|fit| fit.hold_out(&self.data.y));
        fits
    }
}
