//! Warnings: hazards that leave a result usable.

use super::facts::{Fact, Facts, named};
use super::template::{Template, fill};
use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;

/// One cause for care in reading a result.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct Warning {
    pub code: &'static str,
    /// The particular cause, where a code has several.
    pub reason: String,
    /// The field of the request that would mend it; empty if none would.
    pub path: &'static str,
    #[tsify(type = "Record<string, unknown>")]
    pub values: Facts,
    pub message: String,
    /// The column that it concerns, if one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<String>,
}

impl Warning {
    /// The column that it concerns, if one.
    pub fn column(&self) -> Option<&str> {
        self.column.as_deref()
    }

    pub(super) fn new(code: &'static str, path: &'static str, template: &Template, facts: &[&dyn Fact]) -> Self {
        let values = named(template.names, facts);
        let column = values.get("column").and_then(|name| name.as_str()).map(String::from);
        Self { code, column, reason: template.reason(), path, message: fill(template.text, path, &values), values }
    }
}
