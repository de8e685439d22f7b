//! The closed-form leave-one-out equals refitting, on the data most likely to break it.

use crate::support::*;
use proptest::collection::vec;
use proptest::prelude::*;
use resample_lab::{CrossValidation, Job, parse_request};
use serde_json::{Value, json};

const LAMBDAS: [f64; 9] = [1e-6, 1e-4, 1e-3, 0.01, 0.1, 1.0, 10.0, 1e3, 1e9];

fn assert_equals_refitting(columns: &Value, features: &[&str], model: Value, tolerance: f64) {
    let request = json!({
        "target": "y", "features": features, "models": [model], "scheme": { "method": "loo" }, "seed": 0,
    });
    let [closed, refitted] = [true, false]
        .map(|shortcut| call("crossValidate", &table(columns), &with(&request, json!({ "shortcut": shortcut }))));
    for (closed, refitted) in list(&closed["candidates"]).iter().zip(list(&refitted["candidates"])) {
        for field in ["foldErrors", "trainError"] {
            assert_close(&closed[field], &refitted[field], tolerance, format_args!("{field} of {}", closed["model"]));
        }
    }
    let mentions = |result| warning_codes(result).contains(&"unseen-level");
    assert_eq!(mentions(&closed), mentions(&refitted));
}

/// Few distinct values, so that ties, lone levels and leverages of 1 are common.
fn coarse_columns() -> impl Strategy<Value = Value> {
    vec((0..6, 0..3, prop::sample::select(&["a", "b", "b", "c", "c", "c", "d"][..]), -5.0..5.0), 3..20).prop_map(
        |rows| {
            let each = |cell: fn(&(i32, i32, &str, f64)) -> Value| rows.iter().map(cell).collect::<Value>();
            json!({
                "x": each(|row| json!(f64::from(row.0) / 10.0)),
                "z": each(|row| json!(row.1)),
                "level": each(|row| json!(row.2)),
                "y": each(|row| json!(row.3)),
            })
        },
    )
}

fn any_features() -> impl Strategy<Value = Vec<&'static str>> {
    prop::sample::subsequence(&["x", "level", "z"][..], 1..=3)
}

fn any_scale() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&["all", "none", "train"][..])
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn least_squares(columns in coarse_columns(), features in any_features()) {
        assert_equals_refitting(&columns, &features, json!({ "type": "linear", "degree": [0, 1, 2, 3, 6] }), 1e-7);
    }

    #[test]
    fn ridge(columns in coarse_columns(), features in any_features(), scale in any_scale()) {
        let model = json!({ "type": "ridge", "lambda": LAMBDAS, "degree": [1, 2], "scale": scale });
        assert_equals_refitting(&columns, &features, model, 1e-6);
    }

    #[test]
    fn ridge_with_next_to_no_penalty(columns in coarse_columns(), features in any_features(), scale in any_scale()) {
        let model = json!({ "type": "ridge", "lambda": [0, 1e-8], "scale": scale });
        assert_equals_refitting(&columns, &features, model, 1e-5);
    }

    #[test]
    fn kernel_ridge(columns in coarse_columns(), features in any_features(), scale in any_scale(), intercept: bool) {
        let model =
            json!({ "type": "kernelRidge", "lambda": LAMBDAS, "gamma": [0.05, 20], "scale": scale, "intercept": intercept });
        assert_equals_refitting(&columns, &features, model, 1e-6);
    }

    #[test]
    fn splines_with_ties(columns in coarse_columns()) {
        let model = json!({ "type": "spline", "lambda": [0, 1e-12, 1e-8, 1e-4, 1, 1e12] });
        assert_equals_refitting(&columns, &["x"], model, 1e-7);
    }

    #[test]
    fn splines_with_nearly_coincident_knots(points in vec((0..8, -14..-2, -5.0..5.0), 0..20)) {
        let points = [&points[..], &[(0, -1, 1.0), (4, -1, -1.0), (7, -1, 2.0)]].concat();
        let x: Vec<f64> = points.iter().map(|point| f64::from(point.0) + 10f64.powi(point.1)).collect();
        let columns = json!({ "x": x, "y": points.iter().map(|point| point.2).collect::<Vec<f64>>() });
        assert_equals_refitting(&columns, &["x"], json!({ "type": "spline", "lambda": [1e-9, 1e-5, 0.01, 100] }), 1e-6);
    }
}

