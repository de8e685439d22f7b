//! Columns from formulas, and tables drawn from them.

use crate::support::{assert_within, call, list, mean, sd, table};
use resample_lab::{AssessRequest, Result, Table, add_columns, parse_request, plan_assessment, simulate_formulas};
use serde_json::json;

fn rows() -> Table {
    table(
        &json!({ "x": [2.0, 0.0, null], "body weight": [8.0, 4.0, 1.0], "größe.2": [1.0, 1.0, 1.0], "kind": ["a", "b", "a"] }),
    )
}

fn simulated(formulas: &[&str], n: u32, rng: &str) -> Result<Table> {
    simulate_formulas(&parse_request(&json!({ "formulas": formulas, "n": n, "seed": 1, "rng": rng }))?)
}

#[test]
fn a_formula_means_what_it_does_on_paper() {
    for (formula, value) in [
        ("x - 2x^2", -6.0),
        ("x − 2x²", -6.0),
        ("x - 2 * x ** 2", -6.0),
        ("-x^2", -4.0),
        ("-x²", -4.0),
        ("2^-x", 0.25),
        ("2^3^x", 512.0),
        ("x^x²", 16.0),
        ("8 / x / 2", 2.0),
        ("1 - x - 3", -4.0),
        ("3(x + 1)²", 27.0),
        ("1 / (2x)", 0.25),
        ("2x / 8", 0.5),
        ("2exp(0) + 1e1 + .5", 12.5),
        ("LOG2(\"body weight\") × größe.2", 3.0),
        ("`body weight` ÷ x", 4.0),
        ("x + 1 >= 3", 1.0),
        ("sqrt ( abs(x - 6) )", 2.0),
        ("cos(2pi)", 1.0),
    ] {
        for (text, name) in [(formula.to_string(), formula), (format!(" my result = {formula} "), "my result")] {
            let made = add_columns(&rows(), &[&text]).unwrap_or_else(|error| panic!("{error}"));
            assert_eq!(made.column(name).unwrap().number(0), Some(value), "{text}");
        }
    }
}

#[test]
fn a_gap_stays_a_gap_and_an_undefined_value_becomes_one_with_a_warning() {
    let made = add_columns(&rows(), &["a = x^0", "b = x < 1", "c = 1 / (1 / x)"]).unwrap();
    let cells = |name: &str| (0..3).map(|row| made.column(name).unwrap().number(row)).collect::<Vec<_>>();
    assert_eq!(cells("a"), [Some(1.0), Some(1.0), None]);
    assert_eq!(cells("b"), [Some(0.0), Some(1.0), None]);
    assert_eq!(cells("c"), [Some(2.0), None, None]);
    let warnings = made.describe().warnings;
    assert_eq!((warnings.len(), warnings[0].column(), &warnings[0].values["rows"]), (1, Some("c"), &json!(1)));
}

#[test]
fn a_faulty_formula_is_refused_by_its_cause() {
    let deep = format!("{}x{}", "(".repeat(200), ")".repeat(200));
    for (formula, reason) in [
        ("y = 1/2x", "ambiguous-formula"),
        ("y = x^2x", "ambiguous-formula"),
        ("y = 1/-2x", "ambiguous-formula"),
        ("x != 3", "unreadable-formula"),
        ("y = body weight", "unreadable-formula"),
        ("y = 1,5 * x", "unreadable-formula"),
        ("y = x == 2", "unreadable-formula"),
        ("y = 1 < x < 3", "unreadable-formula"),
        ("y = x +", "unfinished-formula"),
        ("", "unfinished-formula"),
        ("y = z", "unknown-column"),
        ("y = x(2)", "unknown-function"),
        ("y = log(x, 2)", "wrong-arguments"),
        ("y = kind + 1", "category-in-formula"),
        ("x = 2x", "formula-name-taken"),
        ("y = x + noise", "random-formula"),
        (&deep, "over-limit"),
    ] {
        assert_eq!(add_columns(&rows(), &[formula]).unwrap_err().reason, reason, "{formula}");
    }
    assert!(add_columns(&rows(), &[&deep[51..350]]).is_ok());
    assert_eq!(simulated(&["y = log(x)"], 50, "r").unwrap_err().reason, "undefined-draws");
    assert_eq!(simulated(&["y = x", "x = uniform(0, 1)"], 50, "r").unwrap_err().reason, "used-too-early");
}

