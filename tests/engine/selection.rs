//! Each way of choosing a model gives what its steps give when taken one by one.

use crate::support::*;
use serde_json::{Value, json};

fn errors(columns: &Value, request: &Value, scheme: Value) -> Vec<f64> {
    numbers(&pluck(
        &call("crossValidate", &table(columns), &with(request, json!({ "scheme": scheme })))["candidates"],
        "error",
    ))
}

fn one_split(train: &[usize], test: &[usize]) -> Value {
    json!({ "method": "custom", "splits": [{ "train": train, "test": test }] })
}

fn least(errors: &[f64]) -> usize {
    (0..errors.len()).min_by(|&a, &b| errors[a].total_cmp(&errors[b])).unwrap()
}

fn lineup() -> Value {
    let models = json!([{ "type": "knn", "k": [9, 2] }, { "type": "linear", "degree": [1, 3, 2] }]);
    json!({ "target": "y", "features": ["a", "b"], "models": models, "seed": 3 })
}

#[test]
fn a_three_way_split_chooses_refits_and_scores_once() {
    let mut columns = mixed_columns(81, 1);
    columns["a"][4] = Value::Null;
    let request = with(&lineup(), json!({ "validation": 0.25, "test": 15, "strata": "site" }));
    let trial = &call("selectModel", &table(&columns), &request)["trials"][0];
    let (validation, test) = (rows(&trial["validationRows"]), rows(&trial["testRows"]));
    let train: Vec<usize> =
        (0..81).filter(|row| *row != 4 && !validation.contains(row) && !test.contains(row)).collect();
    assert_eq!([train.len(), validation.len(), test.len()], [45, 20, 15]);
    let on_validation = errors(&columns, &lineup(), one_split(&train, &validation));
    let on_test = errors(&columns, &lineup(), one_split(&[train, validation].concat(), &test));
    assert_close(&trial["validationErrors"], &json!(on_validation), 1e-12, "validation");
    assert_eq!(trial["chosen"], least(&on_validation));
    assert_close(&trial["testError"], &json!(on_test[least(&on_validation)]), 1e-12, "test");
}

#[test]
fn each_outer_fold_chooses_from_its_own_training_rows() {
    let (columns, outer) = (mixed_columns(62, 4), json!({ "method": "kfold", "k": 5 }));
    let inner = json!({ "method": "kfold", "k": 4, "shuffle": false });
    let splits = call("split", &table(&columns), &json!({ "scheme": outer, "seed": 3 }));
    let mut choices = Vec::new();
    for (rule, field) in [("min", "best"), ("oneSe", "oneSe")] {
        let tuned = json!({ "type": "tuned", "models": lineup()["models"], "scheme": inner, "rule": rule });
        let request = with(&lineup(), json!({ "models": [tuned], "scheme": outer }));
        let nested = &call("crossValidate", &table(&columns), &request)["candidates"][0];
        for (fold, split) in list(&splits["splits"]).iter().enumerate() {
            let (train, test) = (rows(&split["train"]), rows(&split["test"]));
            let alone =
                call("crossValidate", &table(&take(&columns, &train)), &with(&lineup(), json!({ "scheme": inner })));
            let (index, choice) = (number(&alone[field]) as usize, &nested["choices"][fold]);
            assert_eq!((&choice["index"], &choice["model"]), (&alone[field], &alone["candidates"][index]["model"]));
            assert_close(&choice["innerError"], &alone["candidates"][index]["error"], 1e-9, rule);
            let held_out = errors(&columns, &lineup(), one_split(&train, &test))[index];
            assert_close(&nested["foldErrors"][fold], &json!(held_out), 1e-12, rule);
        }
        choices.push(pluck(&nested["choices"], "index"));
    }
    assert_ne!(choices[0], choices[1], "this data should tell the rules apart");
}

#[test]
fn forward_selection_adds_the_feature_that_refitting_favours() {
    let (columns, features) = (mixed_columns(50, 3), ["c", "site", "b", "a"]);
    for model in [json!({ "type": "linear", "degree": 2 }), json!({ "type": "ridge", "lambda": 2, "scale": "all" })] {
        let result =
            call("forwardSelect", &table(&columns), &json!({ "target": "y", "features": features, "model": model }));
        let (mut chosen, mut left, mut path) = (Vec::new(), features.to_vec(), Vec::new());
        while !left.is_empty() {
            let adding = |feature: &&str| {
                let own = [&chosen[..], &[*feature]].concat();
                let request = json!({ "target": "y", "features": own, "models": [model], "shortcut": false });
                errors(&columns, &request, json!({ "method": "loo" }))[0]
            };
            let trials: Vec<f64> = left.iter().map(adding).collect();
            path.push(trials[least(&trials)]);
            chosen.push(left.remove(least(&trials)));
        }
        assert_eq!(pluck(&result["steps"], "feature"), json!(chosen));
        assert_close(&pluck(&result["steps"], "error"), &json!(path), 1e-9, &model);
        assert_eq!(result["selected"], json!(chosen[..=least(&path)]));
        assert_warns(&result, "selection-bias");
    }
}
