//! Large inputs take quicker routes through the engine. Each must end where the plain route does.

use crate::support::*;
use serde_json::{Value, json};

fn candidates(columns: &Value, request: &Value) -> Value {
    call("crossValidate", &table(columns), &with(request, json!({ "seed": 1 })))["candidates"].clone()
}

/// A tree keeps its first feature sorted, and bins any later one that has few values.
#[test]
fn a_binned_feature_is_cut_as_a_sorted_one() {
    let mut columns = mixed_columns(300, 1);
    columns["coarse"] = json!(numbers(&columns["a"]).iter().map(|a| (a * 6.0).round() / 10.0).collect::<Vec<_>>());
    columns["constant"] = json!(vec![1; 300]);
    let models = json!([{ "type": "tree", "maxLeaves": [2, 5, 100], "minLeaf": [1, 7] }]);
    for (target, loss) in [("y", "squared"), ("two", "brier")] {
        let scheme = json!({ "method": "bootstrap", "repeats": 5 });
        let request = json!({ "target": target, "loss": loss, "models": models, "scheme": scheme });
        let [sorted, binned] = [["coarse", "constant"], ["constant", "coarse"]]
            .map(|features| candidates(&columns, &with(&request, json!({ "features": features }))));
        for (sorted, binned) in list(&sorted).iter().zip(list(&binned)) {
            assert_close(&binned["foldErrors"], &sorted["foldErrors"], 1e-12, &sorted["model"]);
        }
    }
}

#[test]
fn a_long_ridge_path_equals_solo_fits() {
    let columns = columns_of(&simulated(&json!({ "type": "noise", "features": 40 }), 1100, 2));
    let features: Vec<String> = (2..=40).map(|i| format!("x{i}")).collect();
    let lambdas: Vec<f64> = (0..100).map(|i| 1.2f64.powi(i - 30)).collect();
    let fit = |lambda: Value| {
        let models = json!([{ "type": "ridge", "lambda": lambda, "scale": "none" }]);
        let scheme = json!({ "method": "loo" });
        candidates(&columns, &json!({ "target": "x1", "features": features, "models": models, "scheme": scheme }))
    };
    let path = fit(json!(lambdas));
    for (entry, lambda) in list(&path).iter().zip(&lambdas).step_by(11) {
        assert_close(&entry["foldErrors"], &fit(json!(lambda))[0]["foldErrors"], 1e-10, lambda);
        // More rows than one unit holds, so the rows' losses arrive in parts.
        let point_se = sd(&numbers(&entry["foldErrors"])) * 1099f64.sqrt() / 1100.0;
        assert_within(number(&entry["pointSe"]), point_se, 1e-12, lambda);
    }
}

/// A fold starts from the fit to all rows, less its own; a vanishing penalty starts from nothing.
#[test]
fn a_logistic_fold_ends_where_a_cold_start_does() {
    let columns = mixed_columns(7000, 3);
    for target in ["two", "three"] {
        let models = json!([{ "type": "logistic", "lambda": [0, 1e-12] }]);
        let request = json!({ "target": target, "features": ["a", "b"], "loss": "log", "models": models });
        let fits = candidates(&columns, &with(&request, json!({ "scheme": { "method": "kfold", "k": 200 } })));
        for field in ["foldErrors", "trainError"] {
            assert_close(&fits[0][field], &fits[1][field], 1e-8, target);
        }
    }
}

#[test]
fn logistic_ends_where_it_would_on_a_short_table() {
    let short = mixed_columns(120, 1);
    let copies: Vec<usize> = (10..120).flat_map(|row| [row; 8]).collect();
    let long = take(&short, &[&(0..10).collect::<Vec<_>>()[..], &copies].concat());
    let errors = |columns: &Value, target: &str, train: Vec<usize>| {
        let request = json!({
            "target": target, "features": ["a", "site", "b"], "loss": "log",
            "models": [{ "type": "logistic", "degree": [1, 2], "lambda": [0, 0.5] }],
            "scheme": { "method": "custom", "splits": [{ "train": train, "test": (0..10).collect::<Vec<_>>() }] },
        });
        pluck(&call("crossValidate", &table(columns), &request)["candidates"], "error")
    };
    for target in ["two", "three"] {
        let of_long = errors(&long, target, (10..10 + copies.len()).collect());
        assert_close(&of_long, &errors(&short, target, copies.clone()), 1e-8, target);
    }
}
