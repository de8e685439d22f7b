//! Small cases whose answers can be worked on paper, each kind tried in every model that it can reach.

use crate::support::*;
use serde_json::{Value, json};

fn validate(columns: &Value, features: &[&str], model: &Value, scheme: Value) -> Value {
    let is_class = columns["y"][0].is_string();
    let loss = if is_class { "brier" } else { "squared" };
    let request =
        json!({ "target": "y", "features": features, "models": [model], "scheme": scheme, "loss": loss, "seed": 1 });
    call("crossValidate", &table(columns), &request)
}

fn loo(columns: &Value, features: &[&str], model: &Value) -> Value {
    validate(columns, features, model, json!({ "method": "loo" }))
}

/// What a fit to the other rows predicts for the last one.
fn predict_last(columns: Value, model: Value) -> Value {
    let last = list(&columns["y"]).len() - 1;
    let scheme = json!({ "method": "custom", "splits": [{ "train": (0..last).collect::<Vec<_>>(), "test": [last] }] });
    let request = json!({ "target": "y", "features": ["x"], "models": [model], "scheme": scheme });
    let result = call("predict", &table(&columns), &request);
    let value = &result["candidates"][0]["fitted"][last];
    result["classes"].get(number(value) as usize).unwrap_or(value).clone()
}

fn errors(result: &Value) -> Value {
    pluck(&result["candidates"], "error")
}

fn regressors() -> [Value; 5] {
    [
        json!({ "type": "linear", "degree": [1, 3] }),
        json!({ "type": "ridge", "lambda": [0, 0.5], "degree": [1, 2], "scale": ["train", "all"] }),
        json!({ "type": "kernelRidge", "lambda": 0.1, "gamma": 0.5, "scale": ["train", "all", "none"] }),
        json!({ "type": "knn", "k": [1, 4], "scale": ["train", "all", "none"] }),
        json!({ "type": "tree", "maxLeaves": [3, 100] }),
    ]
}

fn classifiers() -> [Value; 5] {
    [
        json!({ "type": "logistic", "degree": [1, 2], "lambda": [0, 1] }),
        json!({ "type": "lda" }),
        json!({ "type": "qda" }),
        json!({ "type": "knn", "k": [1, 4] }),
        json!({ "type": "tree", "maxLeaves": [3, 100] }),
    ]
}

/// Every model, with a table whose `x` holds whole numbers with ties and whose `y` suits it.
fn every_model() -> Vec<(Value, Value)> {
    let columns = mixed_columns(45, 2);
    let x: Vec<f64> = numbers(&columns["a"]).iter().map(|a| (a * 8.0).round()).collect();
    let pair = |target: &str, model: Value| (json!({ "x": x, "y": columns[target] }), model);
    let mut all = Vec::from(regressors().map(|model| pair("y", model)));
    all.push(pair("y", json!({ "type": "spline", "df": [2, 5], "features": ["x"] })));
    all.extend(["two", "three"].into_iter().flat_map(|target| classifiers().map(|model| pair(target, model))));
    all
}

fn mapped(columns: &Value, name: &str, change: impl Fn(f64) -> f64) -> Value {
    with(columns, json!({ name: numbers(&columns[name]).into_iter().map(change).collect::<Vec<_>>() }))
}

#[test]
fn timestamps_are_as_good_as_small_numbers() {
    for (columns, model) in every_model() {
        let expected = errors(&loo(&columns, &["x"], &model));
        for origin in [2000.0, 1.7e9, 1.7e12] {
            let shifted = loo(&mapped(&columns, "x", |x| x + origin), &["x"], &model);
            assert_close(
                &errors(&shifted),
                &expected,
                if origin > 1e10 { 1e-4 } else { 1e-7 },
                format_args!("{model} at {origin}"),
            );
        }
    }
}

