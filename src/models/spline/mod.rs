//! The cubic smoothing spline.

mod filter;

use super::Model;
use super::registry::declare::model;
use super::registry::family::{Family, Predicts, Setting, check_not_negative};
use super::registry::suggestion::{Suggestion, TableShape, up_to};
use crate::data::{Data, Rows};
use crate::diagnostic::{Notes, Result, require};
use crate::learn::{Fitted, Memory, Predictions, Prepared, Seed, Smoother};
use crate::math::moments::{extent, weighted_mean};
use crate::math::order;
use crate::resample::Sample;
use filter::{Information, Knot, LEAST_PENALTY, Node, evaluate, penalty_for, sides, smooth};

model! {
    /// A cubic smoothing spline of one feature, by its penalty `lambda` or by its degrees of freedom `df`.
    Spline "spline" {
        optional { lambda: f64, df: f64 }
    }
}

impl Model {
    /// Smoothing splines with these degrees of freedom.
    pub fn spline(dfs: impl IntoIterator<Item = f64>) -> Self {
        Self::Spline { lambda: None, df: Some(dfs.into_iter().collect()), features: None }
    }

    /// Smoothing splines with these penalties.
    pub fn penalized_spline(lambdas: impl IntoIterator<Item = f64>) -> Self {
        Self::Spline { lambda: Some(lambdas.into_iter().collect()), df: None, features: None }
    }
}

impl Family for Spline {
    const PREDICTS: Predicts = Predicts::Numbers;

    fn prepare(path: &[Self], data: &Data, _: &Setting) -> Result<Box<dyn Prepared>> {
        require!(data.feature_count() == 1 && data.levels(0) == 0, needs_one_numeric_feature("", "spline"));
        let [low, high] = extent(data.feature(0));
        // A power of two, so that rescaling is exact and close knots stay distinct.
        let range = if high > low { libm::exp2(libm::log2(high - low).ceil()) } else { 1.0 };
        let spline = PreparedSpline { data: data.clone(), by_x: order(data.feature(0)), range, penalties: Vec::new() };
        let (knots, _) = spline.knots(&vec![1.0; data.rows()]);
        let penalty = |candidate: &Self| match candidate.df {
            Some(df) => penalty_for(&knots, df),
            None => Ok((candidate.lambda.unwrap_or(0.0) / range.powi(3)).max(LEAST_PENALTY)),
        };
        Ok(Box::new(PreparedSpline { penalties: path.iter().map(penalty).collect::<Result<_>>()?, ..spline }))
    }

    fn suggest(shape: &TableShape) -> Option<Suggestion> {
        let distinct = shape.distinct_values.filter(|&distinct| distinct >= 2.0)?;
        let dfs = up_to(&[2, 3, 4, 5, 7, 10], distinct.min(shape.rows / 5.0)).into_iter().map(f64::from);
        Some(Suggestion::new("Spline", Model::spline(dfs)).along("df", "degrees of freedom"))
    }

    fn check(&self) -> Result<()> {
        require!(self.lambda.is_some() != self.df.is_some(), either_option("", "lambda", "df"));
        check_not_negative("lambda", self.lambda.unwrap_or(0.0))
    }

    fn shares_fit_with(&self, _: &Self) -> bool {
        true
    }

    fn complexity(&self) -> Vec<f64> {
        vec![self.df.unwrap_or(0.0), -self.lambda.unwrap_or(0.0)]
    }

    fn is_comparable_with(&self, other: &Self) -> bool {
        self.df.is_some() == other.df.is_some()
    }
}

struct PreparedSpline {
    data: Data,
    by_x: Vec<u32>,
    /// What x is divided by. The penalties are for that scale.
    range: f64,
    penalties: Vec<f64>,
}

struct FittedSpline {
    range: f64,
    knots: Vec<Knot>,
    target_mean: f64,
    /// Each candidate's curve, at the knots.
    curves: Vec<Vec<Node>>,
}

impl PreparedSpline {
    fn position(&self, row: u32) -> f64 {
        self.data.feature(0)[row as usize] / self.range
    }

    /// The distinct x with weight, and the mean target.
    fn knots(&self, weights: &[f64]) -> (Vec<Knot>, f64) {
        let centre = weighted_mean(self.data.targets(), weights);
        let mut knots = Vec::<Knot>::new();
        for &row in self.by_x.iter().filter(|&&row| weights[row as usize] > 0.0) {
            let x = self.position(row);
            let weight = weights[row as usize];
            let sum = weight * (self.data.targets()[row as usize] - centre);
            match knots.last_mut().filter(|knot| knot.x == x) {
                Some(knot) => *knot = Knot { x, weight: knot.weight + weight, sum: knot.sum + sum },
                None => knots.push(Knot { x, weight, sum }),
            }
        }
        (knots, centre)
    }
}

impl Prepared for PreparedSpline {
    fn fit(&self, train: &Sample, _: Seed) -> Result<Box<dyn Fitted>> {
        let (knots, target_mean) = self.knots(train.weights());
        let curves = self.penalties.iter().map(|&penalty| smooth(&knots, penalty)).collect();
        Ok(Box::new(FittedSpline { range: self.range, knots, target_mean, curves }))
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        (train_rows + test_rows) * 150.0 * self.penalties.len() as f64
    }

    fn memory(&self) -> Memory {
        let rows = self.data.rows() as f64;
        Memory { shared: rows, per_fit: (27.0 + 3.0 * self.penalties.len() as f64) * rows }
    }

    fn has_shortcut(&self) -> bool {
        true
    }

    fn smooth(&self) -> Vec<Smoother> {
        let (knots, centre) = self.knots(&vec![1.0; self.data.rows()]);
        let knot_of: Vec<usize> =
            (0..self.data.rows() as u32).map(|row| knots.partition_point(|knot| knot.x < self.position(row))).collect();
        let smoother = |&penalty: &f64| {
            let nodes = smooth(&knots, penalty);
            let sides: Vec<(Information, Information)> = sides(&knots, penalty).collect();
            // The two sides never saw the knot, so this needs no 1 − leverage and holds however near that is to 0.
            let held_out = |(&at, y): (&usize, &f64)| {
                let knot = &knots[at];
                let (left, right) = sides[at];
                let others = Knot { x: knot.x, weight: knot.weight - 1.0, sum: knot.sum - (y - centre) };
                let knots_left = knots.len() - usize::from(others.weight == 0.0);
                match knots_left {
                    0 | 1 => f64::NAN,
                    _ => centre + Node::between(left.observe(&others), right).value,
                }
            };
            Smoother {
                fitted: knot_of.iter().map(|&knot| centre + nodes[knot].value).collect(),
                leverages: knot_of.iter().map(|&knot| nodes[knot].leverage).collect(),
                held_out: knot_of.iter().zip(self.data.targets()).map(held_out).collect(),
                notes: Notes::RANK_DEFICIENT.when(knots.len() == 1),
            }
        };
        self.penalties.iter().map(smoother).collect()
    }
}

impl Fitted for FittedSpline {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        let xs = rows.feature(0);
        let notes = Notes::RANK_DEFICIENT.when(self.knots.len() == 1);
        let predict = |curve: &Vec<Node>| {
            let values = xs.iter().map(|x| self.target_mean + evaluate(&self.knots, curve, x / self.range));
            Predictions::numbers(values.collect()).with_notes(notes)
        };
        Ok(self.curves.iter().map(predict).collect())
    }
}
