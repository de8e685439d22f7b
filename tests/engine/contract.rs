//! What every learner promises, checked through `predict` and `crossValidate`.

use crate::support::*;
use serde_json::{Value, json};

const ROWS: usize = 90;
const TEST: [usize; 6] = [0, 7, 23, 41, 64, 89];

/// A request for each learner and kind of target.
fn requests() -> Vec<Value> {
    [offered(), chosen_options()].concat()
}

/// Every model that `listModels` offers, so that a new one is tested once it is registered.
fn offered() -> Vec<Value> {
    let rows = table(&mixed_columns(ROWS, 1));
    let mut requests: Vec<Value> = Vec::new();
    for (target, loss) in [("y", "squared"), ("two", "brier"), ("three", "brier")] {
        let request = json!({ "target": target, "features": ["a", "site", "b"] });
        let models = |request: &Value| list(&pluck(&call("listModels", &rows, request)["models"], "model")).to_vec();
        let mut general = models(&request);
        let mut of_one_feature = models(&with(&request, json!({ "features": ["a"] })));
        of_one_feature.retain(|model| general.iter().all(|other| other["type"] != model["type"]));
        general.extend(of_one_feature.iter().map(|model| with(model, json!({ "features": ["a"] }))));
        // As offered, these two take a scale or a penalty from the features of all rows; see `chosen_options`.
        general.retain(|model| model["type"] != "kernelRidge" && model["type"] != "spline");
        requests
            .extend(general.iter().map(|model| with(&request, json!({ "models": [model], "loss": loss, "seed": 1 }))));
    }
    requests
}

#[test]
fn every_registered_model_is_under_contract() {
    let refusal = resample_lab::parse_request::<resample_lab::Model>(&json!({ "type": "?" })).unwrap_err();
    let tested: Vec<Value> = requests().iter().map(|request| request["models"][0]["type"].clone()).collect();
    let registered = list(&refusal.values["choices"]);
    assert!(registered.len() >= 12);
    // series.rs tests the first two, which are for a series only, and seams.rs the last.
    let apart = ["lastValue", "persistence", "custom"];
    let under_any_scheme = registered.iter().filter(|&model| apart.iter().all(|own| model != own));
    under_any_scheme.for_each(|model| assert!(tested.contains(model), "{model} is in no request"));
}

#[test]
fn a_new_row_is_predicted_as_a_held_out_one_is() {
    let mut columns = mixed_columns(ROWS, 7);
    let corners = [(-1.0, -0.5), (1.0, -0.5), (-1.0, 1.5), (1.0, 1.5)];
    for (&row, (a, b)) in TEST.iter().zip(corners) {
        (columns["a"][row], columns["b"][row]) = (json!(a), json!(b));
    }
    let on_grid = json!({
        "features": ["a", "b"], "grid": { "points": 2, "ranges": [[-1, 1], [-0.5, 1.5]] },
        "scheme": { "method": "custom", "splits": [{ "train": training_rows(), "test": TEST }] },
    });
    for mut request in requests() {
        if request["models"][0]["type"] == "screened" {
            request["models"][0]["features"] = json!(["a", "b"]);
        }
        for fit in list(&call("predict", &table(&columns), &with(&request, on_grid.clone()))["candidates"]) {
            let held_out: Value = TEST[..4].iter().map(|&row| fit["fitted"][row].clone()).collect();
            assert_close(&fit["grid"], &held_out, 0.0, &fit["model"]);
        }
    }
}

