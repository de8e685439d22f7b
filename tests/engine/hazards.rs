//! Splits that are not what their scheme promises are noticed, and sound ones raise no alarm.

use crate::support::*;
use serde_json::{Value, json};

/// Rows in consecutive groups of these sizes, with `pair` joining the groups two by two.
fn grouped(sizes: &[usize]) -> resample_lab::Table {
    let groups: Vec<usize> = sizes.iter().enumerate().flat_map(|(group, &size)| vec![group; size]).collect();
    let mut columns = mixed_columns(groups.len(), 1);
    columns["pair"] = groups.iter().map(|group| group / 2).collect();
    columns["row"] = (0..groups.len()).collect();
    columns["g"] = json!(groups);
    table(&columns)
}

fn two_models(scheme: Value) -> Value {
    let models = json!([{ "type": "linear", "degree": [1, 2] }]);
    json!({ "target": "y", "features": ["a"], "models": models, "scheme": scheme, "seed": 1 })
}

#[test]
fn repeats_of_one_split_are_no_more_evidence_than_one() {
    let data = grouped(&[4; 5]);
    for scheme in [json!({ "method": "kfold", "k": 5, "groups": "g" }), json!({ "method": "kfold", "k": 20 })] {
        let repeated = with(&scheme, json!({ "repeats": 10 }));
        let [once, often] = [&scheme, &repeated].map(|scheme| call("compare", &data, &two_models(scheme.clone())));
        assert_eq!((&often["correctedT"], &often["wilcoxon"]), (&once["correctedT"], &Value::Null));
        assert_eq!(list(&often["differences"]).len(), 10 * list(&once["differences"]).len());
        assert_eq!(warning_codes(&once), [""; 0]);
        assert_warns(&often, "identical-repeats");
        for listing in ["split", "describeSplits"] {
            assert_warns(&call(listing, &data, &json!({ "scheme": repeated, "seed": 1 })), "identical-repeats");
        }
    }
}

#[test]
fn each_different_repeat_counts_once() {
    let by_group = call("compare", &grouped(&[4; 5]), &two_models(json!({ "method": "loo", "groups": "g" })));
    let hold_outs = json!({ "method": "monteCarlo", "test": 0.2, "repeats": 100, "groups": "g" });
    let drawn = call("compare", &grouped(&[4; 5]), &two_models(hold_outs.clone()));
    assert_close(&drawn["correctedT"]["p"], &by_group["correctedT"]["p"], 1e-12, "p");
    assert_close(&pluck(&drawn["candidates"], "se"), &pluck(&by_group["candidates"], "se"), 1e-12, "se");
    assert!(number(&drawn["wilcoxon"]["p"]) >= 2.0 / 32.0);

    let listed = call("split", &grouped(&[4; 5]), &json!({ "scheme": hold_outs, "seed": 1 }));
    let custom =
        call("compare", &grouped(&[4; 5]), &two_models(json!({ "method": "custom", "splits": listed["splits"] })));
    assert_eq!(custom["correctedT"], drawn["correctedT"]);
    assert_eq!(pluck(&custom["candidates"], "se"), pluck(&drawn["candidates"], "se"));
    assert_warns(&custom, "identical-repeats");
    let growing = [8, 12].map(|end| json!({ "train": (0..end).collect::<Vec<_>>(), "test": [18, 19] }));
    let same_test = call("compare", &grouped(&[4; 5]), &two_models(json!({ "method": "custom", "splits": growing })));
    assert_eq!(warning_codes(&same_test), [""; 0]);

    // Four groups halve in three ways. Two of three groups are drawn in six ways that leave one out, and one alone in three.
    let halves = json!({ "method": "kfold", "k": 2, "repeats": 50, "groups": "g" });
    assert_eq!(call("compare", &grouped(&[6; 4]), &two_models(halves))["correctedT"]["df"], 3 * 2 - 1);
    let resamples = json!({ "method": "bootstrap", "repeats": 300, "groups": "g" });
    assert_eq!(call("compare", &grouped(&[8; 3]), &two_models(resamples))["correctedT"]["df"], 6 + 3 - 1);
}

