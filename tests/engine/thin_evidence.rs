//! Terms that rest on very few rows or events, and logistic coefficients that the data cannot give.

use crate::support::*;
use serde_json::{Value, json};

fn coefficients(columns: &Value, target: &str, features: Value) -> Value {
    let statistic = json!({ "type": "coefficients", "target": target, "features": features });
    call("bootstrap", &table(columns), &json!({ "statistic": statistic, "repeats": 40, "seed": 1 }))
}

fn thin_terms(result: &Value) -> Value {
    let thin = list(&result["warnings"]).iter().filter(|warning| warning["code"] == "thin-evidence");
    thin.map(|warning| json!([warning["column"], warning["values"]["terms"]])).collect()
}

#[test]
fn a_level_or_a_value_of_one_row_is_named() {
    let mut columns = mixed_columns(90, 1);
    assert_eq!(thin_terms(&coefficients(&columns, "y", json!(["a", "site"]))), json!([]));
    columns["site"][0] = json!("pole");
    columns["flag"] = (0..90).map(|row| json!(usize::from(row == 7))).collect();
    columns["dose"] = (0..90usize).map(|row| json!(row.saturating_sub(87))).collect();
    let expected = json!([["site", ["site: pole"]], ["flag", ["flag"]], ["dose", ["dose"]]]);
    assert_eq!(thin_terms(&coefficients(&columns, "y", json!(["site", "a", "flag", "dose"]))), expected);
    // The first level is what the others are compared with.
    columns["site"][0] = json!("east");
    let expected = json!([["site", ["intercept", "site: north", "site: south", "site: west"]]]);
    assert_eq!(thin_terms(&coefficients(&columns, "y", json!(["site"]))), expected);
}

#[test]
fn a_level_without_events_has_no_coefficient_and_leaves_the_others_right() {
    let mut columns = mixed_columns(300, 2);
    (0..300).filter(|row| row % 3 == 2).for_each(|row| columns["two"][row] = json!("no"));
    let result = coefficients(&columns, "two", json!(["a", "site"]));
    assert_eq!(thin_terms(&result), json!([["site", ["site: west"]]]));
    assert_warns(&result, "separation");
    let terms = list(&result["terms"]);
    assert!(["estimate", "formulaSe", "percentile"].iter().all(|field| terms[3][field].is_null()));
    // Rows whose probability goes to 0 tell nothing about the other terms.
    let others = take(&columns, &(0..300).filter(|row| row % 3 != 2).collect::<Vec<_>>());
    let expected = coefficients(&others, "two", json!(["a", "site"]));
    for field in ["estimate", "formulaSe"] {
        assert_close(&pluck(&json!(terms[..3]), field), &pluck(&expected["terms"], field), 1e-6, field);
    }
}

#[test]
fn a_long_tables_logistic_jackknife_is_near_the_formula() {
    let statistic = json!({ "type": "coefficients", "target": "two", "features": ["a", "b"] });
    let result = call(
        "bootstrap",
        &table(&mixed_columns(10_000, 3)),
        &json!({ "statistic": statistic, "repeats": 2, "seed": 1 }),
    );
    for term in list(&result["terms"]) {
        assert_within(number(&term["jackknifeSe"]) / number(&term["formulaSe"]), 1.0, 0.03, &term["name"]);
    }
}

#[test]
fn an_arm_with_few_events_is_named_and_one_with_enough_is_not() {
    for (events, expected) in [(0, json!([["arm", ["a − b"]]])), (5, json!([])), (50, json!([["arm", ["a − b"]]]))]
    {
        let arm: Vec<&str> = (0..100).map(|row| if row < 50 { "a" } else { "b" }).collect();
        let y: Vec<usize> = (0..100).map(|row| usize::from(row < events || row > 80)).collect();
        let statistic = json!({ "type": "difference", "column": "y", "by": "arm", "of": "proportion", "value": 1 });
        let result = call(
            "bootstrap",
            &table(&json!({ "arm": arm, "y": y })),
            &json!({ "statistic": statistic, "repeats": 9, "seed": 1 }),
        );
        assert_eq!(thin_terms(&result), expected, "{events} events");
    }
}

#[test]
fn an_interval_is_not_cut_short_by_dropping_infinite_replicates() {
    let y: Vec<bool> = (0..200).map(|row| row < 9 || row == 150).collect();
    let columns = json!({ "arm": (0..200).map(|row| row / 100).collect::<Vec<_>>(), "y": y.iter().map(bool::to_string).collect::<Vec<_>>() });
    let ratio = json!({ "type": "ratio", "column": "y", "by": "arm", "of": "proportion", "value": true });
    for statistic in [ratio, json!({ "type": "coefficients", "target": "y", "features": ["arm"] })] {
        let result = call("bootstrap", &table(&columns), &json!({ "statistic": statistic, "repeats": 300, "seed": 1 }));
        let term = list(&result["terms"]).last().unwrap();
        assert!(term["estimate"].is_number(), "{statistic}");
        assert!(
            ["normal", "basic", "percentile", "studentized"].iter().all(|interval| term[interval].is_null()),
            "{statistic}"
        );
        assert!(list(&result["warnings"]).iter().any(|warning| warning["reason"] == "infinite-replicates"));
    }
}
