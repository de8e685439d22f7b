//! The block bootstrap.

use crate::support::*;
use resample_lab::*;
use serde_json::{Value, json};

fn request(block: Value) -> Value {
    json!({ "statistic": { "type": "mean", "column": "y" }, "repeats": 6000, "block": block, "seed": 1 })
}

#[test]
fn the_variance_of_a_mean_is_what_theory_gives() {
    let (n, length) = (120, 8);
    let y = series(n, 0.8, 1);
    let centre = mean(&y);
    let circular =
        |lag: usize| mean(&(0..n).map(|t| (y[t] - centre) * (y[(t + lag) % n] - centre)).collect::<Vec<_>>());
    // The chance that two rows so far apart in a resample are of one block, times how many such pairs there are.
    let weights: [(&str, &dyn Fn(f64) -> f64); 2] = [
        ("circular", &|lag| (1.0 - lag / length as f64).max(0.0)),
        ("stationary", &|lag| (1.0 - lag / n as f64) * (1.0 - 1.0 / length as f64).powf(lag)),
    ];
    for (kind, weight) in weights {
        let variance =
            (circular(0) + 2.0 * (1..n).map(|lag| weight(lag as f64) * circular(lag)).sum::<f64>()) / n as f64;
        let result = call("bootstrap", &table(&json!({ "y": y })), &request(json!({ "type": kind, "length": length })));
        assert_within(number(&result["terms"][0]["se"]) / variance.sqrt(), 1.0, 0.03, kind);
        assert!(result["terms"][0]["bca"].is_null());
        assert_eq!(result["warnings"], json!([]));
    }
}

#[test]
fn time_restores_the_order_of_a_shuffled_file() {
    let columns = json!({ "y": series(101, 0.8, 2), "t": (0..101).collect::<Vec<_>>() });
    let shuffled = take(&columns, &(0..101).map(|row| row * 37 % 101).collect::<Vec<_>>());
    let request = request(json!({ "type": "stationary" }));
    let in_order = call("bootstrap", &table(&columns), &request);
    let by_time = call("bootstrap", &table(&shuffled), &with(&request, json!({ "time": "t" })));
    assert_close(&by_time["blockLength"], &in_order["blockLength"], 1e-9, "length");
    assert_close(&by_time["terms"][0]["replicates"], &in_order["terms"][0]["replicates"], 1e-12, "replicates");
}

#[test]
fn an_own_statistic_gets_its_rows_in_the_order_drawn() {
    let data = table(&json!({ "y": noise(60, 1) }));
    let runs_on = |rows: &[u32]| rows.windows(2).filter(|pair| (pair[0] + 1) % 60 == pair[1]).count() as f64;
    let block = Some(Block { kind: BlockType::Circular, length: Some(10.0), ..Default::default() });
    let request = BootstrapRequest {
        statistic: Statistic::custom("runs", runs_on),
        repeats: 50,
        block,
        seed: Some(1),
        ..Default::default()
    };
    let term = bootstrap(&data, &request).unwrap().terms.remove(0);
    assert!(term.estimate == Some(59.0) && term.replicates.iter().all(|&steps| steps >= 54.0));
}

#[test]
fn bad_blocks_name_their_field() {
    let data = table(&json!({ "y": noise(30, 1), "g": vec![1; 30] }));
    let circular = |length: f64| request(json!({ "type": "circular", "length": length }));
    for (request, reason, path) in [
        (circular(30.0), "out-of-range", "block.length"),
        (circular(2.5), "fractional-block", "block.length"),
        (request(json!({ "type": "moving" })), "unknown-choice", "block.type"),
        (with(&circular(3.0), json!({ "strata": "g" })), "blocks-with-roles", "block"),
        (with(&circular(3.0), json!({ "rng": "python" })), "only-default-rng", "rng"),
        (with(&request(Value::Null), json!({ "time": "g" })), "time-without-block", "time"),
    ] {
        assert_refused("bootstrap", &data, &request, reason, path);
    }
    assert_warns(&call("bootstrap", &data, &circular(10.0)), "thin-evidence");
}
