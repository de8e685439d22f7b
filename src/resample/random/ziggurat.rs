//! Normal numbers by the ziggurat of Marsaglia and Tsang (2000), with 256 layers, using the bits that NumPy uses.

use crate::math::distribution::normal_cdf;
use std::f64::consts::TAU;
use std::sync::LazyLock;

const LAYERS: usize = 256;
/// Where the tail starts.
const TAIL: f64 = 3.654_152_885_361_009;

fn height(x: f64) -> f64 {
    libm::exp(-x * x / 2.0)
}

/// The widths of layers of equal area, from the top down. The first place holds the base, which includes the tail.
static WIDTHS: LazyLock<[f64; LAYERS]> = LazyLock::new(|| {
    let area = TAIL * height(TAIL) + TAU.sqrt() * normal_cdf(-TAIL);
    let mut widths = [TAIL; LAYERS];
    for layer in (1..LAYERS - 1).rev() {
        let below = widths[layer + 1];
        widths[layer] = (-2.0 * libm::log(area / below + height(below))).sqrt();
    }
    widths[0] = area / height(TAIL);
    widths
});

/// From 0 up to 1.
pub(super) fn fraction(bits: u64) -> f64 {
    (bits >> 11) as f64 / (1u64 << 53) as f64
}

pub(super) fn normal(mut next: impl FnMut() -> u64) -> f64 {
    loop {
        let bits = next();
        let sign_at = |bit: u32| if bits >> bit & 1 == 1 { -1.0 } else { 1.0 };
        let layer = bits as usize % LAYERS;
        let x = (bits >> 9 & ((1 << 52) - 1)) as f64 / (1u64 << 52) as f64 * WIDTHS[layer];
        let wholly_under = match layer {
            0 => TAIL,
            1 => 0.0,
            _ => WIDTHS[layer - 1],
        };
        if x < wholly_under {
            return sign_at(8) * x;
        }
        if layer == 0 {
            return sign_at(17) * in_tail(next);
        }
        let (top, bottom) = (height(wholly_under), height(WIDTHS[layer]));
        if bottom + (top - bottom) * fraction(next()) < height(x) {
            return sign_at(8) * x;
        }
    }
}

fn in_tail(mut next: impl FnMut() -> u64) -> f64 {
    let mut exponential = || -libm::log1p(-fraction(next()));
    loop {
        let beyond = exponential() / TAIL;
        if 2.0 * exponential() > beyond * beyond {
            return TAIL + beyond;
        }
    }
}