#[test]
fn a_target_far_from_zero_loses_no_digits() {
    let mut columns = mixed_columns(25, 3);
    columns["y"] = numbers(&columns["y"]).iter().map(|y| y + 1e9).collect();
    let kernel = json!({ "type": "kernelRidge", "lambda": [1e-5, 1e-3], "gamma": 2 });
    assert_equals_refitting(&columns, &["a", "b"], kernel, 1e-5);
    assert_equals_refitting(&columns, &["a"], json!({ "type": "spline", "lambda": [1e-9, 1e-7] }), 1e-5);
    assert_equals_refitting(&columns, &["a"], json!({ "type": "linear", "degree": [6, 9] }), 1e-5);
}

#[test]
fn ridge_of_a_high_degree() {
    let model = json!({ "type": "ridge", "lambda": [0, 1e-6, 1e-3], "degree": [12, 16], "scale": "all" });
    assert_equals_refitting(&mixed_columns(80, 7), &["a"], model, 1e-4);
}

#[test]
fn more_terms_than_rows() {
    let model = json!({ "type": "ridge", "lambda": [1e-5, 1e-4, 1e-3, 1], "degree": 4, "scale": "all" });
    assert_equals_refitting(&mixed_columns(15, 4), &["a", "b", "c"], model, 1e-6);
}

#[test]
fn folds_of_one_row_mix_with_larger_folds() {
    let data = table(&mixed_columns(20, 5));
    let models = json!([{ "type": "linear", "degree": [1, 2] }, { "type": "knn", "k": 3 }]);
    let request = json!({
        "target": "y", "features": ["a"], "models": models, "scheme": { "method": "kfold", "k": 15, "repeats": 2 }, "seed": 1,
    });
    let [closed, refitted] =
        [true, false].map(|on| call("crossValidate", &data, &with(&request, json!({ "shortcut": on }))));
    for field in ["error", "se", "pointSe"] {
        assert_close(&pluck(&closed["candidates"], field), &pluck(&refitted["candidates"], field), 1e-10, field);
    }
}

#[test]
fn leverages_sum_to_the_degrees_of_freedom() {
    let models = json!([{ "type": "linear", "degree": [1, 4] }, { "type": "spline", "df": [2, 6.5] }]);
    let request = json!({ "target": "y", "features": ["a"], "models": models, "scheme": { "method": "loo" }, "keep": ["leverages"] });
    let result = call("crossValidate", &table(&mixed_columns(40, 6)), &request);
    let traces = list(&result["candidates"]).iter().map(|own| numbers(&own["leverages"]).iter().sum::<f64>()).collect();
    assert_close(&traces, &json!([2, 5, 2, 6.5]), 1e-9, "traces");
}

/// Closed-form rows share a unit, and each refitted row ends one.
fn units(columns: &Value, features: &[&str], model: &Value) -> usize {
    let request = json!({ "target": "y", "features": features, "models": [model], "scheme": { "method": "loo" } });
    CrossValidation::new(&table(columns), &parse_request(&request).unwrap()).unwrap().units()
}

#[test]
fn fits_that_pass_through_every_row_need_no_refit() {
    let mut columns = mixed_columns(30, 8);
    columns["seconds"] = (0..30).map(|day| 1.7e9 + f64::from(day * day) * 86_400.0).collect();
    for (features, model) in [
        (&["seconds"][..], json!({ "type": "spline", "lambda": [0, 1e-3, 1] })),
        (&["a", "b", "c"], json!({ "type": "ridge", "lambda": [1e-9, 1e-6], "degree": 5, "scale": "all" })),
        (&["a", "b", "c"], json!({ "type": "kernelRidge", "lambda": [1e-12, 1e-8], "gamma": 2 })),
    ] {
        assert_equals_refitting(&columns, features, model.clone(), 1e-4);
        assert_eq!(units(&columns, features, &model), 2, "{model}");
    }
}

#[test]
fn each_row_that_must_be_refitted_ends_a_unit() {
    let model = json!({ "type": "linear", "degree": 5 });
    assert_eq!(units(&mixed_columns(30, 8), &["a", "b", "c"], &model), 1 + 30);
}
