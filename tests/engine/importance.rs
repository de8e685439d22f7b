//! Held-out importance and learning curves.

use crate::support::*;
use serde_json::{Value, json};

fn request(scheme: Value) -> Value {
    json!({ "target": "y", "features": ["noise", "x"], "models": [{ "type": "linear" }], "scheme": scheme, "seed": 1 })
}

/// y = 3x + an error.
fn line(n: usize) -> Value {
    let x = noise(n, 1);
    let y: Vec<f64> = x.iter().zip(noise(n, 2)).map(|(x, error)| 3.0 * x + error).collect();
    json!({ "x": x, "noise": noise(n, 3), "y": y })
}

#[test]
fn shuffling_costs_twice_the_variance_explained_however_small_the_folds() {
    let columns = line(600);
    let expected = 2.0 * 9.0 * sd(&numbers(&columns["x"])).powi(2);
    for scheme in [
        json!({ "method": "kfold", "k": 3 }),
        json!({ "method": "kfold", "k": 300 }),
        json!({ "method": "holdout", "test": 500 }),
    ] {
        let features = &call("importance", &table(&columns), &request(scheme.clone()))["features"];
        assert_eq!(pluck(features, "name"), json!(["noise", "x"]));
        assert_within(number(&features[0]["increase"]), 0.0, 0.1, &scheme);
        assert_within(number(&features[1]["increase"]), expected, 3.0, &scheme);
        assert!((0.01..3.0).contains(&number(&features[1]["se"])), "{scheme}");
    }
}

#[test]
fn a_feature_that_a_model_only_memorizes_is_not_important() {
    let request = with(
        &request(json!({ "method": "kfold", "k": 5 })),
        json!({ "models": [{ "type": "tree" }], "metrics": ["r2"] }),
    );
    let features = &call("importance", &table(&line(400)), &request)["features"];
    assert_within(number(&features[0]["increase"]), 0.0, 0.4, "noise");
    assert!(number(&features[1]["metrics"]["r2"]) < -1.0);
}

#[test]
fn single_test_rows_cannot_be_shuffled() {
    assert_refused(
        "importance",
        &table(&line(30)),
        &request(json!({ "method": "loo" })),
        "nothing-to-shuffle",
        "scheme",
    );
}

#[test]
fn a_learning_curve_ends_at_the_cross_validated_error() {
    let data = table(&line(100));
    let request = request(json!({ "method": "kfold", "k": 5, "repeats": 10 }));
    let curve = &call("learningCurve", &data, &with(&request, json!({ "sizes": [5, 20, 80] })))["candidates"][0];
    let whole = &call("crossValidate", &data, &with(&request, json!({ "keep": ["splitTrainError"] })))["candidates"][0];
    assert_eq!((&curve["errors"][2], &curve["trainErrors"][2]), (&whole["error"], &whole["splitTrainError"]));
    assert!(numbers(&curve["errors"]).is_sorted_by(|a, b| a > b) && numbers(&curve["trainErrors"]).is_sorted());
    assert_refused(
        "learningCurve",
        &data,
        &with(&request, json!({ "sizes": [5, 81] })),
        "bad-training-size",
        "sizes[1]",
    );
    assert_refused("learningCurve", &data, &with(&request, json!({ "sizes": [] })), "empty-list", "sizes");
}

#[test]
fn a_sorted_table_is_shuffled_before_it_is_cut_short() {
    let x: Vec<f64> = (0..100).map(f64::from).collect();
    let request = with(
        &request(json!({ "method": "kfold", "k": 5 })),
        json!({ "features": [], "models": [{ "type": "baseline" }], "sizes": [30] }),
    );
    let error = |shuffle: bool| {
        number(
            &call("learningCurve", &table(&json!({ "y": x })), &with(&request, json!({ "shuffle": shuffle })))["candidates"]
                [0]["errors"][0],
        )
    };
    assert!(error(true) < 1000.0 && error(false) > 1500.0);
}

#[test]
fn a_trait_of_each_left_out_group_has_no_importance_to_show() {
    let mut columns = line(60);
    columns["x"] = (0..60).map(|row| json!(row / 6)).collect();
    let result = call("importance", &table(&columns), &request(json!({ "method": "loo", "groups": "x" })));
    assert!(result["features"][0]["increase"].is_number() && result["features"][1]["increase"].is_null());
    assert_warns(&result, "never-shuffled");
}

#[test]
fn a_short_training_set_of_a_series_is_its_latest_rows() {
    let t: Vec<usize> = (0..60).rev().collect();
    let scheme = json!({ "method": "rollingOrigin", "k": 3, "horizon": 1, "time": "t" });
    let request = json!({ "target": "y", "models": [{ "type": "lastValue" }], "scheme": scheme, "sizes": [5, 20] });
    assert_eq!(
        call("learningCurve", &table(&json!({ "t": t, "y": t })), &request)["candidates"][0]["errors"],
        json!([1.0, 1.0])
    );
}
