//! The warnings of a call that treats rows as independent, where they are not.

use crate::data::Table;
use crate::diagnostic::Warning;
use crate::hazards::structure;
use crate::resample::Assumption;
use crate::statistics::Definition;
use std::collections::BTreeMap;

pub(crate) struct Independence {
    /// As read, since a column that the request leaves out may mark its subjects or its time.
    table: Table,
    target: String,
}

impl Independence {
    pub fn new(table: &Table, target: &str) -> Self {
        Self { table: table.clone(), target: target.into() }
    }

    pub fn doubts(&self, assumed: &Assumption) -> Vec<Warning> {
        let found = || structure(&self.table, &self.target);
        match assumed {
            Assumption::None => Vec::new(),
            Assumption::IndependentRows => found().warnings(),
            Assumption::IndependentGroups(groups) => {
                let are_parted = |subjects: &Warning| subjects.column().is_some_and(|name| self.parts(name, groups));
                found().subjects.clone().filter(are_parted).into_iter().collect()
            }
        }
    }

    /// The same, for a statistic. A column that it compares, or that its rows are shuffled within, marks no subjects.
    pub fn of_statistic(
        table: &Table,
        statistic: &dyn Definition,
        assumed: &Assumption,
        strata: Option<&str>,
    ) -> Vec<Warning> {
        let mut doubts = statistic.outcome().map_or(Vec::new(), |outcome| Self::new(table, outcome).doubts(assumed));
        let is_used = |name: &str| strata == Some(name) || statistic.columns().contains(&name);
        doubts.retain(|doubt| doubt.code != "repeated-measures" || !doubt.column().is_some_and(is_used));
        doubts
    }

    /// Whether some subject has rows in two groups.
    fn parts(&self, subjects: &str, groups: &str) -> bool {
        let (Ok(subjects), Ok(groups)) = (self.table.column(subjects), self.table.column(groups)) else { return false };
        let mut group_of = BTreeMap::new();
        let mut known = subjects.values.iter().zip(&groups.values).filter(|(a, b)| !a.is_nan() && !b.is_nan());
        known.any(|(subject, group)| *group_of.entry(subject.to_bits()).or_insert(group) != group)
    }
}
