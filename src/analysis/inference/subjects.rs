//! Finds subjects or clusters that the search for hazards passes over. An interval suffers from fewer and less alike ones
//! than a prediction does, and the arms of a comparison give further signs of them.

use crate::analysis::labels::{are_equal, are_labels, are_together, is_by_design, is_no_quantity};
use crate::analysis::names::{SUBJECTS, suggests};
use crate::data::{Column, Table};
use crate::hazards::{MOST_SEARCHED, groups_of, is_calendar, ranks, serial_correlation};
use crate::math::distribution::f_tail;
use crate::math::moments::{mean, scatter};
use crate::math::{defined, distinct, gather};
use std::collections::BTreeSet;

/// The chance that labels fall wholly inside the arms by luck must be below this.
const NESTED_BY_LUCK: f64 = 0.002;
/// With no arms to go by, fewer are more likely kinds of thing.
const FEWEST_CLUSTERS: usize = 8;
const FEWEST_MATCHED: usize = 5;
/// More labels than this are likelier clusters that were matched than the cells of an experiment.
const MOST_CELLS: usize = 9;
/// Numbers whose neighbours' outcomes are this correlated are a quantity, such as an age.
const SMOOTH: f64 = 0.5;

struct Labels<'a> {
    name: &'a str,
    column: &'a Column,
    groups: Vec<Vec<u32>>,
    is_adjusted_for: bool,
}

pub(super) struct Search<'a> {
    table: &'a Table,
    labels: Vec<Labels<'a>>,
    /// The outcome's ranks, less their arm's mean.
    residuals: Vec<f64>,
    arm_of_row: Vec<usize>,
    arm_sizes: Vec<usize>,
}

impl<'a> Search<'a> {
    /// The `outcome` and the `arms` have no gaps. Columns that are `used` mark no subjects, and those in `adjust` only by design.
    pub fn new(table: &'a Table, outcome: &Column, arms: Option<&Column>, used: &[&str], adjust: &[&str]) -> Self {
        let others =
            table.columns().take(MOST_SEARCHED).filter(|(name, column)| !used.contains(name) && are_labels(column));
        let labels = others.map(|(name, column)| Labels {
            name,
            column,
            groups: groups_of(column),
            is_adjusted_for: adjust.contains(&name),
        });
        let arms = arms.map_or_else(|| vec![(0..table.rows() as u32).collect()], groups_of);
        let (mut residuals, mut arm_of_row) = (ranks(&outcome.values), vec![0; table.rows()]);
        for (arm, rows) in arms.iter().enumerate() {
            let centre = mean(&gather(&residuals, rows));
            for row in rows.iter().map(|&row| row as usize) {
                residuals[row] -= centre;
                arm_of_row[row] = arm;
            }
        }
        let repeat = |labels: &Labels| labels.groups.len() >= 3 && 3 * labels.groups.len() <= 2 * table.rows();
        Self {
            table,
            labels: labels.filter(repeat).collect(),
            residuals,
            arm_of_row,
            arm_sizes: arms.iter().map(Vec::len).collect(),
        }
    }

