//! KNN equals its definition on tables large enough for the search to merge rows and shrink its radius.

use crate::support::*;
use serde_json::{Value, json};

/// The mean target of the k nearest rows. Those tied for the last place share what is left of k.
fn by_definition(axes: &[Vec<f64>], targets: &[f64], train: &[usize], row: usize, k: usize) -> f64 {
    let distance = |other: usize| axes.iter().map(|axis| (axis[row] - axis[other]).powi(2)).sum::<f64>();
    let mut distances: Vec<f64> = train.iter().map(|&other| distance(other)).collect();
    distances.sort_by(f64::total_cmp);
    let targets_at = |is_near: &dyn Fn(f64) -> bool| -> Vec<f64> {
        train.iter().filter(|&&other| is_near(distance(other))).map(|&other| targets[other]).collect()
    };
    let (nearer, tied) = (targets_at(&|own| own < distances[k - 1]), targets_at(&|own| own == distances[k - 1]));
    (nearer.iter().sum::<f64>() + (k - nearer.len()) as f64 * mean(&tied)) / k as f64
}

#[test]
fn with_few_values_and_beyond_the_training_rows() {
    let mut columns = mixed_columns(900, 1);
    let rounded =
        |name: &str, scale: f64| numbers(&columns[name]).iter().map(|x| (x * scale).round()).collect::<Value>();
    (columns["coarse"], columns["fine"]) = (rounded("b", 1.0), rounded("c", 300.0));
    columns["flag"] = numbers(&columns["a"]).iter().map(|&a| u8::from(a > 0.0)).collect();
    columns["time"] = (0..900).collect();
    let is_yes: Vec<f64> = list(&columns["two"]).iter().map(|class| f64::from(class == "yes")).collect();
    let ks = [1, 7, 40];
    for features in [&["flag"][..], &["flag", "coarse"], &["time"], &["time", "fine"], &["fine", "flag"]] {
        let axes: Vec<Vec<f64>> = features.iter().map(|&name| numbers(&columns[name])).collect();
        for scheme in [json!({ "method": "rollingOrigin", "k": 1 }), json!({ "method": "bootstrap", "repeats": 1 })] {
            let split = &call("split", &table(&columns), &json!({ "scheme": scheme, "seed": 1 }))["splits"][0];
            let (train, test) = (rows(&split["train"]), rows(&split["test"]));
            for (target, loss, targets) in [("y", "squared", numbers(&columns["y"])), ("two", "brier", is_yes.clone())]
            {
                let models = json!([{ "type": "knn", "k": ks, "scale": "none" }]);
                let request = json!({
                    "target": target, "features": features, "models": models, "loss": loss, "scheme": scheme, "seed": 1,
                });
                let error = |k: usize| {
                    let loss = |&row: &usize| (by_definition(&axes, &targets, &train, row, k) - targets[row]).powi(2);
                    mean(&test.iter().map(loss).collect::<Vec<_>>())
                };
                let errors = pluck(&call("crossValidate", &table(&columns), &request)["candidates"], "error");
                assert_close(&errors, &json!(ks.map(error)), 1e-12, request);
            }
        }
    }
}
