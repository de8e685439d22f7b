//! The parts of a calculation that the walk-throughs draw, each against its definition.

use crate::support::*;
use serde_json::json;

#[test]
fn a_fit_reports_its_losses_and_counts_copies_in_training() {
    let data = table(&json!({ "x": [0, 1, 2, 3], "y": [0, 3, 5, 11] }));
    let scheme = json!({ "method": "custom", "splits": [{ "train": [0, 0, 1], "test": [2, 3] }] });
    let request = json!({ "target": "y", "features": ["x"], "models": [{ "type": "baseline" }], "scheme": scheme });
    let fit = &call("predict", &data, &request)["candidates"][0];
    assert_close(&fit["losses"], &json!([1, 4, 16, 100]), 1e-12, "losses about the mean, 1");
    assert_close(&json!([fit["trainError"], fit["testError"]]), &json!([2, 58]), 1e-12, "errors");
    let whole = call("predict", &data, &with(&request, json!({ "scheme": null })));
    assert!(whole["candidates"][0]["testError"].is_null());
}

#[test]
fn replicates_are_the_statistic_on_each_splits_training_rows() {
    let columns = mixed_columns(30, 1);
    let (data, values) = (table(&columns), numbers(&columns["y"]));
    for scheme in [
        json!({ "method": "monteCarlo", "test": 22, "repeats": 5 }),
        json!({ "method": "bootstrap", "repeats": 5 }),
        json!({ "method": "loo" }),
    ] {
        let request = json!({ "scheme": scheme, "seed": 4 });
        let mean_of = |split| mean(&rows(split).iter().map(|&row| values[row]).collect::<Vec<_>>());
        let samples = pluck(&call("split", &data, &request)["splits"], "train");
        let expected: Vec<f64> = list(&samples).iter().map(mean_of).collect();
        let result =
            call("replicate", &data, &with(&request, json!({ "statistic": { "type": "mean", "column": "y" } })));
        assert_close(&result["terms"][0]["replicates"], &json!(expected), 1e-12, &scheme);
    }
}

#[test]
fn the_jackknife_se_of_a_mean_is_the_textbook_formula() {
    let columns = mixed_columns(30, 2);
    let (data, values) = (table(&columns), numbers(&columns["y"]));
    let request = json!({ "statistic": { "type": "mean", "column": "y" }, "repeats": 2, "seed": 1 });
    let se = |changes| call("bootstrap", &data, &with(&request, changes))["terms"][0]["jackknifeSe"].clone();
    assert_close(&se(json!({})), &json!(sd(&values) / 30f64.sqrt()), 1e-12, "rows");
    let site_means = [0, 1, 2].map(|site| mean(&values.iter().copied().skip(site).step_by(3).collect::<Vec<_>>()));
    assert_close(&se(json!({ "groups": "site" })), &json!(sd(&site_means) / 3f64.sqrt()), 1e-12, "groups");
}

#[test]
fn rivals_differ_by_their_gap_and_are_twins_without_one() {
    let rivals = |gap: f64| json!({ "type": "rivals", "gap": gap });
    assert_eq!(columns_of(&simulated(&rivals(0.0), 9, 1)), columns_of(&simulated(&json!({ "type": "twins" }), 9, 1)));
    let models = json!([{ "type": "linear", "features": ["x1"] }, { "type": "linear", "features": ["x2"] }]);
    let request =
        json!({ "population": rivals(1.5), "n": 50_000, "datasets": 1, "models": models, "estimators": [], "seed": 1 });
    assert_close(&pluck(&call_alone("study", &request)["candidates"], "trueError"), &json!([2, 3.5]), 1e-3, "errors");
}
