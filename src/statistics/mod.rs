//! The statistics that can be bootstrapped.

mod coefficients;
mod means;
mod quantile;
mod second_moments;

use crate::data::Table;
use crate::diagnostic::{Result, Warning, error, quoted, require};
use crate::math::{gather, sorted};
use crate::resample::Sample;
use crate::schema::reader::tagged;
use second_moments::{Formula, SecondMoments};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use tsify::Tsify;

tagged! {
    pub enum Statistic by "type" {
        Mean {
            column: String,
        },
        Median {
            column: String,
        },
        Quantile {
            column: String,
            p: f64,
        },
        Sd {
            column: String,
        },
        /// The share of rows whose cell is `value`.
        Proportion {
            column: String,
            value: Cell,
        },
        /// The mean of `column` in the first of the two groups of `by`, in sorted order, less that in the second.
        Difference {
            column: String,
            by: String,
        },
        Correlation {
            x: String,
            y: String,
        },
        /// The share in `x` that minimizes a two-asset portfolio's variance.
        Portfolio {
            x: String,
            y: String,
        },
        Coefficients {
            target: String,
            features: Vec<String>,
        },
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

impl Default for Statistic {
    fn default() -> Self {
        Self::Mean { column: String::new() }
    }
}

/// A statistic bound to its data.
pub(crate) trait Measure {
    /// Appends one value for each term; NaN if it is undefined on this sample.
    fn measure(&self, sample: &Sample, values: &mut Vec<f64>);

    /// The terms without one row, by a closed form. Returns false where that would be inexact.
    fn without(&self, row: usize, values: &mut Vec<f64>) -> bool;

    fn warning(&self) -> Option<Warning> {
        None
    }
}

impl Statistic {
    pub(crate) fn columns(&self) -> Vec<&str> {
        match self {
            Self::Mean { column } | Self::Median { column } | Self::Sd { column } => vec![column],
            Self::Quantile { column, .. } | Self::Proportion { column, .. } => vec![column],
            Self::Difference { column: x, by: y } | Self::Correlation { x, y } | Self::Portfolio { x, y } => vec![x, y],
            Self::Coefficients { target, features } => features.iter().chain([target]).map(String::as_str).collect(),
        }
    }

    /// The names of the terms, and their measure on a table of complete rows.
    pub(crate) fn bind(&self, table: &Table) -> Result<(Vec<String>, Box<dyn Measure>)> {
        let numbers = |name| table.numbers("The statistic's column", name);
        let moments = |formula, x, y| Ok(Box::new(SecondMoments::new(formula, numbers(x)?, numbers(y)?)));
        let (name, measure): (String, Box<dyn Measure>) = match self {
            Self::Mean { column } => ("mean".into(), Box::new(means::Mean::new(numbers(column)?))),
            Self::Median { column } => ("median".into(), Box::new(quantile::Quantile::new(numbers(column)?, 0.5))),
            Self::Quantile { column, p } => {
                require!((0.0..=1.0).contains(p), "statistic.p is {p}; use a share from 0 to 1.");
                (format!("quantile {p}"), Box::new(quantile::Quantile::new(numbers(column)?, *p)))
            }
            Self::Sd { column } => ("sd".into(), moments(Formula::Sd, column, column)?),
            Self::Correlation { x, y } => ("correlation".into(), moments(Formula::Correlation, x, y)?),
            Self::Portfolio { x, y } => ("alpha".into(), moments(Formula::Portfolio, x, y)?),
            Self::Proportion { column, value } => {
                ("proportion".into(), Box::new(means::Mean::new(&matches(table, column, value)?)))
            }
            Self::Difference { column, by } => {
                let (labels, values) = (table.column(by)?, numbers(column)?);
                let groups: [Vec<u32>; 2] = labels.rows_by_value().try_into().map_err(|groups: Vec<_>| {
                    error!(
                        InvalidRequest,
                        "statistic.by is {}, which has {} values; use a column with 2.",
                        quoted(by),
                        groups.len()
                    )
                })?;
                let name = format!("{} − {}", labels.text(groups[0][0] as usize), labels.text(groups[1][0] as usize));
                (
                    name,
                    Box::new(means::Difference::new(
                        groups.map(|rows| (means::Mean::new(&gather(values, &rows)), rows)),
                    )),
                )
            }
            Self::Coefficients { target, features } => {
                return coefficients::bind(table, target, features);
            }
        };
        Ok((vec![name], measure))
    }
}

fn matches(table: &Table, name: &str, value: &Cell) -> Result<Vec<f64>> {
    let column = table.column(name)?;
    let is_match = |row| match value {
        Cell::Number(number) => column.number(row) == Some(*number),
        Cell::Level(level) => column.text(row) == *level,
    };
    let hits: Vec<f64> = (0..table.rows()).map(|row| f64::from(is_match(row))).collect();
    let shown = match value {
        Cell::Number(number) => number.to_string(),
        Cell::Level(level) => quoted(level),
    };
    require!(
        hits.contains(&1.0),
        "statistic.value is {shown}, which {} never holds; use a value such as {}.",
        quoted(name),
        quoted(&column.text(0))
    );
    Ok(hits)
}

/// Moves values so that their median is 0, where their sums keep the most digits; returns that median too.
fn about_median(values: &[f64]) -> (Vec<f64>, f64) {
    let median = sorted(values)[values.len() / 2];
    (values.iter().map(|value| value - median).collect(), median)
}
