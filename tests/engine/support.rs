//! Makes calls with JSON, as JavaScript does, and compares what comes back.

use proptest::test_runner::{Config, RngSeed};
use resample_lab::*;
use serde::Serialize;
use serde_json::{Value, json};

/// A property test that draws the same cases on every run. `PROPTEST_RNG_SEED` draws others.
pub fn seeded(cases: u32) -> Config {
    let config = Config { cases, failure_persistence: None, max_shrink_iters: 300, ..Config::default() };
    match config.rng_seed {
        RngSeed::Random => Config { rng_seed: RngSeed::Fixed(1), ..config },
        RngSeed::Fixed(_) => config,
    }
}

/// A table from an object of lists; a list that holds a string is a category.
pub fn table(columns: &Value) -> Table {
    let column = |cells: &[Value]| match cells.iter().any(Value::is_string) {
        true => Column::categories(cells.iter().map(Value::as_str)),
        false => Column::numbers(cells.iter().map(Value::as_f64)),
    };
    let named = columns.as_object().unwrap().iter().map(|(name, cells)| (name.clone(), column(list(cells))));
    Table::from_columns(named).unwrap()
}

/// The given rows of an object of lists, in that order.
pub fn take(columns: &Value, rows: &[usize]) -> Value {
    let take = |cells: &Value| rows.iter().map(|&row| cells[row].clone()).collect::<Value>();
    columns.as_object().unwrap().iter().map(|(name, cells)| (name.clone(), take(cells))).collect()
}

pub fn simulated(population: &Value, n: usize, seed: u32) -> Table {
    simulate(&parse_request(&json!({ "population": population, "n": n, "seed": seed })).unwrap()).unwrap()
}

/// A table as an object of lists.
pub fn columns_of(table: &Table) -> Value {
    let cells = |name: &str| {
        let column = table.column(name).unwrap();
        let cell = |row| column.level(row).map_or_else(|| json!(column.number(row)), Value::from);
        (0..table.rows()).map(cell).collect::<Value>()
    };
    table.describe().columns.iter().map(|column| (column.name.clone(), cells(&column.name))).collect()
}

/// Three numeric features, the category `site`, and a numeric, a two-class and a three-class target.
pub fn mixed_columns(n: usize, seed: u32) -> Value {
    let noise = columns_of(&simulated(&json!({ "type": "noise", "features": 6 }), n, seed));
    let [a, b, c, e1, e2, e3] = [1, 2, 3, 4, 5, 6].map(|i| numbers(&noise[format!("x{i}")]));
    let each = |cell: &dyn Fn(usize) -> Value| (0..n).map(cell).collect::<Value>();
    let third = |score: f64| usize::from(score > -0.7) + usize::from(score > 0.7);
    json!({
        "a": a,
        "b": b,
        "c": c,
        "site": each(&|i| json!(["north", "south", "west"][i % 3])),
        "y": each(&|i| json!(2.0 * a[i] + b[i] * b[i] + (i % 3) as f64 + e1[i])),
        "two": each(&|i| json!(if a[i] + 2.0 * e2[i] > 0.0 { "yes" } else { "no" })),
        "three": each(&|i| json!(["low", "mid", "top"][third(0.6 * b[i] + 1.5 * e3[i])])),
    })
}

pub fn try_call(name: &str, table: &Table, request: &Value) -> Result<Value> {
    fn plain(result: Result<impl Serialize>) -> Result<Value> {
        result.map(|result| json!(result))
    }
    match name {
        "split" => plain(split(table, &parse_request(request)?)),
        "describeSplits" => plain(describe_splits(table, &parse_request(request)?)),
        "crossValidate" => plain(cross_validate(table, &parse_request(request)?)),
        "compare" => plain(compare(table, &parse_request(request)?)),
        "bootstrap" => plain(bootstrap(table, &parse_request(request)?)),
        "replicate" => plain(replicate(table, &parse_request(request)?)),
        "bootstrapError" => plain(bootstrap_error(table, &parse_request(request)?)),
        "selectModel" => plain(select_model(table, &parse_request(request)?)),
        "forwardSelect" => plain(forward_select(table, &parse_request(request)?)),
        "predict" => plain(predict(table, &parse_request(request)?)),
        "checkFeatures" => plain(check_features(table, &parse_request(request)?)),
        "listModels" => plain(list_models(table, &parse_request(request)?)),
        "fit" => plain(fit(table, &parse_request(request)?)),
        "importance" => plain(importance(table, &parse_request(request)?)),
        "learningCurve" => plain(learning_curve(table, &parse_request(request)?)),
        "permutationTest" => plain(permutation_test(table, &parse_request(request)?)),
        "study" => plain(study(&parse_request(request)?)),
        "coverage" => plain(coverage(&parse_request(request)?)),
        "comparisonStudy" => plain(comparison_study(&parse_request(request)?)),
        "simulate" => plain(simulate(&parse_request(request)?).map(|table| table.describe())),
        "trueFunction" => plain(true_function(&parse_request(request)?)),
        "summarize" => plain(summarize(&parse_request(request)?)),
        "wilcoxon" => plain(wilcoxon(&parse_request::<Vec<f64>>(request)?)),
        _ => panic!("there is no call {name}"),
    }
}

