//! Classes as normal distributions, which LDA and QDA share.

use super::coding::Coding;
use crate::data::{Data, Rows};
use crate::diagnostic::{Notes, Result};
use crate::learn::{Constant, Fitted, Memory, Predictions, Prepared, Seed};
use crate::math::cholesky::Cholesky;
use crate::math::gather;
use crate::math::kernels::{Matrix, RowSlices, gather_columns, gram, rescale, stack};
use crate::math::moments::{total, weighted_mean};
use crate::resample::Sample;

/// A feature is aliased if the earlier ones leave less than this share of its variance.
const ALIASED: f64 = 1e-11;

#[derive(Clone, Copy)]
pub(crate) enum Covariance {
    Pooled,
    ByClass,
}

pub(crate) struct Discriminant {
    pub data: Data,
    pub covariance: Covariance,
}

struct Moments {
    size: f64,
    means: Vec<f64>,
    scatter: Matrix,
}

/// One class's distribution, over the features that are kept.
struct Density {
    means: Vec<f64>,
    covariance: Cholesky,
    /// The log of its prior times its peak, up to a constant.
    log_peak: f64,
}

struct FittedDiscriminant {
    coding: Coding,
    /// The coded features that are not aliased.
    kept: Vec<usize>,
    /// `None` for a class that the sample lacks.
    classes: Vec<Option<Density>>,
}

fn centred(mut features: Matrix, means: &[f64]) -> Matrix {
    for (i, &mean) in means.iter().enumerate() {
        rescale(features.row_slice_mut(i), mean, 1.0);
    }
    features
}

impl Moments {
    fn new(coded: &Matrix, members: &[u32], weights: &[f64]) -> Self {
        let own = gather_columns(coded, members);
        let weights = gather(weights, members);
        let means: Vec<f64> = (0..own.nrows()).map(|i| weighted_mean(own.row_slice(i), &weights)).collect();
        Self { size: total(&weights), scatter: gram(&centred(own, &means), &weights), means }
    }
}

impl Density {
    /// `None` if the covariance, which is `scatter` over its degrees of `freedom`, is singular.
    fn new(class: &Moments, scatter: &Matrix, freedom: f64, kept: &[usize]) -> Option<Self> {
        let matrix = Matrix::from_shape_fn((kept.len(), kept.len()), |(i, j)| scatter[(kept[i], kept[j])] / freedom);
        let covariance = Some(Cholesky::new(matrix, ALIASED / 10.0)).filter(Cholesky::is_full_rank)?;
        let log_volume: f64 = (0..kept.len()).map(|i| libm::log(covariance.pivot(i))).sum();
        let means = kept.iter().map(|&i| class.means[i]).collect();
        Some(Self { means, covariance, log_peak: libm::log(class.size) - log_volume })
    }

    fn log_at(&self, features: &Matrix) -> Vec<f64> {
        let whitened = self.covariance.whiten(centred(features.clone(), &self.means));
        let mut scores = vec![self.log_peak; features.ncols()];
        for i in 0..whitened.nrows() {
            scores.iter_mut().zip(whitened.row_slice(i)).for_each(|(score, z)| *score -= z * z / 2.0);
        }
        scores
    }
}

impl Discriminant {
    fn moments(&self, coding: &Coding, train: &Sample) -> Vec<Option<Moments>> {
        let coded = coding.apply(Rows::of(self.data.features()));
        let mut members = vec![Vec::new(); self.data.task().classes()];
        train.rows().into_iter().for_each(|row| members[self.data.targets()[row as usize] as usize].push(row));
        members.iter().map(|rows| (!rows.is_empty()).then(|| Moments::new(&coded, rows, train.weights()))).collect()
    }
}

impl Prepared for Discriminant {
    fn fit(&self, train: &Sample, _: Seed) -> Result<Box<dyn Fitted>> {
        let coding = Coding::new(&self.data, train.weights());
        let moments = self.moments(&coding, train);
        let present = || moments.iter().flatten();
        let pooled = present().fold(Matrix::zeros((coding.width(), coding.width())), |sum, class| sum + &class.scatter);
        let pooled_freedom: f64 = present().map(|class| class.size - 1.0).sum();
        let kept = Cholesky::new(pooled.clone(), ALIASED).kept();
        let density = |class: &Moments| match self.covariance {
            Covariance::Pooled => Density::new(class, &pooled, pooled_freedom, &kept),
            Covariance::ByClass => Density::new(class, &class.scatter, class.size - 1.0, &kept),
        };
        let classes: Vec<Option<Density>> = moments.iter().map(|class| density(class.as_ref()?)).collect();
        if classes.iter().flatten().count() < present().count() {
            return Ok(Box::new(Constant::failed(self.data.task())));
        }
        Ok(Box::new(FittedDiscriminant { coding, kept, classes }))
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        let width = self.data.coded_width() as f64 + 3.0;
        (train_rows + (test_rows + width) * self.data.task().classes() as f64) * width * width
    }

    fn memory(&self) -> Memory {
        let width = self.data.coded_width() as f64;
        let classes = self.data.task().classes() as f64;
        let by_row = self.data.rows() as f64 * (3.0 * width + 2.0 * classes + 10.0);
        Memory { shared: 0.0, per_fit: by_row + (2.0 * classes + 3.0) * width * width }
    }
}

impl Fitted for FittedDiscriminant {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        let coded = self.coding.apply(rows);
        let features = stack(rows.count(), self.kept.iter().map(|&i| coded.row_slice(i)));
        let scores = self.classes.iter().map(|class| match class {
            Some(density) => density.log_at(&features),
            None => vec![f64::NEG_INFINITY; rows.count()],
        });
        let notes = Notes::RANK_DEFICIENT.when(self.kept.len() < self.coding.width());
        Ok(vec![Predictions::from_scores(scores.collect()).with_notes(notes)])
    }
}
