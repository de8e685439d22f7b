//! The figures that results derive from their own lists, and the lists that a request may leave out.

use crate::support::*;
use serde_json::{Value, json};

fn request(scheme: Value) -> Value {
    let models = json!([{ "type": "linear", "degree": [0, 2, 1, 3] }]);
    json!({ "target": "y", "features": ["a", "b"], "models": models, "scheme": scheme, "seed": 1 })
}

#[test]
fn leaving_out_the_lists_by_split_changes_nothing_else() {
    let rows = table(&mixed_columns(40, 1));
    let tuned =
        json!({ "type": "tuned", "models": [{ "type": "knn", "k": [1, 5] }], "scheme": { "method": "kfold", "k": 2 } });
    let request = with(
        &request(json!({ "method": "loo" })),
        json!({ "models": [{ "type": "linear" }, tuned], "metrics": ["rmse"] }),
    );
    let mut full = call("compare", &rows, &request);
    for path in ["/testSizes", "/differences", "/candidates/1/choices"].map(String::from).into_iter().chain(
        [0, 1].iter().flat_map(|i| ["foldErrors", "metrics/rmse/folds"].map(|list| format!("/candidates/{i}/{list}"))),
    ) {
        assert_eq!(list(&std::mem::replace(full.pointer_mut(&path).unwrap(), json!([]))).len(), 40, "{path}");
    }
    assert_eq!(call("compare", &rows, &with(&request, json!({ "perSplit": false }))), full);
}

#[test]
fn the_ranking_and_the_rows_spread() {
    let result = call("crossValidate", &table(&mixed_columns(80, 1)), &request(json!({ "method": "loo" })));
    let errors = numbers(&pluck(&result["candidates"], "error"));
    let ranking = rows(&result["ranking"]);
    assert!(ranking.len() == 4 && ranking.is_sorted_by_key(|&i| errors[i]) && !ranking.is_sorted());
    let reach = errors[ranking[0]] + number(&result["candidates"][ranking[0]]["pointSe"]);
    assert_eq!(
        pluck(&result["candidates"], "isNearBest"),
        errors.iter().map(|&error| error <= reach).collect::<Value>()
    );
    let own = &result["candidates"][1];
    assert_within(
        number(&own["pointVariance"]),
        sd(&numbers(&own["foldErrors"])).powi(2) * 79.0 / 80.0,
        1e-9,
        "variance",
    );
}

#[test]
fn the_weight_of_632_plus_rebuilds_it() {
    let request = json!({ "target": "y", "features": ["a", "b"], "models": [{ "type": "knn", "k": 2 }], "repeats": 20, "seed": 1 });
    let own = &call("bootstrapError", &table(&mixed_columns(60, 1)), &request)["candidates"][0];
    let [weight, training, out] = ["e632plusWeight", "trainError", "leaveOneOut"].map(|field| number(&own[field]));
    assert_within((1.0 - weight) * training + weight * out, number(&own["e632plus"]), 1e-12, own);
}

#[test]
fn regret_is_the_true_cost_of_an_estimators_favourite() {
    let study = call_alone(
        "study",
        &json!({
            "population": { "type": "twins" }, "n": 30, "datasets": 5, "seed": 1,
            "models": [{ "type": "linear", "degree": [1, 3] }], "estimators": [{ "type": "training" }],
        }),
    );
    let truths = numbers(&pluck(&study["candidates"], "trueError"));
    assert_eq!((&study["best"], &study["favoured"]), (&json!(0), &json!([1])));
    assert_within(number(&study["regret"][0]), truths[1] / truths[0] - 1.0, 1e-12, "regret");
}

#[test]
fn the_log_interval_stays_above_zero_where_the_plain_one_does_not() {
    // The losses are 1, 1, 1 and 9, with mean 3 and variance 16.
    let request = json!({ "target": "y", "models": [{ "type": "baseline" }], "scheme": { "method": "loo" } });
    let candidate = &call("crossValidate", &table(&json!({ "y": [0, 0, 0, 3] })), &request)["candidates"][0];
    let margin = 3.182446305284263 * (16.0f64 * (1.0 / 4.0 + 1.0 / 3.0)).sqrt();
    assert_close(&candidate["interval"], &json!([3.0 - margin, 3.0 + margin]), 1e-9, "plain");
    let factor = (margin / 3.0).exp();
    assert_close(&candidate["logInterval"], &json!([3.0 / factor, 3.0 * factor]), 1e-9, "log");

    let exact = &call("crossValidate", &table(&json!({ "y": [2, 2, 2, 2] })), &request)["candidates"][0];
    assert_eq!(exact["logInterval"], json!([0.0, 0.0]));
}

#[test]
fn a_summary_has_the_median_of_the_values_that_are_there() {
    let request = json!({ "series": [[9, null, 1, 2, 4], []] });
    assert_eq!(
        pluck(&call("summarize", &table(&json!({ "y": [0] })), &request)["series"], "median"),
        json!([3.0, null])
    );
}
