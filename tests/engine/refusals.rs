//! A bad request gets a code, and a message that names the field, the value and a remedy.

use crate::support::*;
use serde_json::{Value, json};

/// Each change to a valid request is refused with the code, in a message that holds all the words.
fn assert_refuses(name: &str, valid: Value, cases: Value) {
    let data = table(&mixed_columns(12, 1));
    for case in list(&cases) {
        let [change, code, words @ ..] = list(case) else { panic!("{case} is too short") };
        let error = try_call(name, &data, &with(&valid, change.clone())).expect_err(&change.to_string());
        assert_eq!(json!(error.code), *code, "{error}");
        assert!(
            words.iter().all(|word| error.message.contains(word.as_str().unwrap())),
            "{error} lacks one of {words:?}"
        );
    }
    call(name, &data, &valid);
}

const INVALID: &str = "invalid-request";

#[test]
fn of_schemes() {
    let cases = json!([
        [{ "scheme": { "method": "kfold", "k": 13 } }, INVALID, "scheme.k is 13", "use 12 or fewer"],
        [{ "scheme": { "method": "kfold", "k": 1 } }, INVALID, "scheme.k is 1", "use 2 or more"],
        [{ "scheme": { "method": "kfold", "k": 2.5 } }, INVALID, "scheme.k is 2.5", "whole number"],
        [{ "scheme": { "method": "kfold" } }, INVALID, "scheme is", "lacks `k`", "add it"],
        [{ "scheme": { "method": "kfold", "k": 2, "shufle": true } }, INVALID, "scheme.shufle is true", "`shuffle`"],
        [{ "scheme": { "method": "k-fold", "k": 2 } }, INVALID, "scheme.method is \"k-fold\"", "`kfold`"],
        [{ "scheme": { "method": "kfold", "k": 4, "groups": "site" } }, INVALID, "4 groups", "only 3", "lower k"],
        [{ "scheme": { "method": "holdout", "test": 0.01 } }, INVALID, "test is 0.01", "from 1 to 11"],
        [{ "scheme": { "method": "holdout", "test": 12 } }, INVALID, "test is 12", "from 1 to 11"],
        [{ "scheme": { "method": "bootstrap", "repeats": 0 } }, INVALID, "repeats is 0", "use 1 or more"],
        [{ "scheme": { "method": "bootstrap", "repeats": u32::MAX } }, "limit", "4,294,967,295", "lower k or repeats"],
        [{ "scheme": { "method": "rollingOrigin", "k": 2, "gap": 4 } }, INVALID, "scheme.gap is 4", "lower it"],
        [{ "scheme": { "method": "rollingOrigin", "k": 2, "time": "site" } }, INVALID, "scheme.time is \"site\"", "numbers"],
        [{ "scheme": { "method": "custom", "splits": [{ "train": [0], "test": [12] }] } }, INVALID, "splits[0]", "row 12", "from 0"],
        [{ "scheme": { "method": "custom", "splits": [{ "train": [3], "test": [3] }] } }, INVALID, "splits[0]", "row 3", "once"],
        [{ "scheme": { "method": "kfold", "k": 2, "strata": "site" }, "rng": "r" }, INVALID, "rng is \"r\"", "use \"default\""],
        [{ "seed": -1 }, INVALID, "seed is -1", "from 0 to 4294967295"],
    ]);
    assert_refuses("split", json!({ "scheme": { "method": "loo" } }), cases);
}

