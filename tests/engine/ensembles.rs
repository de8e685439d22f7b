//! What the forest, boosting and the lasso promise beyond the contract of every learner.

use crate::support::*;
use serde_json::{Value, json};

fn request(target: &str, features: Value, model: Value) -> Value {
    json!({ "target": target, "features": features, "models": [model], "scheme": { "method": "kfold", "k": 5 }, "seed": 1 })
}

fn error_of(columns: &Value, request: &Value) -> f64 {
    number(&call("crossValidate", &table(columns), request)["candidates"][0]["error"])
}

#[test]
fn out_of_bag_error_is_honest_where_training_error_is_not() {
    let data = table(&json!({ "x": noise(600, 1), "z": noise(600, 2), "y": noise(600, 3) }));
    let request = request("y", json!(["x", "z"]), json!({ "type": "forest" }));
    let fitted = call("fit", &data, &request);
    assert_within(number(&fitted["outOfBagError"]), number(&fitted["error"]), 0.08, "out of bag");
    assert!(number(&call("crossValidate", &data, &request)["candidates"][0]["trainError"]) < 0.3);
}

#[test]
fn a_forest_follows_its_seed() {
    let columns = mixed_columns(60, 1);
    let request = with(
        &request("y", json!(["a", "b"]), json!({ "type": "forest", "trees": 3 })),
        json!({ "scheme": { "method": "loo" } }),
    );
    assert_eq!(error_of(&columns, &request), error_of(&columns, &request));
    assert_ne!(error_of(&columns, &request), error_of(&columns, &with(&request, json!({ "seed": 2 }))));
}

#[test]
fn bins_do_not_keep_a_forest_from_a_fine_pattern() {
    // The target turns over 500 times, which is more often than a node has bins.
    let x: Vec<usize> = (0..10_000).collect();
    let columns = json!({ "x": x, "y": x.iter().map(|x| x / 20 % 2).collect::<Vec<_>>() });
    assert!(error_of(&columns, &request("y", json!(["x"]), json!({ "type": "forest", "trees": 10 }))) < 0.05);
}

#[test]
fn a_common_value_does_not_use_up_the_bins_of_boosting() {
    let x: Vec<f64> = (0..30_000).map(|row| if row % 100 == 0 { f64::from(row) } else { 0.0 }).collect();
    let y: Vec<f64> = x.iter().map(|&x| f64::from(x > 15_050.0)).collect();
    let stump = json!({ "type": "boost", "trees": 1, "rate": 1, "maxDepth": 1 });
    let result = call("crossValidate", &table(&json!({ "x": x, "y": y })), &request("y", json!(["x"]), stump));
    assert!(number(&result["candidates"][0]["trainError"]) < 5e-5);
}

#[test]
fn boosting_tells_apart_the_values_in_a_long_tail() {
    for sign in [1.0, -1.0] {
        let x: Vec<f64> = noise(4000, 1).iter().map(|z| sign * (2.0 * z).exp()).collect();
        let request = request("y", json!(["x"]), json!({ "type": "boost" }));
        let data = table(&json!({ "x": x, "y": x }));
        let train_error = number(&call("crossValidate", &data, &request)["candidates"][0]["trainError"]);
        assert!(train_error < 0.001 * sd(&x).powi(2), "{train_error}");
    }
}

#[test]
fn one_cut_can_part_any_two_sets_of_levels() {
    let level = |row: usize| row * 7 % 12;
    let is_high = |row: usize| [1, 2, 5, 8, 11].contains(&level(row));
    let columns = json!({
        "g": (0..240).map(|row| format!("g{}", level(row))).collect::<Vec<_>>(),
        "y": (0..240).map(|row| f64::from(is_high(row))).collect::<Vec<_>>(),
    });
    // Either may make one cut only.
    for model in [
        json!({ "type": "boost", "trees": 1, "rate": 1, "maxDepth": 1 }),
        json!({ "type": "forest", "trees": 5, "minLeaf": 60 }),
    ] {
        assert!(error_of(&columns, &request("y", json!(["g"]), model.clone())) < 0.01, "{model}");
    }
}

#[test]
fn the_lasso_copes_with_copied_and_constant_features() {
    let mut columns = mixed_columns(60, 2);
    columns["copy"] = columns["a"].clone();
    columns["constant"] = json!(vec![3; 60]);
    for lambda in [0.5, 1e-6, 0.0] {
        let error =
            |features| error_of(&columns, &request("y", features, json!({ "type": "lasso", "lambda": lambda })));
        assert_within(error(json!(["a", "constant", "copy", "b"])), error(json!(["a", "b"])), 1e-8, lambda);
    }
}

#[test]
fn bad_options_name_their_field() {
    let data = table(&mixed_columns(30, 1));
    for (model, reason, path) in [
        (json!({ "type": "forest", "tries": 3 }), "too-many-tries", "models[0].tries"),
        (json!({ "type": "forest", "trees": [5, 0] }), "too-small", "models[0].trees"),
        (json!({ "type": "boost", "rate": 0 }), "bad-rate", "models[0].rate"),
        (json!({ "type": "boost", "maxDepth": 0 }), "out-of-range", "models[0].maxDepth"),
        (json!({ "type": "lasso", "lambda": 1, "mix": 2 }), "out-of-range", "models[0].mix"),
        (json!({ "type": "forest", "trees": 4e9 as u32 }), "over-limit", ""),
        (json!({ "type": "boost", "trees": 4e9 as u32 }), "over-limit", ""),
    ] {
        assert_refused("crossValidate", &data, &request("y", json!(["a", "b"]), model), reason, path);
    }
}
