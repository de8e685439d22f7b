//! What is known of a series' past when each row is forecast.
//!
//! The times are cut into blocks of one horizon, counted back from the last, as the splits are. A row knows only the
//! targets up to its block's origin. So the lags are plain columns, a test row's lags are all in its training set, and a
//! training row poses the same task as a test row.

use super::horizon::horizon;
use crate::analysis::assess::AssessRequest;
use crate::analysis::notice::Notices;
use crate::analysis::numbers::counted;
use crate::data::{Column, Table};
use crate::diagnostic::{Result, explain, require};
use crate::hazards::{Timeline, is_calendar, seasons};
use crate::math::{gather, order};
use crate::resample::Clock;
use serde_json::json;
use std::collections::BTreeMap;
use std::f64::consts::TAU;

/// A longer season is a wave, since a level for each of its steps would be too many.
const MOST_LEVELS: f64 = 24.0;
const UNITS_IN_DAYS: [(&str, f64); 7] = [
    ("minute", 1.0 / 1440.0),
    ("hour", 1.0 / 24.0),
    ("day", 1.0),
    ("week", 7.0),
    ("month", 30.44),
    ("quarter", 91.31),
    ("year", 365.25),
];

pub(crate) struct History {
    /// In times.
    pub horizon: usize,
    pub seasons: Vec<f64>,
    pub lags_are_features: bool,
    pub timeline: Timeline,
    /// For each case, how many times ahead of its origin it is.
    pub distances: Vec<f64>,
    /// Each added column, by its name in the table.
    pub added: Vec<(String, Derived)>,
    /// Whether the times are dates.
    pub is_dated: bool,
    /// One step is so many of this unit.
    unit: (f64, &'static str),
    /// Whether some steps have no time, as a weekend may not.
    has_holes: bool,
    classes: Option<Vec<String>>,
    all: Series,
    /// In a panel, by label.
    members: BTreeMap<String, Series>,
}

/// The target at each position of the timeline that has one. Of rows that share a time, their mean or the last class.
#[derive(Default)]
struct Series(Vec<(usize, f64)>);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Derived {
    /// So many values before the last that is known.
    Lag(usize),
    Distance,
    /// The latest known value at the same point of this period.
    SameSeason(f64),
    /// One period before the last known value, which shows how much has changed since.
    PeriodBeforeLast(f64),
    Phase(f64),
    /// The period, and a shift in turns.
    Wave(f64, f64),
}

/// Where a row stands towards what is known.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub time: f64,
    /// The position of the last time that is known.
    pub origin: usize,
    pub distance: f64,
}

impl Series {
    fn new(positions: &[usize], targets: &Column, rows: &[u32]) -> Self {
        let at_one_time = |rows: &[u32]| {
            let values = gather(&targets.values, rows);
            let value = if targets.levels.is_some() {
                values[values.len() - 1]
            } else {
                values.iter().sum::<f64>() / values.len() as f64
            };
            (positions[rows[0] as usize], value)
        };
        Self(rows.chunk_by(|&a, &b| positions[a as usize] == positions[b as usize]).map(at_one_time).collect())
    }

    /// The value so many `back` from the latest up to this position, or the earliest if there are not so many.
    fn up_to(&self, position: usize, back: usize) -> Option<f64> {
        let known = self.0.partition_point(|&(own, _)| own <= position);
        Some(self.0[known.checked_sub(1)?.saturating_sub(back)].1)
    }
}

