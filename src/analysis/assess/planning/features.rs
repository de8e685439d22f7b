//! Which columns to predict from: all but the suspect, the mostly missing and those that have another role.

use super::roles::Roles;
use crate::analysis::assess::AssessRequest;
use crate::analysis::notice::{Notice, Notices};
use crate::data::Table;
use crate::diagnostic::{Result, Warning, Within, explain, require};
use crate::hazards::{Structure, suspicion};
use crate::math::kernels::all_finite;
use crate::models::Model;
use crate::models::Preparers;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const MOST_LEVELS: usize = 100;

pub(super) struct Features {
    /// As the table suggests them.
    pub usual: Vec<String>,
    pub used: Vec<String>,
}

/// The columns that could be features, by what stands against them.
#[derive(Default)]
struct Screening {
    usual: Vec<String>,
    suspects: Vec<Warning>,
    mostly_missing: Vec<String>,
    many_levels: Vec<String>,
}

fn screen(table: &Table, target: &str, reserved: &[&str], roles: &Roles, found: &Structure) -> Result<Screening> {
    let mut screening = Screening::default();
    for (name, column) in table.columns().filter(|(name, _)| *name != target && !reserved.contains(name)) {
        let gaps = column.values.iter().filter(|value| value.is_nan()).count();
        // The time may count the rows or rise with the target, and is known in advance all the same.
        match suspicion(table, name, target, found)?.filter(|_| roles.time() != Some(name)) {
            Some(warning) => screening.suspects.push(warning),
            None if 2 * gaps >= table.rows() => screening.mostly_missing.push(name.into()),
            None if column.level_count() > MOST_LEVELS => screening.many_levels.push(name.into()),
            None => screening.usual.push(name.into()),
        }
    }
    // With nothing else to go on, a precise measurement is the likelier reading, as in a calibration.
    if screening.usual.is_empty() && roles.clock.is_none() {
        let copies = screening.suspects.iter().filter(|warning| warning.code == "copies-target");
        screening.usual.extend(copies.filter_map(|warning| warning.column.clone()));
    }
    Ok(screening)
}

/// The columns that have another role.
pub(super) fn reserved<'a>(request: &'a AssessRequest, roles: &'a Roles) -> Vec<&'a str> {
    [roles.groups.as_deref(), roles.folds.as_deref(), request.counts()].into_iter().flatten().collect()
}

pub(super) fn choose(
    table: &Table,
    request: &AssessRequest,
    roles: &Roles,
    found: &Structure,
    notices: &mut Notices,
) -> Result<Features> {
    let given = request.features.as_deref();
    for (field, names) in
        [("features", given.unwrap_or_default()), ("include", &request.include), ("exclude", &request.exclude)]
    {
        table.select(names).within(field)?;
        require!(field == "exclude" || !names.contains(&request.target), target_among_features(field, &request.target));
    }
    let reserved = reserved(request, roles);
    let Screening { usual, suspects, mut mostly_missing, mut many_levels } =
        screen(table, &request.target, &reserved, roles, found)?;

    let mut is_used: BTreeSet<&str> = BTreeSet::new();
    let mut seen = BTreeSet::new();
    // A column that has a role is a feature as well only if it is included by name.
    is_used.extend(given.unwrap_or(&usual).iter().map(String::as_str).filter(|name| !reserved.contains(name)));
    is_used.extend(request.include.iter().map(String::as_str));
    for name in &request.exclude {
        is_used.remove(&name[..]);
    }
    let in_order = given.into_iter().flatten().map(String::as_str).chain(table.names());
    let used = in_order.filter(|&name| is_used.contains(name) && seen.insert(name)).map(String::from).collect();

    let is_left_out_for_caller =
        |name: &String| given.is_none() && !is_used.contains(&name[..]) && !request.exclude.contains(name);
    let adding = |list: &[String], names: &[String]| Value::from([list, names].concat());
    for Warning { code, reason, column, .. } in suspects {
        let (name, is_copy) = (column.unwrap_or_default(), code == "copies-target");
        let names = std::slice::from_ref(&name);
        if is_used.contains(&name[..]) {
            let warning = match &reason[..] {
                "tied-to-target" => explain::tied_used(&name),
                _ if is_copy => explain::copy_used(&name),
                _ => explain::identifier_used(&name),
            };
            notices.warn([Notice::new(warning, json!({ "exclude": adding(&request.exclude, names) }))]);
        } else if is_left_out_for_caller(&name) {
            let warning = match &reason[..] {
                "tied-to-target" => explain::tied_left_out(&name),
                "gaps-copy-target" => explain::gaps_left_out(&name),
                _ if is_copy => explain::copy_left_out(&name),
                _ => explain::identifier_left_out(&name),
            };
            notices.decide(warning, json!({ "include": adding(&request.include, names) }));
        }
    }
    mostly_missing.retain(is_left_out_for_caller);
    many_levels.retain(is_left_out_for_caller);
    let warnings = [explain::mostly_missing(&mostly_missing[..]), explain::many_levels(&many_levels[..], MOST_LEVELS)];
    for (warning, names) in
        warnings.into_iter().zip([mostly_missing, many_levels]).filter(|(_, names)| !names.is_empty())
    {
        notices.decide(warning, json!({ "include": adding(&request.include, &names) }));
    }
    Ok(Features { usual, used })
}

/// Gaps are left among the cases only if they are to be filled in.
pub(super) fn note_gaps(
    cases: &Table,
    features: &[String],
    request: &AssessRequest,
    notices: &mut Notices,
) -> Result<()> {
    let features = cases.select(features)?;
    let gappy: Vec<&str> =
        features.columns().filter(|(_, column)| !all_finite(&column.values)).map(|(name, _)| name).collect();
    if !gappy.is_empty() {
        let warning = match Model::preparers(request.models.as_deref().unwrap_or_default()) {
            Preparers::All => explain::gaps_handed_on(&gappy[..]),
            Preparers::Some => explain::imputed_for_some(&gappy[..]),
            _ => explain::imputed(&gappy[..]),
        };
        notices.decide(warning, json!({ "missing": "drop" }));
    }
    Ok(())
}
