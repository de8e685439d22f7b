//! Which of several candidates is the simplest, for the one-SE rule.

/// A candidate's place in its family's order of flexibility.
#[derive(Debug, Clone)]
pub(crate) struct Complexity {
    /// Equal among candidates that can be compared.
    pub family: usize,
    /// Numbers that rise with flexibility. The first decides, and the others break ties in turn.
    pub measures: Vec<f64>,
}

/// The first of the candidates `within_reach` of the `best`, or a simpler one of the same family. Different
/// families have no order but that of the list.
pub(super) fn simplest(candidates: &[Complexity], best: usize, within_reach: impl Fn(usize) -> bool) -> Option<usize> {
    // A gain in one option may not be bought with a loss in another.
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
