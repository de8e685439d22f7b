//! A result has the same bits however its work is divided, and more work extends it.

use crate::support::*;
use proptest::prelude::*;
use resample_lab::*;
use serde_json::{Value, json};
use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::thread::ThreadId;

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// Three copies of the job run the units in a scrambled order, and a fourth absorbs their records. Threads give the same.
fn assert_division_changes_nothing<J: Job>(make: impl Fn() -> Result<J>, scramble: u32) {
    let (workers, mut collector) = ([0; 3].map(|_| make().unwrap()), make().unwrap());
    let key = |unit: usize| (unit as u32 + 1).wrapping_mul(scramble | 1).rotate_left(13).wrapping_mul(0x9e37_79b9);
    let mut units: Vec<usize> = (0..collector.units()).collect();
    assert!(units.len() > 2);
    units.sort_by_key(|&unit| key(unit));
    let mut records: Vec<_> = units.into_iter().map(|unit| (unit, workers[key(unit) as usize % 3].run(unit))).collect();
    records.sort_by_key(|(unit, _)| *unit);
    for (_, record) in records {
        // Asking for the result so far must not disturb the final one.
        collector.output();
        collector.absorb(record.unwrap());
    }
    let expected = json!(collector.output()).to_string();
    for threads in [1, 3] {
        let job = make().unwrap();
        assert_eq!(on_threads(threads, || json!(job.finish().unwrap()).to_string()), expected);
    }
}

