//! The cubic smoothing spline, as a two-filter smoother of value and slope (Wahba 1978; Wecker and
//! Ansley 1983). It takes linear time and, unlike the banded form, stays accurate when knots nearly coincide.

use crate::data::Dataset;
use crate::diagnostic::{Notes, Result, require};
use crate::learn::learner::{Learner, Memory, Prediction, Smoother};
use crate::math::kernels::RowSlices;
use crate::math::moments::{extent, weighted_mean};
use crate::math::order;
use crate::resample::Sample;
use std::rc::Rc;

/// The penalty that stands for none, on the unit interval.
const LEAST_PENALTY: f64 = 1e-40;

#[derive(Clone, Copy)]
pub(crate) enum Smoothing {
    Lambda(f64),
    Df(f64),
}

pub(crate) struct Spline {
    data: Rc<Dataset>,
    by_x: Vec<u32>,
    range: f64,
    /// For x rescaled to a range of 1.
    penalties: Vec<f64>,
}

struct Knot {
    x: f64,
    weight: f64,
    /// Of the centred targets.
    sum: f64,
}

/// What the rows on one side say of (value, slope): a precision matrix, and its product with the mean.
#[derive(Clone, Copy, Default)]
struct Information {
    value: f64,
    cross: f64,
    slope: f64,
    /// Carried along, because recomputing it would cancel.
    determinant: f64,
    pull: [f64; 2],
}

impl Information {
    fn observe(self, knot: &Knot) -> Self {
        let (value, determinant) = (self.value + knot.weight, self.determinant + knot.weight * self.slope);
        Self { value, determinant, pull: [self.pull[0] + knot.sum, self.pull[1]], ..self }
    }

    /// Moves by `h`, which may be negative: along the tangent, and then blurred by the curvature allowed.
    #[inline(always)]
    fn travel(self, h: f64, penalty: f64) -> Self {
        let Self { value, determinant, pull: [first, second], .. } = self;
        let cross = self.cross - h * value;
        let slope = self.slope - h * (self.cross + cross);
        let mean = [self.slope * first - self.cross * second, value * second - self.cross * first];
        let (mean, second) = ([mean[0] + h * mean[1], mean[1]], second - h * first);
        let q = h.abs() / penalty;
        let (q_value, q_cross) = (q * (h * h / 3.0), q * h / 2.0);
        let blur = 1.0 + value * q_value + 2.0 * cross * q_cross + slope * q + determinant * q * q_value / 4.0;
        let sharpness = 1.0 / blur;
        Self {
            value: (value + determinant * q) * sharpness,
            cross: (cross - determinant * q_cross) * sharpness,
            slope: (slope + determinant * q_value) * sharpness,
            determinant: determinant * sharpness,
            pull: [
                (first + q * mean[0] - q_cross * mean[1]) * sharpness,
                (second - q_cross * mean[0] + q_value * mean[1]) * sharpness,
            ],
        }
    }
}

/// The spline at a knot.
struct Node {
    value: f64,
    slope: f64,
    /// The leverage of one row there.
    leverage: f64,
}

impl Node {
    /// From what the rows on the two sides say, which between them must hold two knots.
    fn between(left: Information, right: Information) -> Self {
        let mixed = left.value * right.slope + left.slope * right.value - 2.0 * left.cross * right.cross;
        let determinant = left.determinant + right.determinant + mixed;
        let (value, cross, slope) = (left.value + right.value, left.cross + right.cross, left.slope + right.slope);
        let (first, second) = (left.pull[0] + right.pull[0], left.pull[1] + right.pull[1]);
        Self {
            value: (slope * first - cross * second) / determinant,
            slope: (value * second - cross * first) / determinant,
            leverage: slope / determinant,
        }
    }
}

/// For each knot, what the knots to its left say of it, and what those to its right say.
fn sides(knots: &[Knot], penalty: f64) -> impl Iterator<Item = (Information, Information)> {
    let mut from_right = vec![Information::default(); knots.len()];
    for i in (1..knots.len()).rev() {
        from_right[i - 1] = from_right[i].observe(&knots[i]).travel(knots[i - 1].x - knots[i].x, penalty);
    }
    let mut left = Information::default();
    from_right.into_iter().enumerate().map(move |(i, right)| {
        if i > 0 {
            left = left.observe(&knots[i - 1]).travel(knots[i].x - knots[i - 1].x, penalty);
        }
        (left, right)
    })
}

fn smooth(knots: &[Knot], penalty: f64) -> Vec<Node> {
    if let [only] = knots {
        return vec![Node { value: only.sum / only.weight, slope: 0.0, leverage: 1.0 / only.weight }];
    }
    sides(knots, penalty).zip(knots).map(|((left, right), knot)| Node::between(left.observe(knot), right)).collect()
}

