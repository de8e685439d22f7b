//! Other readings of a table. Where a rule of thumb cannot tell which is meant, both are tried in full. If they agree,
//! nothing needs saying; if they differ, the caller is asked, and shown both.

mod formula;
mod known_in_advance;
mod new_group;
mod new_place;
mod same_columns;

use super::request::{AssessRequest, Topic};
use super::result::ErrorRange;
use super::score::Scoring;
use super::trial::Trial;
use super::words::{Writer, claim};
use crate::analysis::notice::{Estimate, EstimateMetric, Notice};
use crate::data::Table;
use crate::diagnostic::{Facts, Result, explain, listed, quoted};
use crate::hazards::is_about_dependence;
use crate::hazards::shared_calendar;
use crate::models::Model;
use serde_json::{Value, json};

/// For a reading to be worth asking about, its error must be so many times as large, in the target's units or in loss.
const WORSE: f64 = 1.2;
/// To say that most of the skill is lost, an error must double, or an AUC lose this share of its lead over guessing.
const MUCH_WORSE: f64 = 2.0;
const MUCH_OF_THE_LEAD: f64 = 0.18;

enum Reading {
    /// What overruling the decision at this position would claim.
    Shuffled(usize),
    NewGroup {
        column: String,
        levels: usize,
    },
    LaterTime {
        groups: String,
        time: String,
    },
    NewPlace([String; 2]),
    KnownInAdvance(Vec<String>),
}

pub(super) struct Alternative {
    reading: Reading,
    changes: Facts,
    pub trial: Trial,
    pub failed_splits: usize,
}

/// `request` has its seed.
pub(super) fn alternatives(table: &Table, request: &AssessRequest, main: &Trial) -> Result<Vec<Alternative>> {
    let setup = &main.setup;
    let is_open = |topic| setup.plan.ask.get(&topic) == Some(&true);
    let are_single = setup.cases.history.is_none() && (setup.cases.kept_whole.is_none() || setup.roles.has_copies);
    let mut readings = Vec::new();
    if is_open(Topic::KnownInAdvance) {
        readings.extend(known_in_advance::suspects(setup)?.map(Reading::KnownInAdvance));
    }
    if is_open(Topic::NewGroup) && are_single {
        readings.extend(new_group::candidate(setup).map(|(column, levels)| Reading::NewGroup { column, levels }));
    }
    if let Some(groups) =
        setup.roles.groups.clone().filter(|_| is_open(Topic::LaterTime) && setup.cases.history.is_none())
    {
        let calendar = shared_calendar(&setup.cases.table, &request.target, &groups).map(String::from);
        readings.extend(request.time.clone().flatten().or(calendar).map(|time| Reading::LaterTime { groups, time }));
    }
    if is_open(Topic::NewPlace) && are_single {
        readings.extend(new_place::coordinates(setup).map(Reading::NewPlace));
    }
    readings
        .extend(setup.notices.decisions.iter().position(|notice| is_about_dependence(notice)).map(Reading::Shuffled));

    let has_own_model = setup.models.iter().any(Model::hands_on_values);
    let alternative = |reading: Reading| {
        let mut changes = reading.changes(request, main).as_object()?.clone();
        if has_own_model && matches!(reading, Reading::Shuffled(_)) {
            // Otherwise the subjects would become a feature.
            changes.insert("features".into(), setup.own_features().into());
        }
        // A reading that this table cannot bear is no reason to withhold the answer.
        let changed = request.changed(&changes).ok()?;
        let (table, changed) = match has_own_model {
            true => same_columns::with_same_columns(table, &changed, setup).ok()?,
            false => (table.clone(), changed),
        };
        let trial = Trial::new(&table, &changed).ok()?;
        Some(Alternative { reading, changes, trial, failed_splits: 0 })
    };
    Ok(readings.into_iter().filter_map(alternative).collect())
}

