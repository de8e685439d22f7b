//! The one list of calls. TypeScript's `Calls` and Python's functions are made from it.

use super::any_job::{Answer, Answered, AnyJob, Encoding, Erased};
use crate::analysis::assess::{self, AssessRequest, AssessResult, AssessmentPlan};
use crate::analysis::comparison::{self, CompareGroupsRequest, CompareGroupsResult};
use crate::analysis::estimation::{self, EstimateRequest, EstimateResult, ScoreRequest, ScoreResult};
use crate::analysis::fit_plan;
use crate::api::bootstrap::{self, BootstrapRequest, BootstrapResult};
use crate::api::bootstrap_error::{self, BootstrapErrorRequest, BootstrapErrorResult};
use crate::api::check_features::{self, CheckFeaturesRequest, FeatureCheck};
use crate::api::compare::{self, CompareResult};
use crate::api::comparison_study::{self, ComparisonStudyRequest, ComparisonStudyResult};
use crate::api::coverage::{self, CoverageRequest, CoverageResult};
use crate::api::cross_validate::{self, CrossValidateRequest, CrossValidateResult};
use crate::api::describe_splits::{self, DescribeSplitsRequest, SplitsDescription};
use crate::api::fit::{self, FitRequest, FittedModel as FitSummary, NewPredictions};
use crate::api::formulas::SimulateFormulasRequest;
use crate::api::forward_select::{self, ForwardSelectRequest, ForwardSelectResult};
use crate::api::importance::{self, ImportanceRequest, ImportanceResult};
use crate::api::job::Job;
use crate::api::learning_curve::{self, LearningCurveRequest, LearningCurveResult};
use crate::api::list_models::{self, ListModelsRequest, ModelList};
use crate::api::permutation_test::{self, PermutationTestRequest, PermutationTestResult};
use crate::api::predict::{self, PredictRequest, PredictResult};
use crate::api::replicate::{self, ReplicateRequest, ReplicateResult};
use crate::api::select_model::{self, SelectModelRequest, SelectModelResult};
use crate::api::simulate::{self, SimulateRequest, TrueFunction, TrueFunctionRequest};
use crate::api::split::{self, SplitRequest, SplitResult};
use crate::api::study::{self, StudyRequest, StudyResult};
use crate::api::summarize::{self, SummarizeRequest, Summary};
use crate::data::{Description, ReadOptions, Table};
use crate::diagnostic::{Result, refuse};
use crate::estimate::paired::{self, Wilcoxon};
use crate::schema::parse_request;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

type Differences = Vec<f64>;

