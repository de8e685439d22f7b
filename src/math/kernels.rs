//! The inner loops. Each fixes its order of summation, so that it compiles to SIMD and gives the
//! same bits on every platform; ndarray's own products pick fused instructions at run time.

use ndarray::Array2;

/// A row-major matrix. A design matrix has one *line* per term, so that a term's values are adjacent.
pub(crate) type Matrix = Array2<f64>;

pub(crate) trait Lines {
    fn line(&self, i: usize) -> &[f64];
    fn line_mut(&mut self, i: usize) -> &mut [f64];
}

impl Lines for Matrix {
    #[inline]
    fn line(&self, i: usize) -> &[f64] {
        self.row(i).to_slice().expect("matrices are row-major")
    }

    #[inline]
    fn line_mut(&mut self, i: usize) -> &mut [f64] {
        self.row_mut(i).into_slice().expect("matrices are row-major")
    }
}

/// Stacks lines of equal `length`.
pub(crate) fn stack<L: AsRef<[f64]>>(length: usize, lines: impl IntoIterator<Item = L>) -> Matrix {
    let lines = lines.into_iter();
    let (mut count, mut values) = (0, Vec::with_capacity(length * lines.size_hint().0));
    for line in lines {
        values.extend_from_slice(line.as_ref());
        count += 1;
    }
    Matrix::from_shape_vec((count, length), values).expect("the lines are of equal length")
}

/// The values of every line at `positions`.
pub(crate) fn gather_lines(matrix: &Matrix, positions: &[u32]) -> Matrix {
    stack(positions.len(), (0..matrix.nrows()).map(|i| super::gather(matrix.line(i), positions)))
}

/// Σ f(aᵢ, bᵢ), over the shorter slice.
#[inline(always)]
pub(crate) fn sum_by(a: &[f64], b: &[f64], f: impl Fn(f64, f64) -> f64) -> f64 {
    let length = a.len().min(b.len());
    let ((a, a_rest), (b, b_rest)) = (a[..length].as_chunks::<8>(), b[..length].as_chunks::<8>());
    let mut lanes = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..8 {
            lanes[lane] += f(a[lane], b[lane]);
        }
    }
    let rest: f64 = a_rest.iter().zip(b_rest).map(|(&a, &b)| f(a, b)).sum();
    add_lanes(&lanes) + rest
}

// Out of line, or the optimizer pairs the lanes to suit this sum and shuffles them in the loop.
#[inline(never)]
fn add_lanes(lanes: &[f64]) -> f64 {
    lanes.iter().sum()
}

#[inline(never)]
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    sum_by(a, b, |a, b| a * b)
}

/// target += factor · source
#[inline(never)]
pub(crate) fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    for (target, source) in target.iter_mut().zip(source) {
        *target += factor * source;
    }
}

/// target = a · b, element by element
#[inline(never)]
pub(crate) fn multiply(target: &mut [f64], a: &[f64], b: &[f64]) {
    for ((target, a), b) in target.iter_mut().zip(a).zip(b) {
        *target = a * b;
    }
}

/// How many values of each line are worked on at once, to stay in cache.
pub(crate) const BLOCK: usize = 512;

/// The lower triangle of Σ wᵢ·zᵢzᵢᵀ over the first `weights.len()` positions of the lines.
pub(crate) fn gram(lines: &Matrix, weights: &[f64]) -> Matrix {
    let size = lines.nrows();
    let mut gram = Matrix::zeros((size, size));
    let mut weighted = vec![0.0; weights.len().min(BLOCK)];
    for (block, weights) in weights.chunks(BLOCK).enumerate() {
        let (start, weighted) = (block * BLOCK, &mut weighted[..weights.len()]);
        for i in 0..size {
            multiply(weighted, weights, &lines.line(i)[start..]);
            for (j, entry) in gram.line_mut(i)[..=i].iter_mut().enumerate() {
                *entry += dot(weighted, &lines.line(j)[start..]);
            }
        }
    }
    gram
}

