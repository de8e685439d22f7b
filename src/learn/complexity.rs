//! Which of several candidates is the simplest, for the one-SE rule.

/// A candidate's place in its family's order of flexibility.
#[derive(Debug, Clone, Default)]
pub(crate) struct Complexity {
    /// Equal among candidates that can be compared.
    pub family: usize,
    /// Numbers that rise with flexibility. The first decides, and the others break ties in turn.
    pub measures: Vec<f64>,
}

/// The simplest of the candidates `within_reach` of the `best`. Of different families, the one listed first counts
/// as simpler.
pub(super) fn simplest(candidates: &[Complexity], best: usize, within_reach: impl Fn(usize) -> bool) -> Option<usize> {
    // A candidate that is more flexible than the best in any one option is not simpler.
    let exceeds_best = |candidate: &Complexity| {
        candidate.family == candidates[best].family
            && candidate.measures.iter().zip(&candidates[best].measures).any(|(own, best)| own > best)
    };
    let simpler = |held: usize, next: usize| {
        let first = &candidates[held];
        let second = &candidates[next];
        if first.family == second.family && second.measures < first.measures { next } else { held }
    };
    (0..candidates.len()).filter(|&index| within_reach(index) && !exceeds_best(&candidates[index])).reduce(simpler)
}
