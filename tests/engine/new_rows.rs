//! A fitted model's predictions of another table.

use crate::support::*;
use resample_lab::*;
use serde_json::{Value, json};

fn fitted(columns: &Value, changes: Value) -> FittedModel {
    let request = json!({ "target": "y", "features": ["a", "site"], "models": [{ "type": "linear" }], "seed": 1 });
    fit(&table(columns), &parse_request(&with(&request, changes)).unwrap()).unwrap()
}

fn predicted(model: &FittedModel, columns: Value, level: Option<f64>) -> Result<Value> {
    model.predict(&table(&columns), &PredictOptions { level, ..Default::default() }).map(|result| json!(result))
}

fn every_model() -> Vec<(&'static str, Value)> {
    let data = table(&mixed_columns(90, 1));
    let offered = |target: &'static str| {
        let models =
            call("listModels", &data, &json!({ "target": target, "features": ["a", "site"] }))["models"].clone();
        let tuned = move |model: &Value| json!({ "type": "tuned", "models": [model["model"]], "scheme": { "method": "kfold", "k": 2 } });
        list(&models).iter().map(|model| (target, tuned(model))).collect::<Vec<_>>()
    };
    [offered("y"), offered("three")].concat()
}

#[test]
fn levels_are_matched_by_name_whichever_the_new_table_has() {
    let columns = mixed_columns(90, 1);
    for (target, model) in every_model() {
        let model = fitted(&columns, json!({ "target": target, "models": [model] }));
        let all = predicted(&model, columns.clone(), None).unwrap();
        // Row 2 is in the west, which is the only level that this table has.
        let one = predicted(&model, json!({ "site": ["west"], "other": [1], "a": [columns["a"][2]] }), None).unwrap();
        assert_close(&one["values"][0], &all["values"][2], 1e-9, json!(model.chosen));
        assert_eq!(one["warnings"], json!([]));
    }
}

#[test]
fn every_model_predicts_an_unseen_level_and_a_gap_that_it_may_fill() {
    let mut columns = mixed_columns(90, 1);
    (0..90).step_by(4).for_each(|row| columns["site"][row] = Value::Null);
    for (target, model) in every_model() {
        let model = fitted(&columns, json!({ "target": target, "models": [model], "missing": "impute" }));
        let result = predicted(&model, json!({ "a": [0.5, null, 0.5], "site": ["east", "west", null] }), None).unwrap();
        assert_eq!(numbers(&result["values"]).len(), 3);
        assert_eq!(warning_codes(&result), ["unseen-level"]);
        assert_eq!(
            (&result["warnings"][0]["column"], &result["warnings"][0]["values"]["levels"]),
            (&json!("site"), &json!(["east"]))
        );
    }
}

#[test]
fn an_unseen_level_is_an_average_row_or_follows_the_larger_side() {
    let columns =
        json!({ "site": ["a", "a", "a", "a", "a", "a", "a", "b", "b", "b"], "y": [0, 0, 0, 0, 0, 0, 0, 10, 10, 10] });
    for (model, expected) in [
        (json!({ "type": "linear" }), 3),
        (json!({ "type": "tree" }), 0),
        (json!({ "type": "boost", "trees": 1, "rate": 1 }), 0),
    ] {
        let model = fitted(&columns, json!({ "features": ["site"], "models": [model] }));
        assert_close(
            &predicted(&model, json!({ "site": ["c"] }), None).unwrap()["values"],
            &json!([expected]),
            1e-12,
            json!(model.model),
        );
    }
}

#[test]
fn a_row_with_a_gap_keeps_its_place_without_a_prediction() {
    let model = fitted(&mixed_columns(30, 1), json!({ "scheme": { "method": "loo" } }));
    let result = predicted(&model, json!({ "a": [1, null, 2], "site": ["west", "west", "west"] }), Some(0.8)).unwrap();
    for field in ["values", "low", "high"] {
        assert_eq!(list(&result[field]).iter().map(Value::is_null).collect::<Vec<_>>(), [false, true, false]);
    }
    assert_warns(&result, "missing-values");
    assert_eq!(predicted(&model, json!({ "a": [null], "site": [null] }), None).unwrap()["values"], json!([null]));
}

#[test]
fn codes_that_were_read_as_numbers_still_match() {
    let columns = json!({ "site": ["07", "07", "12", "12", "x", "x"], "y": [1, 1, 2, 2, 9, 9] });
    let result =
        predicted(&fitted(&columns, json!({ "features": ["site"] })), json!({ "site": [12, 7] }), None).unwrap();
    assert_close(&result["values"], &json!([2, 1]), 1e-12, "codes");
}

