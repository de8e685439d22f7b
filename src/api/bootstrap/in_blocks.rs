//! Sets up a block bootstrap, choosing the length of its blocks if the request does not.

use super::{BootstrapRequest, check_limits, of_term};
use crate::data::Table;
use crate::diagnostic::{Result, Within, require, warn};
use crate::math::kernels::all_finite;
use crate::resample::random::Seeding;
use crate::resample::{Block, BlockType, Blocks, Clock, Plan, Rng, Sample};
use crate::statistics::Bound;

/// With fewer blocks than this in a resample, the replicates vary too little.
const ENOUGH_BLOCKS: f64 = 5.0;
/// Choosing a length cannot be cancelled, so it must be brief.
const MOST_ROWS_REFITTED: f64 = 3e7;

pub(super) fn plan(
    request: &BootstrapRequest,
    block: Block,
    table: &Table,
    statistic: &Bound,
    seeding: Seeding,
) -> Result<Plan> {
    require!(request.strata.is_none() && request.groups.is_none(), blocks_with_roles("block"));
    require!(seeding.rng == Rng::Default, only_default_rng("rng", "blocks"));
    let by_time = Clock(request.time.clone()).order(table)?;
    let length = block.length.map_or_else(|| best_length(block.kind, statistic, &by_time), Ok)?;
    let mut plan =
        Plan::of_blocks(Blocks::new(block.kind, length, by_time, seeding).within("block")?, request.repeats as usize);
    if (table.rows() as f64) < ENOUGH_BLOCKS * length {
        plan.warnings.push(warn::few_blocks(table.rows(), length.round()));
    }
    Ok(plan)
}

/// A statistic varies as the mean of its rows' influences does, so the rule for a mean is put to those. Of several
/// terms, the one that needs the longest blocks decides.
fn best_length(kind: BlockType, statistic: &Bound, by_time: &[u32]) -> Result<f64> {
    let Bound { terms, measure, .. } = statistic;
    let refits = measure.jackknife_refits().unwrap_or(0);
    require!(
        refits as f64 * by_time.len() as f64 * measure.passes() <= MOST_ROWS_REFITTED,
        costly_block_length("block", refits)
    );
    check_limits(statistic, by_time.len(), 0, refits)?;
    let mut values = Vec::new();
    for (position, &row) in by_time.iter().enumerate() {
        if !measure.without(row as usize, &mut values) {
            let others = [&by_time[..position], &by_time[position + 1..]].concat();
            measure.measure(&Sample::in_sequence(by_time.len(), others), &mut values)?;
        }
    }
    let series = (0..terms.len()).map(|term| of_term(&values, term, terms.len()));
    Ok(series.filter(|series| all_finite(series)).map(|series| kind.best_length(&series)).fold(1.0, f64::max))
}
