//! The permutation test. tests/reference/ has SciPy's exact values.

use crate::support::*;
use serde_json::{Value, json};

fn arms(n: usize) -> Vec<&'static str> {
    (0..n).map(|row| if row % 3 == 0 { "a" } else { "b" }).collect()
}

fn difference(repeats: u32) -> Value {
    json!({ "statistic": { "type": "difference", "column": "y", "by": "arm" }, "repeats": repeats, "seed": 1 })
}

#[test]
fn it_holds_its_level_on_skewed_data() {
    for statistic in [
        difference(0)["statistic"].clone(),
        json!({ "type": "correlation", "x": "x", "y": "y" }),
        json!({ "type": "paired", "x": "x", "y": "y" }),
    ] {
        let rejects = |seed: &u32| {
            let [x, y] = [0, 5000].map(|offset| noise(24, seed + offset).into_iter().map(f64::exp).collect::<Vec<_>>());
            let request = json!({ "statistic": statistic, "repeats": 20, "alternative": "greater", "seed": seed });
            number(&call("permutationTest", &table(&json!({ "arm": arms(24), "x": x, "y": y })), &request)["p"]) <= 0.05
        };
        assert_within((0..3000).filter(rejects).count() as f64 / 3000.0, 0.05, 0.015, &statistic);
    }
}

#[test]
fn it_is_exact_just_when_the_repeats_suffice() {
    let data = table(&json!({ "arm": arms(12), "y": noise(12, 1) }));
    let [exact, sampled] = [495, 494].map(|repeats| call("permutationTest", &data, &difference(repeats)));
    assert_eq!((&exact["exact"], &sampled["exact"]), (&json!(true), &json!(false)));
    let mut values = numbers(&exact["replicates"]);
    values.sort_by(f64::total_cmp);
    values.dedup();
    assert_eq!(values.len(), 495);
    assert_within(number(&sampled["p"]), number(&exact["p"]), 0.15, "p");
}

#[test]
fn ties_survive_rounding_at_any_offset_and_scale() {
    let tenths = [3, 1, 7, 2, 4, 6, 3, 9, 5, 6, 1, 8];
    let p = |offset: f64, scale: f64| {
        let y = tenths.map(|value| offset + scale * f64::from(value));
        call("permutationTest", &table(&json!({ "arm": arms(12), "y": y })), &difference(500))["p"].clone()
    };
    for (offset, scale) in [(0.0, 0.1), (1e9, 0.1), (0.0, 1e-30), (-0.45, 0.1)] {
        assert_eq!(p(offset, scale), p(0.0, 1.0), "{offset} + {scale}");
    }
}

#[test]
fn strata_keep_a_confounder_from_passing_for_an_effect() {
    let ward: Vec<usize> = (0..80).map(|row| row / 40).collect();
    let arm: Vec<&str> = (0..80).map(|row| if (row % 5 == 0) == (row < 40) { "a" } else { "b" }).collect();
    let y: Vec<f64> = noise(80, 1).iter().zip(&ward).map(|(e, &ward)| e + 10.0 * ward as f64).collect();
    let data = table(&json!({ "ward": ward, "arm": arm, "y": y }));
    let test = |changes| call("permutationTest", &data, &with(&difference(999), changes));
    assert!(number(&test(json!({}))["p"]) < 0.01 && number(&test(json!({ "strata": "ward" }))["p"]) > 0.05);
    assert_warns(&test(json!({ "strata": "arm" })), "degenerate");
}

#[test]
fn a_ratio_over_an_arm_without_events_still_has_a_p() {
    let y: Vec<&str> = (0..15).map(|row| if row % 3 == 0 && row > 0 { "yes" } else { "no" }).collect();
    let p = |kind: &str| {
        let statistic = json!({ "type": kind, "column": "y", "by": "arm", "of": "proportion", "value": "yes" });
        call(
            "permutationTest",
            &table(&json!({ "arm": arms(15), "y": y })),
            &with(&difference(5000), json!({ "statistic": statistic })),
        )["p"]
            .clone()
    };
    // Fisher's: twice the chance that all 4 events fall among 5 of 15 rows.
    assert_close(&json!([p("ratio"), p("difference")]), &json!(vec![2.0 * 5.0 / 1365.0; 2]), 1e-12, "p");
}

