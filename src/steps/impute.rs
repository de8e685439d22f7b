//! Fills gaps: a number's with the training median and a mark, and a category's with a level of its own.

use crate::data::{Column, Data, Table};
use crate::diagnostic::Result;
use crate::learn::{Step, Transform};
use crate::math::kernels::all_finite;
use crate::math::moments::quantile;
use crate::math::{defined, gather, sorted};
use crate::resample::Sample;

const MISSING: &str = "(missing)";

pub(crate) struct Impute;

enum Filling {
    Number {
        median: f64,
        /// The name of the column that marks its gaps, if the sample had any.
        mark: Option<String>,
    },
    /// The name of the gaps' level, if any row needs it. A sample without gaps then lacks a level, as it may any other.
    Level(Option<String>),
}

/// One for each feature.
struct Fillings(Vec<Filling>);

impl Step for Impute {
    fn fit(&self, data: &Data, train: &Sample) -> Result<Box<dyn Transform>> {
        let copies = train.copies();
        let names = data.features().names();
        let filling = |(name, column): (&str, &Column)| match column.levels() {
            Some(levels) => Filling::Level((!all_finite(column.values())).then(|| unused(MISSING.into(), levels))),
            None => {
                let values = defined(&gather(column.values(), &copies));
                // With no value at all the feature is constant in training, and any number will do.
                let median = if values.is_empty() { 0.0 } else { quantile(&sorted(&values), 0.5) };
                let mark = (values.len() < copies.len()).then(|| unused(format!("{name} {MISSING}"), &names));
                Filling::Number { median, mark }
            }
        };
        Ok(Box::new(Fillings(data.features().columns().map(filling).collect())))
    }

    fn accepts_gaps(&self) -> bool {
        true
    }

    fn cost(&self, data: &Data) -> f64 {
        100.0 * data.rows() as f64 * data.feature_count() as f64
    }
}

/// The `name`, made to differ from all that are `taken`.
fn unused(mut name: String, taken: &[impl AsRef<str>]) -> String {
    while taken.iter().any(|other| other.as_ref() == name) {
        name.push('\'');
    }
    name
}

impl Transform for Fillings {
    fn apply(&self, features: &Table) -> Result<Table> {
        let mut filled = Vec::new();
        let mut marks = Vec::new();
        for ((name, column), filling) in features.columns().zip(&self.0) {
            let each = |cell: &dyn Fn(f64) -> f64| column.values().iter().map(|&value| cell(value)).collect::<Vec<_>>();
            let column = match filling {
                Filling::Number { median, mark } => {
                    marks.extend(mark.clone().map(|mark| (mark, each(&|value| f64::from(value.is_nan())).into())));
                    each(&|value| if value.is_nan() { *median } else { value }).into()
                }
                Filling::Level(added) => {
                    let known = column.level_count() as f64;
                    let levels: Vec<String> = column.levels.iter().flatten().chain(added).cloned().collect();
                    // An unseen level stays one past the last. Without a level of its own, a gap is such a one.
                    let unseen = levels.len() as f64;
                    let values = each(&|code| {
                        if code.is_nan() {
                            known
                        } else if code == known {
                            unseen
                        } else {
                            code
                        }
                    });
                    Column::coded(values, Some(levels))
                }
            };
            filled.push((name.to_string(), column));
        }
        filled.append(&mut marks);
        Ok(Table::derived(features.rows(), filled))
    }
}
