//! Metrics at their edges, and choosing by them. tests/reference/ has their ordinary values.

use crate::support::*;
use serde_json::{Value, json};

fn request(target: &str, models: Value, changes: Value) -> Value {
    let base = json!({ "target": target, "features": ["a", "b"], "models": models, "scheme": { "method": "kfold", "k": 5 }, "seed": 1 });
    with(&base, changes)
}

#[test]
fn leave_one_out_chooses_by_the_pooled_metric() {
    // One row's RMSE is its absolute error, by which the nearest neighbour would win here.
    let y: Vec<f64> = (0..40).map(|row| if row % 10 == 5 { 100.0 } else { 0.0 }).collect();
    // The far targets lie apart from the rest, so no other row takes one for its neighbour.
    let x: Vec<f64> = (0..40)
        .map(|row| f64::from(if row % 10 == 5 { 100 * row } else { 100 * (row / 10 * 10 + 5) + 10 + row % 10 }))
        .collect();
    let models = json!([{ "type": "knn", "k": 1 }, { "type": "baseline" }]);
    let request = request("y", models, json!({ "features": ["a"], "scheme": { "method": "loo" }, "selectBy": "rmse" }));
    let result = call("crossValidate", &table(&json!({ "a": x, "y": y })), &request);
    let [near, mean] = [0, 1].map(|i| &result["candidates"][i]["metrics"]["rmse"]);
    assert!(number(&near["mean"]) < number(&mean["mean"]));
    assert_eq!((&result["best"], &near["interval"]), (&json!(1), &Value::Null));
}

#[test]
fn the_best_calibration_slope_is_the_nearest_to_one() {
    let models = json!([{ "type": "logistic", "lambda": [1000, 3] }, { "type": "knn", "k": 3 }]);
    let result = call(
        "crossValidate",
        &table(&mixed_columns(600, 1)),
        &request("two", models, json!({ "selectBy": "calibrationSlope" })),
    );
    let slopes: Vec<f64> =
        list(&result["candidates"]).iter().map(|own| number(&own["metrics"]["calibrationSlope"]["mean"])).collect();
    assert!(slopes[0] > 2.0 && slopes[2] < 0.5, "{slopes:?}");
    assert_eq!(result["ranking"], json!([1, 2, 0]));
}

#[test]
fn a_metric_that_a_fold_cannot_have_is_undefined_there() {
    let mut columns = mixed_columns(40, 1);
    columns["two"] = (0..40).map(|row| json!(if row % 3 == 0 && row > 7 { "yes" } else { "no" })).collect();
    let changes = json!({ "scheme": { "method": "kfold", "k": 5, "shuffle": false }, "metrics": ["auc", "averagePrecision", "calibrationSlope"] });
    let result = call(
        "crossValidate",
        &table(&columns),
        &request("two", json!([{ "type": "lda" }, { "type": "baseline" }]), changes),
    );
    for scores in result["candidates"][0]["metrics"].as_object().unwrap().values() {
        assert!(
            scores["folds"][0].is_null() && scores["mean"].is_number() && scores["interval"].is_array(),
            "{scores}"
        );
    }
    assert!(result["candidates"][1]["metrics"]["calibrationSlope"]["mean"].is_null());
}

#[test]
fn a_row_that_was_never_held_out_has_no_probabilities() {
    let changes = json!({ "scheme": { "method": "holdout", "test": 10 }, "keep": ["probabilities", "curves"] });
    let result =
        call("crossValidate", &table(&mixed_columns(40, 1)), &request("two", json!([{ "type": "lda" }]), changes));
    let candidate = &result["candidates"][0];
    assert_eq!(list(&candidate["probabilities"]).iter().filter(|row| row.is_array()).count(), 10);
    assert_eq!(numbers(&pluck(&candidate["curves"]["calibration"], "rows")).iter().sum::<f64>(), 10.0);
    assert_eq!(list(&candidate["curves"]["thresholds"]).len(), 10);
    assert!(candidate["interval"].is_null());
}

#[test]
fn select_model_chooses_by_the_metric() {
    let mut columns = mixed_columns(600, 2);
    columns["two"] = numbers(&columns["a"])
        .iter()
        .zip(noise(600, 9))
        .map(|(a, e)| json!(if a + 2.0 * e > 3.5 { "yes" } else { "no" }))
        .collect();
    let models = json!([{ "type": "baseline" }, { "type": "logistic", "lambda": 1000 }]);
    let request =
        json!({ "target": "two", "features": ["a"], "models": models, "validation": 0.4, "test": 0.3, "seed": 1 });
    let trial = |changes| call("selectModel", &table(&columns), &with(&request, changes))["trials"][0].clone();
    let by_auc = trial(json!({ "selectBy": "auc" }));
    assert_eq!((&trial(json!({}))["chosen"], &by_auc["chosen"]), (&json!(0), &json!(1)));
    assert!(number(&by_auc["testMetrics"]["auc"]) > 0.55);
}

#[test]
fn what_does_not_suit_the_target_is_named() {
    let data = table(&mixed_columns(30, 1));
    let tuned =
        json!({ "type": "tuned", "models": [{ "type": "baseline" }], "scheme": { "method": "loo" }, "selectBy": "r2" });
    for (target, changes, reason, path) in [
        ("y", json!({ "selectBy": "auc" }), "metric-needs-classes", "selectBy"),
        ("y", json!({ "positive": "yes" }), "no-classes", "positive"),
        ("y", json!({ "keep": ["predictions", "probabilities"] }), "no-classes", "keep[1]"),
        ("two", json!({ "positive": "Yes" }), "unknown-class", "positive"),
        ("two", json!({ "models": [tuned] }), "metric-needs-numbers", "models[0].selectBy"),
    ] {
        assert_refused(
            "crossValidate",
            &data,
            &request(target, json!([{ "type": "baseline" }]), changes),
            reason,
            path,
        );
    }
}

#[test]
fn folds_without_an_event_do_not_lift_the_baseline_above_chance() {
    let mut columns = mixed_columns(100, 1);
    columns["two"] = (0..100).map(|row| json!(if row % 25 == 0 { "yes" } else { "no" })).collect();
    let changes = json!({ "scheme": { "method": "kfold", "k": 10 }, "metrics": ["balancedAccuracy"] });
    let result = call("crossValidate", &table(&columns), &request("two", json!([{ "type": "baseline" }]), changes));
    assert_eq!(result["candidates"][0]["metrics"]["balancedAccuracy"]["mean"], 0.5);
    assert_warns(&result, "partial-metric");
}

#[test]
fn a_comparison_says_that_it_tests_the_loss() {
    let request = request("two", json!([{ "type": "baseline" }, { "type": "lda" }]), json!({ "selectBy": "auc" }));
    assert_warns(&call("compare", &table(&mixed_columns(100, 1)), &request), "tests-the-loss");
}
