//! A request whose parts are each within a limit is still refused if together they could not finish.

use crate::support::*;
use resample_lab::*;
use serde_json::{Value, json};

fn noise(rows: usize, features: usize) -> (Table, Vec<String>) {
    let names: Vec<String> = (0..features).map(|feature| format!("x{feature}")).collect();
    let column =
        |step: usize| (0..rows).map(|row| ((row * row + step) as f64 * (step + 1) as f64).sin()).collect::<Vec<_>>();
    let columns = names.iter().cloned().chain(["y".into()]).enumerate().map(|(i, name)| (name, column(i).into()));
    (Table::from_columns(columns).unwrap(), names)
}

#[track_caller]
fn assert_refused(table: &Table, request: Value, words: &str) {
    let error = CrossValidation::new(table, &parse_request(&request).unwrap()).err().expect("it was accepted");
    assert!(error.code == ErrorCode::Limit && error.message.contains(words), "{error}");
}

#[test]
fn many_models_that_each_keep_a_design() {
    let (table, names) = noise(400_000, 50);
    let models: Value =
        names.iter().map(|name| json!({ "type": "linear", "degree": 20, "features": [name] })).collect();
    let scheme = json!({ "method": "kfold", "k": 2 });
    let tuned = json!([{ "type": "tuned", "models": models, "scheme": scheme }]);
    for models in [models, tuned] {
        assert_refused(&table, json!({ "target": "y", "models": models, "scheme": scheme }), "bytes of memory");
    }
}

#[test]
fn many_lists_for_every_row() {
    let models = json!([{ "type": "ridge", "lambda": (1..=580).collect::<Vec<_>>(), "scale": "all" }]);
    let request = json!({
        "target": "y", "features": ["x0"], "models": models, "scheme": { "method": "loo" }, "keep": ["predictions", "leverages"],
    });
    assert_refused(&noise(100_000, 1).0, request, "bytes of memory");
}

#[test]
fn leave_one_out_that_would_refit_every_row() {
    let (table, names) = noise(900, 1200);
    let request =
        json!({ "target": "y", "features": names, "models": [{ "type": "linear" }], "scheme": { "method": "loo" } });
    assert_refused(&table, request, "Refitting the rows");
}

#[test]
fn folds_of_one_or_two_rows() {
    let (table, names) = noise(3000, 2);
    let models = json!([{ "type": "kernelRidge", "lambda": 1, "gamma": 1 }]);
    let request =
        json!({ "target": "y", "features": names, "models": models, "scheme": { "method": "kfold", "k": 1600 } });
    assert_refused(&table, request, "operations");
}

#[test]
fn the_jackknife_of_many_groups_comes_in_units() {
    let mut columns = mixed_columns(2000, 1);
    columns["pair"] = (0..2000).map(|row| row / 2).collect();
    let request = json!({ "statistic": { "type": "sd", "column": "y" }, "repeats": 200, "groups": "pair", "seed": 1 });
    let mut job = Bootstrap::new(&table(&columns), &parse_request(&request).unwrap()).unwrap();
    let last = job.units() - 1;
    (0..last).for_each(|unit| job.absorb(job.run(unit).unwrap()));
    let early = job.output().terms.remove(0);
    assert_eq!((early.replicates.len(), early.jackknife_se, early.bca), (200, None, None));

    job.absorb(job.run(last).unwrap());
    let by_pair = json!({ "statistic": request["statistic"], "scheme": { "method": "loo", "groups": "pair" } });
    let values = numbers(&call("replicate", &table(&columns), &by_pair)["terms"][0]["replicates"]);
    assert_within(job.output().terms[0].jackknife_se.unwrap(), sd(&values) * 999.0 / 1000f64.sqrt(), 1e-12, "se");
}

#[test]
fn too_many_classes_is_named_before_what_follows_from_it() {
    let columns =
        json!({ "x": (0..9000).collect::<Vec<_>>(), "y": (0..9000).map(|row| format!("c{row}")).collect::<Vec<_>>() });
    let request =
        json!({ "target": "y", "features": ["x"], "models": [{ "type": "lda" }], "scheme": { "method": "loo" } });
    assert_refused(&table(&columns), request, "9,000 classes");
}
