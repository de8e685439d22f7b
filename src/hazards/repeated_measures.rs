//! Finds a column that marks subjects with several alike rows each. An ordinary feature also divides the rows into
//! alike sets, so it takes signs of a design as well: rows kept together, equal sizes, visits, or fixed traits.

use super::clock::clocks;
use super::{MOST_SEARCHED, groups_of, ranks, serial_correlation};
use crate::data::{Column, Table};
use crate::diagnostic::{Warning, warn};
use crate::math::moments::{mean, quantile, scatter};
use crate::math::{gather, sorted};

/// Fewer are more likely the arms of a trial, or kinds of thing.
const FEWEST_GROUPS: usize = 8;
/// The least share of the target's variance that lies between groups, with signs of a design and without.
const ALIKE: f64 = 0.1;
const VERY_ALIKE: f64 = 0.4;
/// The same, for large groups without such signs, which are more often an ordinary feature.
const NEARLY_EQUAL: f64 = 0.75;
/// Numbers whose neighbours' targets are this correlated are a quantity, such as an age, and not labels.
const SMOOTH: f64 = 0.5;

struct Grouping<'a> {
    name: &'a str,
    column: &'a Column,
    /// Each group's rows, in the order of the column's values.
    groups: Vec<Vec<u32>>,
    rows: usize,
}

/// `table` has only rows with a `target`. Of several such columns, the one with the most groups.
pub(super) fn repeated_measures(table: &Table, target: &str, calendar: Option<usize>) -> Option<Warning> {
    let targets = table.column(target).ok()?;
    let values = ranks(&targets.values);
    let clocks = clocks(table);
    // The years or the months of one series are no subjects, however alike their rows.
    if clocks.iter().any(|(_, clock)| groups_of(clock).len() == table.rows()) {
        return None;
    }
    let others: Vec<(&str, &Column)> =
        table.columns().take(MOST_SEARCHED).filter(|(name, _)| *name != target).collect();
    let mut groupings: Vec<Grouping> =
        others.iter().filter_map(|&(name, column)| Grouping::new(name, column)).collect();
    if let Some(cycle) = calendar {
        groupings.retain(|Grouping { groups, rows, .. }| groups.len() > cycle.max(12) && *rows > cycle * groups.len());
    }
    // Numbers that look like years may yet be labels, but any other column is likelier.
    let is_clock = |name: &str| clocks.iter().any(|(clock, _)| *clock == name);
    groupings.sort_by_key(|grouping| (is_clock(grouping.name), std::cmp::Reverse(grouping.groups.len())));
    let Grouping { name, groups, rows, .. } =
        groupings.iter().find(|own| own.marks_subjects(targets, &values, &others))?;
    Some(warn::repeated_measures(name, groups.len(), (*rows as f64 / groups.len() as f64).round()))
}

impl<'a> Grouping<'a> {
    /// `None` if the column could not be labels, or leaves many rows alone.
    fn new(name: &'a str, column: &'a Column) -> Option<Self> {
        if column.date || column.values.iter().any(|value| value.fract().abs() > 0.0) {
            return None;
        }
        let groups = groups_of(column);
        let rows: usize = groups.iter().map(Vec::len).sum();
        let alone = groups.iter().filter(|group| group.len() == 1).count();
        let largest = groups.iter().map(Vec::len).max()?;
        let is_plausible = groups.len() >= FEWEST_GROUPS && 4 * alone <= rows && 4 * largest <= rows;
        (is_plausible && 2 * rows >= column.values.len()).then_some(Self { name, column, groups, rows })
    }

