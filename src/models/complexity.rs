//! Which of several candidates is the simplest, for the one-SE rule.

use super::model::{Model, single};

/// The first of the candidates `within_reach` of the `best`, or a simpler one of the same family. Models of
/// different families have no order but that of the list.
pub(crate) fn simplest(candidates: &[Model], best: usize, within_reach: impl Fn(usize) -> bool) -> Option<usize> {
    // A gain in one option may not be bought with a loss in another.
    let exceeds_best = |candidate: &Model| {
        is_same_family(candidate, &candidates[best])
            && complexity(candidate).iter().zip(complexity(&candidates[best])).any(|(own, best)| *own > best)
    };
    let simpler = |held: usize, next: usize| {
        let (first, second) = (&candidates[held], &candidates[next]);
        if is_same_family(first, second) && complexity(second) < complexity(first) { next } else { held }
    };
    (0..candidates.len()).filter(|&index| within_reach(index) && !exceeds_best(&candidates[index])).reduce(simpler)
}

fn is_same_family(first: &Model, second: &Model) -> bool {
    first.features() == second.features()
        && match (first, second) {
            (Model::Spline { df: first, .. }, Model::Spline { df: second, .. }) => first.is_some() == second.is_some(),
            (Model::Screened { model: first, .. }, Model::Screened { model: second, .. }) => {
                is_same_family(first, second)
            }
            _ => first.kind() == second.kind(),
        }
}

/// Numbers that rise with flexibility. The first decides, and the others break ties in turn.
fn complexity(candidate: &Model) -> Vec<f64> {
    let amount = |option| single(option).unwrap_or(0.0);
    let count = |option| single::<u32>(option).map_or(f64::INFINITY, f64::from);
    match candidate {
        Model::Linear { degree, .. } => vec![count(degree)],
        Model::Ridge { degree, lambda, .. } | Model::Logistic { degree, lambda, .. } => {
            vec![count(degree), -amount(lambda)]
        }
        Model::KernelRidge { gamma, lambda, .. } => vec![amount(gamma), -amount(lambda)],
        Model::Spline { df, lambda, .. } => vec![amount(df), -amount(lambda)],
        Model::Knn { k, .. } => vec![-count(k)],
        Model::Tree { max_depth, max_leaves, min_leaf, min_split, .. } => {
            let most_leaves = count(max_leaves).min(libm::exp2(count(max_depth)));
            vec![most_leaves, count(max_depth), -count(min_leaf), -count(min_split)]
        }
        Model::Screened { keep, model, .. } => {
            let inner = Model::candidates(std::slice::from_ref(model)).unwrap_or_default();
            [f64::from(*keep)].into_iter().chain(inner.iter().flat_map(complexity)).collect()
        }
        Model::Baseline { .. } | Model::Lda { .. } | Model::Qda { .. } | Model::Tuned { .. } => Vec::new(),
    }
}
