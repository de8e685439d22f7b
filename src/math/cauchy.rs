//! The matrix of 1 / (shift + value) as a low-rank product. Its entries vary so smoothly that
//! ten vectors often give a hundred, each to the last digits.

use super::kernels::{Matrix, RowSlices, stack};
use super::least;

/// Cancellation among the terms may magnify rounding by at most this.
const MOST_GROWTH: f64 = 32.0;

/// The position and size of the largest magnitude.
fn largest(values: &[f64]) -> (usize, f64) {
    least(values.iter().map(|value| Some(-value.abs()))).map_or((0, 0.0), |at| (at, values[at].abs()))
}

/// Gives (coefficients, basis), whose product has one vector for each shift; `None` if that would save little.
///
/// This is Gaussian elimination, in the closed form that a Cauchy matrix allows: after each step the
/// *relative* error of entry (i, j) is `by_shift[i] · by_value[j]`. Every shift + value must be positive.
pub(super) fn low_rank_factors(shifts: &[f64], values: &[f64]) -> Option<(Matrix, Matrix)> {
    let mut by_shift = vec![1.0; shifts.len()];
    let mut by_value = vec![1.0; values.len()];
    let mut columns = Vec::new();
    let mut vectors = Vec::new();
    let mut growth = 0.0;
    // One side's factor of a step, which also shrinks that side's errors.
    let eliminate = |errors: &mut [f64], points: &[f64], own: f64, other: f64, scale: f64| {
        let mut factor = errors.to_vec();
        for ((entry, error), point) in factor.iter_mut().zip(errors).zip(points) {
            *entry /= point + other;
            *error = *entry * (point - own);
            *entry *= scale;
        }
        factor
    };
    loop {
        let (i, shift_error) = largest(&by_shift);
        let (j, value_error) = largest(&by_value);
        let error = shift_error * value_error;
        growth += error;
        if !(0.0..MOST_GROWTH).contains(&growth)
            || vectors.len() * (shifts.len() + values.len()) > shifts.len() * values.len() * 3 / 4
        {
            return None;
        }
        if error < f64::EPSILON {
            break;
        }
        let shift = shifts[i];
        let value = values[j];
        columns.push(eliminate(&mut by_shift, shifts, shift, value, shift + value));
        vectors.push(eliminate(&mut by_value, values, value, shift, 1.0));
    }
    let mut coefficients = Matrix::zeros((shifts.len(), vectors.len()));
    coefficients
        .entries_mut()
        .iter_mut()
        .enumerate()
        .for_each(|(at, entry)| *entry = columns[at % vectors.len()][at / vectors.len()]);
    Some((coefficients, stack(values.len(), vectors)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::spaced;

    #[test]
    fn every_entry_keeps_its_digits() {
        let decades = |range, count| spaced(range, count).into_iter().map(libm::exp10).collect::<Vec<_>>();
        let mut served = 0;
        for shift_range in [[-2.0, 4.0], [-8.0, 8.0], [3.0, 3.0], [0.0, 0.1], [-300.0, 300.0], [50.0, 200.0]] {
            for value_range in [[2.0, 2.3], [-3.0, 3.0], [0.0, 0.0], [-12.0, 1.0], [100.0, 101.0], [-150.0, 150.0]] {
                let shifts = decades(shift_range, 300);
                let values = decades(value_range, 200);
                let Some((coefficients, basis)) = low_rank_factors(&shifts, &values) else { continue };
                served += 1;
                for ((i, j), entry) in coefficients.dot(&basis).indexed_iter() {
                    let gap = entry * (shifts[i] + values[j]) - 1.0;
                    assert!(gap.abs() < 1e-14, "{shift_range:?} {value_range:?} ({i}, {j}): {gap}");
                }
            }
        }
        assert!(served > 20, "{served}");
    }
}
