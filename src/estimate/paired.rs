//! Tests of paired differences.

use super::tally::Tally;
use crate::diagnostic::{Result, Warning, require};
use crate::math::distribution::{normal_cdf, two_sided_t};
use crate::math::moments::mean;
use crate::math::{finite, gather, order};
use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;

const MOST_EXACT_PAIRS: usize = 200;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct Wilcoxon {
    /// The sum of the ranks of the positive differences.
    pub statistic: f64,
    pub p: f64,
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct CorrectedT {
    pub t: Option<f64>,
    pub df: usize,
    pub p: Option<f64>,
    /// The mean difference, and the standard error that divides it.
    pub mean: f64,
    pub se: f64,
}

/// The two-sided signed-rank test.
///
/// ```
/// let test = resample_lab::wilcoxon(&[1.0, 2.0, 3.0, 4.0, 5.0])?;
/// assert_eq!((test.statistic, test.p), (15.0, 0.0625));
/// # Ok::<(), resample_lab::Error>(())
/// ```
pub fn wilcoxon(differences: &[f64]) -> Result<Wilcoxon> {
    let undefined = differences.iter().position(|difference| !difference.is_finite());
    require!(undefined.is_none(), not_finite(&format!("differences[{}]", undefined.unwrap_or(0))));
    require!(!differences.is_empty(), empty_list("differences"));
    let sizes: Vec<f64> = differences.iter().map(|difference| difference.abs()).collect();
    let mut ranked = gather(differences, &order(&sizes));
    let rounding = 1e-13 * ranked[ranked.len() - 1].abs();
    ranked.retain(|difference| difference.abs() > rounding);

    // Doubled, so that midranks are whole numbers.
    let mut ranks = Vec::new();
    let mut positive = 0;
    for tie in ranked.chunk_by(|a, b| b.abs() - a.abs() <= rounding + 1e-11 * a.abs()) {
        let rank = 2 * ranks.len() + tie.len() + 1;
        positive += rank as u64 * tie.iter().filter(|&&difference| difference > 0.0).count() as u64;
        ranks.extend(std::iter::repeat_n(rank, tie.len()));
    }
    let all: u64 = ranks.iter().map(|&rank| rank as u64).sum();
    let lesser = positive.min(all - positive);
    let tail = if ranks.len() <= MOST_EXACT_PAIRS {
        let mut chances = vec![0.0; lesser as usize + 1];
        chances[0] = 1.0;
        for &rank in &ranks {
            for sum in (0..chances.len()).rev() {
                chances[sum] = (chances[sum] + sum.checked_sub(rank).map_or(0.0, |rest| chances[rest])) / 2.0;
            }
        }
        chances.iter().sum()
    } else {
        let spread = ranks.iter().map(|&rank| (rank as f64).powi(2)).sum::<f64>().sqrt() / 2.0;
        normal_cdf((lesser as f64 - all as f64 / 2.0) / spread)
    };
    Ok(Wilcoxon { statistic: positive as f64 / 2.0, p: (2.0 * tail).min(1.0), warnings: Vec::new() })
}

/// First minus second. Gaps that are only the rounding of the errors become 0.
pub(crate) fn gaps(first: &[f64], second: &[f64]) -> Vec<f64> {
    first.iter().zip(second).map(|(a, b)| if (a - b).abs() <= 1e-12 * a.abs() { 0.0 } else { a - b }).collect()
}

/// Both tests of the first two candidates of a tally.
pub(crate) fn tests(tally: &Tally) -> (Option<CorrectedT>, Option<Wilcoxon>) {
    let errors = &tally.errors;
    let by_split = errors.evidence(&gaps(&errors.fold_errors(0), &errors.fold_errors(1))).into_owned();
    let mut by_repeat = errors.repeats.distinct_repeats(&gaps(&errors.repeat_errors(0), &errors.repeat_errors(1)));
    if by_split.iter().any(|gap| !gap.is_finite()) {
        return (None, None);
    }
    by_repeat.retain(|gap| gap.is_finite());
    let splits = by_split.len();
    let mean = mean(&by_split);
    let corrected = tally.correction().se(&by_split).map(|se| {
        let t = if mean == 0.0 { Some(0.0) } else { finite(mean / se) };
        CorrectedT { t, df: splits - 1, p: t.and_then(|t| finite(two_sided_t(t, splits as f64 - 1.0))), mean, se }
    });
    (corrected, wilcoxon(&by_repeat).ok().filter(|_| by_repeat.len() > 1))
}