fn modelling(classify: bool, seed: u32, rng: &str) -> Value {
    let knn = json!({ "type": "knn", "k": [1, 5] });
    let tuned = json!({ "type": "tuned", "models": [knn], "scheme": { "method": "kfold", "k": 3 } });
    let (target, loss, own) = if classify { ("two", "log", "logistic") } else { ("y", "squared", "linear") };
    let models = json!([{ "type": own, "degree": [1, 2] }, knn, { "type": "tree", "maxLeaves": 4 }, { "type": "forest", "trees": [2, 5] }, { "type": "boost", "trees": 4 }, tuned]);
    json!({ "target": target, "features": ["a", "site"], "models": models, "loss": loss, "seed": seed, "rng": rng })
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn calls_on_a_table(seed: u32, scramble: u32, classify: bool, rng in prop::sample::select(&["default", "r", "python"][..])) {
        let (data, base) = (table(&mixed_columns(40, seed)), modelling(classify, seed, rng));
        for scheme in [
            json!({ "method": "kfold", "k": 4, "repeats": 3 }),
            json!({ "method": "monteCarlo", "test": 0.3, "repeats": 6 }),
            json!({ "method": "bootstrap", "repeats": 6 }),
            json!({ "method": "rollingOrigin", "k": 3 }),
            json!({ "method": "loo" }),
        ] {
            let request = with(&base, json!({ "scheme": scheme, "keep": ["predictions", "runningErrors"] }));
            assert_division_changes_nothing(|| CrossValidation::new(&data, &parse_request(&request)?), scramble);
            let pair = with(&request, json!({ "models": [base["models"][0]] }));
            if scheme["method"] != "loo" {
                assert_division_changes_nothing(|| Comparison::new(&data, &parse_request(&pair)?), scramble);
            }
        }
        let request = with(&base, json!({ "repeats": 8 }));
        assert_division_changes_nothing(|| BootstrapError::new(&data, &parse_request(&request)?), scramble);
        let request = with(&request, json!({ "validation": 8, "test": 8 }));
        assert_division_changes_nothing(|| ModelSelection::new(&data, &parse_request(&request)?), scramble);
        let statistic = json!({ "type": "correlation", "x": "a", "y": "y" });
        let request = json!({ "statistic": statistic, "repeats": 3000, "seed": seed, "rng": rng });
        assert_division_changes_nothing(|| Bootstrap::new(&data, &parse_request(&request)?), scramble);
    }

    #[test]
    fn calls_after_choosing(seed: u32, scramble: u32, classify: bool) {
        let mut columns = mixed_columns(40, seed);
        (columns["a"][3], columns["site"][8]) = (Value::Null, Value::Null);
        let data = table(&columns);
        let (own, metric) = if classify { (json!({ "type": "boost", "trees": 3 }), "auc") } else { (json!({ "type": "lasso", "lambda": 0.1 }), "r2") };
        for model in [own, json!({ "type": "forest", "trees": 4 })] {
            let fields = json!({ "models": [model], "missing": "impute", "metrics": [metric], "scheme": { "method": "kfold", "k": 4 } });
            let request = with(&modelling(classify, seed, "default"), fields);
            assert_division_changes_nothing(|| Fitting::new(&data, &parse_request(&request)?), scramble);
            assert_division_changes_nothing(|| Importance::new(&data, &parse_request(&request)?), scramble);
            let request = with(&request, json!({ "sizes": [12, 1] }));
            assert_division_changes_nothing(|| LearningCurve::new(&data, &parse_request(&request)?), scramble);
        }
    }

    #[test]
    fn inference(seed: u32, scramble: u32) {
        let data = table(&mixed_columns(200, seed));
        let request = json!({ "statistic": { "type": "difference", "column": "y", "by": "two" }, "repeats": 600, "seed": seed });
        assert_division_changes_nothing(|| PermutationTest::new(&data, &parse_request(&request)?), scramble);
        let in_blocks = with(&request, json!({ "block": { "type": "stationary" } }));
        assert_division_changes_nothing(|| Bootstrap::new(&data, &parse_request(&in_blocks)?), scramble);
        let logistic = with(&request, json!({ "statistic": { "type": "coefficients", "target": "two", "features": ["a"] }, "repeats": 200 }));
        assert_division_changes_nothing(|| Bootstrap::new(&data, &parse_request(&logistic)?), scramble);
    }

    #[test]
    fn studies(seed: u32, scramble: u32) {
        let base = json!({ "population": { "type": "twins" }, "n": 20, "datasets": 5, "seed": seed });
        let (models, scheme) = (json!([{ "type": "knn", "k": [1, 4] }]), json!({ "method": "kfold", "k": 3, "repeats": 3 }));
        let estimators =
            json!([{ "type": "crossValidation", "scheme": scheme }, { "type": "bootstrap", "estimate": "e632", "repeats": 5 }]);
        let request = with(&base, json!({ "models": models, "estimators": estimators }));
        assert_division_changes_nothing(|| Study::new(&parse_request(&request)?), scramble);
        let request = with(&base, json!({ "models": models, "scheme": scheme }));
        assert_division_changes_nothing(|| ComparisonStudy::new(&parse_request(&request)?), scramble);
        let statistic = json!({ "type": "portfolio", "x": "X", "y": "Y" });
        let request = with(&base, json!({ "population": { "type": "returns" }, "statistic": statistic, "repeats": 50 }));
        assert_division_changes_nothing(|| Coverage::new(&parse_request(&request)?), scramble);
    }

    /// R's `boot` interleaves its draws, so its stream is exempt.
    #[test]
    fn raising_repeats_keeps_the_earlier_ones(seed: u32, fewer in 1..900usize, python: bool) {
        let (data, rng) = (table(&mixed_columns(50, 1)), if python { "python" } else { "default" });
        let replicates = |repeats: usize| {
            let request = json!({ "statistic": { "type": "mean", "column": "y" }, "repeats": repeats, "seed": seed, "rng": rng });
            numbers(&call("bootstrap", &data, &request)["terms"][0]["replicates"])
        };
        assert_eq!(replicates(fewer), replicates(1500)[..fewer]);
        for scheme in [json!({ "method": "kfold", "k": 3 }), json!({ "method": "monteCarlo", "test": 5 })] {
            let [few, many] = [2, 5].map(|repeats| {
                let request = json!({ "scheme": with(&scheme, json!({ "repeats": repeats })), "seed": seed, "rng": rng });
                call("split", &data, &request)
            });
            assert!(list(&many["splits"]).starts_with(list(&few["splits"])));
        }
    }
}

#[test]
fn closed_form_rows_span_several_units() {
    let data = table(&mixed_columns(2049, 1));
    let request = json!({ "target": "y", "features": ["a"], "models": [{ "type": "linear" }], "scheme": { "method": "loo" }, "seed": 0 });
    assert_division_changes_nothing(|| CrossValidation::new(&data, &parse_request(&request)?), 5);
    let [closed, refitted] =
        [true, false].map(|on| call("crossValidate", &data, &with(&request, json!({ "shortcut": on }))));
    assert_close(&closed["candidates"][0]["foldErrors"], &refitted["candidates"][0]["foldErrors"], 1e-10, "rows");
}

