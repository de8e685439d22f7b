//! No text and no request makes the engine panic or hang: each gets an answer or a coded refusal.

use crate::support::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use resample_lab::{ReadOptions, Table};
use serde_json::{Value, json};

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    ",", ",", ";", "\t", " ", "|", "\n", "\n", "\n", "\r\n", "\r", "\"", "\"\"", "'", "#", "sep=", "\u{feff}", "\0",
    "1", "2", "-", "+", ".", "1,5", "1.000", "e", "1e999", "%", "$", "€", "(", ")", "−", "\u{a0}", "NA", "?", "inf",
    "x", "é", "名", "2024-02-30", "31/12/1999", "99999-1-1", "T25:61", "12:30", "/", ":", "Total",
];

/// Valid requests, between them using every call, model, scheme, statistic and population.
fn valid_requests() -> Vec<(&'static str, Value)> {
    let folds = json!({ "method": "kfold", "k": 2, "repeats": 2, "shuffle": true });
    let schemes = [
        folds.clone(),
        json!({ "method": "kfold", "k": 2, "strata": "two", "groups": "site" }),
        json!({ "method": "holdout", "test": 0.3, "strata": "y" }),
        json!({ "method": "monteCarlo", "test": 2, "repeats": 2, "groups": "site" }),
        json!({ "method": "loo" }),
        json!({ "method": "bootstrap", "repeats": 3 }),
        json!({ "method": "rollingOrigin", "k": 2, "gap": 1, "time": "a" }),
        json!({ "method": "custom", "splits": [{ "train": [0, 1, 1], "test": [2] }] }),
        json!({ "method": "custom", "column": "site" }),
    ];
    let knn = json!({ "type": "knn", "k": [1, 3], "scale": "none" });
    let tree = json!({ "type": "tree", "maxDepth": 3, "maxLeaves": [2, 4], "minLeaf": 1, "minSplit": 2 });
    let tuned = json!({ "type": "tuned", "models": [knn], "scheme": folds, "rule": "oneSe" });
    let screened =
        json!({ "type": "screened", "model": { "type": "linear" }, "keep": 1, "leak": false, "features": ["a", "b"] });
    let regression = json!({ "target": "y", "features": ["a", "site"], "loss": "absolute", "models": [
        { "type": "linear", "degree": [1, 2] },
        { "type": "ridge", "lambda": [0, 1, 2, 3, 4, 5, 6, 7], "degree": 2, "scale": "all" },
        { "type": "kernelRidge", "lambda": [1, 2, 3, 4, 5, 6, 7, 8], "gamma": 1, "intercept": true },
        { "type": "spline", "lambda": 1, "features": ["a"] },
        knn, tree, tuned, screened,
    ]});
    let classification = json!({ "target": "three", "features": ["a", "site"], "loss": "log", "models": [
        { "type": "logistic", "degree": 2, "lambda": [0, 1] }, { "type": "lda" }, { "type": "qda" }, { "type": "baseline" },
        knn, tree, tuned,
    ]});
    let mut requests = Vec::new();
    for scheme in &schemes {
        let inner = json!({ "split": 0, "scheme": folds });
        let keep = json!(["predictions", "leverages", "runningErrors"]);
        requests.extend([
            ("split", json!({ "scheme": scheme, "columns": ["a"], "balance": "two" })),
            ("describeSplits", json!({ "scheme": scheme, "splits": 3, "by": "y", "inner": inner })),
            ("crossValidate", with(&regression, json!({ "scheme": scheme, "keep": keep }))),
            (
                "crossValidate",
                with(&classification, json!({ "scheme": scheme, "keep": ["splitTrainError", "predictions"] })),
            ),
            (
                "compare",
                with(
                    &regression,
                    json!({ "scheme": scheme, "models": [{ "type": "spline", "df": [2, 3] }], "features": ["a"] }),
                ),
            ),
        ]);
    }
    for base in [&regression, &classification] {
        let grid = json!({ "points": 3, "ranges": [[0, 1], [0, 1]] });
        requests.extend([
            ("bootstrapError", with(base, json!({ "repeats": 3 }))),
            ("bootstrapError", with(base, json!({ "resamples": [[0, 0, 1], [2]] }))),
            ("selectModel", with(base, json!({ "validation": 2, "test": 0.25, "repeats": 2 }))),
            ("predict", with(base, json!({ "features": ["a", "b"], "grid": grid, "scheme": folds, "split": 1 }))),
            ("checkFeatures", json!({ "target": base["target"], "features": ["a", "site"] })),
        ]);
    }
    for statistic in [
        json!({ "type": "mean", "column": "a" }),
        json!({ "type": "sd", "column": "a" }),
        json!({ "type": "quantile", "column": "a", "p": 0.9 }),
        json!({ "type": "proportion", "column": "two", "value": "yes" }),
        json!({ "type": "difference", "column": "a", "by": "two" }),
        json!({ "type": "portfolio", "x": "a", "y": "b" }),
        json!({ "type": "coefficients", "target": "y", "features": ["a", "site"] }),
    ] {
        let request = json!({ "statistic": statistic, "repeats": 9, "level": 0.9 });
        requests.extend([
            ("bootstrap", with(&request, json!({ "strata": "two", "groups": "site" }))),
            ("bootstrap", request),
        ]);
    }
    let estimators = json!([
        { "type": "training" }, { "type": "crossValidation", "scheme": folds },
        { "type": "bootstrap", "estimate": "e632plus", "repeats": 3 },
    ]);
    for population in [
        json!({ "type": "curve", "shape": "wiggly", "noise": 1 }),
        json!({ "type": "mixture", "share": 0.4 }),
        json!({ "type": "noise", "features": 2 }),
        json!({ "type": "subjects", "size": 2 }),
        json!({ "type": "walk" }),
    ] {
        let base = json!({ "population": population, "n": 8, "datasets": 2, "models": [knn] });
        requests.extend([
            ("simulate", json!({ "population": population, "n": 5, "dataset": 1 })),
            ("study", with(&base, json!({ "estimators": estimators }))),
            ("comparisonStudy", with(&base, json!({ "scheme": folds }))),
        ]);
    }
    let (skewed, median) = (json!({ "type": "skewed", "skew": 1 }), json!({ "type": "median", "column": "y" }));
    requests.extend([
        ("forwardSelect", json!({ "target": "y", "features": ["a", "b", "site"], "steps": 2 })),
        (
            "coverage",
            json!({ "population": skewed, "n": 5, "datasets": 2, "statistic": median, "repeats": 9, "level": 0.9 }),
        ),
        (
            "trueFunction",
            json!({ "population": { "type": "twins" }, "grid": { "points": 3, "ranges": [[0, 1], [0, 1]] } }),
        ),
        ("summarize", json!({ "series": [[1, 2, null], [3]], "bins": 3, "range": [0, 5] })),
        ("wilcoxon", json!([1, -2, 3])),
    ]);
    for (name, request) in &mut requests {
        if !["checkFeatures", "trueFunction", "summarize", "wilcoxon"].contains(name) {
            request["seed"] = json!(1);
        }
    }
    requests
}

