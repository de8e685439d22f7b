//! What a held-out row must be new in: its subject, its time, its place, or only itself.

use super::history::History;
use crate::analysis::assess::{AssessRequest, SplittingMethod};
use crate::analysis::notice::{Notice, Notices};
use crate::data::Table;
use crate::diagnostic::{Result, Warning, Within, explain, require};
use crate::hazards::{Structure, clocks, groups_of, panel_members, shared_calendar};
use crate::math::distinct;
use crate::resample::Clock;
use serde_json::{Value, json};

pub(crate) struct Roles {
    /// Subjects. They are held out whole, unless there is a clock: then each is a series of its own.
    pub groups: Option<String>,
    /// What orders the rows, if later ones are forecast.
    pub clock: Option<Clock>,
    pub places: Option<[String; 2]>,
    pub has_copies: bool,
    /// The caller's own fold labels.
    pub folds: Option<String>,
}

impl Roles {
    pub(super) fn new(table: &Table, request: &AssessRequest, found: &Structure) -> Result<Self> {
        let splitting = request.splitting();
        let folds = splitting.column.filter(|_| splitting.method == Some(SplittingMethod::Custom));
        let series_column = found.series.as_ref().and_then(Warning::column);
        // The years of a panel are alike too, but they are its time.
        let subjects = found.subjects.as_ref().and_then(Warning::column).filter(|&name| Some(name) != series_column);
        let given_time = request.time.clone().flatten();
        let subjects = subjects.filter(|&name| given_time.as_deref() != Some(name) && request.places.is_none());
        let groups = request.groups.clone().unwrap_or_else(|| subjects.map(String::from));
        check_columns(table, request)?;

        let forecasts = match (splitting.method, &request.time) {
            (Some(method), _) => method == SplittingMethod::RollingOrigin,
            _ if request.horizon.is_some() => true,
            (None, Some(time)) => time.is_some() && request.groups.clone().flatten().is_none(),
            (None, None) => found.series.is_some() && groups.is_none() && request.places.is_none(),
        };
        if forecasts {
            let time =
                request.time.clone().unwrap_or_else(|| likely_time(table, &request.target, groups.as_deref(), found));
            let members = || time.as_deref().and_then(|time| panel_members(table, &request.target, time));
            // In the file's order every row has a time of its own, so there is one series.
            let groups = request.groups.clone().unwrap_or_else(|| groups.filter(|_| time.is_some()).or_else(members));
            return Ok(Self { groups, clock: Some(Clock(time)), places: None, has_copies: false, folds });
        }
        let groups = groups.filter(|_| folds.is_none());
        let places = request.places.clone().filter(|_| groups.is_none() && folds.is_none());
        // Copies share their subject and their place, and so stay together already, unless each row is its own subject.
        let numbers_rows =
            |name: &String| table.column(name).is_ok_and(|own| groups_of(own).iter().all(|rows| rows.len() == 1));
        let are_single = groups.as_ref().is_none_or(numbers_rows) && places.is_none() && folds.is_none();
        let has_copies = are_single && request.copies.unwrap_or(found.copies.is_some());
        Ok(Self { groups, clock: None, places, has_copies, folds })
    }

    pub fn time(&self) -> Option<&str> {
        self.clock.as_ref()?.0.as_deref()
    }

    /// Says why the rows were not shuffled, or what shuffling them risks.
    pub(super) fn explain(
        &self,
        table: &Table,
        request: &AssessRequest,
        found: &Structure,
        history: Option<&History>,
        notices: &mut Notices,
    ) {
        let method = request.splitting().method;
        let mut caution = |warning: Warning, changes: Value, is_denied: bool| match is_denied {
            true => notices.overruled.push(Notice::new(warning, changes)),
            false => notices.warnings.push(Notice::new(warning, changes)),
        };
        // Where whole subjects are held out, the question of later times speaks of the series.
        if let Some(series) = found.series.as_ref().filter(|_| history.is_none() && self.groups.is_none()) {
            let warning = series.column().map_or_else(explain::rows_shuffled, explain::times_shuffled);
            let changes = json!({ "scheme": { "method": "rollingOrigin" }, "time": likely_time(table, &request.target, None, found) });
            caution(warning, changes, request.time == Some(None));
        }
        let are_single = self.groups.is_none() && history.is_none();
        if let Some(name) = found.subjects.as_ref().and_then(Warning::column).filter(|_| are_single) {
            let mut changes = json!({ "groups": name });
            if self.folds.is_some() {
                changes["scheme"] = json!({ "method": "kfold" });
            }
            if self.folds.as_deref() != Some(name) {
                caution(explain::subjects_parted(name), changes, request.groups == Some(None));
            }
        }
        let copies = found.copies.as_ref().map(|copies| (&copies.values["copies"], &copies.values["rows"]));
        if let Some((copies, rows)) = copies.filter(|_| are_single && !self.has_copies && self.places.is_none()) {
            caution(explain::copies_parted(copies, rows), json!({ "copies": true }), request.copies == Some(false));
        }

        let mut shuffled = json!({ "groups": null, "time": null });
        if let Some(history) = history.filter(|_| method.is_none() && request.time.is_none() && found.series.is_some())
        {
            if request.horizon.is_some() {
                shuffled["horizon"] = Value::Null;
            }
            let ahead = history.ahead_in_words();
            let warning = match self.time() {
                Some(time) => explain::tested_on_later_times(time, ahead),
                None => explain::tested_on_later_rows(ahead),
            };
            notices.decide(warning, shuffled);
        } else if let Some(name) = self.groups.as_ref().filter(|_| request.groups.is_none() && history.is_none()) {
            // As a feature, the label would give each subject away outright.
            shuffled["exclude"] = request.exclude.iter().chain([name]).cloned().collect();
            notices.decide(explain::subjects_held_out(name), shuffled);
        } else if let Some((copies, rows)) = copies.filter(|_| self.has_copies && request.copies.is_none()) {
            notices.decide(explain::copies_kept_together(copies, rows), json!({ "copies": false }));
        }
    }
}

fn check_columns(table: &Table, request: &AssessRequest) -> Result<()> {
    let (groups, time) = (request.groups.clone().flatten(), request.time.clone().flatten());
    let places = request.places.iter().flatten().map(|name| ("places", Some(name.as_str())));
    for (field, name) in [("time", time.as_deref()), ("counts", request.counts())].into_iter().chain(places) {
        let Some(name) = name else { continue };
        table.numbers(field, name)?;
        require!(name != request.target, role_is_target(field, name));
    }
    if let Some(name) = groups {
        table.column(&name).within("groups")?;
        require!(name != request.target, role_is_target("groups", name));
    }
    Ok(())
}

/// `None` for the order of the rows.
fn likely_time(table: &Table, target: &str, groups: Option<&str>, found: &Structure) -> Option<String> {
    let name = match &found.series {
        Some(series) if series.column.is_some() || groups.is_none() => series.column()?,
        _ => {
            let dates = table.columns().filter(|(_, column)| column.date);
            let any_clock =
                || clocks(table).into_iter().chain(dates).map(|(name, _)| name).find(|&name| name != target);
            groups.and_then(|groups| shared_calendar(table, target, groups)).or_else(any_clock)?
        }
    };
    // Beside a column of months, years alone would lump twelve rows together.
    let times = &table.column(name).ok()?.values;
    let is_coarse = found.has_calendar && times.is_sorted() && distinct(times).len() < times.len();
    (!is_coarse).then(|| name.into())
}
