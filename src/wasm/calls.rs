//! Every call, by its name in JavaScript.

use super::model::RawModel;
use super::running::{AnyJob, Running};
use super::to_js;
use crate::analysis::assess::{Assessment, plan_assessment};
use crate::analysis::comparison::GroupComparison;
use crate::analysis::estimation::Estimation;
use crate::analysis::fit_plan::PlanFitting;
use crate::api::bootstrap::Bootstrap;
use crate::api::bootstrap_error::BootstrapError;
use crate::api::check_features::check_features;
use crate::api::compare::Comparison;
use crate::api::comparison_study::ComparisonStudy;
use crate::api::coverage::Coverage;
use crate::api::cross_validate::CrossValidation;
use crate::api::describe_splits::describe_splits;
use crate::api::fit::Fitting;
use crate::api::forward_select::forward_select;
use crate::api::importance::Importance;
use crate::api::learning_curve::LearningCurve;
use crate::api::list_models::list_models;
use crate::api::permutation_test::PermutationTest;
use crate::api::predict::predict;
use crate::api::replicate::Replication;
use crate::api::select_model::ModelSelection;
use crate::api::simulate::true_function;
use crate::api::split::split;
use crate::api::study::Study;
use crate::api::summarize::summarize;
use crate::data::Table;
use crate::diagnostic::{Result, refuse};
use crate::estimate::paired::wilcoxon;
use crate::schema::parse_request;
use serde_json::Value;
use wasm_bindgen::JsValue;

/// The result of a call that has no units.
pub(super) fn answer(call: &str, table: &Table, request: &Value) -> Result<Option<JsValue>> {
    Ok(Some(match call {
        "planAssessment" => to_js(&plan_assessment(table, &parse_request(request)?)?),
        "split" => to_js(&split(table, &parse_request(request)?)?),
        "describeSplits" => to_js(&describe_splits(table, &parse_request(request)?)?),
        "predict" => to_js(&predict(table, &parse_request(request)?)?),
        "trueFunction" => to_js(&true_function(&parse_request(request)?)?),
        "summarize" => to_js(&summarize(&parse_request(request)?)?),
        "forwardSelect" => to_js(&forward_select(table, &parse_request(request)?)?),
        "checkFeatures" => to_js(&check_features(table, &parse_request(request)?)?),
        "listModels" => to_js(&list_models(table, &parse_request(request)?)?),
        "wilcoxon" => to_js(&wilcoxon(&parse_request::<Vec<f64>>(request)?)?),
        _ => return Ok(None),
    }))
}

/// Whether the call judges every column of its table, and not only those that its request names.
pub(super) fn reads_every_column(call: &str) -> bool {
    matches!(call, "assess" | "fitPlan" | "estimate" | "compareGroups")
}

pub(super) fn job(call: &str, table: &Table, request: &Value) -> Result<Box<dyn AnyJob>> {
    Ok(match call {
        "assess" => Running::boxed(Assessment::new(table, &parse_request(request)?)?),
        "fitPlan" => Running::converting(PlanFitting::new(table, &parse_request(request)?)?, |model| {
            RawModel::planned(model).into()
        }),
        "estimate" => Running::boxed(Estimation::new(table, &parse_request(request)?)?),
        "compareGroups" => Running::boxed(GroupComparison::new(table, &parse_request(request)?)?),
        "crossValidate" => Running::boxed(CrossValidation::new(table, &parse_request(request)?)?),
        "compare" => Running::boxed(Comparison::new(table, &parse_request(request)?)?),
        "bootstrap" => Running::boxed(Bootstrap::new(table, &parse_request(request)?)?),
        "replicate" => Running::boxed(Replication::new(table, &parse_request(request)?)?),
        "bootstrapError" => Running::boxed(BootstrapError::new(table, &parse_request(request)?)?),
        "selectModel" => Running::boxed(ModelSelection::new(table, &parse_request(request)?)?),
        "study" => Running::boxed(Study::new(&parse_request(request)?)?),
        "coverage" => Running::boxed(Coverage::new(&parse_request(request)?)?),
        "comparisonStudy" => Running::boxed(ComparisonStudy::new(&parse_request(request)?)?),
        "learningCurve" => Running::boxed(LearningCurve::new(table, &parse_request(request)?)?),
        "permutationTest" => Running::boxed(PermutationTest::new(table, &parse_request(request)?)?),
        "fit" => {
            Running::converting(Fitting::new(table, &parse_request(request)?)?, |model| RawModel::plain(model).into())
        }
        "importance" => Running::boxed(Importance::new(table, &parse_request(request)?)?),
        _ => return Err(refuse::unknown_call("", call)),
    })
}
