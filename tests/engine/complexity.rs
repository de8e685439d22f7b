//! The one-SE rule simplifies, in whatever order the options are listed.

use crate::support::*;
use serde_json::{Value, json};

fn validate(target: &str, models: Value) -> Value {
    let request = json!({
        "target": target, "features": ["a"], "models": models, "scheme": { "method": "kfold", "k": 5 }, "seed": 2,
    });
    call("crossValidate", &table(&mixed_columns(120, 5)), &request)
}

fn chosen<'a>(result: &'a Value, field: &str) -> &'a Value {
    &result["candidates"][number(&result[field]) as usize]
}

#[test]
fn any_order_of_a_list_gives_the_simplest_within_reach() {
    // Each list runs from the simplest to the most flexible.
    for (target, model, option, values) in [
        ("y", json!({ "type": "linear" }), "degree", json!([0, 1, 2, 3, 4])),
        ("y", json!({ "type": "knn" }), "k", json!([80, 40, 25, 15, 10, 5, 1])),
        ("y", json!({ "type": "ridge" }), "lambda", json!([1000, 30, 10, 1, 0.1])),
        ("y", json!({ "type": "ridge", "lambda": 1 }), "degree", json!([1, 2, 3])),
        ("y", json!({ "type": "kernelRidge", "gamma": 0.1 }), "lambda", json!([100, 3, 1, 0.1])),
        ("y", json!({ "type": "kernelRidge", "lambda": 1 }), "gamma", json!([0.001, 0.05, 0.2, 1])),
        ("y", json!({ "type": "spline" }), "df", json!([2, 3, 4, 9])),
        ("y", json!({ "type": "spline" }), "lambda", json!([1000, 10, 1, 0.001])),
        ("y", json!({ "type": "tree" }), "maxLeaves", json!([1, 2, 3, 4, 5, 6, 8])),
        ("y", json!({ "type": "tree" }), "maxDepth", json!([0, 1, 2, 3])),
        ("y", json!({ "type": "tree" }), "minLeaf", json!([50, 20, 15, 10, 5])),
        ("y", json!({ "type": "tree" }), "minSplit", json!([100, 40, 30, 20])),
        ("two", json!({ "type": "logistic" }), "lambda", json!([20, 5, 1, 0])),
        ("two", json!({ "type": "logistic" }), "degree", json!([1, 2, 3])),
    ] {
        let listed = |values: &[Value]| validate(target, json!([with(&model, json!({ option: values }))]));
        let ascending = listed(list(&values));
        let best = chosen(&ascending, "best");
        let reach = number(&best["error"]) + number(&best["se"]);
        let within: Vec<&Value> =
            list(&ascending["candidates"]).iter().filter(|own| number(&own["error"]) <= reach).collect();
        assert!(within.len() > 1, "{model} has no choice to make by {option}");

        let descending: Vec<Value> = list(&values).iter().rev().cloned().collect();
        let apart = descending.iter().map(|value| with(&model, json!({ option: value }))).collect();
        for result in [&ascending, &listed(&descending), &validate(target, apart)] {
            assert_eq!(chosen(result, "oneSe")["model"], within[0]["model"]);
        }
    }
}

#[test]
fn between_kinds_of_model_the_earlier_is_simpler() {
    let (ridge, linear) =
        (json!({ "type": "ridge", "lambda": [0.1, 1] }), json!({ "type": "linear", "degree": [2, 1] }));
    let simplest = |models| chosen(&validate("y", models), "oneSe")["model"].clone();
    assert_eq!(simplest(json!([ridge, linear]))["lambda"], 1.0);
    assert_eq!(simplest(json!([linear, ridge])), json!({ "type": "linear", "degree": 1 }));
}

#[test]
fn a_tuned_model_simplifies_too() {
    let choices = [json!([1, 5, 10, 20, 30]), json!([30, 20, 10, 5, 1])].map(|k| {
        let scheme = json!({ "method": "kfold", "k": 4 });
        let tuned =
            json!({ "type": "tuned", "models": [{ "type": "knn", "k": k }], "scheme": scheme, "rule": "oneSe" });
        pluck(&validate("y", json!([tuned]))["candidates"][0]["choices"], "model")
    });
    assert_eq!(choices[0], choices[1]);
}

#[test]
fn in_a_grid_no_option_becomes_more_flexible() {
    let models = json!([{ "type": "kernelRidge", "gamma": [0.01, 0.3], "lambda": [1e-4, 1] }]);
    for seed in 0..30 {
        let request = json!({ "target": "y", "features": ["a"], "models": models, "scheme": { "method": "kfold", "k": 5 }, "seed": 1 });
        let result = call("crossValidate", &table(&mixed_columns(40, seed)), &request);
        let [best, simple] = ["best", "oneSe"].map(|field| &chosen(&result, field)["model"]);
        assert!(number(&simple["gamma"]) <= number(&best["gamma"]), "{simple} for {best}");
        assert!(number(&simple["lambda"]) >= number(&best["lambda"]), "{simple} for {best}");
    }
}