#[test]
fn a_features_units_change_nothing() {
    for (columns, mut model) in every_model() {
        if model.get("scale").is_some() {
            model["scale"] = json!(["train", "all"]);
        }
        let expected = errors(&loo(&columns, &["x"], &model));
        for power in [-60, 60] {
            let rescaled = loo(&mapped(&columns, "x", |x| x * 2f64.powi(power)), &["x"], &model);
            assert_close(&errors(&rescaled), &expected, 1e-7, format_args!("{model} at 2^{power}"));
        }
    }
}

#[test]
fn a_targets_origin_and_units_change_nothing() {
    for (columns, model) in every_model().into_iter().filter(|(columns, _)| columns["y"][0].is_number()) {
        let expected = errors(&loo(&columns, &["x"], &model));
        assert_close(&errors(&loo(&mapped(&columns, "y", |y| y + 1e8), &["x"], &model)), &expected, 1e-6, &model);
        let tiny = numbers(&errors(&loo(&mapped(&columns, "y", |y| y * 1e-15), &["x"], &model)));
        assert_close(&tiny.iter().map(|error| error * 1e30).collect(), &expected, 1e-9, &model);
    }
}

#[test]
fn a_constant_column_changes_nothing() {
    for (columns, model) in every_model() {
        for constant in [json!(0.1), json!("same")] {
            let result = loo(&with(&columns, json!({ "z": vec![constant; 45] })), &["z", "x"], &model);
            assert_close(&errors(&result), &errors(&loo(&columns, &["x"], &model)), 1e-7, &model);
        }
    }
}

#[test]
fn a_column_that_is_constant_but_for_rounding_changes_nothing() {
    let totals: Vec<f64> = (0..45).map(|row| if row % 3 == 0 { 0.1 + 0.2 } else { 0.3 }).collect();
    // A tree goes by order alone, and cuts between any two numbers.
    for (columns, model) in every_model().into_iter().filter(|(_, model)| model["type"] != "tree") {
        let result = loo(&with(&columns, json!({ "z": totals })), &["z", "x"], &model);
        assert_close(&errors(&result), &errors(&loo(&columns, &["x"], &model)), 1e-7, &model);
    }
}

#[test]
fn a_spike_that_training_never_saw_leaves_the_nearest_row_nearest() {
    let columns = json!({ "x": [1, 2, 4, 5], "z": [0, 0, 0, 1e7], "y": [10, 20, 60, 61] });
    let result = loo(&columns, &["x", "z"], &json!({ "type": "knn", "k": 1 }));
    assert_eq!(result["candidates"][0]["foldErrors"][3], 1.0);
}

#[test]
fn a_far_row_on_the_right_side_leaves_logistic_regression_alone() {
    let columns = mixed_columns(60, 1);
    let scheme =
        json!({ "method": "custom", "splits": [{ "train": (0..50).collect::<Vec<_>>(), "test": [50, 51, 52] }] });
    let with_row_at = |far: f64| {
        let mut columns = json!({ "x": columns["a"], "y": columns["two"] });
        (columns["x"][0], columns["y"][0]) = (json!(far), json!("yes"));
        validate(&columns, &["x"], &json!({ "type": "logistic" }), scheme.clone())
    };
    for far in [9999.0, 999_999.0] {
        let result = with_row_at(far);
        assert_close(&errors(&result), &errors(&with_row_at(500.0)), 1e-6, far);
        assert_eq!(result["warnings"], json!([]), "{far}");
    }
}

#[test]
fn a_repeated_column_changes_no_unpenalized_fit() {
    let is_unpenalized =
        |model: &Value| ["linear", "ridge", "logistic", "lda", "qda"].iter().any(|kind| model["type"] == *kind);
    for (columns, mut model) in every_model().into_iter().filter(|(_, model)| is_unpenalized(model)) {
        if model.get("lambda").is_some() {
            model["lambda"] = json!(0);
        }
        let fahrenheit = with(&columns, json!({ "z": mapped(&columns, "x", |x| 1.8 * x + 32.0)["x"] }));
        let result = loo(&fahrenheit, &["x", "z"], &model);
        assert_close(&errors(&result), &errors(&loo(&columns, &["x"], &model)), 1e-7, &model);
        assert_warns(&result, "rank-deficient");
    }
}