impl History {
    /// Adds its columns to the table.
    pub(super) fn new(
        table: &mut Table,
        request: &AssessRequest,
        clock: &Clock,
        members: Option<&str>,
        notices: &mut Notices,
    ) -> Result<Self> {
        let is_dated = clock.0.as_ref().is_some_and(|name| table.column(name).is_ok_and(|column| column.date));
        let time = Column { date: is_dated, ..clock.times(table)?.into() };
        let timeline = Timeline::new(&time.values);
        let count = timeline.times.len();
        require!(count >= 3, too_few_times("time", count));
        let targets = table.column(&request.target)?;
        let seasons = request.seasons.clone().unwrap_or_else(|| seasons(&time, &targets.values));
        for &period in &seasons {
            require!(period >= 2.0, bad_season("seasons", period));
        }

        let positions: Vec<usize> = time.values.iter().map(|&time| timeline.position(time)).collect();
        let by_time = order(&time.values);
        let labels = members.map(|name| table.column(name)).transpose()?.cloned();
        let mut rows_of: BTreeMap<String, Vec<u32>> = BTreeMap::new();
        for (labels, &row) in labels.iter().flat_map(|labels| by_time.iter().map(move |row| (labels, row))) {
            rows_of.entry(labels.text(row as usize)).or_default().push(row);
        }
        let mut history = Self {
            horizon: horizon(request, count, &seasons, notices),
            lags_are_features: request.lags != Some(false),
            distances: Vec::new(),
            added: Vec::new(),
            unit: unit_of(&time, clock, &timeline),
            has_holes: timeline.steps[timeline.steps.len() - 1] > 1.05 * timeline.steps.len() as f64,
            classes: targets.levels.clone(),
            all: Series::new(&positions, targets, &by_time),
            members: rows_of
                .into_iter()
                .map(|(label, rows)| (label, Series::new(&positions, targets, &rows)))
                .collect(),
            is_dated,
            timeline,
            seasons,
        };
        let reach = |(&time, &position): (&f64, &usize)| {
            let distance = history.horizon - (count - 1 - position) % history.horizon;
            // The first block has no past. It is never tested, so its first value can stand in for one.
            Reach { time, origin: position.saturating_sub(distance), distance: distance as f64 }
        };
        let reaches: Vec<Reach> = time.values.iter().zip(&positions).map(reach).collect();
        history.distances = reaches.iter().map(|reach| reach.distance).collect();
        for derived in history.wanted() {
            let column = history.column(derived, &reaches, labels.as_ref());
            history.added.push((table.push_as_new(derived.name(&request.target), column)?, derived));
        }
        history.explain(request, notices);
        Ok(history)
    }

    fn wanted(&self) -> Vec<Derived> {
        let mut wanted = vec![Derived::Lag(0)];
        let has_amounts = self.classes.is_none();
        wanted.extend(has_amounts.then_some(Derived::Lag(1)));
        wanted.extend((self.horizon > 1).then_some(Derived::Distance));
        for &period in &self.seasons {
            wanted.push(Derived::SameSeason(period));
            wanted.extend(has_amounts.then_some(Derived::PeriodBeforeLast(period)));
            match period.fract() == 0.0 && period <= MOST_LEVELS {
                true => wanted.push(Derived::Phase(period)),
                false => wanted.extend([Derived::Wave(period, 0.0), Derived::Wave(period, 0.25)]),
            }
        }
        wanted
    }

    /// `labels` say which series of a panel each row is of.
    pub fn column(&self, derived: Derived, reaches: &[Reach], labels: Option<&Column>) -> Column {
        let steps = &self.timeline.steps;
        let cell = |(row, &Reach { time, origin, distance }): (usize, &Reach)| {
            let own = labels.and_then(|labels| self.members.get(&labels.text(row)));
            // A member with no past of its own is taken to be like the rest.
            let known =
                |position, back| own.and_then(|own| own.up_to(position, back)).or(self.all.up_to(position, back));
            let at_step = |step: f64| match steps.partition_point(|&own| own <= step.round()).checked_sub(1) {
                Some(position) => known(position.min(origin), 0),
                None => known(origin, 0),
            };
            let step = self.timeline.step_at(time);
            let value = match derived {
                Derived::Lag(back) => known(origin, back),
                Derived::Distance => Some(distance),
                Derived::SameSeason(period) => at_step(step - period * ((step - steps[origin]) / period).ceil()),
                Derived::PeriodBeforeLast(period) => at_step(steps[origin] - period),
                Derived::Phase(period) => Some(step.rem_euclid(period)),
                Derived::Wave(period, shift) => Some(libm::sin(TAU * (step / period + shift))),
            };
            value.filter(|_| !time.is_nan()).unwrap_or(f64::NAN)
        };
        let levels = match derived {
            Derived::Phase(period) => Some((1..=period as u32).map(|phase| format!("step {phase:02}")).collect()),
            Derived::Distance | Derived::Wave(..) => None,
            _ => self.classes.clone(),
        };
        Column::coded(reaches.iter().enumerate().map(cell).collect(), levels)
    }

