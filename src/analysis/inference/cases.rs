//! The rows that an answer rests on, with their weights and their independent units.

use super::dependence::{Dependence, Evidence};
use super::sampling::Sampling;
use crate::analysis::cautions::{later_rows_differ, possibly_censored, possibly_weighted};
use crate::analysis::counts::{decide_counts, repeated};
use crate::analysis::level_sizes::{LevelSizes, level_sizes};
use crate::analysis::methods::blocks;
use crate::analysis::methods::interval::tidied;
use crate::analysis::methods::units::Units;
use crate::analysis::notice::{Notice, Notices};
use crate::data::{Cell, Column, Table};
use crate::diagnostic::{Result, Within, explain, grouped, refuse, require};
use crate::hazards::first_copies;
use crate::math::gather;
use crate::math::moments::mean;
use crate::resample::random::Seeding;
use crate::resample::{Clock, Needs, Selection, Usage};
use serde_json::json;

/// A series that is worth fewer independent values has no level to speak of.
const LEAST_WORTH: f64 = 4.0;

/// What a question is about.
pub(crate) struct Subject<'a> {
    pub needs: Needs<'a>,
    pub columns: Vec<&'a str>,
    /// The column whose values show whether rows depend on each other.
    pub outcome: Option<&'a str>,
    /// The column of arms.
    pub by: Option<&'a str>,
    /// Those of the columns that are only allowed for, and so may be subjects too.
    pub adjust: Vec<&'a str>,
}

pub(crate) struct Cases {
    /// One row for each case.
    pub table: Table,
    /// Each one's row in the table as read.
    pub rows: Vec<u32>,
    /// They average 1.
    pub weights: Vec<f64>,
    pub dependence: Dependence,
    /// For a series, its times until it is cut into blocks.
    pub units: Units,
    /// The request's, with its choices about the rows filled in.
    pub plan: Sampling,
    pub alpha: f64,
    pub seeding: Seeding,
    pub usage: Usage,
    pub notices: Notices,
    pub level_sizes: LevelSizes,
    /// A column that may mark subjects, with its number of levels.
    pub(super) doubt: Option<(String, usize)>,
}

impl Cases {
    pub fn new(as_read: &Table, subject: &Subject, request: &Sampling) -> Result<Self> {
        let (seeding, level) = (Seeding::new(request.seed, request.rng), request.level.unwrap_or(0.95));
        require!(level > 0.0 && level < 1.0, not_a_share("level", level, 0.95));
        check_roles(as_read, subject, request)?;
        let mut notices = Notices::default();
        let may_have_counts = subject.outcome.is_some() && request.weights.is_none();
        let found_counts = || may_have_counts.then(|| decide_counts(as_read, &subject.columns, &mut notices))?;
        let counts = request.counts.clone().unwrap_or_else(found_counts);
        let request = &Sampling { counts: Some(counts.clone()), ..request.clone() };

        let needs =
            subject.needs.clone().complete("counts", counts.as_deref()).complete("weights", request.weights.as_deref());
        let complete = as_read.excerpt(&Selection::new(as_read, &needs, seeding)?.row_numbers);
        let evidence = Evidence::new(as_read, &complete, subject, request)?;
        let dependence = evidence.decide(request, &mut notices)?;
        let (groups, time) = match &dependence {
            Dependence::Groups(name) => (Some(name.clone()), None),
            Dependence::Series(time) => (None, time.clone()),
            _ => (None, None),
        };

        let needs = needs.complete("groups", groups.as_deref()).complete("time", time.as_deref());
        let Selection { table, row_numbers, mut usage, .. } = Selection::new(as_read, &needs, seeding)?;
        let mut rows = counts.as_ref().map_or(Ok(row_numbers.clone()), |name| repeated(as_read, name, &row_numbers))?;
        let weights = request.weights.as_ref().map(|name| survey_weights(as_read, name, &mut rows)).transpose()?;
        let table = as_read.select(&table.names())?.excerpt(&rows);
        let units = match &dependence {
            Dependence::None => Units::single(rows.len()),
            Dependence::Groups(name) => Units::of(table.column(name)?),
            Dependence::Copies => Units::of(&Column::numbers(
                gather(&first_copies(as_read), &rows).into_iter().map(|first| Some(first.into())),
            )),
            Dependence::Series(time) => Units::of(&Clock(time.clone()).times(&table)?.into()),
        };
        require!(
            units.count >= 2,
            one_value("", groups.as_ref().or(time.as_ref()).map_or(subject.columns.concat(), String::clone))
        );

        notices.warn(std::mem::take(&mut usage.warnings));
        notices.warn(evidence.unheeded(&dependence));
        let is_weighted = counts.is_some() || weights.is_some();
        if let Some(outcome) = subject.outcome {
            notices.warn(possibly_weighted(as_read, &subject.columns).filter(|_| !is_weighted).map(with_remedy));
            notices.warn(possibly_censored(as_read, outcome));
            let is_plain =
                dependence == Dependence::None && counts.is_none() && evidence.unheeded(&dependence).is_empty();
            notices.warn(is_plain.then(|| later_rows_differ(&complete, outcome)).flatten());
        }
        usage.rows = rows.len();
        let plan = Sampling {
            series: Some(matches!(dependence, Dependence::Series(_))),
            copies: Some(dependence == Dependence::Copies),
            groups: Some(groups.clone()),
            time: Some(time.clone()),
            level: Some(level),
            seed: Some(seeding.seed),
            ..request.clone()
        };
        let doubt = evidence.subjects_in_doubt().filter(|_| dependence == Dependence::None && request.groups.is_none());
        let weights = weights.unwrap_or_else(|| vec![1.0; rows.len()]);
        Ok(Self {
            level_sizes: level_sizes(&table, &subject.columns, groups.as_deref()),
            table,
            rows,
            weights,
            dependence,
            units,
            plan,
            alpha: tidied(1.0 - level),
            seeding,
            usage,
            notices,
            doubt,
        })
    }

