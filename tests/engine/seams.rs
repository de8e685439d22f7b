//! A learner, step or metric of the caller's own gets what a built-in one gets.

use crate::support::*;
use resample_lab::learn::{
    self, Data, Fitted, Learner, Metric, Predictions, Prepared, Rows, Sample, Seed, Smoother, Target, Task, Transform,
};
use resample_lab::*;
use serde_json::{Value, json};

/// Predicts one number, from the training targets and the seed.
#[derive(Clone, Copy)]
struct Flat(fn(&[f64], Seed) -> Result<f64>);

struct PreparedFlat(Flat, Data);

struct Level(f64);

const MEAN: Flat = Flat(|targets, _| Ok(mean(targets)));

impl Learner for Flat {
    fn prepare(&self, data: &Data) -> Result<Box<dyn Prepared>> {
        Ok(Box::new(PreparedFlat(*self, data.clone())))
    }
}

impl Prepared for PreparedFlat {
    fn fit(&self, train: &Sample, seed: Seed) -> Result<Box<dyn Fitted>> {
        let targets: Vec<f64> = train.copies().iter().map(|&row| self.1.targets()[row as usize]).collect();
        Ok(Box::new(Level(self.0.0(&targets, seed)?)))
    }
}

impl Fitted for Level {
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
        Ok(vec![Predictions::numbers(vec![self.0; rows.count()])])
    }
}

/// Fills the first feature's gaps with its training mean, or else leaves them.
struct FillGaps(bool);

impl learn::Step for FillGaps {
    fn fit(&self, data: &Data, train: &Sample) -> Result<Box<dyn Transform>> {
        let values = train.copies().into_iter().map(|row| data.feature(0)[row as usize]);
        let known: Vec<f64> = values.filter(|value| !value.is_nan()).collect();
        Ok(Box::new(Level(if self.0 { mean(&known) } else { f64::NAN })))
    }

    fn accepts_gaps(&self) -> bool {
        true
    }
}

impl Transform for Level {
    fn apply(&self, features: &Table) -> Result<Table> {
        let filled =
            |column: &Column| Column::numbers((0..features.rows()).map(|row| column.number(row).or(Some(self.0))));
        Table::from_columns(features.columns().map(|(name, column)| (name, filled(column))))
    }
}

fn request(target: &str, models: Vec<Model>, scheme: Scheme) -> CrossValidateRequest {
    CrossValidateRequest {
        target: target.into(),
        features: vec!["a".into()],
        models,
        scheme,
        seed: Some(7),
        ..Default::default()
    }
}

fn validated(columns: &Value, request: &CrossValidateRequest) -> Value {
    json!(cross_validate(&table(columns), request).unwrap())
}

#[test]
fn an_own_mean_equals_the_baseline_in_every_scheme_and_composition() {
    let columns = mixed_columns(40, 1);
    let wrappers: [fn(Model) -> Model; 3] = [
        |model| model,
        |model| Model::tuned([model, Model::knn([1])], Scheme::kfold(3), Rule::Min),
        |model| Model::screened(1, model),
    ];
    for scheme in [Scheme::holdout(0.3), Scheme::loo(), Scheme::bootstrap(5), Scheme::rolling_origin(3)] {
        for wrap in wrappers {
            let models = vec![wrap(Model::custom("mean", MEAN)), wrap(Model::baseline()), Model::linear([1])];
            let errors = pluck(&validated(&columns, &request("y", models, scheme.clone()))["candidates"], "foldErrors");
            assert_close(&errors[0], &errors[1], 1e-12, format!("{scheme:?}"));
        }
    }
}

#[test]
fn a_learner_gets_the_seed_and_predicts_new_rows() {
    let models = vec![Model::custom("seed", Flat(|_, seed| Ok(seed.value().into())))];
    let grid = Some(Grid { points: 3, ..Default::default() });
    let request = PredictRequest {
        target: "y".into(),
        features: vec!["a".into()],
        models,
        grid,
        seed: Some(7),
        ..Default::default()
    };
    let result = json!(predict(&table(&mixed_columns(10, 1)), &request).unwrap());
    assert_eq!(result["candidates"][0]["grid"], json!([7.0, 7.0, 7.0]));
    assert_eq!(result["candidates"][0]["model"], json!({ "type": "custom", "fit": "seed" }));
}

