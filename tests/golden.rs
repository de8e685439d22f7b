//! Pins what a seed gives, natively and in wasm alike. A shared link holds only a seed, so a change
//! to a stream here changes figures that people have published.

use resample_lab::*;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

fn seeded<T: DeserializeOwned>(mut request: Value) -> T {
    request["seed"] = json!(42);
    parse_request(&request).unwrap()
}

fn counting(rows: u32) -> Table {
    let thirds = Column::categories((0..rows).map(|row| Some(if row % 3 == 0 { "a" } else { "b" })));
    let pairs = Column::numbers((0..rows).map(|row| Some(f64::from(row / 2))));
    let numbers = Column::numbers((0..rows).map(|row| Some(f64::from(row))));
    Table::from_columns([("x", numbers), ("class", thirds), ("pair", pairs)]).unwrap()
}

fn simulated(population: Value, n: u32) -> Table {
    simulate(&seeded(json!({ "population": population, "n": n }))).unwrap()
}

/// Each split of ten rows, as the digits of its test rows, or of a bootstrap's training rows.
fn dealt(scheme: Value, rng: &str) -> String {
    let splits = split(&counting(10), &seeded(json!({ "scheme": scheme, "rng": rng }))).unwrap().splits;
    let shown = splits.iter().map(|split| if scheme["method"] == "bootstrap" { &split.train } else { &split.test });
    shown.map(|rows| rows.iter().map(u32::to_string).collect::<String>()).collect::<Vec<_>>().join(" ")
}

#[test]
fn splits() {
    for (rng, folds, holdouts, bags) in [
        ("default", "2578 369 014", "278 027", "0012355777 0235668889"),
        ("r", "058 146 2379", "268 125", "0001136889 2334478899"),
        ("python", "0158 279 346", "158 018", "0002446678 1455777789"),
    ] {
        assert_eq!(dealt(json!({ "method": "kfold", "k": 3 }), rng), folds);
        assert_eq!(dealt(json!({ "method": "monteCarlo", "test": 3, "repeats": 2 }), rng), holdouts);
        assert_eq!(dealt(json!({ "method": "bootstrap", "repeats": 2 }), rng), bags);
    }
}

#[test]
fn splits_with_strata_and_groups() {
    let schemes = [
        json!({ "method": "kfold", "k": 3, "strata": "class" }),
        json!({ "method": "kfold", "k": 3, "groups": "pair" }),
        json!({ "method": "holdout", "test": 4, "strata": "class" }),
        json!({ "method": "holdout", "test": 4, "groups": "pair" }),
        json!({ "method": "bootstrap", "repeats": 1, "strata": "class" }),
        json!({ "method": "bootstrap", "repeats": 1, "groups": "pair" }),
    ];
    assert_eq!(
        schemes.map(|scheme| dealt(scheme, "default")),
        ["2359 078 146", "6789 0145 23", "1269", "4589", "0024455679", "0011234589"]
    );
}

/// The streams draw differently as the rows grow. R's `boot` and NumPy give these medians too.
#[test]
fn bootstrap_replicates() {
    for (rng, expected) in [
        ("default", [[517.0, 522.0], [1028.0, 1025.0], [35093.5, 35070.5]]),
        ("r", [[495.5, 487.0], [1003.5, 997.0], [34970.0, 35267.5]]),
        ("python", [[505.5, 493.0], [1001.5, 989.5], [34979.5, 35155.0]]),
    ] {
        let request = seeded(json!({ "statistic": { "type": "median", "column": "x" }, "repeats": 2, "rng": rng }));
        let replicates = |rows| bootstrap(&counting(rows), &request).unwrap().terms.remove(0).replicates;
        assert_eq!([1000, 2000, 70_000].map(replicates), expected);
    }
}

#[test]
fn simulated_tables() {
    let last_row =
        |(population, column): (Value, &str)| simulated(population, 5).column(column).unwrap().number(4).unwrap();
    let cells = [
        (json!({ "type": "curve", "shape": "wiggly" }), "y"),
        (json!({ "type": "mixture" }), "x2"),
        (json!({ "type": "noise", "features": 3 }), "x3"),
        (json!({ "type": "twins" }), "y"),
        (json!({ "type": "subjects", "size": 2 }), "x1"),
        (json!({ "type": "walk" }), "y"),
        (json!({ "type": "returns" }), "Y"),
        (json!({ "type": "skewed", "skew": 1 }), "y"),
    ];
    assert_eq!(
        cells.map(last_row),
        [
            6.610808854727528,
            0.5799739977490259,
            0.936487697312955,
            3.8215516533826657,
            0.4288855230207697,
            -1.08061683551355,
            0.7404661771603889,
            2.846232595814096
        ]
    );
}

// The next three hold every bit. A new order of summation may move their last digits, but only on all
// platforms at once.