    pub fn is_series(&self) -> bool {
        matches!(self.dependence, Dependence::Series(_))
    }

    /// What they are called, in the plural.
    pub fn noun(&self) -> &'static str {
        if self.plan.counts == Some(None) { "rows" } else { "cases" }
    }

    pub fn size_in_words(&self) -> String {
        format!("{} {}", grouped(self.rows.len() as f64), self.noun())
    }

    pub fn level_in_words(&self) -> String {
        format!("{}%", tidied(100.0 * (1.0 - self.alpha)))
    }

    pub fn is_weighted(&self) -> bool {
        self.plan.weights.is_some()
    }

    /// Whether each row is a draw of its own, and counts alike.
    pub fn are_independent(&self) -> bool {
        self.units.are_rows() && !self.is_series() && !self.is_weighted()
    }

    /// Makes blocks the units of a series, long enough for these `influences` of its rows. Where `arms` follow each other
    /// in time, each has blocks of its own.
    pub fn cut_series<I: Iterator<Item = Vec<f64>>>(&mut self, arms: Option<&Units>, influences: impl FnOnce() -> I) {
        if !self.is_series() {
            return;
        }
        let periods = arms.and_then(|arms| periods(&self.units, arms)).unwrap_or_else(|| vec![self.units.count]);
        let blocks = blocks::cut(&self.units, influences(), &periods);
        self.notices.warn((blocks.worth < LEAST_WORTH).then(explain::drifting_series));
        self.units = blocks.units;
    }
}

/// These questions can use weights, which a prediction cannot.
fn with_remedy(notice: Notice) -> Notice {
    let changes = json!({ "weights": notice.column });
    if notice.changes.is_empty() { Notice::new(notice.warning, changes) } else { notice }
}

/// The numbers of times in each run of one arm, if there are few runs.
fn periods(times: &Units, arms: &Units) -> Option<Vec<usize>> {
    let mut arm_at = vec![None; times.count];
    for (&time, &arm) in times.of_row.iter().zip(&arms.of_row) {
        if *arm_at[time as usize].get_or_insert(arm) != arm {
            return None;
        }
    }
    Some(arm_at.chunk_by(|a, b| a == b).map(<[_]>::len).collect::<Vec<_>>()).filter(|runs| runs.len() <= 2 * arms.count)
}

fn check_roles(table: &Table, subject: &Subject, request: &Sampling) -> Result<()> {
    let named = |role: &Option<Option<String>>| role.clone().flatten();
    let roles = [
        ("groups", named(&request.groups)),
        ("time", named(&request.time)),
        ("counts", named(&request.counts)),
        ("weights", request.weights.clone()),
    ];
    for (field, name) in roles.into_iter().filter_map(|(field, name)| Some((field, name?))) {
        let column = table.column(&name).within(field)?;
        require!(field == "groups" || column.levels.is_none(), not_numeric(field, &name));
        require!(field != "groups" || subject.by != Some(&name), groups_are_arms(field, &name));
    }
    Ok(())
}

/// Scaled to average 1. Rows of weight 0 stand for no one, and are taken out.
fn survey_weights(table: &Table, name: &str, rows: &mut Vec<u32>) -> Result<Vec<f64>> {
    let all = table.numbers("weights", name)?;
    if let Some(row) = rows.iter().map(|&row| row as usize).find(|&row| all[row] < 0.0) {
        return Err(refuse::negative_weight("weights", name, all[row], table.place(row)));
    }
    rows.retain(|&row| all[row as usize] > 0.0);
    require!(rows.len() >= 2, too_few_rows("weights", rows.len()));
    let weights = gather(all, rows);
    let usual = mean(&weights);
    Ok(weights.into_iter().map(|weight| weight / usual).collect())
}

/// 1 for each case whose cell is `value`. That may be none, where the table gives no sign that it is misspelt.
pub(crate) fn events(as_read: &Table, cases: &mut Cases, name: &str, value: &Cell) -> Result<Vec<f64>> {
    let whole = as_read.column(name)?;
    let could_be_held = match whole.levels() {
        Some(levels) => levels.iter().all(|level| !level.eq_ignore_ascii_case(&value.text())) && levels.len() == 1,
        None => value.text().parse::<f64>().is_ok(),
    };
    let column = cases.table.column(name)?;
    require!(
        could_be_held || value.value_in(whole).is_some(),
        value_never_held("value", value.fact(), name, column.text(0))
    );
    let events: Vec<f64> = value.matches(column).into_iter().map(f64::from).collect();
    cases.notices.warn((!events.contains(&1.0)).then(|| explain::no_event(name, value.fact())));
    Ok(events)
}