fn wild_value() -> impl Strategy<Value = Value> {
    let numbers =
        json!([0, 1, 2, 3, 7, 30, -1, 0.5, 0.999_999_999_999_999_9, 5e-324, 1e-300, 1e300, -1e308, u32::MAX, 1e10]);
    let others = json!([null, true, false, "", "a", "y", "two", "site", "loo", "knn", [], [[]], [0, 0], {}]);
    prop_oneof![3 => select(list(&numbers).to_vec()), 1 => select(list(&others).to_vec())]
}

/// The JSON pointer of every value inside `value`.
fn pointers(value: &Value, prefix: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(key, child)| (format!("{prefix}/{key}"), child)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(i, child)| (format!("{prefix}/{i}"), child)).collect(),
        _ => Vec::new(),
    };
    children.into_iter().flat_map(|(pointer, child)| [pointers(child, &pointer), vec![pointer]].concat()).collect()
}

fn wild_columns() -> impl Strategy<Value = Value> {
    let cells = json!([0, 0, 0, 1, 1, 2, -3.5, 0.1, 1e-300, 5e-324, 1e-160, 1e15, 1e100, -1e100, null]);
    let (number, level) =
        (select(list(&cells).to_vec()), |levels: &'static [&str]| select(levels).prop_map(Value::from));
    let row = (
        number.clone(),
        number.clone(),
        number,
        level(&["n", "s", "w"]),
        level(&["yes", "no"]),
        level(&["p", "q", "r"]),
    );
    vec(row.prop_map(<[Value; 6]>::from), 0..14).prop_map(|rows| {
        let column = |(i, name): (usize, &str)| {
            (name.to_string(), rows.iter().map(|row: &[Value; 6]| row[i].clone()).collect::<Value>())
        };
        ["a", "b", "y", "site", "two", "three"].into_iter().enumerate().map(column).collect()
    })
}

/// A refusal is a sentence, and a missing estimate never comes without a warning.
fn assert_answers(name: &str, data: &Table, request: &Value) {
    match try_call(name, data, request) {
        Err(error) => assert!(error.message.ends_with('.'), "{error}"),
        Ok(result)
            if name == "crossValidate" && list(&pluck(&result["candidates"], "error")).contains(&Value::Null) =>
        {
            assert!(
                !warning_codes(&result).is_empty() || numbers(&result["testSizes"]).iter().all(|&size| size == 0.0)
            );
        }
        Ok(result) => assert!(result["warnings"].is_array()),
    }
}

#[test]
fn the_requests_that_are_damaged_below_start_out_valid() {
    let data = table(&mixed_columns(16, 1));
    for (name, request) in valid_requests() {
        assert_eq!(try_call(name, &data, &request).err(), None, "{name} {request}");
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn any_text_is_read_or_refused(
        text in prop_oneof![
            4 => vec(select(FRAGMENTS), 0..60).prop_map(|parts| parts.concat()),
            1 => vec(any::<u8>(), 0..200).prop_map(|bytes| String::from_utf8_lossy(&bytes).into_owned()),
        ],
        delimiter in prop::option::weighted(0.2, select(&[',', ' ', '"', '\n', 'é', '\0'][..])),
        header: Option<bool>,
    ) {
        match Table::read(&text, &ReadOptions { delimiter, header, ..ReadOptions::default() }) {
            Err(error) => assert!(!error.message.is_empty()),
            Ok(table) => {
                for column in table.describe().columns {
                    let missing = list(&columns_of(&table)[&column.name]).iter().filter(|cell| cell.is_null()).count();
                    assert_eq!(missing, column.missing);
                }
            }
        }
    }

    #[test]
    fn any_request_is_answered_or_refused(
        (name, mut request) in select(valid_requests()), damage in vec((any::<Index>(), wild_value()), 1..3),
    ) {
        for (place, value) in damage {
            let pointer = place.get(&pointers(&request, "")).clone();
            *request.pointer_mut(&pointer).unwrap() = value;
        }
        assert_answers(name, &table(&mixed_columns(16, 1)), &request);
    }

    #[test]
    fn any_table_is_answered_or_refused(
        (name, mut request) in select(valid_requests()).prop_filter("takes a table", |(_, own)| own["population"].is_null()),
        columns in wild_columns(),
        rng in select(&["default", "default", "r", "python"][..]),
    ) {
        if request.get("seed").is_some() {
            request["rng"] = json!(rng);
        }
        assert_answers(name, &table(&columns), &request);
    }
}
