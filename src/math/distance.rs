//! Squared distances, and the Gaussian kernel.

use super::kernels::{transform, update};
use super::lanes::{Pair, Quad};
use multiversion::multiversion;

/// Adds one axis to the squared distances from a point. Subtracting before scaling keeps ties exact.
#[inline(always)]
pub(crate) fn add_axis(distances: &mut [f64], coordinates: &[f64], point: f64, factor: f64) {
    update(distances, coordinates, |sum, coordinate| {
        let gap = (coordinate - point) * factor;
        sum + gap * gap
    });
}

/// The squared distances from a point to a run of others, as `add_axis` would give them. Each axis starts `stride` further on in
/// `coordinates`. Sixteen sums stay in registers while the axes go by.
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn to_run(distances: &mut [f64], coordinates: &[f64], stride: usize, point: &[f64], factors: &[f64]) {
    let axes = || point.iter().zip(factors).enumerate();
    let (runs, rest) = distances.as_chunks_mut::<16>();
    for (place, run) in runs.iter_mut().enumerate() {
        let mut sums = [Quad::all(0.0); 4];
        for (axis, (&value, &factor)) in axes() {
            let others = &coordinates[axis * stride + 16 * place..][..16];
            for (sum, &four) in sums.iter_mut().zip(others.as_chunks().0) {
                let gap = (Quad::new(four) - value) * factor;
                *sum = *sum + gap * gap;
            }
        }
        run.as_chunks_mut().0.iter_mut().zip(sums).for_each(|(four, sum)| *four = sum.values());
    }
    for (distance, other) in rest.iter_mut().zip(16 * runs.len()..) {
        let gaps = axes().map(|(axis, (value, factor))| (coordinates[axis * stride + other] - value) * factor);
        *distance = gaps.fold(0.0, |sum, gap| sum + gap * gap);
    }
}

/// The squared distance from a point to a box, given its least and greatest coordinate on each axis.
#[inline(always)]
pub(crate) fn to_box(point: &[f64], sides: &[[f64; 2]], factors: &[f64]) -> f64 {
    // One lane holds how far the point is below the box, and the other how far above.
    let outwards = Pair::new([1.0, -1.0]);
    let mut squares = Pair::all(0.0);
    for ((&sides, &value), &factor) in sides.iter().zip(point).zip(factors) {
        let outside = ((Pair::new(sides) - value) * outwards).at_least(0.0) * factor;
        squares = squares + outside * outside;
    }
    squares.sum()
}

/// Turns squared distances d into exp(−γd). Far points get exactly 0, since products of tiny numbers are slow.
pub(crate) fn gaussian_kernel(distances: &mut [f64], gamma: f64) {
    transform(distances, |distance| {
        let exponent = distance * -gamma;
        exponent.if_below(-100.0, 0.0, exponent.exp_of_negative())
    });
}
