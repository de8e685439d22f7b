//! Checks each kind of model's options, and builds its learner.

use super::baseline::Baseline;
use super::design::{Scale, term_count};
use super::discriminant::Discriminant;
use super::kernel_ridge::KernelRidge;
use super::knn::Knn;
use super::linear::Linear;
use super::logistic::Logistic;
use super::model::{Model, single};
use super::ridge::Ridge;
use super::spline::{Smoothing, Spline};
use super::tree::{Minimums, Size, Tree};
use crate::data::Dataset;
use crate::diagnostic::{Result, limits, refuse, require};
use crate::learn::learner::Learner;
use crate::schema::Values;
use std::rc::Rc;

const HIGHEST_DEGREE: u32 = 30;

/// Builds the learner for candidates that share a path key. None of them holds other models.
pub(crate) fn learner(data: Rc<Dataset>, path: &[&Model]) -> Result<Box<dyn Learner>> {
    let (first, kind) = (path[0], path[0].kind());
    let for_classes = matches!(first, Model::Logistic { .. } | Model::Lda { .. } | Model::Qda { .. });
    let for_numbers =
        matches!(first, Model::Linear { .. } | Model::Ridge { .. } | Model::KernelRidge { .. } | Model::Spline { .. });
    require!(
        !for_classes || data.classes > 0,
        custom(
            "",
            format!(
                "{kind} predicts classes, but the target holds numbers; use linear, or read the target as a category."
            )
        )
    );
    require!(
        !for_numbers || data.classes == 0,
        custom("", format!("{kind} predicts numbers, but the target is a category; use logistic, lda, knn or tree."))
    );
    if matches!(first, Model::Baseline { .. }) {
        return Ok(Box::new(Baseline(data)));
    }
    require!(
        !data.levels.is_empty(),
        custom("", format!("features is empty, so {kind} has nothing to predict from; name at least one column."))
    );

    let (mut degrees, mut lambdas, mut ks, mut smoothings, mut sizes) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for model in path {
        if let Model::Linear { degree, .. } | Model::Ridge { degree, .. } | Model::Logistic { degree, .. } = model {
            let (degree, least) = (single(degree).unwrap_or(1), u32::from(!matches!(model, Model::Linear { .. })));
            require!(
                (least..=HIGHEST_DEGREE).contains(&degree),
                custom("", format!("degree is {degree} in {kind}; use from {least} to {HIGHEST_DEGREE}."))
            );
            degrees.push(degree);
        }
        match model {
            Model::Ridge { lambda, .. } | Model::Logistic { lambda, .. } => {
                lambdas.push(amount(kind, "lambda", lambda, false)?)
            }
            Model::KernelRidge { lambda, .. } => lambdas.push(amount(kind, "lambda", lambda, true)?),
            Model::Knn { k, .. } => ks.push(at_least(
                1,
                "k",
                single(k).ok_or_else(|| refuse::custom("", format!("knn lacks k; add it.")))?,
            )?),
            Model::Spline { lambda, df, .. } => {
                require!(
                    lambda.is_some() != df.is_some(),
                    custom("", format!("A spline takes either lambda or df; give one of them."))
                );
                smoothings.push(match single(df) {
                    Some(df) => Smoothing::Df(df),
                    None => Smoothing::Lambda(amount(kind, "lambda", lambda, false)?),
                });
            }
            Model::Tree { max_depth, max_leaves, .. } => sizes.push(Size {
                depth: single(max_depth).unwrap_or(u32::MAX),
                leaves: at_least(1, "maxLeaves", single(max_leaves).unwrap_or(u32::MAX))?,
            }),
            _ => {}
        }
    }
    if !matches!(first, Model::Tree { .. }) {
        let terms = term_count(&data, degrees.iter().copied().max().unwrap_or(1));
        let logits = if matches!(first, Model::Logistic { .. }) { data.classes.max(2) - 1 } else { 1 };
        limits::TERMS.check(&format!("The {kind} model"), terms * logits as f64)?;
        limits::HELD.check(&format!("The {kind} model's design"), terms * data.points() as f64)?;
    }
    let scale = |scale| single(scale).unwrap_or(Scale::Train);
    Ok(match first {
        Model::Linear { .. } => Box::new(Linear::new(data, degrees)),
        Model::Ridge { scale: own, .. } => Box::new(Ridge { data, lambdas, degree: degrees[0], scale: scale(own) }),
        Model::KernelRidge { gamma, intercept, scale: own, .. } => {
            limits::KERNEL_ROWS.check("The data for kernel ridge", data.rows() as f64)?;
            let (gamma, intercept) = (amount(kind, "gamma", gamma, true)?, single(intercept) != Some(false));
            Box::new(KernelRidge { data, lambdas, gamma, intercept, scale: scale(own) })
        }
        Model::Spline { .. } => Box::new(Spline::new(data, &smoothings)?),
        Model::Knn { scale: own, .. } => Box::new(Knn::new(data, ks, scale(own))),
        Model::Logistic { .. } => Box::new(Logistic::new(data, degrees.into_iter().zip(lambdas).collect())),
        Model::Tree { min_leaf, min_split, .. } => {
            let leaf = f64::from(at_least(1, "minLeaf", single(min_leaf).unwrap_or(1))?);
            let split = f64::from(at_least(2, "minSplit", single(min_split).unwrap_or(2))?);
            Box::new(Tree::new(data, sizes, Minimums { leaf, split }))
        }
        _ => Box::new(Discriminant { data, quadratic: matches!(first, Model::Qda { .. }) }),
    })
}

fn amount(kind: &str, name: &str, option: &Option<Values<f64>>, positive: bool) -> Result<f64> {
    let value = single(option).ok_or_else(|| refuse::custom("", format!("{kind} lacks {name}; add it.")))?;
    let least = if positive { "above 0" } else { "of 0 or more" };
    require!(
        value.is_finite() && (value > 0.0 || value == 0.0 && !positive),
        custom("", format!("{name} is {value} in {kind}; use a number {least}."))
    );
    Ok(value)
}

fn at_least(least: u32, name: &str, value: u32) -> Result<u32> {
    require!(value >= least, custom("", format!("{name} is {value}; use {least} or more.")));
    Ok(value)
}