    pub(super) fn features(&self) -> Vec<String> {
        let is_feature =
            |derived: &Derived| self.lags_are_features || matches!(derived, Derived::Phase(_) | Derived::Wave(..));
        self.added.iter().filter(|(_, derived)| is_feature(derived)).map(|(name, _)| name.clone()).collect()
    }

    /// The columns that a baseline repeats: the last value, and then each last period's.
    pub fn baseline_columns(&self) -> impl Iterator<Item = &String> {
        self.added
            .iter()
            .filter(|(_, derived)| matches!(derived, Derived::Lag(0) | Derived::SameSeason(_)))
            .map(|(name, _)| name)
    }

    /// Such as "12 months", if the column holds the last period's value.
    pub fn period_of(&self, column: &str) -> Option<String> {
        match self.added.iter().find(|(name, _)| name == column)? {
            (_, Derived::SameSeason(period)) => Some(self.steps_in_words(*period)),
            _ => None,
        }
    }

    pub fn has_member(&self, label: &str) -> bool {
        self.members.contains_key(label)
    }

    /// Such as "the next 12 months".
    pub fn ahead_in_words(&self) -> String {
        // With holes, so many times are not so many days.
        let horizon = self.horizon as f64;
        let ahead = if self.has_holes { counted(horizon, "time step") } else { self.steps_in_words(horizon) };
        format!("the next {}", ahead.trim_start_matches("1 "))
    }

    fn steps_in_words(&self, steps: f64) -> String {
        counted(steps.round() * self.unit.0, self.unit.1)
    }

    fn explain(&self, request: &AssessRequest, notices: &mut Notices) {
        for &period in self.seasons.iter().filter(|_| request.seasons.is_none()) {
            let others: Vec<f64> = self.seasons.iter().copied().filter(|&other| other != period).collect();
            notices.decide(explain::seasonal(period, self.steps_in_words(period)), json!({ "seasons": others }));
        }
        if request.lags.is_none() {
            notices.decide(explain::lags_added(&request.target), json!({ "lags": false }));
        }
    }
}

impl Derived {
    fn name(self, target: &str) -> String {
        match self {
            Self::Lag(0) => format!("{target}, last known"),
            Self::Lag(back) => format!("{target}, {back} before that"),
            Self::Distance => "steps ahead".into(),
            Self::SameSeason(period) => format!("{target}, same season of {period}"),
            Self::PeriodBeforeLast(period) => format!("{target}, {period} before the last known"),
            Self::Phase(period) => format!("season of {period}"),
            Self::Wave(period, 0.0) => format!("sine of {period}"),
            Self::Wave(period, _) => format!("cosine of {period}"),
        }
    }
}

fn unit_of(time: &Column, clock: &Clock, timeline: &Timeline) -> (f64, &'static str) {
    if clock.0.is_none() {
        return (1.0, "row");
    }
    let days = if time.date { timeline.step } else { timeline.step * 365.25 };
    let whole_units = |&(name, length): &(&'static str, f64)| {
        let count = (days / length).round();
        ((days / length / count - 1.0).abs() < 0.02).then_some((count, name))
    };
    let named = UNITS_IN_DAYS.iter().rev().find_map(whole_units);
    named.filter(|_| is_calendar(time)).unwrap_or((1.0, "time step"))
}
