//! Running totals of pairs of a weight and a weighted value, as a tree needs to find a cut.

use super::lanes::Pair;

/// A weight, and a sum that has that weight.
pub(crate) type Weighted = [f64; 2];

/// Totals so far, and the position of the last item in them.
pub(crate) type RunningTotal = (Weighted, usize);

/// Writes the weight and the weighted value of each of `rows`, and returns their sums.
#[inline(never)]
pub(crate) fn weigh_rows(
    rows: &[u32],
    weights: &[f64],
    values: &[f64],
    origin: f64,
    weighted: &mut [Weighted],
) -> Weighted {
    // Equal lengths spare bounds checks.
    let weights = &weights[..weighted.len()];
    let values = &values[..weighted.len()];
    let mut sums = Pair::all(0.0);
    for row in rows.iter().map(|&row| row as usize) {
        let pair = Pair::new([1.0, values[row] - origin]) * weights[row];
        (weighted[row], sums) = (pair.values(), sums + pair);
    }
    sums.values()
}

/// Lists the totals at each change of `x`, without a branch; returns how many changes there are.
#[inline(never)]
pub(crate) fn running_totals(weighted: &[Weighted], x: &[f64], rows: &[u32], totals_at: &mut [RunningTotal]) -> usize {
    let x = &x[..weighted.len()];
    let first = rows[0] as usize;
    let mut totals = Pair::new(weighted[first]);
    let mut last = x[first];
    let mut count = 0;
    for (i, &row) in rows[1..].iter().enumerate() {
        totals_at[count] = (totals.values(), i);
        count += usize::from(last < x[row as usize]);
        (totals, last) = (totals + Pair::new(weighted[row as usize]), x[row as usize]);
    }
    count
}

/// As `running_totals`, after each bin that holds any weight.
#[inline(never)]
pub(crate) fn running_bin_totals(bins: &[Weighted], totals_at: &mut [RunningTotal]) -> usize {
    let mut totals = Pair::all(0.0);
    let mut count = 0;
    for (i, &bin) in bins.iter().enumerate() {
        totals = totals + Pair::new(bin);
        totals_at[count] = (totals.values(), i);
        count += usize::from(bin[0] > 0.0);
    }
    count
}

/// Adds one pair to each of the `chosen` bins.
#[inline(always)]
pub(crate) fn add_to_bins(bins: &mut [Weighted], chosen: &[u32], pair: Weighted) {
    let mut add = |bin: u32| bins[bin as usize] = (Pair::new(bins[bin as usize]) + Pair::new(pair)).values();
    let (fours, rest) = chosen.as_chunks();
    for &[a, b, c, d] in fours {
        add(a);
        add(b);
        add(c);
        add(d);
    }
    rest.iter().for_each(|&bin| add(bin));
}

/// Divides a span of whole numbers into bins whose width is a power of two.
#[derive(Clone, Copy)]
pub(crate) struct Binning {
    least: u32,
    shift: u32,
    bins: usize,
}

impl Binning {
    /// The narrowest bins of which there are at most `most`.
    pub fn new([least, greatest]: [u32; 2], most: u32) -> Self {
        let shift = u32::BITS - ((greatest - least) / most).leading_zeros();
        Self { least, shift, bins: ((greatest - least) >> shift) as usize + 1 }
    }

    /// A bin for each number below `count`.
    pub fn exact(count: usize) -> Self {
        Self { least: 0, shift: 0, bins: count }
    }

    pub fn greatest_in(self, bin: usize) -> u32 {
        self.least + ((bin as u32 + 1) << self.shift) - 1
    }
}

/// Sums pairs into bins, and reads the sums back in order. Given few pairs, it visits only the bins that they used.
pub(crate) struct SparseBins {
    /// All zero between calls.
    bins: Vec<Weighted>,
    /// A bit for each bin.
    used: Vec<u64>,
}

impl SparseBins {
    pub fn new(bins: usize) -> Self {
        Self { bins: vec![[0.0; 2]; bins], used: vec![0; bins.div_ceil(64)] }
    }

    /// As `running_bin_totals`, with a key for each of the `pairs`.
    #[inline(never)]
    pub fn running_totals(
        &mut self,
        keys: &[u32],
        binning: Binning,
        pairs: &[Weighted],
        totals_at: &mut [RunningTotal],
    ) -> usize {
        let bins = &mut self.bins[..];
        let bin_of = |key: u32| ((key - binning.least) >> binning.shift) as usize;
        let mut add = |bin: usize, pair| bins[bin] = (Pair::new(bins[bin]) + Pair::new(pair)).values();
        if keys.len() > binning.bins {
            keys.iter().zip(pairs).for_each(|(&key, &pair)| add(bin_of(key), pair));
            let count = running_bin_totals(&bins[..binning.bins], totals_at);
            bytemuck::fill_zeroes(&mut bins[..binning.bins]);
            return count;
        }
        let used = &mut self.used[..binning.bins.div_ceil(64)];
        for (bin, &pair) in keys.iter().map(|&key| bin_of(key)).zip(pairs) {
            add(bin, pair);
            used[bin / 64] |= 1 << (bin % 64);
        }
        let mut totals = Pair::all(0.0);
        let mut count = 0;
        for (word, bits) in used.iter_mut().enumerate() {
            let mut bits = std::mem::take(bits);
            while bits != 0 {
                let bin = word * 64 + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                totals = totals + Pair::new(std::mem::take(&mut bins[bin]));
                totals_at[count] = (totals.values(), bin);
                count += 1;
            }
        }
        count
    }
}
