//! The cubic smoothing spline, as a two-filter smoother of value and slope (Wahba 1978; Wecker and
//! Ansley 1983). It takes linear time and, unlike the banded form, stays accurate when knots nearly coincide.

use crate::diagnostic::{Result, require};

/// The penalty that stands for none, on the unit interval.
pub(super) const LEAST_PENALTY: f64 = 1e-40;

pub(super) struct Knot {
    pub x: f64,
    pub weight: f64,
    /// Of the centred targets.
    pub sum: f64,
}

/// What the rows on one side say of (value, slope): a precision matrix, and `shift`, its product with the mean.
#[derive(Clone, Copy, Default)]
pub(super) struct Information {
    value: f64,
    cross: f64,
    slope: f64,
    /// Carried along, because recomputing it would cancel.
    determinant: f64,
    shift: [f64; 2],
}

impl Information {
    pub fn observe(self, knot: &Knot) -> Self {
        let value = self.value + knot.weight;
        let determinant = self.determinant + knot.weight * self.slope;
        Self { value, determinant, shift: [self.shift[0] + knot.sum, self.shift[1]], ..self }
    }

    /// Moves by `h`, which may be negative: along the tangent, and then blurred by the curvature allowed.
    #[inline(always)]
    fn travel(self, h: f64, penalty: f64) -> Self {
        let Self { value, determinant, shift: [first, second], .. } = self;
        let cross = self.cross - h * value;
        let slope = self.slope - h * (self.cross + cross);
        let mean = [self.slope * first - self.cross * second, value * second - self.cross * first];
        let mean = [mean[0] + h * mean[1], mean[1]];
        let second = second - h * first;
        let q = h.abs() / penalty;
        let q_value = q * (h * h / 3.0);
        let q_cross = q * h / 2.0;
        let blur = 1.0 + value * q_value + 2.0 * cross * q_cross + slope * q + determinant * q * q_value / 4.0;
        let sharpness = 1.0 / blur;
        Self {
            value: (value + determinant * q) * sharpness,
            cross: (cross - determinant * q_cross) * sharpness,
            slope: (slope + determinant * q_value) * sharpness,
            determinant: determinant * sharpness,
            shift: [
                (first + q * mean[0] - q_cross * mean[1]) * sharpness,
                (second - q_cross * mean[0] + q_value * mean[1]) * sharpness,
            ],
        }
    }
}

/// The spline at a knot.
pub(super) struct Node {
    pub value: f64,
    slope: f64,
    /// The leverage of one row there.
    pub leverage: f64,
}

impl Node {
    /// From what the rows on the two sides say, which between them must hold two knots.
    pub fn between(left: Information, right: Information) -> Self {
        let mixed = left.value * right.slope + left.slope * right.value - 2.0 * left.cross * right.cross;
        let determinant = left.determinant + right.determinant + mixed;
        let value = left.value + right.value;
        let cross = left.cross + right.cross;
        let slope = left.slope + right.slope;
        let first = left.shift[0] + right.shift[0];
        let second = left.shift[1] + right.shift[1];
        Self {
            value: (slope * first - cross * second) / determinant,
            slope: (value * second - cross * first) / determinant,
            leverage: slope / determinant,
        }
    }
}

/// For each knot, what the knots to its left say of it, and what those to its right say.
pub(super) fn sides(knots: &[Knot], penalty: f64) -> impl Iterator<Item = (Information, Information)> {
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

pub(super) fn smooth(knots: &[Knot], penalty: f64) -> Vec<Node> {
    if let [only] = knots {
        return vec![Node { value: only.sum / only.weight, slope: 0.0, leverage: 1.0 / only.weight }];
    }
    sides(knots, penalty).zip(knots).map(|((left, right), knot)| Node::between(left.observe(knot), right)).collect()
}

/// Cubic between knots, linear beyond them.
pub(super) fn evaluate(knots: &[Knot], nodes: &[Node], x: f64) -> f64 {
    let after = knots.partition_point(|knot| knot.x <= x);
    let at = after.saturating_sub(1);
    let start = &nodes[at];
    let step = x - knots[at].x;
    if after == 0 || after == knots.len() {
        return start.value + start.slope * step;
    }
    let end = &nodes[after];
    let h = knots[after].x - knots[at].x;
    let t = step / h;
    let rise = end.value - start.value;
    start.value + t * rise + t * (1.0 - t) * ((1.0 - t) * (h * start.slope - rise) - t * (h * end.slope - rise))
}

/// Finds the penalty at which the leverages sum to `df`, by the secant method within a bracket.
pub(super) fn penalty_for(knots: &[Knot], df: f64) -> Result<f64> {
    let most = knots.len();
    require!(df >= 2.0 && df <= most as f64, too_few_distinct_values("df", df, most));
    if df == 2.0 {
        return Ok(f64::INFINITY);
    }
    if df == most as f64 {
        return Ok(LEAST_PENALTY);
    }
    // On logarithmic scales, the trace beyond 2 falls nearly in a straight line of slope −¼.
    let mut low = libm::log(LEAST_PENALTY);
    let mut high = 40.0;
    let mut at = -4.0 * libm::log(df);
    let mut last = None;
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