#[test]
fn a_missing_value_drops_only_its_row() {
    for (columns, model) in every_model() {
        let mut gappy = with(&columns, json!({ "unused": vec![Value::Null; 45] }));
        (gappy["x"][1], gappy["y"][44]) = (Value::Null, Value::Null);
        let (result, kept) = (loo(&gappy, &["x"], &model), [vec![0], (2..44).collect()].concat());
        assert_eq!(errors(&result), errors(&loo(&take(&columns, &kept), &["x"], &model)));
        assert_eq!((&result["rows"], &result["droppedRows"]), (&json!(43), &json!([1, 44])));
        assert_warns(&result, "missing-values");
    }
}

#[test]
fn a_row_of_leverage_one_is_refitted() {
    // Without the last row x is constant, so the fit is the mean, 3. The other residuals are −3, −1.5 and 4.5.
    let columns = json!({ "x": [5, 5, 5, 9], "y": [1, 2, 6, 13] });
    for model in [
        json!({ "type": "linear" }),
        json!({ "type": "ridge", "lambda": 0, "scale": "all" }),
        json!({ "type": "spline", "lambda": 1 }),
    ] {
        let result = loo(&columns, &["x"], &model);
        assert_close(&result["candidates"][0]["foldErrors"], &json!([9, 2.25, 20.25, 100]), 1e-12, &model);
        assert_warns(&result, "rank-deficient");
    }
}

#[test]
fn an_unseen_level_is_an_average_row_whatever_its_name() {
    for unseen in ["a", "m", "z"] {
        let columns = json!({ "x": ["k", "k", "k", "p", unseen], "y": [1, 2, 3, 10, 0] });
        for model in [json!({ "type": "linear" }), json!({ "type": "ridge", "lambda": 2 })] {
            assert_close(&predict_last(columns.clone(), model), &json!(4), 1e-12, unseen);
        }
        for (mut columns, model) in every_model().into_iter().filter(|(_, model)| model["type"] != "spline") {
            columns["z"] = (0..45).map(|row| if row == 9 { unseen } else { ["k", "p"][row % 2] }).collect();
            let last =
                json!({ "method": "custom", "splits": [{ "train": (10..45).collect::<Vec<_>>(), "test": [9] }] });
            let result = validate(&columns, &["x", "z"], &model, last);
            assert!(list(&errors(&result)).iter().all(Value::is_number), "{model}");
            assert_warns(&result, "unseen-level");
        }
    }
}

#[test]
fn a_class_that_training_lacks_is_never_predicted() {
    let columns = json!({ "x": [1, 2, 4, 21, 22, 24, 3, 23], "y": ["b", "b", "b", "c", "c", "c", "a", "c"] });
    for model in classifiers() {
        for (train, expected) in [(&[0, 1, 2][..], 1.0), (&[0, 1, 2, 3, 4, 5], 0.5)] {
            let scheme = json!({ "method": "custom", "splits": [{ "train": train, "test": [6, 7] }] });
            let request = json!({ "target": "y", "features": ["x"], "models": [model], "scheme": scheme });
            let result = call("crossValidate", &table(&columns), &request);
            assert!(numbers(&errors(&result)).iter().all(|&error| error == expected), "{result}");
            assert_warns(&result, "missing-class");
        }
    }
}

#[test]
fn separation_is_reported_and_still_predicts() {
    let apart = json!({ "x": [1, 2, 3, 21, 22, 23, 41, 42, 43], "y": ["a", "a", "a", "b", "b", "b", "c", "c", "c"] });
    let result = loo(&apart, &["x"], &json!({ "type": "logistic" }));
    assert_close(&errors(&result), &json!([0]), 1e-3, "three separate classes");
    assert_warns(&result, "separation");
    // Only where x is 1 is the class certain; the other half of the rows are coin flips.
    for n in [40, 40_000] {
        let y: Vec<&str> = (0..n).map(|row| if row % 4 == 0 { "a" } else { "b" }).collect();
        let columns = json!({ "x": (0..n).map(|row| row % 2).collect::<Vec<_>>(), "y": y });
        let halves = json!({ "method": "kfold", "k": 2, "shuffle": false });
        let result = validate(&columns, &["x"], &json!({ "type": "logistic" }), halves);
        assert_close(&errors(&result), &json!([0.125]), 1e-9, n);
        assert_warns(&result, "separation");
    }
}

