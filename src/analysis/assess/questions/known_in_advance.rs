//! Finds the few features on which most of a strong model's skill rests. They may follow from the outcome.
//!
//! A small pilot is fitted, its most important feature is taken out, and so on. That also finds features that hide each
//! other.

use super::formula::operands;
use crate::analysis::assess::pilot::{Pilot, pilot_rows};
use crate::analysis::assess::planning::Setup;
use crate::analysis::names::{DESIGN, LATITUDES, LONGITUDES, suggests};
use crate::diagnostic::Result;
use crate::hazards::groups_of;
use crate::resample::Scheme;

const MOST_SUSPECTS: usize = 3;
/// A model is strong from an R² of 0.9, or where it nearly halves the log loss.
const STRONG_FOR_AMOUNTS: f64 = 2.3;
const STRONG_FOR_CLASSES: f64 = 0.6;
/// The share of the skill that is left while a twin stands in for what was taken out, and once the last of them is out.
const TWIN_REMAINS: f64 = 0.7;
const MOSTLY_GONE: f64 = 0.5;

pub(super) fn suspects(setup: &Setup) -> Result<Option<Vec<String>>> {
    let mut features = setup.own_features().to_vec();
    if setup.cases.history.is_some() {
        // A forecast knows the time in advance, and perhaps nothing else.
        features.retain(|name| setup.roles.time() != Some(name) && !is_set_beforehand(setup, name));
        return Ok(Some(features).filter(|features| !features.is_empty()));
    }
    if let Some(pair) = operands(setup) {
        return Ok(Some(pair));
    }
    let Some(table) = pilot_rows(setup).filter(|_| features.len() >= 3) else { return Ok(None) };
    let scheme =
        Scheme::Kfold { k: 3, groups: setup.cases.kept_whole.clone(), strata: None, repeats: None, shuffle: None };
    let pilot_of = |features: &[String]| Pilot::new(setup, &table, features, &scheme);
    let strong = if setup.plan.positive.is_some() { STRONG_FOR_CLASSES } else { STRONG_FOR_AMOUNTS };
    let Some(mut pilot) = pilot_of(&features).filter(|pilot| pilot.skill() >= strong) else { return Ok(None) };
    let (whole, mut suspects) = (pilot.skill(), Vec::new());
    while suspects.len() < MOST_SUSPECTS
        && features.len() > 2.max(suspects.len() + 1)
        && pilot.skill() >= TWIN_REMAINS * whole
    {
        let name = features.remove(pilot.most_important()?);
        let Some(next) = pilot_of(&features).filter(|_| !is_set_beforehand(setup, &name)) else { break };
        suspects.push(name);
        if next.skill() < MOSTLY_GONE * whole {
            return Ok(Some(suspects));
        }
        pilot = next;
    }
    Ok(None)
}

/// Whether it is a date, a place, or a factor of the design: one that is named so, and repeats its values.
fn is_set_beforehand(setup: &Setup, name: &str) -> bool {
    let is_factor = |column| suggests(name, DESIGN) && 3 * groups_of(column).len() <= setup.cases.table.rows();
    let is_place = suggests(name, LATITUDES) || suggests(name, LONGITUDES);
    is_place || setup.cases.table.column(name).is_ok_and(|column| column.date || is_factor(column))
}
