//! A study, and beside it a second where a column may mark subjects. If the two differ, the caller is asked.

use super::sampling::Sampling;
use super::study::Study;
use super::written::Form;
use crate::analysis::methods::{Method, Replicate};
use crate::analysis::notice::{Estimate, EstimateMetric, Notice};
use crate::diagnostic::{Result, explain};
use crate::math::{finite, least};
use serde_json::json;

/// Intervals that are this many times as wide as each other give different answers.
const DIFFERENT: f64 = 1.25;
/// With fewer degrees of freedom, an interval is wide whatever the subjects are like.
const FEWEST_DF: f64 = 1.9;

pub(crate) struct Inquiry<M: ?Sized> {
    pub main: Study<M>,
    by_subjects: Option<Study<M>>,
}

impl<M: Method + ?Sized> Inquiry<M> {
    /// `study` reads the same table in another way.
    pub fn new(main: Study<M>, request: &Sampling, study: impl Fn(Sampling) -> Result<Study<M>>) -> Self {
        let seed = main.cases.plan.seed;
        let with_groups =
            |name: &String| Sampling { groups: Some(Some(name.clone())), method: None, seed, ..request.clone() };
        // A reading that cannot be carried out raises no question.
        let by_subjects = main.cases.doubt.as_ref().and_then(|(name, _)| study(with_groups(name)).ok());
        Self { main, by_subjects }
    }

    pub fn units(&self) -> usize {
        self.main.batches() + self.by_subjects.as_ref().map_or(0, Study::batches)
    }

    pub fn run(&self, unit: usize) -> Result<Vec<Replicate>> {
        match self.by_subjects.as_ref().zip(unit.checked_sub(self.main.batches())) {
            Some((study, batch)) => study.draw(batch),
            None => self.main.draw(unit),
        }
    }

    pub fn absorb(&mut self, replicates: Vec<Replicate>) {
        match &mut self.by_subjects {
            Some(study) if self.main.is_done() => study.drawn.extend(replicates),
            _ => self.main.drawn.extend(replicates),
        }
    }

    /// About the term whose interval changes most. `terms` has the place of each that matters, and what to call it.
    pub fn question(&self, terms: &[(usize, String)], form: Form) -> Option<Notice> {
        let other = self.by_subjects.as_ref().filter(|study| study.is_done())?;
        other.intervals().iter().find(|interval| interval.df > FEWEST_DF)?;
        let (name, levels) = self.main.cases.doubt.as_ref()?;
        let [as_rows, as_subjects] = [&self.main, other].map(|study| {
            let intervals = study.intervals();
            terms
                .iter()
                .map(|(term, _)| (intervals[*term].value, intervals[*term].ends(study.cases.alpha)))
                .collect::<Vec<_>>()
        });
        let likeness = |term: usize| {
            let [a, b] = [as_rows[term].1, as_subjects[term].1];
            let ratio = finite(a[1] - a[0])? / finite(b[1] - b[0]).unwrap_or(f64::INFINITY);
            Some(ratio.min(1.0 / ratio)).filter(|&likeness| likeness < 1.0 / DIFFERENT)
        };
        let term = least((0..terms.len()).map(likeness))?;
        let [known, unknown] = [as_rows[term], as_subjects[term]].map(|(value, ends)| form.span(value, ends));
        let (value, [low, high]) = as_subjects[term];
        let rows = other.cases.rows.len();
        Some(Notice {
            estimate: Some(Estimate {
                metric: EstimateMetric::Statistic,
                value,
                low: finite(low),
                high: finite(high),
                rows,
            }),
            ..Notice::new(
                explain::sample_of_subjects(name, *levels, &terms[term].1, known, unknown),
                json!({ "groups": name }),
            )
        })
    }
}
