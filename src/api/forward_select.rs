//! `forwardSelect`: adds features one at a time, by leave-one-out error.

use super::problem::Question;
use super::request::request;
use crate::data::Table;
use crate::diagnostic::{Notes, Result, limits, require, warn};
use crate::estimate::tally::Tally;
use crate::math::least;
use crate::models::Model;
use crate::resample::{Needs, Scheme, Usage};
use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;

request! {
    struct ForwardSelectRequest {
        pub target: String,
        pub features: Vec<String>,
        /// One candidate with a closed-form leave-one-out; least squares unless given.
        #[tsify(optional)]
        pub model: Option<Model>,
        /// The most features to add.
        #[tsify(optional)]
        pub steps: Option<u32>,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct ForwardSelectResult {
    pub steps: Vec<Step>,
    /// The step with the least error, and the features up to it.
    pub best: Option<usize>,
    pub selected: Vec<String>,
    #[serde(flatten)]
    pub usage: Usage,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct Step {
    pub feature: String,
    pub error: f64,
}

pub fn forward_select(table: &Table, request: &ForwardSelectRequest) -> Result<ForwardSelectResult> {
    let models = [request.model.clone().unwrap_or(Model::linear([1]))];
    let question = Question::new(&request.target, &request.features, &models, request.seeding());
    let whole = question.prepare(table, Needs::default())?;
    let is_closed = whole.candidates.len() == 1 && whole.candidates.has_shortcut() && models[0].features().is_none();
    require!(is_closed, no_closed_form("model"));
    let plan = whole.plan(&Scheme::loo())?;
    let mut left = request.features.clone();
    let most = request.steps.map_or(left.len(), |steps| left.len().min(steps as usize));
    limits::WORK.check("The request", most as f64 * left.len() as f64 * whole.cost(&plan, true) / 4.0)?;

    let mut chosen = Vec::new();
    let mut steps = Vec::new();
    let mut notes = Notes::NONE;
    while steps.len() < most {
        let try_adding = |feature: &String| {
            let features = [&chosen[..], std::slice::from_ref(feature)].concat();
            let problem =
                Question { features: &features, ..question }.prepare(&whole.selection.table, Needs::default())?;
            let tally = Tally::of(&problem.scorer(), &plan, (most - steps.len()) * left.len())?;
            Ok((tally.errors.error(0), tally.notes()[0]))
        };
        let trials = left.iter().map(try_adding).collect::<Result<Vec<_>>>()?;
        let Some(next) = least(trials.iter().map(|trial| trial.0)) else {
            break;
        };
        notes |= trials[next].1;
        steps.push(Step { feature: left[next].clone(), error: trials[next].0.unwrap_or(f64::NAN) });
        chosen.push(left.remove(next));
    }
    let best = least(steps.iter().map(|step| Some(step.error)));
    chosen.truncate(best.map_or(0, |best| best + 1));

    Ok(ForwardSelectResult {
        steps,
        best,
        selected: chosen,
        usage: whole.usage(Some(&plan), &[notes]).with([warn::selection_bias()]),
    })
}
