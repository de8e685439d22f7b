//! Polynomials of one variable that are orthogonal under some weights, by Arnoldi's process.

use super::kernels::{add_scaled, dot, multiply};
use super::moments::weighted_mean;

/// The recurrence that made them, which also gives their values at new points.
pub(crate) struct Polynomials {
    centre: f64,
    /// For each degree from 2; `None` beyond what the distinct values can support.
    steps: Vec<Option<Step>>,
}

/// The next polynomial is `factor` · x times the last, less multiples of the earlier ones.
struct Step {
    factor: f64,
    overlaps: Vec<(usize, f64)>,
}

fn first_two(x: &[f64], centre: f64) -> Vec<Vec<f64>> {
    vec![vec![1.0; x.len()], x.iter().map(|x| x - centre).collect()]
}

fn times_linear_term(values: &[Vec<f64>], factor: f64) -> Vec<f64> {
    values[1].iter().zip(&values[values.len() - 1]).map(|(x, last)| x * factor * last).collect()
}

/// The coefficients of a polynomial times `factor` · (x − `centre`).
pub(crate) fn times_line(coefficients: &[f64], centre: f64, factor: f64) -> Vec<f64> {
    let mut product = vec![0.0; coefficients.len() + 1];
    add_scaled(&mut product[1..], factor, coefficients);
    add_scaled(&mut product, -factor * centre, coefficients);
    product
}

impl Polynomials {
    /// Also gives their values at `x`, from degree 0.
    pub fn fit(x: &[f64], weights: &[f64], degree: usize) -> (Self, Vec<Vec<f64>>) {
        let centre = weighted_mean(x, weights);
        let mut values = first_two(x, centre);
        let mut steps = Vec::new();
        if degree < 2 {
            return (Self { centre, steps }, values);
        }
        let mut weighted = vec![0.0; weights.len()];
        let mut inner = |a: &[f64], b: &[f64]| {
            multiply(&mut weighted, a, weights);
            dot(&weighted, b)
        };
        let mut squares: Vec<f64> = values.iter().map(|values| inner(values, values)).collect();
        for last in 1..degree {
            let made = (squares[last] > 0.0).then(|| next_degree(&values, &squares, &mut inner)).flatten();
            let (step, next) = made.unzip();
            let next = next.unwrap_or_else(|| vec![0.0; x.len()]);
            squares.push(inner(&next, &next));
            values.push(next);
            steps.push(step);
        }
        (Self { centre, steps }, values)
    }

    /// The one of this degree, as its coefficients of 1, x, x² and so on.
    pub fn coefficients(&self, degree: usize) -> Vec<f64> {
        let mut all = vec![vec![1.0], vec![-self.centre, 1.0]];
        for step in &self.steps {
            let mut next = vec![0.0; all.len() + 1];
            if let Some(Step { factor, overlaps }) = step {
                next = times_line(&all[all.len() - 1], self.centre, *factor);
                overlaps.iter().for_each(|&(earlier, overlap)| add_scaled(&mut next, -overlap, &all[earlier]));
            }
            all.push(next);
        }
        all.swap_remove(degree)
    }

    pub fn evaluate(&self, x: &[f64]) -> Vec<Vec<f64>> {
        let mut values = first_two(x, self.centre);
        for step in &self.steps {
            let mut next = vec![0.0; x.len()];
            if let Some(Step { factor, overlaps }) = step {
                next = times_linear_term(&values, *factor);
                overlaps.iter().for_each(|&(earlier, overlap)| add_scaled(&mut next, -overlap, &values[earlier]));
            }
            values.push(next);
        }
        values
    }
}

/// `None` if nothing but rounding is left of it. `squares` are the squared lengths so far.
fn next_degree(
    values: &[Vec<f64>],
    squares: &[f64],
    inner: &mut dyn FnMut(&[f64], &[f64]) -> f64,
) -> Option<(Step, Vec<f64>)> {
    let last = values.len() - 1;
    let factor = (squares[0] / squares[last]).sqrt() * (squares[0] / squares[1]).sqrt();
    let mut next = times_linear_term(values, factor);
    let before = inner(&next, &next);
    let mut overlaps = Vec::new();
    // Twice, as once leaves the rounding of a large cancellation behind.
    for earlier in (0..=last).chain(0..=last) {
        let overlap = inner(&next, &values[earlier]) / squares[earlier];
        add_scaled(&mut next, -overlap, &values[earlier]);
        overlaps.push((earlier, overlap));
    }
    let has_vanished = inner(&next, &next) <= 1e-26 * before;
    (!has_vanished).then_some((Step { factor, overlaps }, next))
}
