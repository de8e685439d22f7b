//! Finds two features from which the target was worked out: their sum, difference, product or ratio, in any units.

use crate::analysis::assess::planning::Setup;
use crate::hazards::correlation;

const MOST_FEATURES: usize = 60;
const ROWS: std::ops::RangeInclusive<usize> = 20..=300;
/// It leaves room for rounding, and for little else.
const LEAST_CORRELATION: f64 = 0.9999;
const OPERATIONS: [fn(f64, f64) -> f64; 5] = [|a, b| a + b, |a, b| a - b, |a, b| a * b, |a, b| a / b, |a, b| b / a];

pub(super) fn operands(setup: &Setup) -> Option<Vec<String>> {
    let numbers = |name: &str| setup.cases.table.column(name).ok().filter(|column| column.levels.is_none());
    let targets = &numbers(&setup.plan.target)?.values;
    let features = setup.own_features().iter().filter_map(|name| Some((name, &numbers(name)?.values)));
    let features: Vec<_> = features.take(MOST_FEATURES).collect();
    let gives_target = |a: &[f64], b: &[f64], operation: &fn(f64, f64) -> f64| {
        let results = (0..targets.len()).map(|row| (operation(a[row], b[row]), targets[row]));
        let (results, targets): (Vec<f64>, Vec<f64>) =
            results.filter(|(result, _)| result.is_finite()).take(*ROWS.end()).unzip();
        ROWS.contains(&results.len()) && correlation(&results, &targets).abs() > LEAST_CORRELATION
    };
    let mut pairs = (0..features.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    let (first, second) = pairs.find(|&(first, second)| {
        OPERATIONS.iter().any(|operation| gives_target(features[first].1, features[second].1, operation))
    })?;
    Some(vec![features[first].0.clone(), features[second].0.clone()])
}
