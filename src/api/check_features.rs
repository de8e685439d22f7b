//! `checkFeatures`: the columns that would make an error estimate misleading.

use crate::data::{Column, Table};
use crate::diagnostic::{Result, Warning, Within, warn};
use crate::hazards::structure_warnings;
use crate::math::moments::{cross_scatter, scatter};
use crate::math::{gather, order};
use crate::resample::Sample;
use crate::schema::extensible;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

extensible! {
    #[derive(Debug, Clone, Default, Deserialize, Tsify)]
    #[serde(deny_unknown_fields)]
    pub struct CheckFeaturesRequest {
        pub target: String,
        pub features: Vec<String>,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[non_exhaustive]
pub struct FeatureCheck {
    /// The features that are best left out.
    pub suspects: Vec<String>,
    pub warnings: Vec<Warning>,
}

/// Looks for identifiers, copies of the target, a rare class, a series in time, and repeated measures. The last two may
/// be marked by any column of the table.
pub fn check_features(table: &Table, request: &CheckFeaturesRequest) -> Result<FeatureCheck> {
    let target = table.column(&request.target).within("target")?;
    let mut suspects = Vec::new();
    let mut warnings = Vec::new();
    for name in &request.features {
        let feature = table.column(name).within("features")?;
        let mut rows = Sample::all(table.rows()).rows();
        rows.retain(|&row| !feature.values[row as usize].is_nan() && !target.values[row as usize].is_nan());
        let own = feature.take(&rows);
        if is_identifier(name, &own) {
            warnings.push(warn::id_like(name));
        } else if is_copy(&own, &target.take(&rows)) {
            warnings.push(warn::copies_target(name));
        } else {
            continue;
        }
        suspects.push(name.clone());
    }
    warnings.extend(rare_class(target));
    warnings.extend(structure_warnings(table, &request.target));
    Ok(FeatureCheck { suspects, warnings })
}

fn is_identifier(name: &str, column: &Column) -> bool {
    let values = &column.values;
    let rows = column.values.len();
    if column.levels.is_some() {
        return rows >= 10 && column.level_count() * 2 > rows;
    }
    let name = name.to_ascii_lowercase();
    let counts_rows = values.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
        && values.first().is_some_and(|&first| first == 0.0 || first == 1.0);
    let is_named_so = name == "id" || [" id", "_id", ".id"].iter().any(|end| name.ends_with(end));
    rows >= 10 && (counts_rows || is_named_so && column.rows_by_value().len() * 2 > rows)
}

fn is_copy(feature: &Column, target: &Column) -> bool {
    let x = &feature.values;
    let y = &target.values;
    if feature.levels.is_none() && target.levels.is_none() {
        return x.len() >= 10 && cross_scatter(x, y).abs() > 0.999 * scatter(x).sqrt() * scatter(y).sqrt();
    }
    // A copy gives one target for each of its values, or for each run of them in order.
    let targets = gather(y, &order(x));
    let changes = targets.windows(2).filter(|pair| pair[0] != pair[1]).count();
    let is_pure = |rows: &Vec<u32>| rows.iter().all(|&row| y[row as usize] == y[rows[0] as usize]);
    let most_runs = if feature.levels.is_some() { feature.level_count() } else { target.level_count() };
    x.len() >= 10 && (1..most_runs).contains(&changes) && feature.rows_by_value().iter().all(is_pure)
}

fn rare_class(target: &Column) -> Option<Warning> {
    let levels = target.levels.as_ref()?;
    let mut counts = vec![0usize; levels.len()];
    target.values.iter().filter(|code| !code.is_nan()).for_each(|&code| counts[code as usize] += 1);
    let rows = counts.iter().sum::<usize>();
    let (count, level) = counts.iter().zip(levels).min()?;
    (*count < 10 || count * 5 * levels.len() < rows).then(|| warn::rare_target_class(level, count, rows))
}