#[test]
fn what_cannot_be_predicted_is_named() {
    let columns = mixed_columns(30, 1);
    let good = json!({ "a": [1], "site": ["west"] });
    let folds = json!({ "scheme": { "method": "kfold", "k": 3 } });
    for (changes, new, level, reason, named) in [
        (json!({}), json!({ "a": [1] }), None, "missing-feature", "\"site\""),
        (
            json!({}),
            json!({ "a": ["1", "n/a"], "site": ["west", "west"] }),
            None,
            "text-for-numbers",
            "\"n/a\" in row 1",
        ),
        (
            json!({ "scheme": { "method": "bootstrap", "repeats": 3 } }),
            good.clone(),
            Some(0.9),
            "interval-needs-folds",
            "level",
        ),
        (folds.clone(), good.clone(), Some(90.0), "not-a-share", "level"),
        (
            with(&folds, json!({ "target": "two", "models": [{ "type": "lda" }] })),
            good.clone(),
            Some(0.9),
            "interval-for-classes",
            "level",
        ),
    ] {
        let error = predicted(&fitted(&columns, changes), new, level).unwrap_err();
        assert!(error.reason == reason && error.message.contains(named), "{error}");
    }
    let too_sure = predicted(&fitted(&columns, folds), good, Some(0.99)).unwrap();
    assert_eq!(too_sure["low"], json!([null]));
    assert_warns(&too_sure, "no-interval");
    let two = json!({ "target": "y", "features": ["a"], "models": [{ "type": "linear", "degree": [1, 2] }] });
    assert_refused("fit", &table(&columns), &two, "not-one-candidate", "models");
}

#[test]
fn a_copy_of_the_job_that_only_absorbs_records_predicts_the_same() {
    let data = table(&mixed_columns(40, 1));
    let request = json!({ "target": "y", "features": ["a", "site"], "models": [{ "type": "forest", "trees": 5 }], "scheme": { "method": "kfold", "k": 4, "repeats": 2 }, "seed": 1 });
    let [worker, mut collector, alone] =
        [0; 3].map(|_| Fitting::new(&data, &parse_request(&request).unwrap()).unwrap());
    (0..worker.units()).for_each(|unit| collector.absorb(worker.run(unit).unwrap()));
    let options = PredictOptions { level: Some(0.9), ..Default::default() };
    assert_eq!(collector.output().predict(&data, &options), alone.finish().unwrap().predict(&data, &options));
}

#[test]
fn cv_plus_covers_new_rows_even_when_the_model_overfits() {
    let population = json!({ "type": "curve", "shape": "wiggly" });
    let share_covered = |seed: u32| {
        let changes = json!({ "features": ["x"], "models": [{ "type": "knn", "k": 1 }], "scheme": { "method": "kfold", "k": 10 } });
        let model = fitted(&columns_of(&simulated(&population, 60, seed)), changes);
        let fresh = simulated(&population, 100, seed + 1000);
        let NewPredictions { low, high, .. } =
            model.predict(&fresh, &PredictOptions { level: Some(0.9), ..Default::default() }).unwrap();
        let y = fresh.column("y").unwrap().values();
        (0..100).filter(|&row| low[row] <= y[row] && y[row] <= high[row]).count() as f64 / 100.0
    };
    assert_within(mean(&(0..200).map(share_covered).collect::<Vec<_>>()), 0.91, 0.03, "coverage");
}

#[test]
fn dates_in_one_table_only_are_pointed_out() {
    let model = fitted(&mixed_columns(30, 1), json!({ "features": ["a"] }));
    let dates = Table::from_columns([("a", Column::dates(vec![18_000.0]))]).unwrap();
    assert_warns(&json!(model.predict(&dates, &PredictOptions::default()).unwrap()), "date-mismatch");
}

#[test]
fn an_out_of_bag_error_is_flagged_where_rows_come_in_groups() {
    let changes =
        json!({ "models": [{ "type": "forest", "trees": 5 }], "scheme": { "method": "loo", "groups": "three" } });
    assert_warns(&json!(fitted(&mixed_columns(30, 1), changes)), "out-of-bag-leaks");
}

#[test]
fn a_forecast_has_the_misses_of_earlier_forecasts_round_the_latest_fit() {
    // One row ahead, the last value misses the last nine rows by 3, 5, …, 19.
    let columns = json!({ "y": [0, 1, 4, 9, 16, 25, 36, 49, 64, 81, 100] });
    let scheme = json!({ "method": "rollingOrigin", "k": 9, "horizon": 1 });
    let model = fitted(&columns, json!({ "features": [], "models": [{ "type": "lastValue" }], "scheme": scheme }));
    let at = |level| predicted(&model, json!({ "other": [1] }), Some(level)).unwrap();
    assert_eq!(
        [&at(0.8)["low"], &at(0.8)["values"], &at(0.8)["high"]],
        [&json!([83.0]), &json!([100.0]), &json!([117.0])]
    );
    assert_eq!(warning_codes(&at(0.91)), ["no-interval"]);
}
