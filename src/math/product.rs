//! The matrix product, in a fixed order of summation.

use super::kernels::{Matrix, RowSlices};
use super::lanes::Quad;
use multiversion::multiversion;

/// How many columns are packed at once, to stay in cache.
const STRIP: usize = 64;
/// A tile is four rows of so many quads, which fill the registers. Each entry is summed in the same order at any width.
const QUADS: usize = if cfg!(target_arch = "wasm32") { 1 } else { 2 };
const TILE: usize = 4 * QUADS;

/// Works in tiles that stay in registers.
pub(crate) fn product(left: &Matrix, right: &Matrix) -> Matrix {
    let (height, depth) = left.dim();
    let width = right.ncols();
    let mut result = Matrix::zeros((height, width));
    if depth == 0 {
        return result;
    }
    let mut bands = vec![[0.0; 4]; height.div_ceil(4) * depth];
    for i in 0..height {
        bands[i / 4 * depth..].iter_mut().zip(left.row_slice(i)).for_each(|(band, &entry)| band[i % 4] = entry);
    }
    let right = right.entries();
    let output = result.entries_mut();
    let mut panels = vec![[0.0; TILE]; width.min(STRIP).div_ceil(TILE) * depth];
    let mut tiles = [[0.0; STRIP]; 4];
    for start in (0..width).step_by(STRIP) {
        let span = STRIP.min(width - start);
        let panels = &mut panels[..span.div_ceil(TILE) * depth];
        for k in 0..depth {
            let (runs, rest) = right[k * width + start..][..span].as_chunks();
            runs.iter().enumerate().for_each(|(panel, run)| panels[panel * depth + k] = *run);
            rest.iter().enumerate().for_each(|(i, value)| panels[runs.len() * depth + k][i] = *value);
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

#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
fn multiply_band(factors: &[[f64; 4]], panels: &[[f64; TILE]], tiles: &mut [[f64; STRIP]; 4]) {
    for (column, panel) in (0..STRIP / TILE).zip(panels.chunks_exact(factors.len())) {
        let mut sums = [[Quad::all(0.0); QUADS]; 4];
        for (factors, values) in factors.iter().zip(panel) {
            for (sums, &factor) in sums.iter_mut().zip(factors) {
                for (sum, &run) in sums.iter_mut().zip(values.as_chunks().0) {
                    *sum = *sum + Quad::new(run) * factor;
                }
            }
        }
        for (tile, sums) in tiles.iter_mut().zip(sums) {
            tile[column * TILE..].as_chunks_mut().0.iter_mut().zip(sums).for_each(|(run, sum)| *run = sum.values());
        }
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