#[test]
fn a_study_of_identical_repeats_says_why_it_has_no_wilcoxon() {
    let request = json!({
        "population": { "type": "twins" }, "n": 8, "datasets": 2, "seed": 1,
        "models": [{ "type": "knn", "k": [1, 3] }], "scheme": { "method": "kfold", "k": 8, "repeats": 8 },
    });
    let result = call_alone("comparisonStudy", &request);
    assert_eq!(result["wilcoxon"]["rate"], Value::Null);
    assert_warns(&result, "identical-repeats");

    let estimator = json!({ "type": "crossValidation", "scheme": request["scheme"] });
    let mut request = with(&request, json!({ "estimators": [estimator, estimator] }));
    request.as_object_mut().unwrap().remove("scheme");
    assert_warns(&call_alone("study", &request), "identical-repeats");
}

#[test]
fn whole_groups_far_from_the_size_asked_for() {
    let (lumpy, even) = (grouped(&[40, 30, 28, 2]), grouped(&[5; 20]));
    for scheme in [
        json!({ "method": "holdout", "test": 0.1, "groups": "g" }),
        json!({ "method": "monteCarlo", "test": 10, "repeats": 2, "groups": "g" }),
        json!({ "method": "kfold", "k": 4, "groups": "g" }),
    ] {
        let listing = json!({ "scheme": scheme, "seed": 1 });
        let statistic = with(&listing, json!({ "statistic": { "type": "mean", "column": "y" } }));
        for (name, request) in [
            ("split", &listing),
            ("replicate", &statistic),
            ("describeSplits", &listing),
            ("compare", &two_models(scheme)),
        ] {
            assert_warns(&call(name, &lumpy, request), "uneven-split");
            assert_eq!(warning_codes(&call(name, &even, request)), [""; 0]);
        }
    }
    let hold_out = two_models(json!({ "method": "holdout", "test": 0.1, "groups": "g" }));
    assert_warns(&call("predict", &lumpy, &hold_out), "uneven-split");
    let mut three_way = with(&hold_out, json!({ "validation": 2, "test": 20, "groups": "g" }));
    three_way.as_object_mut().unwrap().remove("scheme");
    assert_warns(&call("selectModel", &even, &three_way), "uneven-split");
    assert_eq!(warning_codes(&call("selectModel", &even, &with(&three_way, json!({ "validation": 20 })))), [""; 0]);
    assert_eq!(
        warning_codes(&call("compare", &lumpy, &two_models(json!({ "method": "loo", "groups": "g" })))),
        [""; 0]
    );
}

#[test]
fn inner_folds_that_ignore_groups_or_time() {
    let folds = |groups: Value| json!({ "method": "kfold", "k": 3, "groups": groups });
    let origins = |time: Value| json!({ "method": "rollingOrigin", "k": 2, "time": time });
    for (outer, inner, codes) in [
        (folds(json!("g")), folds(Value::Null), vec!["inner-ignores-groups"]),
        (folds(json!("pair")), folds(json!("g")), vec!["inner-ignores-groups"]),
        (
            json!({ "method": "loo", "groups": "g" }),
            json!({ "method": "loo", "groups": null }),
            vec!["inner-ignores-groups"],
        ),
        (json!({ "method": "loo", "groups": "g" }), json!({ "method": "loo" }), vec![]),
        (origins(json!("b")), json!({ "method": "kfold", "k": 3, "time": null }), vec!["inner-ignores-time"]),
        (origins(json!("b")), folds(Value::Null), vec![]),
        (origins(json!("b")), origins(Value::Null), vec!["inner-ignores-time"]),
        (folds(json!("g")), folds(json!("g")), vec![]),
        (folds(json!("g")), folds(json!("pair")), vec![]),
        (folds(json!("row")), folds(Value::Null), vec![]),
        (folds(Value::Null), folds(Value::Null), vec![]),
        (origins(json!("b")), origins(json!("b")), vec![]),
        (origins(json!("row")), origins(Value::Null), vec![]),
    ] {
        let tuned = json!({ "type": "tuned", "models": [{ "type": "linear", "degree": [0, 1] }], "scheme": inner });
        let request = with(&two_models(outer), json!({ "models": [tuned, tuned] }));
        assert_eq!(warning_codes(&call("crossValidate", &grouped(&[3; 24]), &request)), codes, "{request}");
    }
}
