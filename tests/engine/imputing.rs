//! `missing: "impute"` keeps rows, and learns nothing from those held out.

use crate::support::*;
use serde_json::{Value, json};

fn gappy() -> Value {
    let mut columns = mixed_columns(60, 1);
    for row in [0, 5, 11, 40] {
        (columns["a"][row], columns["site"][row + 1]) = (Value::Null, Value::Null);
    }
    columns
}

fn request(model: Value) -> Value {
    json!({ "target": "y", "features": ["a", "site", "b"], "models": [model], "missing": "impute", "scheme": { "method": "kfold", "k": 5 }, "seed": 1 })
}

#[test]
fn held_out_rows_change_neither_the_median_nor_the_marks() {
    let columns = gappy();
    let mut changed = columns.clone();
    (1..20).filter(|row| ![5, 11].contains(row)).for_each(|row| changed["a"][row] = json!(1000));
    changed["b"][7] = Value::Null;
    let scheme = json!({ "scheme": { "method": "custom", "splits": [{ "train": (20..60).collect::<Vec<_>>(), "test": [0, 5] }] } });
    for model in [json!({ "type": "knn", "k": 3 }), json!({ "type": "forest", "trees": 5 })] {
        let request = with(&request(model), scheme.clone());
        let [before, after] = [&columns, &changed].map(|columns| call("crossValidate", &table(columns), &request));
        assert_eq!(before["candidates"][0]["error"], after["candidates"][0]["error"]);
    }
}

#[test]
fn only_rows_without_a_target_or_a_group_are_dropped() {
    let mut columns = gappy();
    (columns["y"][2], columns["three"][3]) = (Value::Null, Value::Null);
    let tuned = json!({ "type": "tuned", "models": [{ "type": "ridge", "lambda": [1, 9] }], "scheme": { "method": "kfold", "k": 3 } });
    let request =
        with(&request(tuned), json!({ "scheme": { "method": "loo", "groups": "three" }, "keep": ["predictions"] }));
    let result = call("crossValidate", &table(&columns), &request);
    assert_eq!(result["droppedRows"], json!([2, 3]));
    assert_eq!(rows(&result["usedRows"])[..4], [0, 1, 4, 5]);
    assert!(number(&result["candidates"][0]["error"]) > 0.0);
}

#[test]
fn a_table_without_gaps_gives_what_dropping_gives() {
    let data = table(&mixed_columns(40, 2));
    let request = with(
        &request(json!({ "type": "linear", "degree": [1, 2] })),
        json!({ "scheme": { "method": "loo" }, "keep": ["leverages"] }),
    );
    assert_eq!(
        call("crossValidate", &data, &request),
        call("crossValidate", &data, &with(&request, json!({ "missing": "drop" })))
    );
}

#[test]
fn a_gap_is_not_taken_for_a_level_or_a_column_of_the_same_name() {
    let mut columns = gappy();
    columns["site"][30] = json!("(missing)");
    columns["a (missing)"] = columns["c"].clone();
    let request = with(&request(json!({ "type": "linear" })), json!({ "features": ["a", "a (missing)", "site"] }));
    let names = pluck(&call("fit", &table(&columns), &request)["coefficients"], "name");
    let expected = [
        "intercept",
        "a",
        "a (missing)",
        "site: north",
        "site: south",
        "site: west",
        "site: (missing)'",
        "a (missing)'",
    ];
    assert_eq!(names, json!(expected));
}
