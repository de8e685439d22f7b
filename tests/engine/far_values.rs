//! One far value, such as a code for "missing", must not disturb the samples that lack it.

use crate::support::*;
use serde_json::{Value, json};

fn with_far(names: &[&str], far: f64) -> Value {
    let mut columns = mixed_columns(30, 2);
    names.iter().for_each(|name| columns[name][0] = json!(far));
    columns
}

const CASES: [(&[&str], f64); 7] = [
    (&["a"], 1e4),
    (&["a"], 99_999_999.0),
    (&["b"], -1e15),
    (&["a", "b"], 999_999.0),
    (&["y"], 1e8),
    (&["y"], 1e15),
    (&["a", "y"], 1e10),
];

#[test]
fn a_resample_without_it_has_the_statistic_of_its_own_rows() {
    for (names, far) in CASES {
        let columns = with_far(names, far);
        let scheme = json!({ "method": "bootstrap", "repeats": 20 });
        let splits = call("split", &table(&columns), &json!({ "scheme": scheme, "seed": 1 }));
        for statistic in [
            json!({ "type": "coefficients", "target": "y", "features": ["a", "site", "b"] }),
            json!({ "type": "correlation", "x": "a", "y": "y" }),
            json!({ "type": "portfolio", "x": "a", "y": "c" }),
            json!({ "type": "sd", "column": "a" }),
            json!({ "type": "difference", "column": "y", "by": "two" }),
        ] {
            let request = json!({ "statistic": statistic, "repeats": 20, "seed": 1 });
            let result = call("bootstrap", &table(&columns), &request);
            assert!(!warning_codes(&result).contains(&"failed-replicates"), "{statistic} with {far} in {names:?}");
            assert!(list(&result["terms"]).iter().all(|term| term["jackknifeSe"].is_number()));
            for (i, split) in list(&splits["splits"]).iter().enumerate().filter(|(_, split)| split["train"][0] != 0) {
                let own = call("bootstrap", &table(&take(&columns, &rows(&split["train"]))), &request);
                let replicates = list(&result["terms"]).iter().map(|term| term["replicates"][i].clone()).collect();
                let context = format!("{statistic} with {far} in {names:?}");
                assert_close(&replicates, &pluck(&own["terms"], "estimate"), 1e-8, context);
            }
        }
    }
}

#[test]
fn a_resample_that_really_loses_a_term_is_undefined() {
    let mut columns = with_far(&["a"], 1e8);
    columns["site"][5] = json!("east");
    let statistic = json!({ "type": "coefficients", "target": "y", "features": ["a", "site"] });
    let scheme = json!({ "method": "bootstrap", "repeats": 50 });
    let splits = call("split", &table(&columns), &json!({ "scheme": scheme, "seed": 1 }));
    let defined = list(&splits["splits"]).iter().filter(|split| rows(&split["train"]).contains(&5)).count();
    let result = call("bootstrap", &table(&columns), &json!({ "statistic": statistic, "repeats": 50, "seed": 1 }));
    assert_eq!(list(&result["terms"][1]["replicates"]).len(), defined);
    assert_warns(&result, "failed-replicates");
}

#[test]
fn a_fit_without_it_is_that_of_the_other_rows() {
    let numeric = json!([
        { "type": "linear", "degree": [1, 3] }, { "type": "ridge", "lambda": [0, 1], "degree": 2 }, { "type": "knn", "k": 3 },
        { "type": "tree", "maxLeaves": 4 }, { "type": "spline", "lambda": 0.1, "features": ["a"] },
    ]);
    let classes = json!([{ "type": "logistic", "lambda": [0, 1] }, { "type": "lda" }, { "type": "qda" }]);
    for (names, far) in CASES {
        let columns = with_far(names, far);
        for (target, models, loss) in [("y", &numeric, "squared"), ("two", &classes, "brier")] {
            let errors = |first: usize| {
                let split = json!({ "train": (1 - first..22 - first).collect::<Vec<_>>(), "test": (22 - first..30 - first).collect::<Vec<_>>() });
                let scheme = json!({ "method": "custom", "splits": [split] });
                let request = json!({ "target": target, "features": ["a", "b"], "models": models, "loss": loss, "scheme": scheme });
                let data = table(&take(&columns, &(first..30).collect::<Vec<_>>()));
                pluck(&call("crossValidate", &data, &request)["candidates"], "error")
            };
            assert_close(&errors(0), &errors(1), 1e-7, format_args!("{target} with {far} in {names:?}"));
        }
    }
}
