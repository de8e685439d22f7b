//! Known populations, whose true error and true statistics can be computed.

use crate::data::{Column, Grid, Probes, Table};
use crate::diagnostic::{Notes, Result, error, limits, require};
use crate::learn::learner::Prediction;
use crate::learn::loss::Loss;
use crate::math::distribution::{normal_cdf, normal_density, normal_quantile};
use crate::math::gather;
use crate::math::moments::total;
use crate::resample::random::{Draw, Stream};
use crate::schema::reader::tagged;
use crate::statistics::Statistic;
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;
use tsify::Tsify;

tagged! {
    /// Each has the target `y`, unless it says otherwise.
    pub enum Population by "type" {
        /// A function of `x`, uniform on 0 to 1, plus normal noise of SD `noise` (1).
        Curve {
            shape: Shape,
            #[serde(skip_serializing_if = "Option::is_none")]
            noise: Option<f64>,
        },
        /// Classes a and b in the plane of `x1` and `x2`, each a mixture of normals. `share` (0.5) is b's.
        Mixture {
            #[serde(skip_serializing_if = "Option::is_none")]
            share: Option<f64>,
        },
        /// Coin-flip classes a and b, beside normal features `x1`, `x2`, …
        Noise { features: u32 },
        /// y = x1 + x2 + noise, all standard normal: each feature alone is equally good.
        Twins {},
        /// As `Twins`, but x1 counts for more: the best line on it errs `gap` less than the best on x2.
        Rivals { gap: f64 },
        /// Each `subject` has a coin-flip class and `size` near-identical rows of `x1` and `x2`.
        Subjects { size: u32 },
        /// A random walk in `t`. Its true error is that of the next tenth.
        Walk {},
        /// Returns `X` and `Y` with variances 1 and 1.25 and covariance 0.5. No target.
        Returns {},
        /// `y` is (exp(skew·Z) − 1)/skew, or Z at skew 0; `x` is a normal with correlation 0.5 to Z.
        Skewed { skew: f64 },
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Shape {
    NearlyLinear,
    Moderate,
    Wiggly,
}

impl Default for Population {
    fn default() -> Self {
        Self::Twins {}
    }
}

const CENTRES: [[[f64; 2]; 4]; 2] =
    [[[-1.5, -0.3], [-0.5, 1.0], [0.6, 0.1], [-1.6, 1.5]], [[-0.5, -0.7], [0.7, -1.4], [1.7, -0.1], [1.0, 1.4]]];
const SPREAD: f64 = 0.55;

impl Shape {
    fn at(self, x: f64) -> f64 {
        match self {
            Self::NearlyLinear => 2.0 + 8.0 * x + 0.35 * libm::sin(TAU * x),
            Self::Moderate => 4.0 + 5.0 * x + 2.6 * libm::sin(1.1 * TAU * x),
            Self::Wiggly => 6.0 + (2.0 + 3.0 * x) * libm::sin(TAU * (1.2 * x + 1.6 * x * x)),
        }
    }
}

/// The density of each class at a point, times its share.
fn class_densities(share: f64, x1: f64, x2: f64) -> [f64; 2] {
    let bump =
        |centre: &[f64; 2]| normal_density((x1 - centre[0]) / SPREAD) * normal_density((x2 - centre[1]) / SPREAD);
    let [a, b] = CENTRES.map(|centres| centres.iter().map(bump).sum::<f64>());
    [a * (1.0 - share), b * share]
}

fn skewed(z: f64, skew: f64) -> f64 {
    if skew == 0.0 { z } else { libm::expm1(skew * z) / skew }
}

/// New rows as a weighted set of points, with the target's distribution at each.
pub(crate) struct Truth {
    pub probes: Probes,
    weights: Vec<f64>,
    /// The mean, or the probability of class b.
    means: Vec<f64>,
    /// The SD about the mean; empty for classes.
    spreads: Vec<f64>,
}

impl Truth {
    /// The expected loss of a prediction at every probe.
    pub fn error(&self, loss: Loss, prediction: &Prediction) -> f64 {
        let expected = |i: usize| {
            let (mean, gap) = (self.means[i], prediction.values[i] - self.means[i]);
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
            true => Prediction::classes(self.means.iter().flat_map(|b| [1.0 - b, *b]).collect(), 2, Notes::NONE),
            false => Prediction::numbers(self.means.clone(), Notes::NONE),
        };
        self.error(loss, &best)
    }
}

impl Population {
    pub(crate) fn check(&self, rows: u32) -> Result<()> {
        require!(rows >= 2, "n is {rows}; use 2 or more.");
        match *self {
            Self::Curve { noise: Some(noise), .. } => require!(
                noise > 0.0 && noise <= 1e6,
                "population.noise is {noise}; use an SD above 0, up to a million."
            ),
            Self::Mixture { share: Some(share) } => {
                require!(share > 0.0 && share < 1.0, "population.share is {share}; use a share between 0 and 1.")
            }
            Self::Noise { features } => {
                require!((1..5000).contains(&features), "population.features is {features}; use from 1 to 4999.")
            }
            Self::Rivals { gap } => {
                require!((0.0..=1e6).contains(&gap), "population.gap is {gap}; use from 0 to a million.")
            }
            Self::Subjects { size } => require!(size >= 1, "population.size is 0; use 1 or more."),
            Self::Skewed { skew } => {
                require!((0.0..=3.0).contains(&skew), "population.skew is {skew}; use from 0 to 3.")
            }
            _ => {}
        }
        limits::ROWS.check("n", f64::from(rows))?;
        limits::CELLS.check("The simulated table", f64::from(rows) * (self.features().len() + 2) as f64)
    }

    pub(crate) fn features(&self) -> Vec<String> {
        let numbered = |count: u32| (1..=count).map(|i| format!("x{i}")).collect();
        match *self {
            Self::Curve { .. } | Self::Skewed { .. } => vec!["x".into()],
            Self::Mixture { .. } | Self::Twins {} | Self::Rivals { .. } | Self::Subjects { .. } => numbered(2),
            Self::Noise { features } => numbered(features),
            Self::Walk {} => vec!["t".into()],
            Self::Returns {} => vec!["X".into(), "Y".into()],
        }
    }

    /// The coefficient of x1 in `Twins` and `Rivals`.
    fn first_slope(&self) -> f64 {
        match self {
            Self::Rivals { gap } => (1.0 + gap).sqrt(),
            _ => 1.0,
        }
    }

    /// Row by row, so that a larger table begins with a smaller one.
    pub(crate) fn draw(&self, rows: usize, stream: &mut Stream) -> Result<Table> {
        let mut names = self.features();
        let (mut columns, mut row, mut subject) = (vec![Vec::new(); names.len() + 2], Vec::new(), [0.0; 3]);
        for index in 0..rows {
            row = match *self {
                Self::Curve { shape, noise } => {
                    let x = stream.uniform();
                    vec![x, shape.at(x) + noise.unwrap_or(1.0) * stream.normal()]
                }
                Self::Mixture { share } => {
                    let class = stream.uniform() < share.unwrap_or(0.5);
                    let [x1, x2] = CENTRES[usize::from(class)][stream.below(4) as usize];
                    vec![x1 + SPREAD * stream.normal(), x2 + SPREAD * stream.normal(), f64::from(class)]
                }
                Self::Noise { features } => (0..=features)
                    .map(|i| if i < features { stream.normal() } else { f64::from(stream.below(2)) })
                    .collect(),
                Self::Twins {} | Self::Rivals { .. } => {
                    let (x1, x2) = (stream.normal(), stream.normal());
                    vec![x1, x2, self.first_slope() * x1 + x2 + stream.normal()]
                }
                Self::Subjects { size } => {
                    if index % size as usize == 0 {
                        subject = [stream.normal(), stream.normal(), f64::from(stream.below(2))];
                    }
                    vec![
                        subject[0] + 0.07 * stream.normal(),
                        subject[1] + 0.07 * stream.normal(),
                        subject[2],
                        (index / size as usize) as f64,
                    ]
                }
                Self::Walk {} => vec![index as f64, row.get(1).unwrap_or(&0.0) + stream.normal()],
                Self::Returns {} => {
                    let x = stream.normal();
                    vec![x, 0.5 * x + stream.normal()]
                }
                Self::Skewed { skew } => {
                    let z = stream.normal();
                    vec![0.5 * z + 0.75f64.sqrt() * stream.normal(), skewed(z, skew)]
                }
            };
            columns.iter_mut().zip(&row).for_each(|(column, &value)| column.push(value));
        }
        names.extend(["y".into(), "subject".into()]);
        let has_classes = matches!(self, Self::Mixture { .. } | Self::Noise { .. } | Self::Subjects { .. });
        let column = |(name, values): (String, Vec<f64>)| {
            let levels = (has_classes && name == "y").then(|| vec!["a".into(), "b".into()]);
            (name, Column { values, levels, date: false })
        };
        Table::from_columns(names.into_iter().zip(columns).take(row.len()).map(column))
    }

    /// The regression function, or the probability of class b, at some points.
    pub(crate) fn means(&self, probes: &Probes) -> Vec<f64> {
        let at = |point: usize| {
            let x = |feature: usize| probes.features[feature].1[point];
            match *self {
                Self::Curve { shape, .. } => shape.at(x(0)),
                Self::Mixture { share } => {
                    let [a, b] = class_densities(share.unwrap_or(0.5), x(0), x(1));
                    b / (a + b)
                }
                Self::Twins {} | Self::Rivals { .. } => self.first_slope() * x(0) + x(1),
                Self::Noise { .. } | Self::Subjects { .. } => 0.5,
                _ => f64::NAN,
            }
        };
        (0..probes.count).map(at).collect()
    }

    /// Whether `truth` is the same for every sample.
    pub(crate) fn has_fixed_truth(&self) -> bool {
        matches!(self, Self::Curve { .. } | Self::Mixture { .. } | Self::Twins {} | Self::Rivals { .. })
    }

    /// A midpoint rule over the features' distribution, or fresh draws where the features carry no signal.
    pub(crate) fn truth(&self, sample: &Table, stream: &mut Stream) -> Result<Truth> {
        let names = self.features();
        let grid = |points, range| Ok(Grid { points, ranges: vec![range; names.len()] }.lay(&names, &[])?.1);
        let mut probes = match self {
            Self::Curve { .. } => grid(400, [0.00125, 0.99875])?,
            Self::Mixture { .. } => grid(72, [-3.8, 3.8])?,
            Self::Twins {} | Self::Rivals { .. } => grid(40, [-5.5, 5.5])?,
            Self::Walk {} => {
                let (rows, count) = (sample.rows(), sample.rows().div_ceil(10));
                Probes { count, features: vec![("t".into(), (rows..rows + count).map(|t| t as f64).collect())] }
            }
            Self::Noise { .. } | Self::Subjects { .. } => {
                let count = (4000 / names.len()).clamp(10, 200);
                Probes {
                    count,
                    features: names
                        .iter()
                        .map(|name| (name.clone(), (0..count).map(|_| stream.normal()).collect()))
                        .collect(),
                }
            }
            _ => {
                return Err(error!(
                    InvalidRequest,
                    "This population has no true prediction error; use curve, mixture, noise, twins, rivals, subjects or walk."
                ));
            }
        };
        let weight = |point: usize| {
            let x = |feature: usize| probes.features[feature].1[point];
            match *self {
                Self::Mixture { share } => class_densities(share.unwrap_or(0.5), x(0), x(1)).iter().sum(),
                Self::Twins {} | Self::Rivals { .. } => normal_density(x(0)) * normal_density(x(1)),
                _ => 1.0,
            }
        };
        let kept: Vec<u32> = (0..probes.count as u32).filter(|&point| weight(point as usize) > 1e-7).collect();
        let weights = kept.iter().map(|&point| weight(point as usize)).collect();
        probes.features.iter_mut().for_each(|(_, values)| *values = gather(values, &kept));
        probes.count = kept.len();
        let (means, spreads) = match *self {
            Self::Curve { noise, .. } => (self.means(&probes), vec![noise.unwrap_or(1.0); probes.count]),
            Self::Twins {} | Self::Rivals { .. } => (self.means(&probes), vec![1.0; probes.count]),
            Self::Walk {} => (
                vec![sample.column("y")?.values[sample.rows() - 1]; probes.count],
                (1..=probes.count).map(|steps| (steps as f64).sqrt()).collect(),
            ),
            _ => (self.means(&probes), Vec::new()),
        };
        Ok(Truth { probes, weights, means, spreads })
    }

    pub(crate) fn true_value(&self, statistic: &Statistic) -> Result<f64> {
        let of_y = statistic.columns() == ["y"];
        Ok(match (self, statistic) {
            (Self::Returns {}, Statistic::Portfolio { x, y }) if x != y => {
                if x == "X" {
                    0.6
                } else {
                    0.4
                }
            }
            (Self::Returns {}, Statistic::Correlation { x, y }) if x != y => 0.5 / 1.25f64.sqrt(),
            (Self::Skewed { .. }, Statistic::Median { .. }) if of_y => 0.0,
            (Self::Skewed { skew }, Statistic::Quantile { p, .. }) if of_y && *p > 0.0 && *p < 1.0 => {
                skewed(normal_quantile(*p), *skew)
            }
            (Self::Skewed { skew }, Statistic::Mean { .. }) if of_y => skewed(skew / 2.0, *skew),
            (Self::Skewed { skew: 0.0 }, Statistic::Sd { .. }) if of_y => 1.0,
            (Self::Skewed { skew }, Statistic::Sd { .. }) if of_y => {
                (libm::expm1(skew * skew) * libm::exp(skew * skew)).sqrt() / skew
            }
            _ => {
                return Err(error!(
                    InvalidRequest,
                    "The true value of this statistic is not known; use the portfolio share or correlation of returns, or the mean, median, quantile or sd of a skewed y."
                ));
            }
        })
    }
}
