//! The last value, a horizon and a window.

use crate::support::*;
use resample_lab::*;
use serde_json::json;

#[test]
fn the_last_value_is_the_latest_by_time_and_not_by_row() {
    let data = table(&json!({ "t": [5, 1, 4, 2, 3], "y": [50, 10, 40, 20, 30], "class": ["b", "a", "b", "b", "a"] }));
    let scheme = json!({ "method": "rollingOrigin", "k": 2, "horizon": 1, "time": "t" });
    let request =
        json!({ "target": "y", "models": [{ "type": "lastValue" }], "scheme": scheme, "keep": ["predictions"] });
    let predictions = |request| call("crossValidate", &data, &request)["candidates"][0]["predictions"].clone();
    assert_eq!(predictions(with(&request, json!({ "target": "class" }))), json!([1.0, null, 0.0, null, null]));
    assert_eq!(predictions(request), json!([40.0, null, 30.0, null, null]));
}

#[test]
fn the_last_value_needs_a_scheme_that_keeps_time() {
    let data = table(&json!({ "y": noise(30, 1) }));
    let (folds, rolling) = (json!({ "method": "kfold", "k": 3 }), json!({ "method": "rollingOrigin", "k": 3 }));
    let request = json!({ "target": "y", "models": [{ "type": "lastValue" }], "scheme": folds });
    assert_refused("crossValidate", &data, &request, "needs-time-order", "models[0]");
    let tuned = |scheme| json!({ "scheme": rolling, "models": [{ "type": "tuned", "models": request["models"], "scheme": scheme }] });
    assert_refused("crossValidate", &data, &with(&request, tuned(&folds)), "needs-time-order", "models[0].models[0]");
    assert!(call("crossValidate", &data, &with(&request, tuned(&rolling)))["candidates"][0]["error"].is_number());
}

#[test]
fn a_window_never_parts_rows_of_one_time() {
    let data = table(&json!({ "t": (0..12).map(|row| row / 3).collect::<Vec<_>>() }));
    let request = |changes| json!({ "scheme": with(&json!({ "method": "rollingOrigin", "k": 1, "horizon": 3, "time": "t" }), changes) });
    assert_eq!(
        call("split", &data, &request(json!({ "window": 8 })))["splits"],
        json!([{ "train": [3, 4, 5, 6, 7, 8], "test": [9, 10, 11] }])
    );
    assert_refused("split", &data, &request(json!({ "window": 2 })), "narrow-window", "scheme.window");
    assert_refused("split", &data, &request(json!({ "k": 4 })), "bad-horizon", "scheme.horizon");
    assert_refused("split", &data, &request(json!({ "horizon": 0 })), "bad-horizon", "scheme.horizon");
}

/// These variants have gained options in JSON, but a Rust program may write them out with their released fields.
#[test]
fn released_variants_mean_what_their_json_means() {
    let data = table(&mixed_columns(40, 1));
    let scheme = Scheme::RollingOrigin { k: 3, gap: Some(1), time: Some("c".into()) };
    let model =
        Model::Tuned { models: vec![Model::knn([1, 3])], scheme: scheme.clone(), rule: Rule::Min, features: None };
    let as_json = json!({ "target": "y", "features": ["a"], "models": [model], "scheme": scheme, "seed": 1 });
    let parsed: CrossValidateRequest = parse_request(&as_json).unwrap();
    assert_eq!((&parsed.models[0], &parsed.scheme), (&model, &scheme));
    let written = CrossValidateRequest { models: vec![model], scheme, ..parse_request(&as_json).unwrap() };
    assert_eq!(json!(cross_validate(&data, &written).unwrap()), call("crossValidate", &data, &as_json));

    let statistic = Statistic::Difference { column: "y".into(), by: "two".into() };
    let as_json = json!({ "statistic": statistic, "repeats": 20, "seed": 1 });
    assert_eq!(parse_request::<BootstrapRequest>(&as_json).unwrap().statistic, statistic);
    let written = BootstrapRequest { statistic, ..parse_request(&as_json).unwrap() };
    assert_eq!(json!(bootstrap(&data, &written).unwrap()), call("bootstrap", &data, &as_json));
}