impl Reading {
    fn changes(&self, request: &AssessRequest, main: &Trial) -> Value {
        match self {
            Self::Shuffled(decision) => main.setup.notices.decisions[*decision].changes.clone().into(),
            Self::NewGroup { column, .. } => json!({ "groups": column }),
            Self::LaterTime { groups, time } => {
                json!({ "groups": groups, "time": time, "scheme": { "method": "rollingOrigin" } })
            }
            Self::NewPlace(columns) => json!({ "places": columns }),
            Self::KnownInAdvance(features) => json!({ "exclude": ([&request.exclude[..], features].concat()) }),
        }
    }
}

impl Alternative {
    pub fn is_over(&self) -> bool {
        self.trial.splits.len() + self.failed_splits == self.trial.plan.splits
    }

    /// Says what could not be asked, if the caller's model failed on it.
    pub fn failure(&self) -> Option<Notice> {
        let reading = match &self.reading {
            Reading::Shuffled(_) => return None,
            Reading::NewGroup { column, .. } => format!("a new {}", quoted(column)),
            Reading::LaterTime { time, .. } => format!("a later {}", quoted(time)),
            Reading::NewPlace(_) => "a distant place".into(),
            Reading::KnownInAdvance(features) => {
                format!("rows without {}", listed(features.iter().map(|name| quoted(name)).collect(), 4))
            }
        };
        (self.failed_splits > 0)
            .then(|| Notice { changes: self.changes.clone(), ..explain::untried_reading(reading).into() })
    }

    /// Puts what it would claim beside its decision, if it is about one.
    pub fn annotate(&self, decisions: &mut [Notice]) {
        if let Reading::Shuffled(position) = self.reading {
            let estimate = Scoring::new(&self.trial).estimate(None);
            decisions[position].warning.message +=
                &format!(" Shuffling the rows would have claimed {}.", claim(&estimate));
            decisions[position].estimate = Some(estimate);
            decisions[position].changes.clone_from(&self.changes);
        }
    }

    /// Its question, if it is one and is worth asking.
    pub fn question(&self, answer: &Estimate, error: &ErrorRange) -> Option<Notice> {
        let scoring = Scoring::new(&self.trial);
        let (estimate, own_error) = (scoring.estimate(None), scoring.error(self.trial.nested(), None).error);
        let is_worse = own_error > WORSE * error.error && error.high.is_none_or(|high| own_error > high);
        let has_lost_most = match answer.metric {
            EstimateMetric::Auc => answer.value - estimate.value > MUCH_OF_THE_LEAD * (answer.value - 0.5),
            _ => estimate.value > MUCH_WORSE * answer.value || self.trial.setup.cases.history.is_some(),
        };
        let [known, other] = [answer, &estimate].map(|own| Writer::of(own).with_metric(own.value));
        let warning = match &self.reading {
            Reading::Shuffled(_) => return None,
            Reading::LaterTime { groups, time } => explain::later_time(
                time,
                groups,
                known,
                self.trial.setup.cases.history.as_ref()?.ahead_in_words(),
                other,
            ),
            _ if !is_worse => return None,
            Reading::KnownInAdvance(_) if !has_lost_most => return None,
            Reading::NewGroup { column, levels } => explain::new_group(column, levels, known, other),
            Reading::NewPlace(columns) => explain::new_place(&columns[0], &columns[..], known, other),
            Reading::KnownInAdvance(features) => explain::known_in_advance(&features[0], &features[..], known, other),
        };
        Some(Notice { warning, changes: self.changes.clone(), estimate: Some(estimate) })
    }

    /// What the answer takes for granted while this question is open, to follow "For new rows".
    pub fn assumption(&self) -> String {
        match &self.reading {
            Reading::Shuffled(_) => String::new(),
            Reading::NewGroup { column, levels } => format!(" of these {levels} values of {}", quoted(column)),
            Reading::LaterTime { time, .. } => format!(" over the same span of {}", quoted(time)),
            Reading::NewPlace(_) => " among the known places".into(),
            Reading::KnownInAdvance(features) => {
                format!(", with {} known in advance", listed(features.iter().map(|name| quoted(name)).collect(), 4))
            }
        }
    }
}