#[test]
fn of_models() {
    let cases = json!([
        [{ "features": ["A"] }, "unknown-column", "\"A\"", "use one of \"a\""],
        [{ "features": ["a", "y"] }, INVALID, "features", "\"y\"", "remove it"],
        [{ "features": ["a", "a"] }, INVALID, "features", "\"a\" twice", "once"],
        [{ "models": [] }, INVALID, "models is empty", "at least one"],
        [{ "models": [{ "type": "linear", "degree": 31 }] }, INVALID, "degree is 31", "from 0 to 30"],
        [{ "models": [{ "type": "linear" }, { "type": "knn", "K": 3 }] }, INVALID, "models[1].K is 3", "`k`"],
        [{ "models": [{ "type": "knn", "k": [3, 0] }] }, INVALID, "k is 0", "1 or more"],
        [{ "models": [{ "type": "ridge", "lambda": -1 }] }, INVALID, "lambda is -1", "0 or more"],
        [{ "models": [{ "type": "kernelRidge", "lambda": 1 }] }, INVALID, "lacks gamma", "add it"],
        [{ "models": [{ "type": "spline", "df": 13 }] }, INVALID, "df is 13", "from 2 to 12"],
        [{ "models": [{ "type": "tree", "maxDepth": [] }] }, INVALID, "maxDepth is an empty list", "at least one"],
        [{ "models": [{ "type": "lda" }] }, INVALID, "lda", "holds numbers", "use linear"],
        [{ "features": ["a", "b", "c"], "models": [{ "type": "linear", "degree": 30 }] }, "limit", "5,456 terms", "lower the degree"],
        [{ "target": "two" }, INVALID, "linear", "category", "use logistic"],
        [{ "loss": "log" }, INVALID, "loss is log", "use squared"],
    ]);
    let valid =
        json!({ "target": "y", "features": ["a"], "models": [{ "type": "linear" }], "scheme": { "method": "loo" } });
    assert_refuses("crossValidate", valid.clone(), cases);
    let pair = with(&valid, json!({ "models": [{ "type": "linear", "degree": [1, 2] }] }));
    assert_refuses("compare", pair, json!([[valid, INVALID, "models expands to 1", "exactly two"]]));
}

#[test]
fn of_several_fields_that_are_wrong_in_the_same_way() {
    let valid = json!({ "statistic": { "type": "mean", "column": "a" }, "repeats": 10 });
    let cases = json!([[{ "repeats": "100", "seed": "1" }, INVALID, "repeats is \"100\"", "whole number"]]);
    assert_refuses("bootstrap", valid, cases);

    let mut train: Vec<Value> = (0..80).map(|row| json!(row % 5)).collect();
    train.extend([json!(-1), json!(-2)]);
    let cases = json!([
        [{ "models": [{ "type": "knn", "k": "3" }, { "type": "knn", "k": "4" }] }, INVALID, "models[0].k is \"3\""],
        [{ "models": [{ "type": "knn", "k": [1, 2.5, 3.5] }] }, INVALID, "models[0].k[1] is 2.5", "whole number"],
        [{ "models": [{ "k": 1 }, { "k": 2 }] }, INVALID, "models[0] is {\"k\":1}", "lacks `type`"],
        [{ "features": [1, 2] }, INVALID, "features[0] is 1", "a string"],
        [{ "scheme": { "method": "kfold", "k": "2", "repeats": "2" } }, INVALID, "scheme.k is \"2\""],
        [{ "scheme": { "method": "custom", "splits": [{ "train": train, "test": [7] }] } }, INVALID, "splits[0].train[80] is -1"],
    ]);
    let valid =
        json!({ "target": "y", "features": ["a"], "models": [{ "type": "linear" }], "scheme": { "method": "loo" } });
    assert_refuses("crossValidate", valid, cases);
}

#[test]
fn of_statistics() {
    let cases = json!([
        [{ "level": 95 }, INVALID, "level is 95", "such as 0.95"],
        [{ "statistic": { "type": "mean", "column": "site" } }, INVALID, "column is \"site\"", "numbers"],
        [{ "statistic": { "type": "quantile", "column": "a", "p": 50 } }, INVALID, "statistic.p is 50", "from 0 to 1"],
        [{ "statistic": { "type": "difference", "column": "a", "by": "site" } }, INVALID, "statistic.by is \"site\"", "with 2"],
        [{ "statistic": { "type": "proportion", "column": "two", "value": "Yes" } }, INVALID, "value is \"Yes\"", "such as"],
    ]);
    assert_refuses("bootstrap", json!({ "statistic": { "type": "mean", "column": "a" }, "repeats": 10 }), cases);
}

#[test]
fn a_huge_value_in_a_file_is_named_by_its_line() {
    let data = resample_lab::Table::read("x\n1\n\n2\n1e200\n", &Default::default()).unwrap();
    let request = json!({ "statistic": { "type": "mean", "column": "x" }, "repeats": 10 });
    let error = try_call("bootstrap", &data, &request).unwrap_err();
    assert!(error.message.contains("1e200 on line 5"), "{error}");
}