#[test]
fn a_learners_error_stops_the_call_and_names_it() {
    let failing = Model::custom("failing", Flat(|_, _| Err(Error::custom("No {path} licence."))));
    let tuned = Model::tuned([Model::baseline(), failing], Scheme::kfold(2), Rule::Min);
    let error =
        cross_validate(&table(&mixed_columns(10, 1)), &request("y", vec![tuned], Scheme::kfold(2))).unwrap_err();
    assert_eq!((error.path.as_str(), error.message.as_str()), ("models[0].models[1]", "No {path} licence."));
}

#[test]
fn an_own_learner_can_be_fitted_outside_a_request() {
    let data = Data::new(&table(&json!({ "a": [1, 2, 3], "y": [2, 4, 9] })), "y", &["a"]).unwrap();
    let fitted = MEAN.prepare(&data).unwrap().fit(&Sample::all(data.rows()), Seed::new(1)).unwrap();
    assert_eq!(fitted.predict(Rows::of(&table(&json!({ "a": [7, 8] })))).unwrap()[0].values(), [5.0, 5.0]);
}

#[test]
fn a_learners_error_in_one_fold_of_a_pipeline_stops_the_call() {
    struct Picky;
    impl Learner for Picky {
        fn prepare(&self, data: &Data) -> Result<Box<dyn Prepared>> {
            // The mean of all rows fills the gap with 2.
            if data.feature(0)[3] == 2.0 { MEAN.prepare(data) } else { Err(Error::custom("Not this fold.")) }
        }
    }
    let models = vec![Model::pipeline("fill", FillGaps(true), Model::custom("picky", Picky))];
    let rows = table(&json!({ "a": [1, 2, 3, null], "y": [2, 4, 6, 5] }));
    assert_eq!(cross_validate(&rows, &request("y", models, Scheme::loo())).unwrap_err().message, "Not this fold.");
}

#[test]
fn a_failed_fit_is_named_and_leaves_no_metric() {
    struct Rowcount;
    impl Metric for Rowcount {
        fn score(&self, _: &Predictions, target: Target, _: &[f64]) -> f64 {
            target.values.len() as f64
        }
    }
    let models = vec![Model::custom("mine", Flat(|_, _| Ok(f64::NAN)))];
    let metrics = vec![NamedMetric::custom("rows", Rowcount)];
    let result =
        validated(&mixed_columns(10, 1), &CrossValidateRequest { metrics, ..request("y", models, Scheme::kfold(2)) });
    assert_eq!(result["candidates"][0]["metrics"]["rows"]["pooled"], Value::Null);
    assert_eq!(result["warnings"][0]["values"]["models"], json!(["mine"]));
}

#[test]
fn scores_that_are_not_probabilities_are_refused() {
    #[derive(Clone, Copy)]
    struct Always([f64; 2]);
    impl Learner for Always {
        fn prepare(&self, _: &Data) -> Result<Box<dyn Prepared>> {
            Ok(Box::new(*self))
        }
    }
    impl Prepared for Always {
        fn fit(&self, _: &Sample, _: Seed) -> Result<Box<dyn Fitted>> {
            Ok(Box::new(*self))
        }
    }
    impl Fitted for Always {
        fn predict(&self, rows: Rows) -> Result<Vec<Predictions>> {
            Ok(vec![Predictions::classes(self.0.repeat(rows.count()), 2)])
        }
    }
    let reason = |scores| {
        let request = request("two", vec![Model::custom("always", Always(scores))], Scheme::kfold(2));
        cross_validate(&table(&mixed_columns(20, 1)), &request).err().map(|error| error.reason)
    };
    for scores in [[3.0, 7.0], [-0.5, 1.5], [0.2, 0.2]] {
        assert_eq!(reason(scores).as_deref(), Some("not-probabilities"), "{scores:?}");
    }
    assert_eq!([reason([0.3, 0.7]), reason([f64::NAN; 2])], [None, None]);
}

#[test]
fn numbers_for_a_target_of_classes_are_refused() {
    let request = request("two", vec![Model::custom("mean", MEAN)], Scheme::kfold(2));
    assert_eq!(cross_validate(&table(&mixed_columns(20, 1)), &request).unwrap_err().reason, "wrong-predictions");
}

