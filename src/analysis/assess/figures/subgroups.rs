//! The estimate within the levels, or the quarters, of each column.

use crate::analysis::assess::score::Scoring;
use crate::analysis::assess::trial::Trial;
use crate::analysis::notice::Estimate;
use crate::data::Column;
use crate::hazards::groups_of;
use crate::math::moments::{extent, total};
use crate::math::{gather, sort_by_number, sorted};
use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;

/// A smaller group's score says little, and could give away a single row.
const FEWEST_ROWS: usize = 10;
const MOST_LEVELS: usize = 60;
/// Numbers with more values are cut into quarters.
const MOST_VALUES: usize = 12;
/// The columns are taken in order, categories first, while their rows and classes together stay within this.
const MOST_WORK: usize = 6_000_000;
const MOST_COLUMNS: usize = 100;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct Subgroups {
    pub column: String,
    /// Those with ten tested rows or more, and of many levels the sixty largest.
    pub groups: Vec<Subgroup>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct Subgroup {
    /// Of a category.
    pub level: Option<String>,
    /// Of numbers, the least and the greatest.
    pub span: Option<[f64; 2]>,
    pub estimate: Estimate,
}

pub(super) fn subgroups(trial: &Trial, scoring: &Scoring) -> Vec<Subgroups> {
    let Trial { setup, problem, tally, .. } = trial;
    let is_offered = |name: &str| name != setup.plan.target && !setup.cases.is_bookkeeping(name);
    let columns: Vec<(&str, &Column)> = setup.cases.table.columns().filter(|(name, _)| is_offered(name)).collect();
    let columns = sort_by_number(columns, |(_, column)| f64::from(column.levels.is_none()));
    let per_column = total(tally.errors.test_sizes()) as usize * (1 + problem.classes.len());
    let of_column = |(name, column): (&str, &Column)| {
        let mut sets = sets_of(column, &tally.times_tested);
        let sizes = sorted(&sets.iter().map(|rows| rows.len() as f64).collect::<Vec<_>>());
        let least = sizes.iter().nth_back(MOST_LEVELS - 1).map_or(FEWEST_ROWS, |&size| FEWEST_ROWS.max(size as usize));
        sets.retain(|rows| rows.len() >= least);
        let subgroup = |rows: &Vec<u32>| {
            let mut is_member = vec![false; problem.rows()];
            rows.iter().for_each(|&row| is_member[row as usize] = true);
            let estimate = scoring.estimate(Some(&is_member));
            let span = column.levels.is_none().then(|| extent(&gather(&column.values, rows)));
            (!estimate.value.is_nan()).then(|| Subgroup {
                level: column.level(rows[0] as usize).map(String::from),
                span,
                estimate,
            })
        };
        let groups: Vec<Subgroup> = sets.iter().take(MOST_LEVELS).filter_map(subgroup).collect();
        (groups.len() > 1).then(|| Subgroups { column: name.into(), groups })
    };
    columns.into_iter().take((MOST_WORK / per_column.max(1)).clamp(3, MOST_COLUMNS)).filter_map(of_column).collect()
}

/// The tested rows of each level or value, or of each quarter where there are many numbers.
fn sets_of(column: &Column, times_tested: &[f64]) -> Vec<Vec<u32>> {
    let mut sets = groups_of(column);
    sets.iter_mut().for_each(|rows| rows.retain(|&row| times_tested[row as usize] > 0.0));
    sets.retain(|rows| !rows.is_empty());
    if column.levels.is_some() || sets.len() <= MOST_VALUES {
        return sets;
    }
    let values = sorted(&gather(&column.values, &sets.concat()));
    let cuts = [1, 2, 3].map(|quarter| values[values.len() * quarter / 4 - 1]);
    let quarter = |rows: &Vec<u32>| cuts.partition_point(|&cut| cut < column.values[rows[0] as usize]);
    sets.chunk_by(|a, b| quarter(a) == quarter(b)).map(<[Vec<u32>]>::concat).collect()
}
