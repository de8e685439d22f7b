//! A population's new rows, on which any model's true error can be computed.

use crate::data::{Column, Grid, Table};
use crate::diagnostic::Result;
use crate::learn::{Loss, Predictions};
use crate::math::distribution::{normal_cdf, normal_density};
use crate::math::gather;
use crate::math::moments::total;
use crate::resample::random::Stream;

/// New rows as a weighted set of points, with the target's distribution at each.
pub(crate) struct Truth {
    pub points: Table,
    pub(super) weights: Vec<f64>,
    /// The mean, or the probability of class b.
    pub(super) means: Vec<f64>,
    /// The SD about the mean; empty for classes.
    pub(super) spreads: Vec<f64>,
}

impl Truth {
    /// The midpoint rule over a grid, without the points of negligible `density`.
    pub(super) fn on_grid(
        features: &[String],
        grid: &Grid,
        density: &dyn Fn(&[f64]) -> f64,
        mean: &dyn Fn(&[f64]) -> f64,
        sd: Option<f64>,
    ) -> Result<Self> {
        let (_, all) = grid.points_on(features, &[])?;
        let densities = all.map_rows(density);
        let kept: Vec<u32> = (0..all.rows() as u32).filter(|&point| densities[point as usize] > 1e-7).collect();
        let points = all.take(&kept);
        let spreads = sd.map_or(Vec::new(), |sd| vec![sd; kept.len()]);
        Ok(Self { weights: gather(&densities, &kept), means: points.map_rows(mean), spreads, points })
    }

    /// Fresh normal draws of features that say nothing of a coin-flip class.
    pub(super) fn of_coin_flips(features: Vec<String>, stream: &mut Stream) -> Result<Self> {
        let count = (4000 / features.len()).clamp(10, 200);
        let draw = |name| (name, Column::numbers((0..count).map(|_| Some(stream.normal()))));
        let points = Table::from_columns(features.into_iter().map(draw))?;
        Ok(Self { points, weights: vec![1.0; count], means: vec![0.5; count], spreads: Vec::new() })
    }

    /// The expected loss of a prediction at every point.
    pub fn error(&self, loss: Loss, prediction: &Predictions) -> f64 {
        let expected = |i: usize| {
            let mean = self.means[i];
            let gap = prediction.values[i] - self.means[i];
            match (loss, self.spreads.get(i)) {
                (Loss::Absolute, Some(&sd)) => {
                    gap * (2.0 * normal_cdf(gap / sd) - 1.0) + 2.0 * sd * normal_density(gap / sd)
                }
                (Loss::Misclassification, _) if !gap.is_nan() => gap.abs(),
                (_, Some(sd)) => gap * gap + sd * sd,
                (_, None) => (1.0 - mean) * loss.of(prediction, i, 0.0) + mean * loss.of(prediction, i, 1.0),
            }
        };
        self.weights.iter().enumerate().map(|(i, weight)| weight * expected(i)).sum::<f64>() / total(&self.weights)
    }

    /// The least error that any model can have: the noise, or the Bayes error.
    pub fn floor(&self, loss: Loss) -> f64 {
        let best = match self.spreads.is_empty() {
            true => Predictions::classes(self.means.iter().flat_map(|b| [1.0 - b, *b]).collect(), 2),
            false => Predictions::numbers(self.means.clone()),
        };
        self.error(loss, &best)
    }
}
