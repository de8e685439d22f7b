//! Numerical building blocks, which know nothing of tables or splits. SIMD stays in here.

mod cauchy;
pub(crate) mod cholesky;
pub(crate) mod distance;
pub(crate) mod distribution;
pub(crate) mod elastic_net;
pub(crate) mod elementwise;
pub(crate) mod kernels;
mod lanes;
pub(crate) mod leverage;
pub(crate) mod logit;
pub(crate) mod moments;
pub(crate) mod newton;
pub(crate) mod penalized;
pub(crate) mod polynomials;
pub(crate) mod product;
pub(crate) mod running;
pub(crate) mod shifted;
mod special;

/// `None` for a value that is undefined.
pub(crate) fn finite(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}

/// Those of `values` that are finite.
pub(crate) fn defined(values: &[f64]) -> Vec<f64> {
    values.iter().copied().filter_map(finite).collect()
}

/// The index of the first least defined value.
pub(crate) fn least(values: impl IntoIterator<Item = Option<f64>>) -> Option<usize> {
    let defined = values.into_iter().enumerate().filter_map(|(i, value)| Some((i, value?)));
    defined.reduce(|best, next| if next.1 < best.1 { next } else { best }).map(|(i, _)| i)
}

/// Maps a number to an integer with the same order. Sorting these is faster, and shares one sort routine.
fn sort_key(value: f64) -> u64 {
    let bits = (value + 0.0).to_bits();
    bits ^ ((bits as i64 >> 63) as u64 | 1 << 63)
}

pub(crate) fn sorted(values: &[f64]) -> Vec<f64> {
    let mut keys: Vec<u64> = values.iter().map(|&value| sort_key(value)).collect();
    keys.sort_unstable();
    let restore = |key: u64| f64::from_bits(key ^ ((!key as i64 >> 63) as u64 | 1 << 63));
    keys.into_iter().map(restore).collect()
}

/// Each value once, in order.
pub(crate) fn distinct(values: &[f64]) -> Vec<f64> {
    let mut values = sorted(values);
    values.dedup();
    values
}

/// The positions of `values` from least to greatest; ties keep their order.
pub(crate) fn order(values: &[f64]) -> Vec<u32> {
    let mut keyed: Vec<(u64, u32)> = values.iter().map(|&value| sort_key(value)).zip(0..).collect();
    keyed.sort_unstable();
    keyed.into_iter().map(|(_, position)| position).collect()
}

/// The items from the least key to the greatest; ties keep their order.
pub(crate) fn sort_by_number<T>(items: Vec<T>, key: impl Fn(&T) -> f64) -> Vec<T> {
    let positions = order(&items.iter().map(key).collect::<Vec<_>>());
    let mut slots: Vec<Option<T>> = items.into_iter().map(Some).collect();
    positions.into_iter().filter_map(|at| slots[at as usize].take()).collect()
}

/// The items at `positions`.
pub(crate) fn gather<T: Copy>(items: &[T], positions: &[u32]) -> Vec<T> {
    positions.iter().map(|&at| items[at as usize]).collect()
}

/// `count` evenly spaced values, including both ends.
pub(crate) fn spaced([low, high]: [f64; 2], count: usize) -> Vec<f64> {
    (0..count).map(|i| low + (high - low) * i as f64 / (count - 1) as f64).collect()
}

/// SplitMix64's finalizer: neighbouring inputs give unrelated bits.
pub(crate) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
