//! The matrix product, in a fixed order of summation.

use super::kernels::{Matrix, RowSlices};
use super::pair::Pair;

/// How many columns are packed at once, to stay in cache.
const STRIP: usize = 64;

/// Works in 4 × 4 tiles that stay in registers.
pub(crate) fn product(left: &Matrix, right: &Matrix) -> Matrix {
    let (height, depth) = left.dim();
    let width = right.ncols();
    let mut result = Matrix::zeros((height, width));
    if depth == 0 {
        return result;
    }
    let mut bands = vec![[[0.0; 2]; 4]; height.div_ceil(4) * depth];
    for i in 0..height {
        bands[i / 4 * depth..].iter_mut().zip(left.row_slice(i)).for_each(|(band, &entry)| band[i % 4] = [entry; 2]);
    }
    let right = right.entries();
    let output = result.entries_mut();
    let mut panels = vec![[0.0; 4]; width.min(STRIP).div_ceil(4) * depth];
    let mut tiles = [[0.0; STRIP]; 4];
    for start in (0..width).step_by(STRIP) {
        let span = STRIP.min(width - start);
        let panels = &mut panels[..span.div_ceil(4) * depth];
        for k in 0..depth {
            let (fours, rest) = right[k * width + start..][..span].as_chunks();
            fours.iter().enumerate().for_each(|(panel, four)| panels[panel * depth + k] = *four);
            rest.iter().enumerate().for_each(|(i, value)| panels[fours.len() * depth + k][i] = *value);
        }
        for (band, factors) in bands.chunks_exact(depth).enumerate() {
            multiply_band(factors, panels, &mut tiles);
            for (i, values) in (band * 4..height).zip(&tiles) {
                output[i * width + start..][..span].copy_from_slice(&values[..span]);
            }
        }
    }
    result
}

#[inline(never)]
fn multiply_band(factors: &[[[f64; 2]; 4]], panels: &[[f64; 4]], tiles: &mut [[f64; STRIP]; 4]) {
    for (column, panel) in (0..STRIP / 4).zip(panels.chunks_exact(factors.len())) {
        let [mut a, mut b, mut c, mut d] = [(Pair::both(0.0), Pair::both(0.0)); 4];
        for (factors, values) in factors.iter().zip(panel) {
            let left = Pair::new(values.as_chunks().0[0]);
            let right = Pair::new(values.as_chunks().0[1]);
            let add = |sums: (Pair, Pair), i: usize| {
                (sums.0 + left * Pair::new(factors[i]), sums.1 + right * Pair::new(factors[i]))
            };
            (a, b, c, d) = (add(a, 0), add(b, 1), add(c, 2), add(d, 3));
        }
        let mut store = |vector: usize, sums: (Pair, Pair)| {
            tiles[vector].as_chunks_mut::<4>().0[column] = bytemuck::cast([sums.0.values(), sums.1.values()]);
        };
        store(0, a);
        store(1, b);
        store(2, c);
        store(3, d);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn product_matches_ndarray_at_ragged_sizes() {
        for (height, depth, width) in [(7, 3, 9), (4, 5, 2 * STRIP + 3), (2, 0, 3), (1, 2, 0)] {
            let left = Matrix::from_shape_fn((height, depth), |(i, j)| (i * 3 + j) as f64);
            let right = Matrix::from_shape_fn((depth, width), |(i, j)| i as f64 - j as f64);
            assert_eq!(product(&left, &right), left.dot(&right));
        }
    }
}
