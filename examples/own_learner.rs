//! Cross-validates a learner, a step and a metric of your own beside a built-in model.
//!
//! `cargo run --example own_learner`

use resample_lab::learn::{
    Data, Fitted, Learner, Metric, Predictions, Prepared, Rows, Sample, Seed, Step, Target, Transform,
};
use resample_lab::{
    Column, CrossValidateRequest, Error, Model, NamedMetric, ReadOptions, Result, Scheme, Table, cross_validate,
};

/// Predicts y = c / x, with c by least squares.
struct Reciprocal;

struct PreparedReciprocal(Data);

struct FittedReciprocal {
    constant: f64,
}

impl Learner for Reciprocal {
    fn prepare(&self, data: &Data) -> Result<Box<dyn Prepared>> {
        if !data.task().is_regression() || data.feature_count() != 1 || data.feature(0).contains(&0.0) {
            return Err(Error::custom("The reciprocal model takes a numeric target, and one feature that is never 0."));
        }
        Ok(Box::new(PreparedReciprocal(data.clone())))
    }
}

impl Prepared for PreparedReciprocal {
    fn fit(&self, train: &Sample, _: Seed) -> Result<Box<dyn Fitted>> {
        let x = self.0.feature(0);
        let y = self.0.targets();
        let rows: Vec<usize> = train.copies().into_iter().map(|row| row as usize).collect();
        let products: f64 = rows.iter().map(|&row| y[row] / x[row]).sum();
        let squares: f64 = rows.iter().map(|&row| x[row].powi(-2)).sum();
        Ok(Box::new(FittedReciprocal { constant: products / squares }))
    }
}

impl Fitted for FittedReciprocal {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        Ok(vec![Predictions::numbers(rows.feature(0).iter().map(|x| self.constant / x).collect())])
    }
}

/// Holds the first feature within the range that it has in training.
struct Clamp;

struct Range {
    low: f64,
    high: f64,
}

impl Step for Clamp {
    fn fit(&self, data: &Data, train: &Sample) -> Result<Box<dyn Transform>> {
        let values = || train.rows().into_iter().map(|row| data.feature(0)[row as usize]);
        Ok(Box::new(Range { low: values().fold(f64::MAX, f64::min), high: values().fold(f64::MIN, f64::max) }))
    }
}

impl Transform for Range {
    fn apply(&self, features: &Table) -> Result<Table> {
        let clamped =
            |column: &Column| Column::numbers(column.values().iter().map(|x| Some(x.clamp(self.low, self.high))));
        Table::from_columns(features.columns().take(1).map(|(name, column)| (name, clamped(column))))
    }
}

/// The largest error on any row.
struct WorstMiss;

impl Metric for WorstMiss {
    fn score(&self, predictions: &Predictions, target: Target, counts: &[f64]) -> f64 {
        let rows = (0..counts.len()).filter(|&i| counts[i] > 0.0);
        rows.map(|i| (predictions.values()[i] - target.values[i]).abs()).fold(f64::NAN, f64::max)
    }
}

fn main() -> Result<()> {
    let table = Table::read(include_str!("../data/Auto.csv"), &ReadOptions::default())?;
    let (names, models): (Vec<&str>, Vec<Model>) = [
        ("straight line", Model::linear([1])),
        ("reciprocal", Model::custom("reciprocal", Reciprocal)),
        ("clamped cubic", Model::pipeline("clamp", Clamp, Model::linear([3]))),
    ]
    .into_iter()
    .unzip();
    let request = CrossValidateRequest {
        target: "mpg".into(),
        features: vec!["horsepower".into()],
        models,
        scheme: Scheme::kfold(10),
        metrics: vec![NamedMetric::Rmse, NamedMetric::custom("worst", WorstMiss)],
        seed: Some(1),
        ..Default::default()
    };
    for (name, candidate) in names.iter().zip(cross_validate(&table, &request)?.candidates) {
        let pooled = |metric: &str| candidate.metrics[metric].pooled.unwrap_or(f64::NAN);
        println!("{name}: RMSE {:.2} mpg, worst miss {:.1}", pooled("rmse"), pooled("worst"));
    }
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