/// The routes that those grids do not reach, and the models that are not offered.
fn chosen_options() -> Vec<Value> {
    let lambdas = json!([1e-9, 1e-3, 0.01, 0.1, 0.5, 1, 5, 20, 1e3]);
    let knn = json!({ "type": "knn", "k": [9, 1, 2, 4, 40] });
    let by_depth = json!({ "type": "tree", "maxDepth": [0, 1, 2, 4, 30], "minLeaf": [1, 3] });
    let by_leaves = json!({ "type": "tree", "maxLeaves": [9, 1, 2, 5], "maxDepth": [2, 6], "minSplit": 5 });
    let bagging = json!({ "type": "forest", "trees": [7, 1, 3], "tries": 2, "minLeaf": [1, 4] });
    let boost = json!({ "type": "boost", "trees": [9, 1, 4], "rate": 0.3, "maxDepth": [1, 4], "minLeaf": 3 });
    let baseline = json!({ "type": "baseline" });
    let screened =
        json!({ "type": "screened", "keep": 1, "model": { "type": "knn", "k": 3 }, "features": ["a", "b", "c"] });
    let tuned = json!({ "type": "tuned", "models": [knn], "scheme": { "method": "kfold", "k": 4, "shuffle": false } });
    let for_numbers = [
        json!({ "type": "linear", "degree": [3, 0, 1, 2] }),
        json!({ "type": "ridge", "lambda": lambdas, "degree": [1, 3], "scale": ["train", "none"] }),
        json!({ "type": "kernelRidge", "lambda": list(&lambdas)[1..], "gamma": 0.4, "scale": ["train", "none"], "intercept": [true, false] }),
        json!({ "type": "lasso", "lambda": [0.1, 0, 5, 1e-4], "mix": [1, 0.3, 0], "scale": ["train", "none"] }),
        json!({ "type": "spline", "lambda": lambdas, "features": ["a"] }),
    ];
    let for_classes = [
        json!({ "type": "logistic", "degree": [2, 1], "lambda": [0, 0.5] }),
        json!({ "type": "lda" }),
        json!({ "type": "qda" }),
    ];
    let mut requests = Vec::new();
    for (target, own) in [("y", &for_numbers[..]), ("two", &for_classes), ("three", &for_classes)] {
        let general = [&knn, &by_depth, &by_leaves, &bagging, &boost, &baseline, &tuned]
            .into_iter()
            .chain((target != "three").then_some(&screened));
        let loss = if target == "y" { "squared" } else { "brier" };
        requests.extend(own.iter().chain(general).map(|model| {
            json!({ "target": target, "features": ["a", "site", "b"], "models": [model], "loss": loss, "seed": 1 })
        }));
    }
    requests
}

/// One split for each test row, so that a fold's error shows that row's prediction.
fn one_by_one(train: &[usize], test: &[usize]) -> Value {
    let splits: Vec<Value> = test.iter().map(|row| json!({ "train": train, "test": [row] })).collect();
    json!({ "scheme": { "method": "custom", "splits": splits } })
}

fn training_rows() -> Vec<usize> {
    (0..ROWS).filter(|row| !TEST.contains(row)).collect()
}

fn candidates(columns: &Value, request: &Value) -> Vec<Value> {
    list(&call("crossValidate", &table(columns), request)["candidates"]).to_vec()
}

#[test]
fn counts_equal_copies() {
    let columns = mixed_columns(ROWS, 1);
    let bag: Vec<usize> = training_rows().into_iter().flat_map(|row| vec![row; [1, 3, 0, 1, 2][row % 5]]).collect();
    let mut copied = take(&columns, &[&bag[..], &TEST].concat());
    copied["origin"] = json!([&bag[..], &TEST].concat());
    let positions: Vec<usize> = (0..bag.len() + TEST.len()).collect();
    for mut request in requests() {
        // Inner folds keep a row's copies together, which for real copies takes groups.
        let mut of_copies = with(&request, one_by_one(&positions[..bag.len()], &positions[bag.len()..]));
        if request["models"][0]["type"] == "tuned" {
            request["models"][0]["scheme"] = json!({ "method": "loo" });
            of_copies["models"][0]["scheme"] = json!({ "method": "loo", "groups": "origin" });
        }
        let counted = candidates(&columns, &with(&request, one_by_one(&bag, &TEST)));
        for (counted, copied) in counted.iter().zip(candidates(&copied, &of_copies)) {
            assert_close(&counted["foldErrors"], &copied["foldErrors"], 1e-6, &counted["model"]);
        }
    }
}

#[test]
fn a_path_entry_equals_a_solo_fit() {
    let columns = mixed_columns(ROWS, 2);
    for request in requests() {
        let request = with(&request, json!({ "scheme": { "method": "bootstrap", "repeats": 3 } }));
        for entry in candidates(&columns, &request) {
            let solo = &candidates(&columns, &with(&request, json!({ "models": [entry["model"]] })))[0];
            // Its search starts from the penalty before, and stops short of the last digits.
            let tolerance = if entry["model"]["type"] == "penalized" { 2e-3 } else { 1e-7 };
            for field in ["foldErrors", "trainError"] {
                assert_close(&entry[field], &solo[field], tolerance, &entry["model"]);
            }
        }
    }
}

