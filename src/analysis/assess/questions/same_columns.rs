//! The caller's own model may ask for its columns by name, so every reading hands it those of the answer.

use crate::analysis::assess::AssessRequest;
use crate::analysis::assess::planning::Setup;
use crate::data::Table;
use crate::diagnostic::{Result, require};

/// The table and the request of a `reading`, with the features of the `main` one. Any of those that the reading does
/// without holds one value throughout, and so says nothing.
pub(super) fn with_same_columns(
    table: &Table,
    reading: &AssessRequest,
    main: &Setup,
) -> Result<(Table, AssessRequest)> {
    let features = main.own_features();
    let Setup { plan, cases, .. } = Setup::new(table, reading)?;
    require!(!features.is_empty() || cases.history.is_some(), nothing_to_predict_from("features"));
    let (mut table, mut request) = (table.clone(), reading.clone());
    for name in features.iter().filter(|name| plan.features.iter().flatten().all(|kept| kept != *name)) {
        let column = table.column(name)?.clone();
        let first = column.values.iter().position(|value| !value.is_nan()).unwrap_or(0) as u32;
        table = table.with_replaced(name, column.at(&vec![first; table.rows()]));
        if plan.groups.as_ref().is_some_and(|groups| groups.as_ref() == Some(name)) {
            request.groups = Some(Some(table.push_as_new(name.clone(), column)?));
        }
    }
    Ok((table, AssessRequest { features: Some(features.into()), exclude: Vec::new(), ..request }))
}