#[test]
fn an_own_shortcut_serves_leave_one_out() {
    struct Smoothed(Option<Data>);
    impl Learner for Smoothed {
        fn prepare(&self, data: &Data) -> Result<Box<dyn Prepared>> {
            Ok(Box::new(Self(Some(data.clone()))))
        }
    }
    impl Prepared for Smoothed {
        fn fit(&self, _: &Sample, _: Seed) -> Result<Box<dyn Fitted>> {
            Err(Error::custom("It was refitted."))
        }
        fn has_shortcut(&self) -> bool {
            true
        }
        fn smooth(&self) -> Vec<Smoother> {
            let y = self.0.as_ref().unwrap().targets();
            vec![Smoother::new(vec![mean(y); y.len()], vec![1.0 / y.len() as f64; y.len()], y)]
        }
    }
    let models = vec![Model::custom("mean", Smoothed(None)), Model::baseline()];
    let errors =
        pluck(&validated(&mixed_columns(20, 1), &request("y", models, Scheme::loo()))["candidates"], "foldErrors");
    assert_close(&errors[0], &errors[1], 1e-12, "the mean");
}

#[test]
fn a_step_fills_gaps_from_its_training_rows_alone() {
    let columns = json!({ "a": [1, 2, 3, null, 100], "y": [2, 4, 6, 5, 0] });
    let scheme = Scheme::from_splits([RowSplit { train: vec![0, 1, 2], test: vec![3] }]);
    let filling = |fills| Model::pipeline("fill", FillGaps(fills), Model::linear([1]));
    let result = validated(&columns, &request("y", vec![Model::baseline(), filling(true)], scheme.clone()));
    // The gap becomes 2, and y = 2a predicts 4 for it.
    assert_close(&result["candidates"][1]["error"], &json!(1), 1e-12, "filled");
    assert_eq!(result["rows"], 5);

    let error = cross_validate(&table(&columns), &request("y", vec![filling(false)], scheme)).unwrap_err();
    assert_eq!((error.reason.as_str(), error.path.as_str()), ("gap-after-step", "models[0]"));
    // Candidates are compared on the same rows.
    let beside = validated(&columns, &request("y", vec![filling(true), Model::linear([1])], Scheme::loo()));
    assert_eq!(beside["droppedRows"], json!([3]));
}

#[test]
fn predict_keeps_the_rows_whose_gaps_a_step_fills() {
    let models = vec![Model::pipeline("fill", FillGaps(true), Model::linear([1]))];
    let request = PredictRequest { target: "y".into(), features: vec!["a".into()], models, ..Default::default() };
    let result = predict(&table(&json!({ "a": [1, 2, 3, null], "y": [2, 4, 6, 4] })), &request).unwrap();
    assert_close(&json!(result.candidates[0].fitted), &json!([2, 4, 6, 4]), 1e-12, "fitted");
}

#[test]
fn a_tuner_after_a_step_reports_its_choices() {
    let tuned = Model::tuned([Model::baseline(), Model::linear([1])], Scheme::kfold(3), Rule::Min);
    let result = validated(&mixed_columns(60, 1), &request("y", vec![Model::screened(1, tuned)], Scheme::kfold(2)));
    assert_eq!(pluck(&pluck(&result["candidates"][0]["choices"], "model"), "type"), json!(["linear", "linear"]));
}

#[test]
fn a_loss_as_a_metric_repeats_the_error() {
    for scheme in [Scheme::repeated_kfold(4, 2), Scheme::loo()] {
        let metrics = vec![NamedMetric::custom("mse", Loss::Squared), NamedMetric::Rmse];
        let request = CrossValidateRequest { metrics, ..request("y", vec![Model::linear([2])], scheme) };
        let own = &validated(&mixed_columns(30, 1), &request)["candidates"][0];
        for (metric, loss) in [("folds", "foldErrors"), ("mean", "meanOfFolds"), ("pooled", "error")] {
            assert_close(&own["metrics"]["mse"][metric], &own[loss], 1e-12, metric);
        }
        assert_close(&own["metrics"]["rmse"]["pooled"], &json!(number(&own["error"]).sqrt()), 1e-12, "rmse");
        assert_eq!(own["predictions"], json!([]));
    }
}

