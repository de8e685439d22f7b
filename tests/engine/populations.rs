//! What the populations state as true is what large fresh samples show.

use crate::support::*;
use serde_json::{Value, json};

const FRESH: usize = 60_000;

fn true_errors(population: &Value, n: usize, datasets: u32, model: &Value, loss: &str) -> Value {
    let request = json!({
        "population": population, "n": n, "datasets": datasets, "models": [model], "loss": loss,
        "estimators": [{ "type": "training" }], "seed": 1,
    });
    call_alone("study", &request)
}

#[test]
fn true_error_is_the_error_on_fresh_rows() {
    let curve = |shape| json!({ "type": "curve", "shape": shape, "noise": 0.7 });
    let (cubic, knn) = (json!({ "type": "linear", "degree": 3 }), json!({ "type": "knn", "k": 5 }));
    for (population, model, losses) in [
        (curve("nearlyLinear"), &cubic, &["squared", "absolute"][..]),
        (curve("moderate"), &knn, &["squared"]),
        (curve("wiggly"), &json!({ "type": "spline", "lambda": 1e-4 }), &["squared", "absolute"]),
        (json!({ "type": "twins" }), &cubic, &["squared", "absolute"]),
        (json!({ "type": "mixture" }), &knn, &["misclassification", "brier"]),
        (json!({ "type": "mixture", "share": 0.2 }), &json!({ "type": "qda" }), &["misclassification", "log"]),
    ] {
        // A larger table begins with the smaller one that the study fits.
        let (data, names) = (simulated(&population, 80 + FRESH, 1), columns_of(&simulated(&population, 2, 1)));
        let features: Vec<&String> = names.as_object().unwrap().keys().filter(|name| *name != "y").collect();
        let split = json!({ "train": (0..80).collect::<Vec<_>>(), "test": (80..80 + FRESH).collect::<Vec<_>>() });
        for loss in losses {
            let scheme = json!({ "method": "custom", "splits": [split] });
            let request =
                json!({ "target": "y", "features": features, "models": [model], "loss": loss, "scheme": scheme });
            let fresh = &call("crossValidate", &data, &request)["candidates"][0];
            let stated = number(&true_errors(&population, 80, 1, model, loss)["candidates"][0]["trueError"]);
            assert_within(
                stated,
                number(&fresh["error"]),
                4.0 * number(&fresh["pointSe"]),
                format_args!("{population} {loss}"),
            );
        }
    }
}

#[test]
fn a_walks_true_error_is_that_of_its_next_tenth() {
    let (walk, last_value) = (json!({ "type": "walk" }), json!({ "type": "knn", "k": 1 }));
    let next_tenth = |seed: u32| {
        let y = numbers(&columns_of(&simulated(&walk, 44, seed))["y"]);
        mean(&y[40..].iter().map(|next| (next - y[39]).powi(2)).collect::<Vec<_>>())
    };
    let stated = number(&true_errors(&walk, 40, 1, &last_value, "squared")["candidates"][0]["trueError"]);
    assert_within(stated, mean(&(0..3000).map(next_tenth).collect::<Vec<_>>()), 0.22, "walk");
}

#[test]
fn the_bayes_error_is_the_true_boundarys_error_on_fresh_rows() {
    for share in [0.5, 0.15] {
        let population = json!({ "type": "mixture", "share": share });
        let grid = json!({ "points": 501, "ranges": [[-5, 5], [-5, 5]] });
        let chances = numbers(&call_alone("trueFunction", &json!({ "population": population, "grid": grid }))["grid"]);
        let fresh = columns_of(&simulated(&population, FRESH, 2));
        let cell = |name: &str, row: usize| ((number(&fresh[name][row]) + 5.0) * 50.0).round() as usize;
        let is_missed =
            |&row: &usize| (chances[cell("x1", row) + 501 * cell("x2", row)] > 0.5) != (fresh["y"][row] == "b");
        let floor = number(&true_errors(&population, 20, 1, &json!({ "type": "lda" }), "misclassification")["floor"]);
        assert_within(floor, (0..FRESH).filter(is_missed).count() as f64 / FRESH as f64, 0.005, share);
    }
}

#[test]
fn true_values_are_those_of_a_large_sample() {
    let (returns, skewed) = (json!({ "type": "returns" }), |skew: f64| json!({ "type": "skewed", "skew": skew }));
    let mut cases = vec![
        (returns.clone(), json!({ "type": "portfolio", "x": "X", "y": "Y" })),
        (returns.clone(), json!({ "type": "portfolio", "x": "Y", "y": "X" })),
        (returns, json!({ "type": "correlation", "x": "X", "y": "Y" })),
    ];
    for skew in [0.0, 0.6] {
        cases.extend(["mean", "median", "sd"].map(|kind| (skewed(skew), json!({ "type": kind, "column": "y" }))));
        cases.push((skewed(skew), json!({ "type": "quantile", "column": "y", "p": 0.9 })));
    }
    for (population, statistic) in cases {
        let request = json!({ "population": population, "n": 5000, "datasets": 25, "statistic": statistic, "seed": 1 });
        let result = call_alone("coverage", &request);
        let estimates = numbers(&result["estimates"]);
        assert_within(number(&result["trueValue"]), mean(&estimates), 4.0 * sd(&estimates) / 5.0, request);
    }
}

#[test]
fn a_study_summarizes_the_estimates_that_plain_calls_give() {
    let (population, scheme) = (json!({ "type": "twins" }), json!({ "method": "kfold", "k": 4 }));
    let estimators = json!([
        { "type": "training" }, { "type": "crossValidation", "scheme": scheme },
        { "type": "bootstrap", "estimate": "corrected", "repeats": 9 },
    ]);
    let base = json!({ "models": [{ "type": "knn", "k": 3 }], "seed": 5 });
    let request = with(&base, json!({ "population": population, "n": 30, "datasets": 6, "estimators": estimators }));
    let knn = &call_alone("study", &request)["candidates"][0];
    let (data, base) = (simulated(&population, 30, 5), with(&base, json!({ "target": "y", "features": ["x1", "x2"] })));
    let validated = &call("crossValidate", &data, &with(&base, json!({ "scheme": scheme })))["candidates"][0];
    let bagged = &call("bootstrapError", &data, &with(&base, json!({ "repeats": 9 })))["candidates"][0];
    for (own, first) in
        list(&knn["estimators"]).iter().zip([&validated["trainError"], &validated["error"], &bagged["corrected"]])
    {
        let estimates = numbers(&own["estimates"]);
        let misses: Vec<f64> =
            estimates.iter().zip(numbers(&knn["trueErrors"])).map(|(own, truth)| own - truth).collect();
        let rmse = mean(&misses.iter().map(|miss| miss * miss).collect::<Vec<_>>()).sqrt();
        let expected = json!([first, mean(&misses), sd(&estimates).powi(2), rmse]);
        assert_close(&json!([estimates[0], own["bias"], own["variance"], own["rmse"]]), &expected, 1e-12, own);
    }
    assert_eq!(pluck(&knn["estimators"], "fits"), json!([1, 4, 10]));
}