fn errors(population: Value, features: &[&str], loss: &str, models: Value) -> Vec<f64> {
    let scheme = json!({ "method": "kfold", "k": 5 });
    let request = json!({ "target": "y", "features": features, "loss": loss, "models": models, "scheme": scheme });
    let result = cross_validate(&simulated(population, 60), &seeded(request)).unwrap();
    result.candidates.iter().map(|candidate| candidate.error.unwrap()).collect()
}

#[test]
fn regression_errors() {
    let path = json!({ "type": "kernelRidge", "lambda": [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2], "gamma": 1 });
    let models = json!([
        { "type": "linear", "degree": 5 },
        { "type": "ridge", "lambda": 0.1, "degree": 3 },
        { "type": "spline", "df": 6 },
        { "type": "knn", "k": 5 },
        { "type": "tree", "maxLeaves": 6 },
        { "type": "tuned", "models": [path], "scheme": { "method": "kfold", "k": 3 } },
    ]);
    assert_eq!(
        errors(json!({ "type": "curve", "shape": "moderate" }), &["x"], "squared", models),
        [
            1.1468042096974764,
            1.313647466771348,
            1.1815681441752806,
            1.3864555401116005,
            1.349969838703868,
            1.1610130627571145
        ]
    );
}

#[test]
fn classification_errors() {
    let models = json!([{ "type": "logistic", "lambda": [0, 1] }, { "type": "lda" }, { "type": "qda" }]);
    assert_eq!(
        errors(json!({ "type": "mixture" }), &["x1", "x2"], "log", models),
        [0.5824931100417745, 0.5654096610439425, 0.5689015792718973, 0.5350599580570731]
    );
}

#[test]
fn intervals() {
    let request = seeded(json!({ "statistic": { "type": "portfolio", "x": "X", "y": "Y" }, "repeats": 300 }));
    let term = bootstrap(&simulated(json!({ "type": "returns" }), 50), &request).unwrap().terms.remove(0);
    assert_eq!(
        [term.normal.unwrap(), term.bca.unwrap()].concat(),
        [0.44807566761849005, 0.8353651128870192, 0.4511853577477723, 0.8312386443108972]
    );
}

#[test]
fn blocks_and_permutations() {
    let table = simulated(json!({ "type": "returns" }), 50);
    for (kind, expected) in [
        ("stationary", [0.057090737164732064, 0.47030564961933874]),
        ("circular", [0.01913524485534135, 0.5852843619795118]),
    ] {
        let request = json!({ "statistic": { "type": "mean", "column": "X" }, "repeats": 50, "block": { "type": kind, "length": 4 } });
        assert_eq!(bootstrap(&table, &seeded(request)).unwrap().terms[0].studentized, Some(expected));
    }
    for (kind, expected) in [
        ("correlation", [-0.2007798365314498, 0.03625636309577292]),
        ("paired", [-0.33331064656244946, -0.034280974973798804]),
    ] {
        let request = json!({ "statistic": { "type": kind, "x": "X", "y": "Y" }, "repeats": 2 });
        assert_eq!(permutation_test(&table, &seeded(request)).unwrap().replicates, expected);
    }
}

#[test]
fn ensembles_and_shuffles() {
    let errors = |table: &Table, request: &Value| -> Vec<f64> {
        let candidates = cross_validate(table, &seeded(request.clone())).unwrap().candidates;
        candidates.iter().map(|candidate| candidate.error.unwrap()).collect()
    };
    let table = simulated(json!({ "type": "returns" }), 50);
    let [forest, boost] = ["forest", "boost"].map(|kind| json!({ "type": kind, "trees": 9 }));
    let scheme = json!({ "method": "kfold", "k": 5 });
    let mut request = json!({ "target": "X", "features": ["Y"], "models": [{ "type": "lasso", "lambda": 0.1 }, forest, boost], "scheme": scheme });
    assert_eq!(errors(&table, &request), [1.0237863654251391, 2.0888176655087465, 1.3071866560433205]);
    request["models"] = json!([{ "type": "linear" }]);
    assert_eq!(importance(&table, &seeded(request.clone())).unwrap().features[0].increase, Some(0.3844772233308663));
    request["sizes"] = json!([10]);
    assert_eq!(learning_curve(&table, &seeded(request)).unwrap().candidates[0].errors, [Some(1.3971748854384092)]);

    let request = json!({ "target": "y", "features": ["x1", "x2"], "models": [forest, boost], "scheme": scheme, "loss": "brier" });
    assert_eq!(
        errors(&simulated(json!({ "type": "mixture" }), 60), &request),
        [0.2446502057613169, 0.22825192024113863]
    );
}

#[test]
fn assessments() {
    let found = [("returns", "X"), ("mixture", "y")].map(|(population, target)| {
        let table = simulated(json!({ "type": population }), 40);
        let request = json!({ "target": target, "scheme": { "k": 5, "repeats": 1 } });
        let estimate = assess(&table, &seeded(request)).unwrap().estimate;
        [estimate.value, estimate.high.unwrap()]
    });
    assert_eq!(found, [[1.1266746769392024, 1.3975000769501642], [0.7808333333333334, 0.9120271026199449]]);
}
