//! At fixed seeds, the methods behave as their theory says. Margins are about four standard errors.

use crate::support::*;
use serde_json::{Value, json};

#[test]
fn about_632_in_1000_rows_are_in_the_bag() {
    // The default stream draws in three ways, by the number of rows.
    for (n, repeats) in [(100, 400), (1024, 40), (1025, 40), (32_768, 2), (32_769, 2)] {
        for rng in ["default", "r", "python"] {
            let request = json!({ "scheme": { "method": "bootstrap", "repeats": repeats }, "seed": 1, "rng": rng });
            let result = call("describeSplits", &table(&json!({ "x": vec![0; n] })), &request);
            let expected = 1.0 - (1.0 - 1.0 / n as f64).powi(n as i32);
            assert_within(number(&result["trainShare"]), expected, 0.0065, format_args!("{n} rows, {rng}"));
        }
    }
}

#[test]
fn every_resample_and_every_shuffle_is_as_likely_as_it_should_be() {
    let (data, repeats) = (table(&json!({ "x": [0, 0, 0, 0] })), 12_000);
    let factorial = |n: usize| (1..=n).product::<usize>() as f64;
    for (method, outcomes, critical) in [("bootstrap", 35, 73.5), ("kfold", 24, 57.1)] {
        let mut scheme = json!({ "method": method, "repeats": repeats });
        let (mut seen, is_bag) = (std::collections::BTreeMap::<Vec<usize>, f64>::new(), method == "bootstrap");
        if !is_bag {
            scheme["k"] = json!(4);
        }
        let result = call("split", &data, &json!({ "scheme": scheme, "seed": 2 }));
        for round in list(&result["splits"]).chunks(if is_bag { 1 } else { 4 }) {
            let drawn = round.iter().flat_map(|split| rows(&split[if is_bag { "train" } else { "test" }]));
            *seen.entry(drawn.collect()).or_default() += 1.0;
        }
        let misfit = |(drawn, count): (&Vec<usize>, &f64)| {
            let orders = 24.0 / drawn.chunk_by(|a, b| a == b).map(|run| factorial(run.len())).product::<f64>();
            let expected = f64::from(repeats) * if is_bag { orders / 256.0 } else { 1.0 / 24.0 };
            (count - expected).powi(2) / expected
        };
        // The critical values are χ²'s at p = 0.0001.
        assert_eq!(seen.len(), outcomes);
        assert!(seen.iter().map(misfit).sum::<f64>() < critical, "{seen:?}");
    }
}

#[test]
fn on_coin_flips_632_flatters_one_neighbour_and_632_plus_does_not() {
    let estimators =
        ["e632", "e632plus", "leaveOneOut"].map(|own| json!({ "type": "bootstrap", "estimate": own, "repeats": 50 }));
    let request = json!({
        "population": { "type": "noise", "features": 2 }, "n": 200, "datasets": 30,
        "models": [{ "type": "knn", "k": 1 }], "estimators": estimators, "seed": 1,
    });
    let knn = &call_alone("study", &request)["candidates"][0];
    assert_close(&pluck(&knn["estimators"], "mean"), &json!([0.316, 0.49, 0.5]), 0.025, ".632, .632+, Err₁");
    assert_close(&knn["trueError"], &json!(0.5), 1e-12, "true error");
}

#[test]
fn the_portfolio_share_has_mean_060_and_sd_008() {
    let (population, statistic) = (json!({ "type": "returns" }), json!({ "type": "portfolio", "x": "X", "y": "Y" }));
    let request = json!({ "population": population, "n": 100, "datasets": 2000, "statistic": statistic, "seed": 1 });
    let estimates = numbers(&call_alone("coverage", &request)["estimates"]);
    assert_within(mean(&estimates), 0.6, 0.008, "mean");
    assert_within(sd(&estimates), 0.081, 0.006, "SD");
    let standard_error = |seed: u32| {
        let request = json!({ "statistic": statistic, "repeats": 300, "seed": seed });
        number(&call("bootstrap", &simulated(&population, 100, seed), &request)["terms"][0]["se"])
    };
    assert_within(mean(&(0..50).map(standard_error).collect::<Vec<_>>()), 0.081, 0.007, "bootstrap SE");
}

#[test]
fn intervals_of_a_normal_mean_cover_at_their_level() {
    let request = json!({
        "population": { "type": "skewed", "skew": 0 }, "n": 80, "datasets": 600,
        "statistic": { "type": "mean", "column": "y" }, "repeats": 400, "level": 0.9, "seed": 1,
    });
    let result = call_alone("coverage", &request);
    assert_close(&pluck(&result["methods"], "coverage"), &json!([0.9, 0.9, 0.9, 0.9, 0.9]), 0.05, "coverage");
    for method in list(&result["methods"]) {
        let below = list(&method["intervals"]).iter().filter(|interval| number(&interval[1]) < 0.0).count();
        assert_eq!(method["tooLow"], below);
        assert_within(number(&method["meanWidth"]), 2.0 * 1.645 / 80f64.sqrt(), 0.012, &method["method"]);
    }
}

#[test]
fn between_equal_models_wilcoxon_cries_wolf_and_the_corrected_t_does_not() {
    let request = json!({
        "population": { "type": "twins" }, "n": 60, "datasets": 200, "seed": 1,
        "models": [{ "type": "linear", "features": ["x1"] }, { "type": "linear", "features": ["x2"] }],
        "scheme": { "method": "kfold", "k": 5, "repeats": 10 },
    });
    let result = call_alone("comparisonStudy", &request);
    assert!(number(&result["wilcoxon"]["rate"]) > 0.7 && number(&result["correctedT"]["rate"]) < 0.11, "{result}");
}

/// Each candidate's bias under each estimator, on a population with nothing to learn.
fn biases(population: Value, models: Value, schemes: &[Value]) -> Value {
    let estimators: Value =
        schemes.iter().map(|scheme| json!({ "type": "crossValidation", "scheme": scheme })).collect();
    let request = json!({ "population": population, "n": 50, "datasets": 40, "models": models, "estimators": estimators, "seed": 1 });
    let result = call_alone("study", &request);
    list(&result["candidates"]).iter().flat_map(|own| numbers(&pluck(&own["estimators"], "bias"))).collect()
}

#[test]
fn leaks_flatter_and_their_remedies_do_not() {
    let (knn, folds) = (json!({ "type": "knn", "k": 1 }), json!({ "method": "kfold", "k": 5 }));
    let screened = [true, false].map(|leak| json!({ "type": "screened", "model": knn, "keep": 30, "leak": leak }));
    let by_screening =
        biases(json!({ "type": "noise", "features": 500 }), json!(screened), std::slice::from_ref(&folds));
    let grouped = with(&folds, json!({ "groups": "subject" }));
    let by_subjects = biases(json!({ "type": "subjects", "size": 5 }), json!([knn]), &[folds, grouped]);
    for biases in [by_screening, by_subjects] {
        assert!(number(&biases[0]) < -0.3 && number(&biases[1]).abs() < 0.1, "{biases}");
    }
}