#[test]
fn the_echoed_seed_repeats_an_unseeded_call() {
    let (data, request) = (table(&mixed_columns(30, 1)), json!({ "scheme": { "method": "kfold", "k": 5 } }));
    let first = call("split", &data, &request);
    assert_eq!(call("split", &data, &with(&request, json!({ "seed": first["seed"] }))), first);
}

#[test]
fn a_drawn_seed_is_one_that_r_accepts() {
    let (data, request) = (table(&mixed_columns(4, 1)), json!({ "scheme": { "method": "loo" }, "rng": "r" }));
    assert!((0..40).all(|_| number(&call("split", &data, &request)["seed"]) <= f64::from(i32::MAX)));
}

#[test]
fn a_long_unit_pauses_after_every_tree_even_inside_a_tuner_that_imputes() {
    let mut columns = mixed_columns(40, 1);
    columns["a"][0] = Value::Null;
    let two_folds = json!({ "method": "kfold", "k": 2 });
    for kind in ["forest", "boost"] {
        let tuned = json!({ "type": "tuned", "models": [{ "type": kind, "trees": 20 }], "scheme": two_folds });
        let request =
            json!({ "target": "y", "features": ["a"], "models": [tuned], "missing": "impute", "scheme": two_folds });
        let job = CrossValidation::new(&table(&columns), &parse_request(&request).unwrap()).unwrap();
        let mut work = job.run_in_stages(1);
        let pauses = (0..).take_while(|_| learn::next_stage(work.as_mut()).is_none()).count();
        assert!(pauses >= 3 * 20, "{kind} paused {pauses} times");
    }
}

/// Notes the threads that fit it, and lingers so that another gets a turn.
#[derive(Clone, Default)]
struct Lingering(Arc<Mutex<HashSet<ThreadId>>>);

impl learn::Learner for Lingering {
    fn prepare(&self, _: &learn::Data) -> Result<Box<dyn learn::Prepared>> {
        Ok(Box::new(self.clone()))
    }
}

impl learn::Prepared for Lingering {
    fn fit(&self, _: &learn::Sample, _: learn::Seed) -> Result<Box<dyn learn::Fitted>> {
        self.0.lock().unwrap().insert(std::thread::current().id());
        std::thread::sleep(std::time::Duration::from_millis(20));
        Ok(Box::new(self.clone()))
    }
}

impl learn::Fitted for Lingering {
    fn predict(&self, rows: learn::Rows) -> Result<Vec<learn::Predictions>> {
        Ok(vec![learn::Predictions::numbers(vec![0.0; rows.count()])])
    }
}

#[test]
fn the_models_of_one_split_are_fitted_side_by_side() {
    let learner = Lingering::default();
    let request = CrossValidateRequest {
        target: "y".into(),
        models: vec![Model::custom("lingering", learner.clone()); 30],
        scheme: Scheme::holdout(0.5),
        ..Default::default()
    };
    let data = table(&mixed_columns(20, 1));
    on_threads(4, || cross_validate(&data, &request)).unwrap();
    // The job has only two units.
    assert!(learner.0.lock().unwrap().len() > 2);
}

#[test]
fn another_thread_follows_a_job_and_stops_it_within_a_unit() {
    let models = json!([{ "type": "baseline" }, { "type": "forest", "trees": 20_000 }]);
    let request =
        json!({ "target": "y", "features": ["a"], "models": models, "scheme": { "method": "kfold", "k": 40 } });
    let mut job = CrossValidation::new(&table(&mixed_columns(200, 1)), &parse_request(&request).unwrap()).unwrap();
    let control = learn::Control::default();
    std::thread::scope(|scope| {
        let running = scope.spawn(|| on_threads(2, || job.run_all(&control)));
        std::thread::sleep(std::time::Duration::from_millis(5));
        control.stop();
        assert_eq!(running.join().unwrap().unwrap_err().reason, "stopped");
    });
    assert_eq!(control.units_done(), 0);
}

#[test]
fn fitted_models_can_be_shared_among_threads() {
    let data = table(&mixed_columns(60, 1));
    let model = fit_plan(&data, &AssessRequest { seed: Some(1), ..AssessRequest::of("y") }).unwrap();
    let predict = || json!(model.predict(&data, &PredictOptions { level: Some(0.8), ..Default::default() }).unwrap());
    let [first, second] =
        std::thread::scope(|scope| [0, 1].map(|_| scope.spawn(predict)).map(|own| own.join().unwrap()));
    assert_eq!(first, second);
}