#[test]
fn the_penalized_model_is_ridge_or_logistic_regression() {
    // On four training rows, the terms outnumber the rows.
    for (rows, train) in [(ROWS, 60), (12, 4)] {
        let columns = mixed_columns(rows, 5);
        let split = json!({ "train": (0..train).collect::<Vec<_>>(), "test": (train..rows).collect::<Vec<_>>() });
        for (target, loss, peer) in
            [("y", "squared", "ridge"), ("two", "brier", "logistic"), ("three", "brier", "logistic")]
        {
            let request = json!({
                "target": target, "features": ["a", "site", "b", "c"], "loss": loss,
                "models": [{ "type": "penalized", "lambda": 2 }, { "type": peer, "lambda": 2 }],
                "scheme": { "method": "custom", "splits": [split] },
            });
            let found = candidates(&columns, &request);
            assert_close(&found[0]["error"], &found[1]["error"], 1e-3, &request);
        }
    }
}

#[test]
fn leave_one_out_equals_refitting() {
    let columns = mixed_columns(48, 3);
    let apart =
        |row: usize| json!({ "train": (0..48).filter(|&other| other != row).collect::<Vec<_>>(), "test": [row] });
    let listed = json!({ "scheme": { "method": "custom", "splits": (0..48).map(apart).collect::<Vec<_>>() } });
    for request in requests() {
        let quick = candidates(&columns, &with(&request, json!({ "scheme": { "method": "loo" } })));
        for (quick, refitted) in quick.iter().zip(candidates(&columns, &with(&request, listed.clone()))) {
            assert_close(&quick["foldErrors"], &refitted["foldErrors"], 1e-7, &quick["model"]);
        }
    }
}

#[test]
fn held_out_targets_never_change_the_model() {
    let columns = mixed_columns(ROWS, 4);
    let mut changed = columns.clone();
    for row in TEST {
        changed["y"][row] = json!(1e6);
        changed["two"][row] = json!(if columns["two"][row] == "yes" { "no" } else { "yes" });
        changed["three"][row] = json!(if columns["three"][row] == "low" { "top" } else { "low" });
    }
    let scheme = json!({ "scheme": { "method": "custom", "splits": [{ "train": training_rows(), "test": TEST }] } });
    for request in requests() {
        // On a grid, class probabilities are reported too.
        let mut on_grid = json!({ "features": ["a", "b"], "grid": { "points": 4 } });
        if request["models"][0]["type"] == "screened" {
            on_grid["models"] = json!([with(&request["models"][0], json!({ "features": ["a", "b"] }))]);
        }
        let output = if request["target"] == "y" { "grid" } else { "probabilities" };
        for (request, field) in [(with(&request, on_grid), output), (request, "fitted")] {
            let request = with(&request, scheme.clone());
            let [before, after] = [&columns, &changed].map(|columns| call("predict", &table(columns), &request));
            for (before, after) in list(&before["candidates"]).iter().zip(list(&after["candidates"])) {
                // Logistic regression starts from the fit to all rows, and stops within a tolerance.
                let tolerance = if before["model"]["type"] == "logistic" { 1e-7 } else { 0.0 };
                assert_close(&before[field], &after[field], tolerance, &before["model"]);
            }
        }
    }
}

#[test]
fn other_held_out_rows_never_change_a_prediction() {
    let columns = mixed_columns(ROWS, 5);
    let mut changed = columns.clone();
    (changed["a"][TEST[0]], changed["b"][TEST[0]]) = (json!(1e5), json!(-40));
    for request in requests() {
        let request = with(&request, one_by_one(&training_rows(), &TEST[1..]));
        for (before, after) in candidates(&columns, &request).iter().zip(candidates(&changed, &request)) {
            assert_close(&before["foldErrors"], &after["foldErrors"], 1e-7, &before["model"]);
        }
    }
}

#[test]
fn the_order_of_rows_never_matters() {
    let mut columns = mixed_columns(ROWS, 6);
    // Rounding makes ties, which are where order could creep in.
    for name in ["a", "b"] {
        columns[name] = numbers(&columns[name]).iter().map(|value| (value * 3.0).round() / 10.0).collect();
    }
    let mirror = |rows: &[usize]| rows.iter().map(|row| ROWS - 1 - row).collect::<Vec<_>>();
    let reversed = take(&columns, &mirror(&(0..ROWS).collect::<Vec<_>>()));
    for request in requests().iter().filter(|request| request["models"][0]["type"] != "tuned") {
        let forward = candidates(&columns, &with(request, one_by_one(&training_rows(), &TEST)));
        let backward = candidates(&reversed, &with(request, one_by_one(&mirror(&training_rows()), &mirror(&TEST))));
        for (forward, backward) in forward.iter().zip(backward) {
            assert_close(&forward["foldErrors"], &backward["foldErrors"], 1e-7, &forward["model"]);
        }
    }
}