/// The matrix product, in 4 × 4 tiles that stay in registers.
pub(crate) fn product(left: &Matrix, right: &Matrix) -> Matrix {
    let ((height, depth), width) = (left.dim(), right.ncols());
    let mut result = Matrix::zeros((height, width));
    let factors: Vec<Vec<[[f64; 2]; 4]>> = (0..height)
        .step_by(4)
        .map(|top| (0..depth).map(|k| std::array::from_fn(|i| [left[((top + i).min(height - 1), k)]; 2])).collect())
        .collect();
    let mut panel = vec![[0.0; 4]; depth];
    let (Some(right), Some(output)) = (right.as_slice(), result.as_slice_mut()) else {
        unreachable!("matrices are row-major");
    };
    let mut tile = [[0.0; 4]; 4];
    for start in (0..width).step_by(4) {
        let span = 4.min(width - start);
        for (k, values) in panel.iter_mut().enumerate() {
            copy_up_to_four(values, &right[k * width + start..], span);
        }
        for (band, factors) in factors.iter().enumerate() {
            multiply_tile(factors, &panel, &mut tile);
            for (i, values) in (band * 4..height).zip(&tile) {
                copy_up_to_four(&mut output[i * width + start..], values, span);
            }
        }
    }
    result
}

/// A copy of unknown length is a slow call in wasm, so the usual length is spelt out.
#[inline(always)]
fn copy_up_to_four(target: &mut [f64], source: &[f64], count: usize) {
    match count {
        4 => target[..4].copy_from_slice(&source[..4]),
        _ => target[..count].copy_from_slice(&source[..count]),
    }
}

#[inline(never)]
fn multiply_tile(factors: &[[[f64; 2]; 4]], panel: &[[f64; 4]], tile: &mut [[f64; 4]; 4]) {
    let mut sums = [[0.0; 4]; 4];
    for (factors, values) in factors.iter().zip(panel) {
        for i in 0..4 {
            for j in 0..4 {
                sums[i][j] += factors[i][j % 2] * values[j];
            }
        }
    }
    *tile = sums;
}

/// eˣ for x ≤ 0, without branches so that a loop over it vectorizes. Below −700 it gives e⁻⁷⁰⁰.
#[inline(always)]
pub(crate) fn exp_of_negative(x: f64) -> f64 {
    const ROUNDER: f64 = 6_755_399_441_055_744.0;
    const LN_2_HIGH: f64 = 0.693_147_180_369_123_8;
    const LN_2_LOW: f64 = 1.908_214_929_270_587_7e-10;
    let x = if x < -700.0 { -700.0 } else { x };
    let rounded = x * std::f64::consts::LOG2_E + ROUNDER;
    let power = rounded - ROUNDER;
    let r = x - power * LN_2_HIGH - power * LN_2_LOW;
    // The [6/6] Padé approximant, exact to rounding for |r| ≤ ln 2 / 2.
    let square = r * r;
    let even = 665_280.0 + square * (75_600.0 + square * (840.0 + square));
    let odd = r * (332_640.0 + square * (10_080.0 + square * 42.0));
    (even + odd) / (even - odd) * f64::from_bits(rounded.to_bits().wrapping_add(1023) << 52)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_matches_libm() {
        for step in 0..70_000 {
            let x = -f64::from(step) / 100.0;
            assert!((exp_of_negative(x) / libm::exp(x) - 1.0).abs() < 1e-15, "{x}");
        }
    }

    #[test]
    fn product_matches_ndarray_at_ragged_sizes() {
        let left = Matrix::from_shape_fn((7, 3), |(i, j)| (i * 3 + j) as f64);
        let right = Matrix::from_shape_fn((3, 9), |(i, j)| i as f64 - j as f64);
        assert_eq!(product(&left, &right), left.dot(&right));
    }
}