    fn marks_subjects(&self, target: &Column, ranks: &[f64], table: &[(&str, &Column)]) -> bool {
        let others = || table.iter().filter(|(name, _)| *name != self.name).map(|(_, column)| *column);
        let visits: Vec<Vec<Vec<u32>>> = others().filter_map(|column| self.visits(column)).take(3).collect();
        let has_traits = others().any(|column| self.is_constant_within(column));
        let count = self.groups.len();
        let size = self.rows as f64 / count as f64;
        let is_numeric = self.column.levels.is_none();

        let signs = [self.is_kept_together(), self.has_equal_sizes(), !visits.is_empty(), has_traits];
        let signs = signs.into_iter().filter(|&sign| sign).count();
        // The target may itself be a subject's trait, such as the arm that it was put in.
        if signs - usize::from(has_traits) >= 2 && self.is_constant_within(target) {
            return true;
        }
        let are_many_and_small = count >= 20 && size <= count as f64;
        let least = match signs {
            0 if are_many_and_small && (!is_numeric || self.counts_up()) => VERY_ALIKE,
            1 if are_many_and_small => ALIKE,
            2.. if size <= 10.0 * count as f64 || self.is_kept_together() => ALIKE,
            _ if !is_numeric && count >= 15 => NEARLY_EQUAL,
            _ => return false,
        };
        // Growth from visit to visit can hide how much the subjects differ.
        let adjusted = visits.iter().map(|visits| less_group_means(ranks, visits));
        [ranks.to_vec()].into_iter().chain(adjusted).any(|values| {
            let means: Vec<f64> = self.groups.iter().map(|group| mean(&gather(&values, group))).collect();
            // Subjects are often numbered arm by arm, which makes their numbers look like a quantity.
            let is_quantity = is_numeric && serial_correlation(&means) > SMOOTH && !(has_traits && signs >= 3);
            !is_quantity && self.are_alike(&values, least)
        })
    }

    fn is_kept_together(&self) -> bool {
        let together =
            self.groups.iter().filter(|group| (group[group.len() - 1] - group[0]) as usize == group.len() - 1);
        together.count() as f64 >= 0.9 * self.groups.len() as f64
    }

    fn has_equal_sizes(&self) -> bool {
        let sizes: Vec<f64> = self.groups.iter().map(|group| group.len() as f64).collect();
        let usual = quantile(&sorted(&sizes), 0.5);
        usual >= 2.0 && sizes.iter().filter(|&&size| size == usual).count() as f64 >= 0.7 * sizes.len() as f64
    }

    /// Whether its numbers are 1, 2, 3 and so on, with few left out.
    fn counts_up(&self) -> bool {
        let value = |group: &Vec<u32>| self.column.values[group[0] as usize];
        value(&self.groups[self.groups.len() - 1]) - value(&self.groups[0]) < 1.1 * self.groups.len() as f64
    }

    /// The rows of each value of `column`, if those are occasions: most groups have each, and only once.
    fn visits(&self, column: &Column) -> Option<Vec<Vec<u32>>> {
        let has_no_repeat =
            |group: &&Vec<u32>| sorted(&gather(&column.values, group)).windows(2).all(|pair| pair[0] < pair[1]);
        let repeating = self.groups.iter().filter(|group| !has_no_repeat(group));
        if repeating.take(self.groups.len() / 20 + 1).count() > self.groups.len() / 20 {
            return None;
        }
        Some(groups_of(column)).filter(|visits| visits.len() * self.groups.len() <= 3 * self.rows)
    }

    /// Whether `column` varies, but never within a group, as a subject's sex or starting weight does.
    fn is_constant_within(&self, column: &Column) -> bool {
        let value = |row: u32| column.values[row as usize].to_bits();
        if !self.groups.iter().all(|group| group.iter().all(|&row| value(row) == value(group[0]))) {
            return false;
        }
        // One that has a value for each group may only be this column in other units.
        let kinds = groups_of(column);
        kinds.len() < self.groups.len()
            && kinds.iter().map(Vec::len).max().is_some_and(|most| 10 * most <= 9 * self.rows)
    }

    /// Whether the intraclass correlation is above `least`, and beyond chance.
    fn are_alike(&self, values: &[f64], least: f64) -> bool {
        let count = self.groups.len() as f64;
        let rows = self.rows as f64;
        let within: f64 = self.groups.iter().map(|group| scatter(&gather(values, group))).sum();
        let between = (scatter(&gather(values, &self.groups.concat())) - within) / (count - 1.0);
        let within = within / (rows - count);
        let correlation = (between - within) / (between + (rows / count - 1.0) * within);
        // The logarithm of an F ratio is about normal.
        let log_f_se = (2.0 / (count - 1.0) + 2.0 / (rows - count)).sqrt();
        correlation > least && libm::log(between / within) > 3.0 * log_f_se
    }
}

fn less_group_means(values: &[f64], groups: &[Vec<u32>]) -> Vec<f64> {
    let mut residuals = vec![0.0; values.len()];
    for group in groups {
        let centre = mean(&gather(values, group));
        group.iter().for_each(|&row| residuals[row as usize] = values[row as usize] - centre);
    }
    residuals
}
