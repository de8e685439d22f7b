//! Linear and quadratic discriminant analysis.

use super::design::coded;
use crate::data::Dataset;
use crate::diagnostic::Notes;
use crate::learn::learner::{Learner, Memory, Prediction};
use crate::math::cholesky::Cholesky;
use crate::math::gather;
use crate::math::kernels::{Matrix, RowSlices, gather_columns, gram, stack};
use crate::math::moments::{total, weighted_mean};
use crate::resample::Sample;
use std::rc::Rc;

/// A feature is aliased if the earlier ones leave less than this share of its variance.
const ALIASED: f64 = 1e-11;

pub(crate) struct Discriminant {
    pub data: Rc<Dataset>,
    pub quadratic: bool,
}

struct Class {
    size: f64,
    means: Vec<f64>,
    scatter: Matrix,
}

impl Class {
    fn new(points: &Matrix, members: &[u32], weights: &[f64]) -> Self {
        let (own, weights) = (gather_columns(points, members), gather(weights, members));
        let means: Vec<f64> = (0..own.nrows()).map(|i| weighted_mean(own.row_slice(i), &weights)).collect();
        Self { size: total(&weights), scatter: gram(&centred(own, &means), &weights), means }
    }
}

fn centred(mut lines: Matrix, means: &[f64]) -> Matrix {
    for (i, mean) in means.iter().enumerate() {
        lines.row_slice_mut(i).iter_mut().for_each(|value| *value -= mean);
    }
    lines
}

impl Learner for Discriminant {
    fn predict(&self, train: &Sample, rows: &[u32]) -> Vec<Prediction> {
        let (data, weights) = (&self.data, train.weights());
        let points = coded(data, weights);
        let mut members = vec![Vec::new(); data.classes];
        train.rows().into_iter().for_each(|row| members[data.y[row as usize] as usize].push(row));
        let classes: Vec<Option<Class>> = members
            .iter()
            .map(|members| (!members.is_empty()).then(|| Class::new(&points, members, weights)))
            .collect();

        let width = points.nrows();
        let pooled = classes.iter().flatten().fold(Matrix::zeros((width, width)), |sum, class| sum + &class.scatter);
        let pooled_freedom: f64 = classes.iter().flatten().map(|class| class.size - 1.0).sum();
        let kept = Cholesky::new(pooled.clone(), ALIASED).kept();
        let asked = stack(rows.len(), kept.iter().map(|&i| gather(points.row_slice(i), rows)));

        let score = |class: &Option<Class>| {
            let Some(class) = class else {
                return Some(vec![f64::NEG_INFINITY; rows.len()]);
            };
            let (scatter, freedom) =
                if self.quadratic { (&class.scatter, class.size - 1.0) } else { (&pooled, pooled_freedom) };
            let covariance =
                Matrix::from_shape_fn((kept.len(), kept.len()), |(i, j)| scatter[(kept[i], kept[j])] / freedom);
            let factor = Some(Cholesky::new(covariance, ALIASED / 10.0)).filter(Cholesky::is_full_rank)?;
            let means: Vec<f64> = kept.iter().map(|&i| class.means[i]).collect();
            let whitened = factor.whiten(centred(asked.clone(), &means));
            let log_volume: f64 = (0..kept.len()).map(|i| libm::log(factor.pivot(i))).sum();
            let mut scores = vec![libm::log(class.size) - log_volume; rows.len()];
            for i in 0..kept.len() {
                scores.iter_mut().zip(whitened.row_slice(i)).for_each(|(score, z)| *score -= z * z / 2.0);
            }
            Some(scores)
        };
        vec![match classes.iter().map(score).collect::<Option<Vec<_>>>() {
            Some(scores) => Prediction::from_scores(scores, Notes::RANK_DEFICIENT.when(kept.len() < width)),
            None => Prediction::failed(rows.len(), data.classes),
        }]
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        let width = self.data.coded_width() as f64 + 3.0;
        (train_rows + (test_rows + width) * self.data.classes as f64) * width * width
    }

    fn memory(&self) -> Memory {
        let (width, classes) = (self.data.coded_width() as f64, self.data.classes as f64);
        let by_point = self.data.points() as f64 * (3.0 * width + 2.0 * classes + 10.0);
        Memory { kept: 0.0, passing: by_point + (classes + 4.0) * width * width }
    }
}
