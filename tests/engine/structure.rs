//! Series and repeated measures are recognized from their values, and their lookalikes are not.

use crate::support::*;
use resample_lab::*;
use serde_json::{Value, json};

/// Each warning's code and column.
fn hazards(data: &Table) -> Value {
    let result = call("checkFeatures", data, &json!({ "target": "y", "features": [] }));
    list(&result["warnings"]).iter().map(|warning| json!([warning["code"], warning["column"]])).collect()
}

fn each(n: usize, cell: impl Fn(usize) -> f64) -> Vec<f64> {
    (0..n).map(cell).collect()
}

fn scrambled(columns: &Value) -> Value {
    let n = list(&columns["y"]).len();
    let keys = noise(n, 77);
    let mut rows: Vec<usize> = (0..n).collect();
    rows.sort_by(|&a, &b| keys[a].total_cmp(&keys[b]));
    take(columns, &rows)
}

fn sorted_by(columns: &Value, name: &str) -> Value {
    let keys = numbers(&columns[name]);
    let mut rows: Vec<usize> = (0..keys.len()).collect();
    rows.sort_by(|&a, &b| keys[a].total_cmp(&keys[b]));
    take(columns, &rows)
}

fn dated(columns: &Value) -> Table {
    Table::from_columns([("when", Column::dates(numbers(&columns["when"]))), ("y", numbers(&columns["y"]).into())])
        .unwrap()
}

#[test]
fn a_series_is_found_by_its_dates_years_calendar_or_drift() {
    let y = series(240, 0.8, 1);
    let monthly = json!({ "when": each(240, |t| (30.44 * t as f64).round()), "y": y });
    assert_eq!(hazards(&dated(&scrambled(&monthly))), json!([["time-order", "when"]]));
    let yearly = json!({ "a": each(240, |t| 1780.0 + t as f64), "y": y });
    assert_eq!(hazards(&table(&scrambled(&yearly))), json!([["time-order", "a"]]));
    assert_eq!(
        hazards(&table(&scrambled(&json!({ "a": each(240, |t| t as f64), "y": y })))),
        json!([["time-order", "a"]])
    );
    let by_month = json!({ "a": each(240, |t| (t % 12 + 1) as f64), "b": each(240, |t| (t / 12) as f64), "y": y });
    assert_eq!(hazards(&table(&by_month)), json!([["time-order", null]]));
    assert_eq!(hazards(&table(&json!({ "y": y }))), json!([["time-order", null]]));
}

#[test]
fn independent_rows_are_no_series_however_they_are_sorted_or_dated() {
    for seed in 0..20 {
        let (x, error) = (noise(200, seed), noise(200, seed + 50));
        let related =
            json!({ "x": x, "y": each(200, |i| 3.0 * x[i] + error[i]), "kind": each(200, |i| (x[i] * 2.0).round()) });
        let births = json!({ "when": each(200, |i| (3000.0 * x[i]).round()), "y": related["y"] });
        let designed = json!({ "dose": each(200, |i| i as f64 / 2.0), "y": each(200, |i| i as f64 / 20.0 + error[i]) });
        let daily = json!({ "when": each(200, |t| t as f64), "y": error });
        for data in [dated(&births), dated(&daily), table(&designed)] {
            assert_eq!(hazards(&data), json!([]), "seed {seed}");
        }
        for key in ["x", "y", "kind"] {
            let data = table(&sorted_by(&related, key));
            assert_eq!(hazards(&data), json!([]), "sorted by {key}, seed {seed}");
            let result = call(
                "bootstrap",
                &data,
                &json!({ "statistic": { "type": "mean", "column": "y" }, "repeats": 500, "seed": 1 }),
            );
            assert!(!warning_codes(&result).contains(&"autocorrelated"), "sorted by {key}, seed {seed}");
        }
    }
}

/// Thirty animals weighed on twelve visits. They grow by far more than they differ.
fn growth() -> Value {
    let (size, error) = (noise(30, 1), noise(360, 2));
    json!({
        "a": each(360, |i| (i % 12 + 1) as f64),
        "b": each(360, |i| (4601 + 3 * (i / 12)) as f64),
        "y": each(360, |i| 5.0 * (i % 12) as f64 + 2.0 * size[i / 12] + error[i]),
    })
}

#[test]
fn subjects_are_found_whatever_their_column_is_called() {
    assert_eq!(hazards(&table(&growth())), json!([["repeated-measures", "b"]]));
    assert_eq!(hazards(&table(&scrambled(&growth()))), json!([["repeated-measures", "b"]]));
    let subjects = simulated(&json!({ "type": "subjects", "size": 5 }), 200, 1);
    assert_eq!(hazards(&subjects), json!([["repeated-measures", "subject"]]));
}

#[test]
fn a_name_or_a_count_alone_is_no_subject() {
    for seed in 0..20 {
        let (x, error) = (noise(600, seed), noise(600, seed + 50));
        let age = each(600, |i| (40.0 + 12.0 * x[i]).round());
        let columns = json!({
            "patient_id": each(600, |i| (i / 6) as f64),
            "persons": each(600, |i| x[i].abs().round()),
            "age": age,
            "age squared": each(600, |i| age[i] * age[i]),
            "y": each(600, |i| 2.0 * x[i] + error[i]),
        });
        assert_eq!(hazards(&table(&columns)), json!([]), "seed {seed}");
    }
}

#[test]
fn the_bootstrap_judges_the_statistics_own_rows() {
    let (x, wandering, error) = (series(300, 0.9, 1), series(300, 0.7, 2), noise(300, 3));
    let data = table(
        &json!({ "x": x, "white": each(300, |t| x[t] + error[t]), "red": each(300, |t| x[t] + wandering[t]), "g": each(300, |t| (t / 20) as f64) }),
    );
    let warns = |request: Value| {
        warning_codes(&call("bootstrap", &data, &with(&request, json!({ "repeats": 2, "seed": 1 }))))
            .contains(&"autocorrelated")
    };
    let slope = |target: &str| json!({ "statistic": { "type": "coefficients", "target": target, "features": ["x"] } });
    // A regression whose errors are independent is sound, however its features wander.
    assert!(warns(slope("red")) && !warns(slope("white")));
    assert!(warns(json!({ "statistic": { "type": "median", "column": "x" } })));
    assert!(!warns(with(&slope("red"), json!({ "groups": "g" }))));
    assert!(warns(with(&slope("red"), json!({ "groups": "x" }))), "groups of one row are no remedy");
}

#[test]
fn uneven_dates_and_labels_that_look_like_years_are_still_read_rightly() {
    let mut day = 0.0;
    let when: Vec<f64> = noise(200, 5)
        .iter()
        .map(|gap| {
            day += (10.0 * gap.abs()).ceil();
            day
        })
        .collect();
    assert_eq!(
        hazards(&dated(&scrambled(&json!({ "when": when, "y": series(200, 1.0, 1) })))),
        json!([["time-order", "when"]])
    );
    let (size, error) = (noise(30, 1), noise(300, 2));
    let columns =
        json!({ "a": each(300, |i| (2001 + i / 10) as f64), "y": each(300, |i| 3.0 * size[i / 10] + error[i]) });
    assert_eq!(hazards(&table(&columns)), json!([["repeated-measures", "a"]]));
}