#[test]
fn auc_is_the_share_of_ordered_pairs_with_ties_as_half() {
    struct AllPairs;
    impl Metric for AllPairs {
        fn score(&self, predictions: &Predictions, Target { values, task, .. }: Target, _: &[f64]) -> f64 {
            let of_class = |class: usize| {
                let scores = |is_in: bool| {
                    (0..values.len())
                        .filter(move |&i| (values[i] == class as f64) == is_in)
                        .map(move |i| predictions.probabilities_of(i)[class])
                };
                let pairs =
                    scores(true).flat_map(|a| scores(false).map(move |b| f64::from(a > b) + f64::from(a == b) / 2.0));
                mean(&pairs.collect::<Vec<_>>())
            };
            mean(&(0..task.classes()).map(of_class).collect::<Vec<_>>())
        }
        fn suits(&self, task: Task) -> bool {
            !task.is_regression()
        }
    }
    for target in ["two", "three"] {
        let metrics = vec![NamedMetric::Auc, NamedMetric::custom("pairs", AllPairs)];
        let models = vec![Model::baseline(), Model::knn([4]), Model::lda()];
        let result = validated(
            &mixed_columns(90, 1),
            &CrossValidateRequest { metrics, ..request(target, models, Scheme::kfold(3)) },
        );
        let metrics = pluck(&result["candidates"], "metrics");
        assert_eq!(metrics[0]["auc"]["mean"], 0.5);
        for (own, field) in list(&metrics).iter().flat_map(|own| ["folds", "pooled"].map(|field| (own, field))) {
            assert_close(&own["auc"][field], &own["pairs"][field], 1e-12, target);
        }
    }
}

#[test]
fn auc_of_single_rows_is_only_pooled() {
    let request =
        CrossValidateRequest { metrics: vec![NamedMetric::Auc], ..request("two", vec![Model::lda()], Scheme::loo()) };
    let auc = &validated(&mixed_columns(60, 1), &request)["candidates"][0]["metrics"]["auc"];
    assert!(auc["mean"].is_null() && number(&auc["pooled"]) > 0.5, "{auc}");
}

#[test]
fn constructors_equal_their_json() {
    let models = [
        (
            Model::ridge([1.0]).with_option("degree", [1, 2]).unwrap(),
            json!({ "type": "ridge", "lambda": [1], "degree": [1, 2] }),
        ),
        (Model::kernel_ridge([1.0], [2.0]), json!({ "type": "kernelRidge", "lambda": [1], "gamma": [2] })),
        (Model::spline([4.0]).with_features(["a"]), json!({ "type": "spline", "df": [4], "features": ["a"] })),
        (Model::penalized_spline([4.0]), json!({ "type": "spline", "lambda": [4] })),
        (Model::logistic([2]), json!({ "type": "logistic", "degree": [2] })),
        (Model::qda(), json!({ "type": "qda" })),
        (Model::tree([8]), json!({ "type": "tree", "maxLeaves": [8] })),
        (Model::tree_of_depth([3]), json!({ "type": "tree", "maxDepth": [3] })),
    ];
    for (made, written) in models {
        assert_eq!(made, parse_request(&written).unwrap());
    }
    let schemes = [
        (Scheme::monte_carlo(0.2, 9), json!({ "method": "monteCarlo", "test": 0.2, "repeats": 9 })),
        (Scheme::from_column("fold"), json!({ "method": "custom", "column": "fold" })),
        (Scheme::kfold(5).with_option("strata", "two").unwrap(), json!({ "method": "kfold", "k": 5, "strata": "two" })),
    ];
    for (made, written) in schemes {
        assert_eq!(made, parse_request(&written).unwrap());
    }
}

#[test]
fn an_option_cannot_be_unset_by_nan_or_change_the_model() {
    let error = Model::logistic([1]).with_option("lambda", f64::NAN).unwrap_err();
    assert_eq!((error.reason.as_str(), error.path.as_str()), ("not-finite", "lambda"));
    assert_eq!(Model::lda().with_option("type", "qda").unwrap_err().reason, "not-an-option");
}

#[test]
fn requests_can_cross_threads() {
    let request = request("y", vec![Model::custom("mean", MEAN)], Scheme::loo());
    let columns = mixed_columns(10, 1);
    let elsewhere = std::thread::scope(|scope| scope.spawn(|| validated(&columns, &request)).join().unwrap());
    assert_eq!(elsewhere, validated(&columns, &request));
}