#[track_caller]
pub fn call(name: &str, table: &Table, request: &Value) -> Value {
    try_call(name, table, request).unwrap_or_else(|error| panic!("{name} refused {request}: {error}"))
}

/// A call that takes no table.
#[track_caller]
pub fn call_alone(name: &str, request: &Value) -> Value {
    call(name, &Table::default(), request)
}

/// `base` with further or changed fields.
pub fn with(base: &Value, changes: Value) -> Value {
    let mut changed = base.clone();
    changed.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    changed
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list"))
}

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

#[track_caller]
pub fn numbers(value: &Value) -> Vec<f64> {
    list(value).iter().map(number).collect()
}

pub fn rows(value: &Value) -> Vec<usize> {
    list(value).iter().map(|row| row.as_u64().unwrap() as usize).collect()
}

/// One field of each item of a list.
pub fn pluck(items: &Value, field: &str) -> Value {
    list(items).iter().map(|item| item[field].clone()).collect()
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn sd(values: &[f64]) -> f64 {
    let centre = mean(values);
    (values.iter().map(|value| (value - centre).powi(2)).sum::<f64>() / (values.len() - 1) as f64).sqrt()
}

pub fn warning_codes(result: &Value) -> Vec<&str> {
    list(&result["warnings"]).iter().map(|warning| warning["code"].as_str().unwrap()).collect()
}

#[track_caller]
pub fn assert_warns(result: &Value, code: &str) {
    let codes = warning_codes(result);
    assert_eq!(codes.iter().filter(|&&own| own == code).count(), 1, "wanted one {code} in {codes:?}");
}

/// Numbers, or lists of them, agree to `tolerance` times the larger of 1 and their size. Null never agrees.
#[track_caller]
pub fn assert_close(actual: &Value, expected: &Value, tolerance: f64, context: impl std::fmt::Display) {
    let flat = |value: &Value| -> Vec<f64> {
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        items.iter().map(|item| item.as_f64().unwrap_or(f64::NAN)).collect()
    };
    let (actual, expected) = (flat(actual), flat(expected));
    assert!(!expected.is_empty() && actual.len() == expected.len(), "{actual:?} is not {expected:?}: {context}");
    for (i, (actual, expected)) in actual.into_iter().zip(expected).enumerate() {
        let is_close = (actual - expected).abs() <= tolerance * expected.abs().max(1.0);
        assert!(is_close, "item {i} is {actual}, not {expected}: {context}");
    }
}

#[track_caller]
pub fn assert_within(actual: f64, expected: f64, margin: f64, context: impl std::fmt::Display) {
    assert!((actual - expected).abs() <= margin, "{actual} is not within {margin} of {expected}: {context}");
}

/// The call is refused for this reason, and names this field.
#[track_caller]
pub fn assert_refused(name: &str, table: &Table, request: &Value, reason: &str, path: &str) {
    let error = try_call(name, table, request).expect_err(reason);
    assert_eq!((error.reason.as_str(), error.path.as_str()), (reason, path), "{error}");
}

/// Standard normal numbers.
pub fn noise(n: usize, seed: u32) -> Vec<f64> {
    simulated(&json!({ "type": "noise", "features": 1 }), n, seed).column("x1").unwrap().values().to_vec()
}

/// A series whose every value keeps this share of the one before.
pub fn series(n: usize, memory: f64, seed: u32) -> Vec<f64> {
    let mut last = 0.0;
    let next = |shock: f64| {
        last = memory * last + shock;
        last
    };
    noise(n, seed).into_iter().map(next).collect()
}