/// Each call is a `job`, a job that gives a `model`, or `quick`. Its function takes the `table` or nothing.
macro_rules! calls {
    ($($(#[doc = $doc:literal])* $name:ident: $kind:ident $function:path[$($table:ident)?], $request:ident => $result:ident;)*) => {
        pub(super) fn open<E: Encoding>(name: &str, table: &Table, request: &Value) -> Result<Box<dyn AnyJob<E>>> {
            match name {
                $(stringify!($name) => {
                    $(let $table = table;)?
                    let made = $function($($table,)? &parse_request::<$request>(request)?)?;
                    Ok(Box::new(calls!(@erased $kind made $result)))
                })*
                _ => Err(refuse::unknown_call("", name)),
            }
        }

        /// Every job has one, to give the same bits in any copy.
        pub(super) fn takes_seed(name: &str) -> bool {
            match name {
                $(stringify!($name) => stringify!($kind) != "quick",)*
                _ => false,
            }
        }

        /// JSON Schema for every call's request and result, and for the other types that a binding takes or gives.
        pub fn schema() -> Value {
            let mut requests = SchemaSettings::default().for_deserialize().into_generator();
            let mut results = SchemaSettings::default().for_serialize().into_generator();
            let calls = [$(json!({
                "name": stringify!($name),
                "description": concat!($($doc),*).trim(),
                "kind": stringify!($kind),
                "takesTable": !stringify!($($table)?).is_empty(),
                "request": requests.subschema_for::<$request>(),
                "result": results.subschema_for::<$result>(),
            })),*];
            requests.subschema_for::<(ReadOptions, SimulateRequest, SimulateFormulasRequest)>();
            results.subschema_for::<(Description, NewPredictions)>();
            json!({ "calls": calls[..], "requests": requests.definitions(), "results": results.definitions() })
        }

        #[wasm_bindgen(typescript_custom_section)]
        const _: &str = concat!(
            "export type Differences = ArrayLike<number>;\n/** Each call's request and result. */\nexport interface EngineCalls {\n",
            $("    ", stringify!($name), ": [", stringify!($request), ", ", stringify!($result), "];\n",)*
            "}",
        );
    };
    (@erased job $job:ident $result:ident) => {
        Erased { job: $job, answer: |job| Answer::Data(E::encode(&{ let result: $result = job.output(); result })) }
    };
    (@erased model $job:ident $result:ident) => {
        Erased { job: $job, answer: |job| Answer::Model(job.output().into()) }
    };
    (@erased quick $made:ident $result:ident) => {
        Erased { job: Answered::<$result>($made), answer: |job| Answer::Data(E::encode(&job.0)) }
    };
}

calls! {
    /// How well can the target be predicted? Chooses the splits, compares models by nested resampling, and gives one
    /// estimate with its range.
    assess: job assess::Assessment::new[table], AssessRequest => AssessResult;
    /// Makes the choices of `assess`, and fits nothing.
    planAssessment: quick assess::plan_assessment[table], AssessRequest => AssessmentPlan;
    /// Fits the winner of an assessment's plan to all rows, as a model whose intervals adapt their width.
    fitPlan: model fit_plan::PlanFitting::new[table], AssessRequest => FitSummary;
    /// How sure is this number? Gives a statistic with the one interval that suits it and the rows.
    estimate: job estimation::Estimation::new[table], EstimateRequest => EstimateResult;
    /// Do these groups differ? Gives one overall p-value, and each group against a reference.
    compareGroups: job comparison::GroupComparison::new[table], CompareGroupsRequest => CompareGroupsResult;
    /// Scores predictions that were made elsewhere, with an interval.
    score: job estimation::ScoreEstimation::new[table], ScoreRequest => ScoreResult;
    /// Lists each split's training and test rows.
    split: quick split::split[table], SplitRequest => SplitResult;
    /// Describes a scheme's splits, in a result that stays small however large the table is.
    describeSplits: quick describe_splits::describe_splits[table], DescribeSplitsRequest => SplitsDescription;
    /// Estimates each candidate's error on rows that it was not fitted to.
    crossValidate: job cross_validate::CrossValidation::new[table], CrossValidateRequest => CrossValidateResult;
    /// Cross-validates two candidates on the same splits, and tests their difference.
    compare: job compare::Comparison::new[table], CrossValidateRequest => CompareResult;
    /// Bootstraps a statistic, and gives the textbook's intervals.
    bootstrap: job bootstrap::Bootstrap::new[table], BootstrapRequest => BootstrapResult;
    /// Measures a statistic on the training rows of each split.
    replicate: job replicate::Replication::new[table], ReplicateRequest => ReplicateResult;
    /// Estimates each candidate's error by the bootstrap: by its optimism, out of bag, .632 and .632+.
    bootstrapError: job bootstrap_error::BootstrapError::new[table], BootstrapErrorRequest => BootstrapErrorResult;
    /// Chooses a candidate on validation rows, and scores it on test rows.
    selectModel: job select_model::ModelSelection::new[table], SelectModelRequest => SelectModelResult;
    /// Adds one feature at a time, by leave-one-out error.
    forwardSelect: quick forward_select::forward_select[table], ForwardSelectRequest => ForwardSelectResult;
    /// Gives each candidate's fit to all rows or to one split, at the rows and on a grid.
    predict: quick predict::predict[table], PredictRequest => PredictResult;
    /// Fits one candidate to all rows, as a model that predicts new ones.
    fit: model fit::Fitting::new[table], FitRequest => FitSummary;
    /// Measures how much the held-out loss rises when each feature is shuffled.
    importance: job importance::Importance::new[table], ImportanceRequest => ImportanceResult;
    /// Gives the held-out and the training error at several sizes of training set.
    learningCurve: job learning_curve::LearningCurve::new[table], LearningCurveRequest => LearningCurveResult;
    /// Tests by rearranging the rows whether groups differ, columns are related, or pairs differ.
    permutationTest: job permutation_test::PermutationTest::new[table], PermutationTestRequest => PermutationTestResult;
    /// Finds features that look like identifiers or copies of the target, and rows that depend on each other.
    checkFeatures: quick check_features::check_features[table], CheckFeaturesRequest => FeatureCheck;
    /// Lists the models that suit the target, each with a grid for the table's size.
    listModels: quick list_models::list_models[table], ListModelsRequest => ModelList;
    /// Sets estimators of error against the truth, on data sets from a known population.
    study: job study::Study::new[], StudyRequest => StudyResult;
    /// Counts how often each bootstrap interval holds the true value, on data sets from a known population.
    coverage: job coverage::Coverage::new[], CoverageRequest => CoverageResult;
    /// Counts how often tests tell two models apart, on data sets from a known population.
    comparisonStudy: job comparison_study::ComparisonStudy::new[], ComparisonStudyRequest => ComparisonStudyResult;
    /// Gives a population's regression function, or its probability of a class, on a grid.
    trueFunction: quick simulate::true_function[], TrueFunctionRequest => TrueFunction;
    /// Puts lists of numbers on shared bins.
    summarize: quick summarize::summarize[], SummarizeRequest => Summary;
    /// Wilcoxon's signed-rank test of whether differences centre on zero.
    wilcoxon: quick paired::wilcoxon[], Differences => Wilcoxon;
}

/// Whether the call judges every column of its table, and not only those that its request names.
pub(super) fn reads_every_column(name: &str) -> bool {
    matches!(name, "assess" | "fitPlan" | "estimate" | "compareGroups" | "score")
}
