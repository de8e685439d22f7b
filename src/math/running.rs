//! Running totals of pairs of a weight and a weighted value, as a tree needs to find a cut.

use super::pair::Pair;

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
    let mut sums = Pair::both(0.0);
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
    let mut totals = Pair::both(0.0);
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
