//! Errors and warnings can be read without their sentences.

use crate::support::*;
use serde_json::{Value, json};

fn base() -> Value {
    json!({ "target": "y", "features": ["a", "b"], "models": [{ "type": "linear" }], "scheme": { "method": "kfold", "k": 3 }, "seed": 1 })
}

#[test]
fn a_refusal_gives_its_reason_path_and_values() {
    let second = |model: Value| json!({ "models": [{ "type": "linear" }, model] });
    let tuned = |model: Value, k: u32| {
        second(json!({ "type": "tuned", "models": [model], "scheme": { "method": "kfold", "k": k } }))
    };
    let screened = |keep: u32, model: Value| second(json!({ "type": "screened", "keep": keep, "model": model }));
    let rows = table(&mixed_columns(20, 1));
    for (change, reason, path, values) in [
        (
            json!({ "scheme": { "method": "kfold", "k": 21 } }),
            "more-folds-than-rows",
            "scheme.k",
            json!({ "value": 21, "rows": 20 }),
        ),
        (json!({ "target": "z" }), "unknown-column", "target", json!({ "column": "z" })),
        (json!({ "features": ["a", "z"] }), "unknown-column", "features", json!({ "column": "z" })),
        (json!({ "features": ["a", "a"] }), "repeated-feature", "features", json!({ "column": "a" })),
        (json!({ "loss": "log" }), "metric-needs-classes", "loss", json!({ "value": "log", "column": "y" })),
        (json!({ "metrics": ["rmse", "auc"] }), "metric-needs-classes", "metrics[1]", json!({ "value": "auc" })),
        (json!({ "metrics": ["rmse", "rmse"] }), "repeated-metric", "metrics[1]", json!({ "value": "rmse" })),
        (
            second(json!({ "type": "knn", "k": (1..=2001).collect::<Vec<_>>() })),
            "over-limit",
            "models[1]",
            json!({ "limit": "candidates", "most": 2000 }),
        ),
        (second(json!({ "type": "pipeline" })), "unknown-choice", "models[1].type", json!({ "value": "pipeline" })),
        (second(json!({ "type": "knn" })), "missing-option", "models[1]", json!({ "option": "k" })),
        (second(json!({ "type": "knn", "k": [3, "x"] })), "wrong-type", "models[1].k[1]", json!({ "value": "x" })),
        (second(json!({ "type": "tree", "minLeaf": [] })), "empty-option", "models[1].minLeaf", json!({})),
        (second(json!({ "type": "lda" })), "model-needs-classes", "models[1]", json!({ "model": "lda" })),
        (
            tuned(json!({ "type": "ridge", "lambda": -1 }), 2),
            "negative",
            "models[1].models[0].lambda",
            json!({ "value": -1.0 }),
        ),
        (tuned(json!({ "type": "linear" }), 1), "one-fold", "models[1].scheme.k", json!({ "value": 1 })),
        (screened(3, json!({ "type": "linear" })), "bad-keep", "models[1].keep", json!({ "features": 2 })),
        (
            screened(1, json!({ "type": "spline", "df": 30 })),
            "too-few-distinct-values",
            "models[1].model.df",
            json!({ "distinct": 20 }),
        ),
    ] {
        let error = try_call("crossValidate", &rows, &with(&base(), change)).unwrap_err();
        assert_eq!((error.reason.as_str(), error.path.as_str()), (reason, path), "{error}");
        for (name, value) in values.as_object().unwrap() {
            assert_eq!(&error.values[name], value, "{error}");
        }
    }
}

#[test]
fn a_warning_gives_its_values() {
    let mut columns = mixed_columns(20, 1);
    columns["b"][3] = Value::Null;
    let warning = &call("crossValidate", &table(&columns), &base())["warnings"][0];
    assert_eq!(warning["reason"], "incomplete-rows");
    assert_eq!((&warning["values"]["rows"], &warning["values"]["columns"]), (&json!(20), &json!(["b"])));
}
