//! A value that a request looks for in a column.

use super::column::Column;
use schemars::JsonSchema;
use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use tsify::Tsify;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(untagged)]
#[tsify(type = "number | string | boolean")]
#[non_exhaustive]
pub enum Cell {
    Number(f64),
    Level(String),
}

impl Cell {
    /// Whether each row holds it. A number also matches the level that spells it, and the other way round.
    pub(crate) fn matches(&self, column: &Column) -> Vec<bool> {
        let wanted = self.value_in(column);
        column.values.iter().map(|&value| Some(value) == wanted).collect()
    }

    /// As the column would hold it: a number, or the position of a level.
    pub(crate) fn value_in(&self, column: &Column) -> Option<f64> {
        match (self, column.levels()) {
            (Self::Number(number), None) => Some(*number),
            (Self::Level(text), None) => {
                (0..column.values.len()).find(|&row| column.text(row) == *text).map(|row| column.values[row])
            }
            (_, Some(levels)) => {
                let text = self.text();
                levels.iter().position(|level| *level == text).map(|position| position as f64)
            }
        }
    }

    pub(crate) fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Level(level) => level.clone(),
        }
    }

    /// For an error.
    pub(crate) fn fact(&self) -> Value {
        match self {
            Self::Number(number) => Value::from(*number),
            Self::Level(level) => Value::from(level.as_str()),
        }
    }
}

impl From<&str> for Cell {
    fn from(level: &str) -> Self {
        Self::Level(level.into())
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let unexpected = || Error::invalid_type(Unexpected::Other("value"), &"a number or a string");
        match Value::deserialize(input)? {
            Value::String(level) => Ok(Self::Level(level)),
            Value::Bool(truth) => Ok(Self::Level(truth.to_string())),
            other => other.as_f64().map(Self::Number).ok_or_else(unexpected),
        }
    }
}
