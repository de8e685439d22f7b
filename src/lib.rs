//! Hold-out, cross-validation and the bootstrap, with the numbers that R and scikit-learn give.
//!
//! Read a [`Table`], and ask [`assess`](fn@assess) how well a column can be predicted, [`estimate`](fn@estimate) how sure a
//! number is, or [`compare_groups`] whether groups differ. These decide how to find out. The plain calls do as they are
//! told: [`split`](fn@split), [`cross_validate`], [`compare`], [`bootstrap`] or
//! [`bootstrap_error`]. Long calls also come as a [`Job`]. [`learn`] takes a learner, step or metric of your own.
//!
//! ```
//! use resample_lab::{BootstrapRequest, ReadOptions, Statistic, Table, bootstrap};
//! let table = Table::read("wait\n3.5\n4\n12\n6\n5.5\n", &ReadOptions::default())?;
//! let statistic = Statistic::mean("wait");
//! let result = bootstrap(&table, &BootstrapRequest { statistic, repeats: 2000, ..Default::default() })?;
//! assert_eq!(result.terms[0].estimate, Some(6.2));
//! # Ok::<(), resample_lab::Error>(())
//! ```

// tests/engine/layers.rs holds these to the order in docs/architecture.md.
mod analysis;
mod api;
pub mod calls;
mod data;
mod diagnostic;
mod estimate;
mod fitting;
mod formula;
mod hazards;
pub mod learn;
mod math;
mod metrics;
mod models;
mod populations;
mod resample;
mod schema;
mod statistics;
mod steps;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use analysis::assess::{
    AssessRequest, AssessResult, Assessment, AssessmentPlan, AssessmentRecord, Effort, Splitting, SplittingMethod,
    Stage, Topic, Verdict, assess, plan_assessment, plan_table,
};
pub use analysis::comparison::{
    Arm, Chance, CompareGroupsRequest, CompareGroupsResult, Contrast, GroupComparison, compare_groups,
};
pub use analysis::estimation::{
    EstimateRequest, EstimateResult, EstimatedTerm, Estimation, ScoreEstimation, ScoreMetric, ScoreRequest,
    ScoreResult, estimate, score,
};
pub use analysis::fit_plan::{PlanFitting, PlannedModel, fit_plan};
pub use analysis::inference::Findings;
pub use analysis::methods::InferenceMethod;
pub use analysis::notice::{Estimate, EstimateMetric, Notice};
pub use api::bootstrap::{Bootstrap, BootstrapRequest, BootstrapResult, bootstrap};
pub use api::bootstrap_error::{
    BootstrapCandidate, BootstrapError, BootstrapErrorRequest, BootstrapErrorResult, bootstrap_error,
};
pub use api::check_features::{CheckFeaturesRequest, FeatureCheck, check_features};
pub use api::compare::{CompareResult, Comparison, compare};
pub use api::comparison_study::{
    ComparisonStudy, ComparisonStudyRequest, ComparisonStudyResult, Rejections, comparison_study,
};
pub use api::coverage::{Coverage, CoverageRequest, CoverageResult, MethodCoverage, coverage};
pub use api::cross_validate::{
    Candidate, Chosen, CrossValidateRequest, CrossValidateResult, CrossValidation, CrossValidationRecord, Extra,
    FullFit, cross_validate,
};
pub use api::describe_splits::{
    DescribeSplitsRequest, InnerScheme, SplitDescription, SplitsDescription, describe_splits,
};
pub use api::fit::{FitRecord, FitRequest, FittedModel, Fitting, NewPredictions, PredictOptions, fit};
pub use api::formulas::{SimulateFormulasRequest, add_columns, simulate_formulas};
pub use api::forward_select::{ForwardSelectRequest, ForwardSelectResult, Step, forward_select};
pub use api::importance::{FeatureImportance, Importance, ImportanceRequest, ImportanceResult, importance};
pub use api::job::Job;
pub use api::learning_curve::{
    CandidateCurve, LearningCurve, LearningCurveRequest, LearningCurveResult, learning_curve,
};
pub use api::list_models::{ListModelsRequest, ModelList, list_models};
pub use api::permutation_test::{
    Alternative, PermutationTest, PermutationTestRequest, PermutationTestResult, permutation_test,
};
pub use api::predict::{Fit, PredictRequest, PredictResult, predict};
pub use api::replicate::{ReplicateRequest, ReplicateResult, ReplicatedTerm, Replication, replicate};
pub use api::select_model::{ModelSelection, SelectModelRequest, SelectModelResult, Trial, TrialRecord, select_model};
pub use api::simulate::{SimulateRequest, TrueFunction, TrueFunctionRequest, simulate, true_function};
pub use api::split::{SplitRequest, SplitResult, Splits, each_split, split};
pub use api::study::{
    BootstrapEstimate, Estimator, Performance, Study, StudyCandidate, StudyRequest, StudyResult, study,
};
pub use api::summarize::{SeriesSummary, SummarizeRequest, Summary, summarize};
pub use data::{
    Cell, Column, ColumnDescription, ColumnType, Decimal, Description, Grid, Reading, SkipReason, SkippedLine, Table,
};
pub use data::{ReadAs, ReadOptions};
pub use diagnostic::{Error, ErrorCode, Facts, Result, Warning, limits};
pub use estimate::bootstrap_error::{CorrectedMetric, ErrorEstimates};
pub use estimate::interval::Term;
pub use estimate::metric_scores::MetricScores;
pub use estimate::paired::{CorrectedT, Wilcoxon, wilcoxon};
pub use fitting::design::Scale;
pub use learn::{Choice, Coefficient, Loss, Rule};
pub use metrics::{CalibrationBin, Curves, NamedMetric};
pub use models::{Axis, Missing, Model, Suggestion};
pub use populations::{Population, Shape};
pub use resample::{Block, BlockType, HorizonUnit, Rng, RowSplit, Scheme, TunerScheme, Usage};
pub use schema::{Values, parse_request};
pub use statistics::{GroupSummary, Statistic};