    fn unused(&self) -> impl Iterator<Item = &Labels<'a>> {
        self.labels.iter().filter(|labels| !labels.is_adjusted_for)
    }

    fn arms_of(&self, rows: &[u32]) -> Vec<usize> {
        let mut arms = gather(&self.arm_of_row, rows);
        arms.sort_unstable();
        arms.dedup();
        arms
    }

    /// The p-value of the labels' rows being no more alike than others. `of_arms` of the labels' degrees of freedom went
    /// to the arms.
    fn chance_of_likeness(&self, labels: &Labels, of_arms: usize) -> f64 {
        let within: f64 = labels.groups.iter().map(|rows| scatter(&gather(&self.residuals, rows))).sum();
        let between_df = (labels.groups.len() - of_arms) as f64;
        let within_df = (self.residuals.len() - self.arm_sizes.len()) as f64 - between_df;
        f_tail((scatter(&self.residuals) - within) / between_df / (within / within_df), between_df, within_df)
    }

    fn is_smooth(&self, labels: &Labels) -> bool {
        let means: Vec<f64> = labels.groups.iter().map(|rows| mean(&gather(&self.residuals, rows))).collect();
        labels.column.levels.is_none() && means.len() >= 2 * FEWEST_CLUSTERS && serial_correlation(&means) > SMOOTH
    }

    /// How many labels the arm with fewest has, if each label lies wholly inside an arm, and not by luck.
    fn nesting(&self, labels: &Labels) -> Option<usize> {
        let mut in_arm = vec![0; self.arm_sizes.len()];
        for rows in &labels.groups {
            let [arm] = self.arms_of(rows)[..] else { return None };
            in_arm[arm] += 1;
        }
        let rows = self.residuals.len();
        let same_arm: f64 = self.arm_sizes.iter().map(|&size| (size as f64 / rows as f64).powi(2)).sum();
        let luck = libm::pow(same_arm, (rows - labels.groups.len()) as f64);
        in_arm.into_iter().min().filter(|_| luck < NESTED_BY_LUCK && labels.groups.len() > self.arm_sizes.len())
    }

    /// Whether the labels only name each pair of an arm and a level of some other column, such as a dose.
    fn are_cells(&self, labels: &Labels) -> bool {
        let is_other_factor = |(_, column): (&str, &Column)| {
            let cell = |rows: &Vec<u32>| {
                let levels = distinct(&defined(&gather(&column.values, rows)));
                (levels.len() == 1).then(|| (self.arm_of_row[rows[0] as usize], levels[0].to_bits()))
            };
            let cells: Option<BTreeSet<_>> = labels.groups.iter().map(cell).collect();
            cells.is_some_and(|cells| cells.len() == labels.groups.len())
                && groups_of(column).len() * self.arm_sizes.len() == labels.groups.len()
        };
        labels.groups.len() <= MOST_CELLS && self.table.columns().take(MOST_SEARCHED).any(is_other_factor)
    }

    /// The coarsest labels inside the arms, which are likeliest to be what was put in an arm. Names of things are taken
    /// at their word, since a test of a few clusters would often miss a likeness that matters.
    pub fn inside_arms(&self) -> Option<(&'a str, usize)> {
        let are_clusters = |labels: &&Labels| {
            let Labels { column, groups, .. } = labels;
            let are_names =
                column.levels.is_some() || !is_calendar(column) && (are_together(groups) || are_equal(groups));
            // Two unequal kinds within each arm are more often a finer division, such as titles within a sex.
            let are_enough = |fewest: usize| {
                fewest > 2 || fewest == 2 && (groups.len() > 2 * self.arm_sizes.len() + 1 || are_equal(groups))
            };
            self.nesting(labels).is_some_and(are_enough)
                && !self.is_smooth(labels)
                && (are_names || self.chance_of_likeness(labels, self.arm_sizes.len()) < 0.01)
                && !self.are_cells(labels)
        };
        let found = self.unused().filter(are_clusters).min_by_key(|labels| labels.groups.len())?;
        Some((found.name, found.groups.len()))
    }

    /// Labels that lie inside the arms, whether or not they pass for clusters.
    pub fn any_inside_arms(&self) -> Option<&'a str> {
        let may_be_clusters = |labels: &&Labels| {
            let Some(fewest) = self.nesting(labels) else { return false };
            suggests(labels.name, SUBJECTS) || labels.column.levels.is_some() && fewest >= 2
        };
        self.inside_arms().map(|(name, _)| name).or_else(|| Some(self.unused().find(may_be_clusters)?.name))
    }

    /// Labels of matched rows, one from each arm, or of many equal sets that come together, whose rows are alike.
    pub fn by_design(&self) -> Option<&'a str> {
        let is_design = |labels: &&Labels| {
            let Labels { column, groups, .. } = labels;
            let has_each_arm_once =
                |rows: &&Vec<u32>| rows.len() == self.arm_sizes.len() && self.arms_of(rows).len() == rows.len();
            let are_matched = groups.len() >= FEWEST_MATCHED
                && 5 * groups.iter().filter(has_each_arm_once).count() >= 4 * groups.len();
            let are_sets = groups.len() >= FEWEST_CLUSTERS
                && are_together(groups)
                && are_equal(groups)
                && is_no_quantity(column, groups);
            (are_matched || are_sets && !self.is_smooth(labels)) && self.chance_of_likeness(labels, 1) < 0.05
        };
        Some(self.labels.iter().filter(is_design).max_by_key(|labels| labels.groups.len())?.name)
    }

    /// Labels that may be subjects or may be treatments, with their number.
    pub fn in_doubt(&self) -> Option<(&'a str, usize)> {
        let is_named_so = |labels: &Labels| suggests(labels.name, SUBJECTS);
        let is_plausible = |labels: &&Labels| {
            is_named_so(labels) || is_by_design(labels.name, labels.column, &labels.groups) && are_equal(&labels.groups)
        };
        let found =
            self.unused().filter(is_plausible).max_by_key(|labels| (is_named_so(labels), labels.groups.len()))?;
        Some((found.name, found.groups.len()))
    }

    /// Whether each arm has several of this column's labels, so that arms can be compared across them.
    pub fn can_compare_across(&self, name: &str) -> bool {
        let Some(labels) = self.labels.iter().find(|labels| labels.name == name) else { return true };
        labels.groups.iter().map(|rows| self.arms_of(rows).len()).sum::<usize>() > self.arm_sizes.len()
    }
}
