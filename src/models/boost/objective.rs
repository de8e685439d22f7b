//! The loss that boosting lowers: squared for numbers, and the log loss for classes.

use crate::data::{Data, Task};
use crate::learn::Predictions;
use crate::math::elementwise::indicator;
use crate::math::kernels::add_scaled;
use crate::math::logit::softmax;
use crate::math::moments::weighted_mean;
use crate::resample::Sample;

/// For each row, its predicted number; or else a list of log-odds for each class.
pub(super) type Scores = Vec<Vec<f64>>;

pub(super) struct Objective {
    task: Task,
    /// Every row's scores before the first tree.
    start: Vec<f64>,
    /// The scores that get a tree in each round. Of two classes only the second needs one.
    pub boosted: Vec<usize>,
}

impl Objective {
    pub fn new(data: &Data, train: &Sample) -> Self {
        let task = data.task();
        if task.is_regression() {
            return Self { task, start: vec![weighted_mean(data.targets(), train.weights())], boosted: vec![0] };
        }
        let totals = data.class_weights(train.weights());
        let mut boosted: Vec<usize> = (0..totals.len()).filter(|&class| totals[class] > 0.0).collect();
        if boosted.len() == 2 {
            boosted.remove(0);
        }
        Self { task, start: totals.into_iter().map(libm::log).collect(), boosted }
    }

    pub fn start(&self, rows: usize) -> Scores {
        self.start.iter().map(|&score| vec![score; rows]).collect()
    }

    /// Friedman's (K − 1)/K, since K trees all move at once.
    pub fn damping(&self) -> f64 {
        match self.boosted.len() as f64 {
            1.0 => 1.0,
            classes => (classes - 1.0) / classes,
        }
    }

    /// The numbers or the probabilities that `scores` stand for.
    pub fn expected(&self, scores: &Scores) -> Scores {
        let mut expected = scores.clone();
        if !self.task.is_regression() {
            softmax(&mut expected);
        }
        expected
    }

    /// Each row's residual, and its weight times the loss's second derivative.
    pub fn derivatives(&self, data: &Data, weights: &[f64], score: usize, expected: &[f64]) -> [Vec<f64>; 2] {
        let (mut residuals, curvatures) = match self.task {
            Task::Regression => (data.targets().to_vec(), weights.to_vec()),
            Task::Classification { .. } => {
                let curvatures = expected.iter().zip(weights).map(|(p, weight)| weight * p * (1.0 - p));
                (indicator(data.targets(), score as f64), curvatures.collect())
            }
        };
        add_scaled(&mut residuals, -1.0, expected);
        [residuals, curvatures]
    }

    pub fn predictions(&self, scores: &Scores) -> Predictions {
        match self.task {
            Task::Regression => Predictions::numbers(scores[0].clone()),
            Task::Classification { .. } => Predictions::from_scores(scores.clone()),
        }
    }
}
