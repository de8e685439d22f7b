//! `checkFeatures`: the columns that would make an error estimate misleading.

use crate::data::{Column, Table};
use crate::diagnostic::{Result, Warning, Within, warn};
use crate::hazards::{structure, suspicion};
use crate::schema::extensible;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

extensible! {
    #[derive(Debug, Clone, Default, Deserialize, Tsify, JsonSchema)]
    #[serde(deny_unknown_fields)]
    pub struct CheckFeaturesRequest {
        pub target: String,
        pub features: Vec<String>,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct FeatureCheck {
    /// The features that are best left out.
    pub suspects: Vec<String>,
    pub warnings: Vec<Warning>,
}

/// Looks for identifiers, functions of the target, a rare class, a series in time, repeated measures and copied rows.
/// The last three may be marked by any column of the table.
pub fn check_features(table: &Table, request: &CheckFeaturesRequest) -> Result<FeatureCheck> {
    let target = table.column(&request.target).within("target")?;
    let found = structure(table, &request.target);
    let mut warnings = Vec::new();
    for name in &request.features {
        warnings.extend(suspicion(table, name, &request.target, &found).within("features")?);
    }
    let suspects = warnings.iter().filter_map(|warning| warning.column.clone()).collect();
    warnings.extend(rare_class(target));
    warnings.extend(found.warnings());
    Ok(FeatureCheck { suspects, warnings })
}

fn rare_class(target: &Column) -> Option<Warning> {
    let levels = target.levels.as_ref()?;
    let mut counts = vec![0usize; levels.len()];
    target.values.iter().filter(|code| !code.is_nan()).for_each(|&code| counts[code as usize] += 1);
    let rows = counts.iter().sum::<usize>();
    let (count, level) = counts.iter().zip(levels).min()?;
    (*count < 10 || count * 5 * levels.len() < rows).then(|| warn::rare_target_class(level, count, rows))
}
