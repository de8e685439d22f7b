//! The CV+ prediction interval (Barber, Candès, Ramdas and Tibshirani 2021).

/// A fit that left some rows out.
pub(crate) struct FoldFit {
    /// The absolute held-out residual of each of those rows, from the largest down.
    pub residuals: Vec<f64>,
    /// For each new row.
    pub predictions: Vec<f64>,
}

/// ⌊α(n + 1)⌋, which is 0 if the rows are too few for the level.
pub(crate) fn tail_rank(rows: usize, level: f64) -> usize {
    // The nudge makes (1 − 0.9) · 100 come to 10, as it would on paper.
    (((1.0 - level) * (rows + 1) as f64 + 1e-9) as usize).min(rows)
}

/// The ends for one new row: the `rank`-th least of μᵢ − Rᵢ, and the `rank`-th greatest of μᵢ + Rᵢ.
pub(crate) fn interval(folds: &[FoldFit], row: usize, rank: usize) -> [f64; 2] {
    let end = |sign: f64| {
        let mut ends = Vec::new();
        for FoldFit { residuals, predictions } in folds {
            // Only a fold's largest residuals, which come first, can reach that rank.
            ends.extend(residuals.iter().take(rank).map(|residual| sign * predictions[row] - residual));
        }
        if rank == 0 || ends.len() < rank || ends.iter().any(|end| end.is_nan()) {
            return f64::NAN;
        }
        sign * *ends.select_nth_unstable_by(rank - 1, f64::total_cmp).1
    };
    [end(1.0), end(-1.0)]
}