#[test]
fn a_failed_split_leaves_no_average() {
    // Without either "b" row, that class has no covariance.
    let columns = json!({ "x": [1, 2, 4, 7, 11, 12], "y": ["a", "a", "a", "a", "b", "b"] });
    let models = json!([{ "type": "qda" }, { "type": "lda" }]);
    let request = json!({ "target": "y", "features": ["x"], "models": models, "scheme": { "method": "loo" } });
    let result = call("compare", &table(&columns), &request);
    let qda = &result["candidates"][0];
    assert_eq!(qda["foldErrors"], json!([0.0, 0.0, 0.0, 0.0, null, null]));
    assert!(["error", "meanOfFolds", "se", "pointSe"].iter().all(|field| qda[field].is_null()), "{qda}");
    assert_eq!((&result["best"], &result["correctedT"]), (&json!(1), &Value::Null));
    assert_warns(&result, "failed-fit");
}

#[test]
fn neighbours_tied_at_the_last_distance_share_its_weight() {
    // 0.3 − 0.1 and 0.5 − 0.3 differ in binary.
    let columns = json!({ "x": [0.3, 0.1, 0.5, 0.5, 0.3], "y": [8, 3, 6, 9, 0] });
    assert_eq!(predict_last(columns, json!({ "type": "knn", "k": 2 })), 7.0);
    let votes = json!({ "x": [1, 3, 4, 5, 0], "y": ["b", "a", "a", "b", "a"] });
    assert_eq!(predict_last(votes, json!({ "type": "knn", "k": 4 })), "b");
}

#[test]
fn trees_cut_between_any_two_numbers_and_by_subset() {
    let tree = json!({ "type": "tree" });
    let adjacent =
        json!({ "x": [1.0f64.next_up(), 1.0f64.next_up().next_up(), 1.0f64.next_up().next_up()], "y": [1, 5, 0] });
    assert_eq!(predict_last(adjacent, tree.clone()), 5.0);
    assert_eq!(predict_last(json!({ "x": [1, 1, 1], "y": ["b", "a", "b"] }), tree), "a");
    let alternating = json!({ "x": ["a", "b", "c", "d", "c"], "y": [1, 10, 3, 12, 0] });
    assert_eq!(predict_last(alternating, json!({ "type": "tree", "maxLeaves": 2 })), 2.0);
}

#[test]
fn a_spline_is_straight_beyond_its_knots() {
    // The natural spline through (0, 0), (1, 1) and (2, 0) leaves with slope −1.5.
    let columns = json!({ "x": [0, 1, 2, 6], "y": [0, 1, 0, 0] });
    assert_close(&predict_last(columns, json!({ "type": "spline", "lambda": 0 })), &json!(-6), 1e-9, "slope");
}

fn bootstrap(columns: Value, statistic: Value) -> Value {
    call("bootstrap", &table(&columns), &json!({ "statistic": statistic, "repeats": 500, "seed": 1 }))
}

#[test]
fn a_statistic_that_cannot_vary_has_no_bca() {
    let columns = json!({ "x": vec![0.7; 7], "u": [1, 2, 3, 5, 8, 13, 21], "v": [0.3, 0.6, 0.9, 1.5, 2.4, 3.9, 6.3] });
    for (statistic, value) in [
        (json!({ "type": "mean", "column": "x" }), 0.7),
        (json!({ "type": "median", "column": "x" }), 0.7),
        (json!({ "type": "sd", "column": "x" }), 0.0),
        (json!({ "type": "correlation", "x": "u", "y": "v" }), 1.0),
    ] {
        let result = bootstrap(columns.clone(), statistic.clone());
        assert_close(&result["terms"][0]["percentile"], &json!([value, value]), 1e-15, &statistic);
        assert_eq!(result["terms"][0]["bca"], Value::Null, "{statistic}");
        assert_warns(&result, "degenerate");
    }
}