/// `set.seed(1); rnorm(200000)` and `default_rng(1).normal(size=200000)`; then `runif` and `uniform` from 2 to 5.
#[test]
fn a_simulation_takes_no_constant_for_a_random_column() {
    let table = simulated(&["x = 3", "y = 2πx + π"], 2, "r").unwrap();
    assert_eq!(table.column("y").unwrap().number(0), Some(7.0 * std::f64::consts::PI));
    for (formula, reason) in
        [("y = e^x", "ambiguous-e"), ("y = normal(0, -1)", "undefined-draws"), ("y = uniform(5, 1)", "undefined-draws")]
    {
        assert_eq!(simulated(&[formula], 9, "r").unwrap_err().reason, reason);
    }
}

#[test]
fn draws_are_those_of_r_and_numpy() {
    for (rng, first, last, sum, uniform) in [
        ("r", -0.6264538107423324, 1.2998040479845254, -121.45975497255706, 3.11637169891037),
        ("python", 0.345584192064786, -0.04415526720711728, -496.67869609618776, 4.851391088977806),
    ] {
        let drawn = simulated(&["z = noise"], 200_000, rng).unwrap();
        let z = drawn.column("z").unwrap().values();
        for (own, theirs) in [(z[0], first), (z[199_999], last), (z.iter().sum(), sum)] {
            assert_within(own, theirs, 1e-8, rng);
        }
        let drawn = simulated(&["u = uniform(2, 5)"], 2, rng).unwrap();
        assert_within(drawn.column("u").unwrap().values()[1], uniform, 1e-13, rng);
    }
}

/// Exercise 8 of chapter 5, as `cv.glm` and `LeaveOneOut` give it.
#[test]
fn the_textbooks_simulation_has_its_leave_one_out_errors() {
    for (rng, errors) in [("r", [7.2882, 0.9374, 0.9566, 0.9539]), ("python", [6.6330, 1.1229, 1.3018, 1.3324])] {
        let drawn = simulated(&["y = x − 2x² + noise"], 100, rng).unwrap();
        let models = json!([{ "type": "linear", "degree": [1, 2, 3, 4] }]);
        let request = json!({ "target": "y", "features": ["x"], "models": models, "scheme": { "method": "loo" } });
        for (candidate, error) in list(&call("crossValidate", &drawn, &request)["candidates"]).iter().zip(errors) {
            assert_within(candidate["error"].as_f64().unwrap(), error, 5e-5, rng);
        }
    }
}

#[test]
fn each_draw_has_its_distribution() {
    let drawn = simulated(&["a = normal(3, 2)", "b = coin(0.2)", "c = noise - noise"], 40_000, "default").unwrap();
    for (name, centre, spread) in [("a", 3.0, 2.0), ("b", 0.2, 0.4), ("c", 0.0, 2f64.sqrt())] {
        let values = drawn.column(name).unwrap().values();
        assert_within(mean(values), centre, 0.02 * spread, name);
        assert_within(sd(values), spread, 0.02 * spread, name);
    }
}

#[test]
fn what_a_formula_ties_to_the_target_is_no_feature() {
    let drawn = simulated(&["y = a + b + 3noise"], 200, "default").unwrap();
    let made = add_columns(&drawn, &["mixed = y + 9b", "twice = mixed * a", "square = a²"]).unwrap();
    let features = |target: &str| plan_assessment(&made, &AssessRequest::of(target)).unwrap().plan.features.unwrap();
    assert_eq!(features("y"), ["a", "b", "square"]);
    assert_eq!(features("mixed"), ["a", "square"]);
}
