//! The last value, a horizon and a window.

use crate::support::*;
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
    let shuffling = with(&folds, json!({ "time": null }));
    assert_refused(
        "crossValidate",
        &data,
        &with(&request, tuned(&shuffling)),
        "needs-time-order",
        "models[0].models[0]",
    );
    assert!(call("crossValidate", &data, &with(&request, tuned(&rolling)))["candidates"][0]["error"].is_number());
}

#[test]
fn persistence_repeats_its_feature() {
    let data = table(&json!({ "before": [1, 2, 4, 7, 11, 16], "y": [2, 4, 7, 11, 16, 22] }));
    let scheme = json!({ "method": "custom", "splits": [{ "train": [0, 1, 2, 3], "test": [4, 5] }] });
    let models = json!([{ "type": "persistence", "features": ["before"] }]);
    let request = json!({ "target": "y", "models": models, "scheme": scheme, "loss": "absolute" });
    assert_eq!(call("crossValidate", &data, &request)["candidates"][0]["error"], 5.5);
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