#[test]
fn other_levels_are_left_out_and_not_counted_as_incomplete() {
    let data = table(&json!({ "arm": [3, 1, 2, 3, 1, 2, null, 3], "y": [5, 1, null, 7, 2, 100, 100, null] }));
    let request =
        with(&difference(9), json!({ "statistic": { "type": "ratio", "column": "y", "by": "arm", "levels": [3, 1] } }));
    let test = call("permutationTest", &data, &request);
    assert_eq!(
        json!([test["name"], test["estimate"], test["rows"], test["droppedRows"]]),
        json!(["3 / 1", 4.0, 4, [6, 7]])
    );
    assert_eq!(call("bootstrap", &data, &request)["terms"][0]["estimate"], 4.0);
}

#[test]
fn bad_input_names_its_field() {
    let data = table(&mixed_columns(60, 1));
    let statistic =
        |changes| json!({ "statistic": with(&json!({ "type": "difference", "column": "y", "by": "site" }), changes) });
    let two = || statistic(json!({ "by": "two" }));
    for (changes, reason, path) in [
        (statistic(json!({})), "not-two-groups", "statistic.by"),
        (statistic(json!({ "levels": ["west", "east"] })), "value-never-held", "statistic.levels[1]"),
        (statistic(json!({ "levels": ["west", "west"] })), "same-levels", "statistic.levels"),
        (statistic(json!({ "by": "two", "of": "proportion" })), "missing-option", "statistic"),
        (statistic(json!({ "by": "two", "value": 1 })), "value-without-proportion", "statistic.value"),
        (json!({ "statistic": { "type": "mean", "column": "y" } }), "not-permutable", "statistic"),
        (with(&two(), json!({ "alternative": "both" })), "unknown-choice", "alternative"),
        (with(&two(), json!({ "repeats": 4e9 as u32 })), "over-limit", "repeats"),
        (with(&two(), json!({ "rng": "r" })), "only-default-rng", "rng"),
    ] {
        assert_refused("permutationTest", &data, &with(&difference(99), changes), reason, path);
    }
}

#[test]
fn each_number_is_a_stratum_of_its_own() {
    let pair: Vec<usize> = (0..60).map(|row| row / 2).collect();
    let y: Vec<f64> = (0..60).map(|row| (row / 2 * 37 % 30 * 100 + row % 2) as f64).collect();
    let data = table(&json!({ "pair": pair, "arm": (["a", "b"].repeat(30)), "y": y }));
    assert_eq!(call("permutationTest", &data, &with(&difference(999), json!({ "strata": "pair" })))["p"], 0.002);
}

#[test]
fn a_large_offset_does_not_turn_small_differences_into_ties() {
    let steps: Vec<f64> = noise(3000, 4).iter().map(|e| (e + 0.04).round()).collect();
    let p = |statistic: &Value, offset: f64, scale: f64| {
        let y: Vec<f64> = steps.iter().map(|step| offset + scale * step).collect();
        let data = table(&json!({ "arm": arms(3000), "y": y, "x": vec![offset; 3000] }));
        call("permutationTest", &data, &json!({ "statistic": statistic, "repeats": 500, "seed": 1 }))["p"].clone()
    };
    for statistic in [difference(0)["statistic"].clone(), json!({ "type": "paired", "x": "y", "y": "x" })] {
        assert_eq!(p(&statistic, 1.7e12, 1.0), p(&statistic, 0.0, 1.0));
        assert_close(&p(&statistic, 1.7e9, 1e-4), &p(&statistic, 0.0, 1.0), 0.05, &statistic);
    }
}
