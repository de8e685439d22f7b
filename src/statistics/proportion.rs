//! The share of rows that hold a value.

use super::mean::SampleMean;
use super::{Bound, Definition};
use crate::data::Table;
use crate::diagnostic::{Result, require};
use crate::schema::variant;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use tsify::Tsify;

variant! {
    /// The share of rows whose cell is `value`.
    Proportion { column: String, value: Cell }
}

impl Definition for Proportion {
    fn columns(&self) -> Vec<&str> {
        vec![&self.column]
    }

    fn bind(&self, table: &Table) -> Result<Bound> {
        let column = table.column(&self.column)?;
        let is_match = |row| match &self.value {
            Cell::Number(number) => column.number(row) == Some(*number),
            Cell::Level(level) => column.text(row) == *level,
        };
        let hits: Vec<f64> = (0..table.rows()).map(|row| f64::from(is_match(row))).collect();
        let value = match &self.value {
            Cell::Number(number) => Value::from(*number),
            Cell::Level(level) => Value::from(level.as_str()),
        };
        require!(hits.contains(&1.0), value_never_held("value", value, &self.column, column.text(0)));
        Ok(Bound::one_term("proportion", SampleMean::new(&hits)))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(untagged)]
pub enum Cell {
    Number(f64),
    Level(String),
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        match Value::deserialize(input)? {
            Value::String(level) => Ok(Self::Level(level)),
            other => other.as_f64().map(Self::Number).ok_or_else(|| {
                serde::de::Error::invalid_type(serde::de::Unexpected::Other("value"), &"a number or a string")
            }),
        }
    }
}
