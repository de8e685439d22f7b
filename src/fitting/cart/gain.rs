//! How much a cut lowers the squared error.

use crate::math::running::{RunningTotal, Weighted};

/// A later cut must be better by more than rounding. A gain of 0 still counts, as in scikit-learn.
pub(crate) fn gain_to_beat(gain: f64) -> f64 {
    gain * (1.0 + 1e-11)
}

/// The step that most lowers the squared error of a node with these totals, and that gain. Gains below `floor` are
/// passed over, which spares branches that cannot be foreseen.
#[inline(never)]
pub(crate) fn best_step(
    steps: &[RunningTotal],
    [all_weight, all_sum]: Weighted,
    min_leaf: f64,
    floor: f64,
) -> Option<(f64, usize)> {
    let mut least = floor * all_weight;
    let mut best = None;
    for (step, &([weight, sum], _)) in steps.iter().enumerate() {
        let imbalance = (sum * all_weight - all_sum * weight).powi(2);
        let spread = weight * (all_weight - weight);
        if imbalance > least * spread && weight >= min_leaf && all_weight - weight >= min_leaf {
            least = gain_to_beat(imbalance / spread);
            best = Some((imbalance / spread, step));
        }
    }
    best.map(|(ratio, step)| (ratio / all_weight, step))
}
