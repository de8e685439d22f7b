//! A tuned model's own folds, which keep the groups or the order in time that the scheme around them protects.

use super::scheme::Scheme;
use super::time_order::{Clock, HorizonUnit};
use crate::data::Table;
use crate::diagnostic::{Result, Warning, warn};
use crate::schema::deserialize_noting_nulls;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeMap;
use tsify::Tsify;

const USUAL_FOLDS: u32 = 5;

/// What the scheme around a model protects.
#[derive(Clone, Default)]
pub(crate) struct Enclosing {
    pub groups: Option<String>,
    pub clock: Option<Clock>,
}

impl Enclosing {
    pub fn of(scheme: &Scheme) -> Self {
        Self { groups: scheme.kept_whole().map(String::from), clock: scheme.clock() }
    }
}

/// A tuned model's scheme. It keeps the outer `groups` or `time`, unless it sets them to null.
#[derive(Debug, Clone, PartialEq, Tsify, JsonSchema)]
#[tsify(
    type = "Scheme | ({ method: Scheme[\"method\"] } & ({ groups: null } | { time: null }) & Record<string, unknown>)"
)]
#[schemars(with = "Scheme")]
pub struct TunerScheme {
    scheme: Scheme,
    /// Which of those two are null.
    declined: Vec<String>,
}

impl From<Scheme> for TunerScheme {
    fn from(scheme: Scheme) -> Self {
        Self { scheme, declined: Vec::new() }
    }
}

impl<'de> Deserialize<'de> for TunerScheme {
    fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        let (declined, scheme) = deserialize_noting_nulls(input, &["groups", "time"])?;
        Ok(Self { scheme, declined })
    }
}

impl Serialize for TunerScheme {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Written<'a> {
            #[serde(flatten)]
            scheme: &'a Scheme,
            #[serde(flatten)]
            nulls: BTreeMap<&'a String, ()>,
        }
        Written { scheme: &self.scheme, nulls: self.declined.iter().map(|name| (name, ())).collect() }
            .serialize(serializer)
    }
}

impl TunerScheme {
    /// As the request has it.
    pub fn stated(&self) -> &Scheme {
        &self.scheme
    }

    /// The scheme that a tuner uses, given the one that it states, if any.
    pub(crate) fn within(own: Option<&Self>, outer: &Enclosing) -> Scheme {
        let declines = |field: &str| own.is_some_and(|own| own.declined.iter().any(|name| name == field));
        let mut scheme = own.map_or(Scheme::kfold(USUAL_FOLDS), |own| own.scheme.clone());
        if let Some(Clock(outer_time)) = outer.clock.clone().filter(|_| !declines("time")) {
            let in_time = |k: u32| Scheme::RollingOrigin {
                k,
                time: outer_time.clone(),
                unit: Some(HorizonUnit::Times),
                gap: None,
                horizon: None,
                window: None,
            };
            match &mut scheme {
                Scheme::RollingOrigin { time, .. } => *time = time.take().or(outer_time),
                Scheme::Custom { .. } => {}
                Scheme::Kfold { k, .. } => scheme = in_time(*k),
                Scheme::Holdout { .. } => scheme = in_time(1),
                _ => scheme = in_time(USUAL_FOLDS),
            }
        }
        if let Some(groups) = scheme.groups_mut().filter(|groups| groups.is_none() && !declines("groups")) {
            groups.clone_from(&outer.groups);
        }
        scheme
    }
}

/// Judged from the rows, as a coarser grouping or another clock may serve as well as the outer one.
pub(crate) fn inner_hazard(outer: &Scheme, inner: &Scheme, table: &Table) -> Result<Option<Warning>> {
    if let Some(name) = outer.strata_and_groups().1
        && !keeps_whole(inner, name, table)?
    {
        return Ok(Some(warn::inner_ignores_groups(name)));
    }
    if let Some(outer_order) = time_order(outer, table)?
        && time_order(inner, table)? != Some(outer_order)
    {
        return Ok(Some(warn::inner_ignores_time()));
    }
    Ok(None)
}

fn keeps_whole(scheme: &Scheme, groups: &str, table: &Table) -> Result<bool> {
    let units = match scheme {
        Scheme::Custom { column, .. } | Scheme::RollingOrigin { time: column, .. } => column.as_deref(),
        _ => scheme.strata_and_groups().1,
    };
    let units = units.map(|name| table.column(name)).transpose()?;
    let is_whole = |rows: &Vec<u32>| match units {
        Some(units) => rows.iter().all(|&row| units.values[row as usize] == units.values[rows[0] as usize]),
        None => rows.len() == 1,
    };
    Ok(table.column(groups)?.rows_by_value().iter().all(is_whole))
}

fn time_order(scheme: &Scheme, table: &Table) -> Result<Option<Vec<u32>>> {
    scheme.clock().map(|clock| clock.order(table)).transpose()
}
