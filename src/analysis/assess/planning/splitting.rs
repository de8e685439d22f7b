//! The outer scheme, and the inner one on which each training set chooses its model.

use super::cases::Cases;
use super::effort::Workload;
use super::history::History;
use super::roles::Roles;
use crate::analysis::assess::{AssessRequest, Splitting, SplittingMethod};
use crate::analysis::notice::Notices;
use crate::diagnostic::{Result, explain, require};
use crate::math::distinct;
use crate::resample::{HorizonUnit, Rng, Scheme};

const USUAL_TEST_SHARE: f64 = 0.3;
/// More splits would hardly narrow the range.
const ENOUGH_SPLITS: u32 = 25;
const ENOUGH_INNER_TIMES: u32 = 48;
/// An AUC needs several rows of each class in each of ten folds.
const LEAST_CLASS_FOR_TEN: usize = 100;

/// The scheme as a plan has it, and the outer and inner schemes as a plain call has them.
pub(super) fn choose(
    cases: &Cases,
    request: &AssessRequest,
    roles: &Roles,
    workload: &Workload,
    notices: &mut Notices,
) -> Result<(Splitting, Scheme, Scheme)> {
    let asked = request.splitting();
    require!(asked.inner_folds.is_none_or(|k| k >= 2), one_fold("scheme.innerFolds", asked.inner_folds.unwrap_or(0)));
    let chosen = match &cases.history {
        Some(history) => in_time(history, request, roles, workload),
        None => at_random(cases, request, roles, workload)?,
    };
    if let Some((possible, asked)) = chosen.0.k.zip(asked.k).filter(|(possible, asked)| possible < asked) {
        notices.warn([explain::fewer_folds(possible, asked)]);
    }
    Ok(chosen)
}

/// The later half is tested, so that every fit has the earlier half to learn from.
fn in_time(
    history: &History,
    request: &AssessRequest,
    roles: &Roles,
    workload: &Workload,
) -> (Splitting, Scheme, Scheme) {
    let asked = request.splitting();
    let (times, horizon) = (history.timeline.times.len() as u32, history.horizon as u32);
    let inner_folds = asked.inner_folds.unwrap_or(if horizon < 12 && workload.inner_folds() > 2 { 6 } else { 3 });
    let most = (times - 1) / horizon - 1;
    let usual = match request.horizon {
        Some(0) => most,
        // Each inner origin trains on nearly all the rows, as does each of many folds.
        _ => (times / 2 / horizon).clamp(1, workload.affordable_splits(inner_folds + 1).max(10)),
    };
    let k = asked.k.unwrap_or(usual).min(most);
    let scheme = |k, blocks: u32| Scheme::RollingOrigin {
        k,
        time: roles.time().map(String::from),
        horizon: Some(blocks * horizon),
        unit: Some(HorizonUnit::Times),
        gap: None,
        window: None,
    };
    // Inner origins leave half of the shortest training set to learn from.
    let blocks = ((times - k * horizon) / 2 / horizon).max(1);
    let origins = inner_folds.min(blocks);
    // A few short blocks would choose by luck. One fit can serve several, since each row's lags are its own block's.
    let inner = scheme(origins, (blocks / origins).min(ENOUGH_INNER_TIMES.div_ceil(origins * horizon)));
    let method = Some(SplittingMethod::RollingOrigin);
    (Splitting { method, k: Some(k), inner_folds: Some(inner_folds), ..Default::default() }, scheme(k, 1), inner)
}

fn at_random(
    cases: &Cases,
    request: &AssessRequest,
    roles: &Roles,
    workload: &Workload,
) -> Result<(Splitting, Scheme, Scheme)> {
    let asked = request.splitting();
    let method = asked.method.unwrap_or(SplittingMethod::Kfold);
    let targets = cases.table.column(&request.target)?;
    let groups = cases.kept_whole.clone();
    // Folds that are alike in a numeric target have alike errors, which would make the range too narrow. Of the other
    // streams, only Python's k-fold has strata.
    let can_stratify = request.rng == Rng::Default || request.rng == Rng::Python && method == SplittingMethod::Kfold;
    let takes_strata = !matches!(method, SplittingMethod::Loo | SplittingMethod::Custom);
    let usual_strata = || (targets.levels.is_some() && can_stratify).then(|| request.target.clone());
    let strata = asked.strata.unwrap_or_else(usual_strata).filter(|_| takes_strata);
    let inner_folds = asked.inner_folds.unwrap_or(workload.inner_folds());
    let inner =
        Scheme::Kfold { k: inner_folds, strata: strata.clone(), groups: groups.clone(), repeats: None, shuffle: None };

    let mut spelt = Splitting {
        method: Some(method),
        strata: Some(strata.clone()),
        inner_folds: Some(inner_folds),
        ..Default::default()
    };
    let mut test = || *spelt.test.insert(asked.test.unwrap_or(USUAL_TEST_SHARE));
    let mut repeats = || *spelt.repeats.insert(asked.repeats.unwrap_or(ENOUGH_SPLITS));
    let outer = match method {
        SplittingMethod::Holdout => Scheme::Holdout { test: test(), strata, groups },
        SplittingMethod::MonteCarlo => Scheme::MonteCarlo { test: test(), repeats: repeats(), strata, groups },
        SplittingMethod::Bootstrap => Scheme::Bootstrap { repeats: repeats(), strata, groups },
        SplittingMethod::Loo => Scheme::Loo { groups },
        SplittingMethod::Custom => {
            spelt.column.clone_from(&roles.folds);
            Scheme::Custom { column: roles.folds.clone(), splits: None }
        }
        SplittingMethod::Kfold | SplittingMethod::RollingOrigin => {
            let units = match &groups {
                Some(name) => distinct(&cases.table.column(name)?.values).len(),
                None => cases.table.rows(),
            } as u32;
            let splits = workload.affordable_splits(inner_folds);
            let has_rare_class =
                targets.levels.is_some() && targets.rows_by_value().iter().any(|rows| rows.len() < LEAST_CLASS_FOR_TEN);
            let usual = if units <= 10 || splits >= 30 && !has_rare_class { 10 } else { 5 };
            let k = asked.k.unwrap_or(usual).min(units.max(2));
            let wanted =
                if cases.table.rows() <= 300 { 2 * ENOUGH_SPLITS } else { ENOUGH_SPLITS.next_multiple_of(k.max(1)) };
            // With one unit in each fold, every shuffle gives the same folds.
            let repeats = if k == units { 1 } else { asked.repeats.unwrap_or((splits.min(wanted) / k.max(1)).max(1)) };
            (spelt.k, spelt.repeats) = (Some(k), Some(repeats));
            Scheme::Kfold { k, repeats: Some(repeats), strata, groups, shuffle: None }
        }
    };
    Ok((spelt, outer, inner))
}
