//! What is independent in a table: its rows, its subjects, its sets of copies, or only long stretches of time.

use super::cases::Subject;
use super::sampling::Sampling;
use super::subjects::Search;
use crate::analysis::notice::{Notice, Notices};
use crate::data::{Column, Table};
use crate::diagnostic::{Result, Warning, explain, require};
use crate::hazards::{is_identifier, is_sorted, structure};
use crate::math::kernels::all_finite;
use serde_json::json;
use std::sync::Arc;

/// So small a share of copies narrows an interval by under 3%.
const FEW_COPIES: f64 = 0.03;
/// Each column that is tried as the outcome costs a search of the table.
const MOST_TRIED: usize = 8;

#[derive(Clone, PartialEq)]
pub(crate) enum Dependence {
    None,
    Groups(String),
    Copies,
    /// In the order of this column, or else of the table.
    Series(Option<String>),
}

pub(super) struct Evidence<'a> {
    series: Option<Warning>,
    subjects: Option<String>,
    copies: Option<Warning>,
    search: Search<'a>,
}

/// The caller's own statistic may read any column, so the rows are judged by the measurement that most needs care.
fn most_dependent(table: &Table) -> Option<&str> {
    let is_measurement = |(name, column): &(&str, &Column)| {
        column.levels.is_none()
            && all_finite(&column.values)
            && !is_sorted(&column.values)
            && !column.date
            && !is_identifier(name, column)
    };
    let independence = |name: &&str| {
        let found = structure(table, name);
        (found.subjects.is_none(), found.series.is_none())
    };
    table.columns().filter(is_measurement).take(MOST_TRIED).map(|(name, _)| name).min_by_key(independence)
}

impl<'a> Evidence<'a> {
    /// `complete` has those rows of the table `as_read` that the subject can use.
    pub fn new(as_read: &Table, complete: &'a Table, subject: &Subject, sampling: &Sampling) -> Result<Self> {
        let counts = sampling.counts.clone().flatten();
        // In a table of counts, the rows are kinds of case and not cases.
        let outcome = subject.outcome.or_else(|| most_dependent(as_read));
        let (found, used): (_, Vec<&str>) = match (outcome, &counts) {
            (Some(outcome), None) => {
                let roles =
                    [sampling.weights.as_deref(), sampling.time.as_ref().and_then(Option::as_deref), Some(outcome)];
                (
                    structure(as_read, outcome),
                    subject.columns.iter().copied().chain(roles.into_iter().flatten()).collect(),
                )
            }
            _ => (Arc::default(), complete.names()),
        };
        let outcome = complete.column(outcome.unwrap_or(used[0]))?;
        let used: Vec<&str> =
            used.into_iter().filter(|name| counts.is_some() || !subject.adjust.contains(name)).collect();
        let arms = subject.by.map(|by| complete.column(by)).transpose()?;
        let search = Search::new(complete, outcome, arms, &used, &subject.adjust);
        // Values that never fall were sorted so, unless a clock says otherwise.
        let is_merely_sorted =
            |series: &Warning| is_sorted(&outcome.values) && (outcome.date || series.column.is_none());
        let series = found.series.clone().filter(|series| !is_merely_sorted(series));
        let share = |copies: &Warning| Some(copies.values["copies"].as_f64()? / copies.values["rows"].as_f64()?);
        let copies = found.copies.clone().filter(|copies| share(copies) > Some(FEW_COPIES));
        // The years of a panel are alike too, but they are its time.
        let time = series.as_ref().and_then(Warning::column);
        let are_subjects =
            |&name: &&str| !used.contains(&name) && Some(name) != time && search.can_compare_across(name);
        let by_design = || search.by_design().filter(|_| series.is_none() && found.copies.is_none());
        let subjects = found.subjects.as_ref().and_then(Warning::column).filter(are_subjects).or_else(by_design);
        Ok(Self { subjects: subjects.map(String::from), series, copies, search })
    }

    /// Labels inside the arms, unless they are the periods of a series.
    fn clusters(&self) -> Option<(&str, usize)> {
        let is_dated_series = self.series.as_ref().is_some_and(|series| series.column.is_some());
        self.search.inside_arms().filter(|_| self.subjects.is_some() || !is_dated_series)
    }

    /// A subject's rows may depend on each other in any way, so subjects come before time.
    pub fn decide(&self, sampling: &Sampling, notices: &mut Notices) -> Result<Dependence> {
        let (groups, time) = (sampling.groups.clone().flatten(), sampling.time.clone().flatten());
        let series_column = self.series.as_ref().and_then(|series| series.column.clone());
        if sampling.series == Some(true) {
            require!(groups.is_none(), either_option("", "groups", "series"));
            return Ok(Dependence::Series(sampling.time.clone().unwrap_or(series_column)));
        }
        if let Some(name) = groups {
            return Ok(Dependence::Groups(name));
        }
        let independent = json!({ "groups": null, "series": false });
        if let Some((name, count)) = self.clusters().filter(|_| sampling.groups.is_none()) {
            notices.decide(explain::clusters_taken_whole(name, count), independent);
            return Ok(Dependence::Groups(name.into()));
        }
        if let Some(name) = self.subjects.clone().filter(|_| sampling.groups.is_none()) {
            notices.decide(explain::subjects_taken_whole(&name), independent);
            return Ok(Dependence::Groups(name));
        }
        if sampling.series.is_none() && time.is_some() {
            return Ok(Dependence::Series(time));
        }
        if sampling.series.is_none() && sampling.time.is_none() && self.series.is_some() {
            notices.decide(
                series_column.as_ref().map_or_else(explain::rows_in_blocks, explain::times_in_blocks),
                independent,
            );
            return Ok(Dependence::Series(series_column));
        }
        if let Some(copies) = self.copies.as_ref().filter(|_| sampling.copies.is_none()) {
            notices.decide(
                explain::copies_count_once(&copies.values["copies"], &copies.values["rows"]),
                json!({ "copies": false }),
            );
            return Ok(Dependence::Copies);
        }
        Ok(if sampling.copies == Some(true) { Dependence::Copies } else { Dependence::None })
    }

    /// What the table shows, and the answer does not allow for.
    pub fn unheeded(&self, dependence: &Dependence) -> Vec<Notice> {
        if *dependence != Dependence::None {
            return Vec::new();
        }
        let inside = self.search.any_inside_arms();
        let clusters = inside.map(|name| Notice::new(explain::possibly_clustered(name), json!({ "groups": name })));
        let subjects = self.subjects.as_deref().filter(|&name| Some(name) != inside);
        let subjects = subjects.map(|name| Notice::new(explain::subjects_taken_apart(name), json!({ "groups": name })));
        let series = self.series.as_ref().filter(|_| self.subjects.is_none()).map(|series| {
            let warning = series.column().map_or_else(explain::rows_taken_apart, explain::times_taken_apart);
            Notice::new(warning, json!({ "series": true, "time": series.column }))
        });
        let copies = self.copies.as_ref().map(|copies| {
            Notice::new(
                explain::copies_count_apart(&copies.values["copies"], &copies.values["rows"]),
                json!({ "copies": true }),
            )
        });
        [clusters, subjects, series, copies].into_iter().flatten().collect()
    }

    pub fn subjects_in_doubt(&self) -> Option<(String, usize)> {
        let (name, count) = self.search.in_doubt().filter(|(name, _)| self.search.can_compare_across(name))?;
        Some((name.into(), count))
    }
}