/// Cubic between knots, linear beyond them.
fn evaluate(knots: &[Knot], nodes: &[Node], x: f64) -> f64 {
    let after = knots.partition_point(|knot| knot.x <= x);
    let at = after.saturating_sub(1);
    let (start, step) = (&nodes[at], x - knots[at].x);
    if after == 0 || after == knots.len() {
        return start.value + start.slope * step;
    }
    let (end, h) = (&nodes[after], knots[after].x - knots[at].x);
    let (t, rise) = (step / h, end.value - start.value);
    start.value + t * rise + t * (1.0 - t) * ((1.0 - t) * (h * start.slope - rise) - t * (h * end.slope - rise))
}

impl Spline {
    pub fn new(data: Rc<Dataset>, path: &[Smoothing]) -> Result<Self> {
        require!(
            data.levels == [0],
            custom("", format!("A spline takes exactly one numeric feature; give the model its own features."))
        );
        let x = &data.x.row_slice(0)[..data.rows()];
        let [low, high] = extent(x);
        // A power of two, so that rescaling is exact and close knots stay distinct.
        let range = if high > low { libm::exp2(libm::log2(high - low).ceil()) } else { 1.0 };
        let mut spline = Self { by_x: order(x), data, range, penalties: Vec::new() };
        let (knots, _) = spline.knots(&vec![1.0; spline.data.rows()]);
        for &smoothing in path {
            spline.penalties.push(match smoothing {
                Smoothing::Lambda(lambda) => (lambda / range.powi(3)).max(LEAST_PENALTY),
                Smoothing::Df(df) => penalty_for(&knots, df)?,
            });
        }
        Ok(spline)
    }

    fn position(&self, point: u32) -> f64 {
        self.data.x[(0, point as usize)] / self.range
    }

    /// The distinct x with weight, and the mean target.
    fn knots(&self, weights: &[f64]) -> (Vec<Knot>, f64) {
        let (centre, mut knots) = (weighted_mean(&self.data.y, weights), Vec::<Knot>::new());
        for &row in self.by_x.iter().filter(|&&row| weights[row as usize] > 0.0) {
            let (x, weight) = (self.position(row), weights[row as usize]);
            let sum = weight * (self.data.y[row as usize] - centre);
            match knots.last_mut().filter(|knot| knot.x == x) {
                Some(knot) => *knot = Knot { x, weight: knot.weight + weight, sum: knot.sum + sum },
                None => knots.push(Knot { x, weight, sum }),
            }
        }
        (knots, centre)
    }
}

/// Finds the penalty at which the leverages sum to `df`, by the secant method within a bracket.
fn penalty_for(knots: &[Knot], df: f64) -> Result<f64> {
    let most = knots.len();
    require!(
        df >= 2.0 && df <= most as f64,
        custom("", format!("df is {df}, but the feature has {most} distinct values; use from 2 to {most}."))
    );
    if df == 2.0 {
        return Ok(f64::INFINITY);
    }
    if df == most as f64 {
        return Ok(LEAST_PENALTY);
    }
    // On logarithmic scales, the trace beyond 2 falls nearly in a straight line of slope −¼.
    let (mut low, mut high) = (libm::log(LEAST_PENALTY), 40.0);
    let (mut at, mut last) = (-4.0 * libm::log(df), None);
    for step in 0..60 {
        let trace: f64 =
            smooth(knots, libm::exp(at)).iter().zip(knots).map(|(node, knot)| node.leverage * knot.weight).sum();
        (low, high) = if trace > df { (at, high) } else { (low, at) };
        if (trace - df).abs() < 1e-12 * df || high - low < 1e-11 {
            break;
        }
        let excess = libm::log((trace - 2.0) / (df - 2.0));
        let slope = last.replace((at, excess)).map_or(-0.25, |(then, before)| (excess - before) / (at - then));
        let next = at - excess / slope;
        at = if step < 15 && low < next && next < high { next } else { (low + high) / 2.0 };
    }
    Ok(libm::exp(at))
}

impl Learner for Spline {
    fn predict(&self, train: &Sample, rows: &[u32]) -> Vec<Prediction> {
        let (knots, centre) = self.knots(train.weights());
        let predict = |&penalty: &f64| {
            let nodes = smooth(&knots, penalty);
            let values = rows.iter().map(|&row| centre + evaluate(&knots, &nodes, self.position(row))).collect();
            Prediction::numbers(values, Notes::RANK_DEFICIENT.when(knots.len() == 1))
        };
        self.penalties.iter().map(predict).collect()
    }

    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        (train_rows + test_rows) * 150.0 * self.penalties.len() as f64
    }

    fn memory(&self) -> Memory {
        Memory { kept: self.data.rows() as f64, passing: 30.0 * self.data.points() as f64 }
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
                let (knot, (left, right)) = (&knots[at], sides[at]);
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
                held_out: knot_of.iter().zip(&self.data.y).map(held_out).collect(),
                notes: Notes::RANK_DEFICIENT.when(knots.len() == 1),
            }
        };
        self.penalties.iter().map(smoother).collect()
    }
}