#[test]
fn acceleration_is_the_jackknifes_skew() {
    // The deviations are −1, −1, −1 and 3, so a = 24 / (6 · 12^1.5).
    let result = bootstrap(json!({ "x": [1e9, 1e9, 1e9, 1e9 + 4.0] }), json!({ "type": "mean", "column": "x" }));
    assert_close(&result["terms"][0]["acceleration"], &json!(4.0 / 12f64.powf(1.5)), 1e-6, "mean");
}

#[test]
fn undefined_replicates_are_dropped_and_counted() {
    let columns = json!({ "x": [0.1, 0.1, 0.1, 0.1, 0.9], "y": [2, 3, 5, 7, 11] });
    let bags =
        call("split", &table(&columns), &json!({ "scheme": { "method": "bootstrap", "repeats": 500 }, "seed": 1 }));
    let defined =
        list(&bags["splits"]).iter().map(|bag| rows(&bag["train"])).filter(|bag| bag[0] < 4 && bag[4] == 4).count();
    for statistic in [
        json!({ "type": "correlation", "x": "x", "y": "y" }),
        json!({ "type": "difference", "column": "y", "by": "x" }),
        json!({ "type": "coefficients", "target": "y", "features": ["x"] }),
    ] {
        let result = bootstrap(columns.clone(), statistic);
        assert_eq!(numbers(&result["terms"][0]["replicates"]).len(), defined);
        assert_warns(&result, "failed-replicates");
    }
}

#[test]
fn bootstrap_errors_average_by_bag_and_by_row() {
    // The means are 1, 5 and 3. Row 2 is left out once, with loss 25; row 0 once, with 25; row 1 twice, with 4 each.
    let request =
        json!({ "target": "y", "models": [{ "type": "baseline" }], "resamples": [[0, 0, 3], [2, 2, 3], [0, 1, 2, 3]] });
    let result = call("bootstrapError", &table(&json!({ "y": [0, 3, 6, 3] })), &request);
    let fields = ["trainError", "outOfBag", "leaveOneOut", "noInformation", "overfitRate"];
    let actual = fields.iter().map(|field| result["candidates"][0][field].clone()).collect();
    assert_close(&actual, &json!([4.5, 14.5, 18, 4.5, 0]), 1e-12, "estimates");
    assert_warns(&result, "never-out-of-bag");
}

#[test]
fn models_that_differ_only_by_rounding_compare_as_equal() {
    let models = json!([{ "type": "linear" }, { "type": "ridge", "lambda": 0 }]);
    let scheme = json!({ "method": "kfold", "k": 5, "repeats": 12 });
    let request = json!({ "target": "y", "features": ["a", "b"], "models": models, "scheme": scheme, "seed": 1 });
    let result = call("compare", &table(&mixed_columns(40, 1)), &request);
    assert_eq!((number(&result["correctedT"]["p"]), number(&result["wilcoxon"]["p"])), (1.0, 1.0));
}

#[test]
fn ridge_without_a_penalty_is_least_squares_at_any_degree() {
    let auto = resample_lab::Table::read(include_str!("../../data/Auto.csv"), &Default::default()).unwrap();
    let [linear, ridge] =
        [json!({ "type": "linear" }), json!({ "type": "ridge", "lambda": 0, "scale": "all" })].map(|model| {
            let models = [with(&model, json!({ "degree": [12, 15, 18] }))];
            let request =
                json!({ "target": "mpg", "features": ["horsepower"], "models": models, "scheme": { "method": "loo" } });
            errors(&call("crossValidate", &auto, &request))
        });
    assert_close(&ridge, &linear, 1e-4, "degrees 12, 15 and 18");
}
