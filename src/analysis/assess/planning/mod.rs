//! From a table and a request to a plan. Each file here makes one judgement, and says why.

mod cases;
mod effort;
mod features;
mod history;
mod horizon;
mod lineup;
mod places;
mod roles;
mod splitting;
mod target;

pub(crate) use cases::Cases;
pub(crate) use history::{History, Reach};
pub(crate) use lineup::{Kind, is_baseline, kind_of};
pub(crate) use roles::Roles;

use super::request::{AssessRequest, Splitting};
use crate::analysis::cautions::{has_few_kinds, possibly_censored, possibly_weighted};
use crate::analysis::classes::with_classes;
use crate::analysis::counts::decide_counts;
use crate::analysis::notice::Notices;
use crate::api::problem::Question;
use crate::data::{Cell, Probabilities, Table};
use crate::diagnostic::{Result, explain, require};
use crate::hazards::{Structure, structure};
use crate::learn::Loss;
use crate::models::{Missing, Model};
use crate::resample::random::Seeding;
use crate::resample::{Scheme, Usage};
use effort::Workload;
use lineup::Lineup;
use schemars::JsonSchema;
use serde::Serialize;
use std::sync::Arc;
use tsify::Tsify;

/// Every choice, made.
pub(crate) struct Setup {
    /// The choices as a request.
    pub plan: AssessRequest,
    pub roles: Roles,
    pub cases: Cases,
    /// The plan's, and those made from a series' history.
    pub features: Vec<String>,
    /// The line-up, and then the baselines.
    pub models: Vec<Model>,
    pub loss: Loss,
    pub missing: Missing,
    pub scheme: Scheme,
    pub inner: Scheme,
    pub seeding: Seeding,
    pub notices: Notices,
    pub workload: Workload,
    offered: Vec<Kind>,
    usual_features: Vec<String>,
}

/// What `assess` would do, and what it could be told to do instead.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct AssessmentPlan {
    pub plan: AssessRequest,
    /// The features that the table suggests, before `include` and `exclude`.
    pub usual_features: Vec<String>,
    /// The kinds of model that suit the table.
    pub kinds: Vec<Kind>,
    /// The target's classes; empty if it holds amounts.
    pub classes: Vec<String>,
    /// The table's row for each row of `planTable`.
    pub used_rows: Vec<u32>,
    /// The parts of a plain call on `planTable`.
    pub features: Vec<String>,
    /// The columns of `planTable` that are categories.
    pub categories: Vec<String>,
    pub baselines: Vec<Model>,
    pub scheme: Scheme,
    pub inner_scheme: Scheme,
    #[serde(flatten)]
    pub notices: Notices,
    pub seed: u32,
    pub rows: usize,
    pub dropped_rows: Vec<u32>,
}

/// Makes the choices of [`assess`](super::assess), and fits nothing.
pub fn plan_assessment(table: &Table, request: &AssessRequest) -> Result<AssessmentPlan> {
    let setup = Setup::new(table, request)?;
    let baselines = setup.lineup_and_baselines().1.to_vec();
    let Setup { plan, cases, features, scheme, inner, notices, offered, usual_features, .. } = setup;
    let Usage { seed, rows, dropped_rows, .. } = cases.usage;
    Ok(AssessmentPlan {
        classes: cases.table.column(&plan.target)?.levels().unwrap_or_default().to_vec(),
        categories: cases
            .table
            .columns()
            .filter(|(_, own)| own.levels.is_some())
            .map(|(name, _)| name.into())
            .collect(),
        baselines,
        used_rows: cases.rows,
        kinds: offered,
        inner_scheme: inner,
        plan,
        usual_features,
        features,
        scheme,
        notices,
        seed,
        rows,
        dropped_rows,
    })
}

/// The rows that a plan uses, with the columns that it adds, for the plain calls.
pub fn plan_table(table: &Table, plan: &AssessRequest) -> Result<Table> {
    Ok(Setup::new(table, plan)?.cases.table)
}

impl Setup {
    pub fn new(as_read: &Table, request: &AssessRequest) -> Result<Self> {
        let target = request.target.as_str();
        let seeding = Seeding::new(request.seed, request.rng);
        let missing = request.missing.unwrap_or(Missing::Impute);
        let mut notices = Notices::default();
        let request = &with_counts(as_read, request, &mut notices);
        let (table, two_classes) = with_classes(as_read, target, request.classes, &mut notices)?;
        // In a table of counts, the rows are kinds of case and not cases.
        let found =
            if request.counts().is_some() { Arc::new(Structure::default()) } else { structure(as_read, target) };
        let roles = Roles::new(&table, request, &found)?;
        // Undersampling would take times out of a series, and so change what its lags and its horizon mean.
        notices.warn((request.balance && roles.clock.is_some()).then(explain::series_unbalanced));
        let request = &AssessRequest { balance: request.balance && roles.clock.is_none(), ..request.clone() };
        let chosen = features::choose(&table, request, &roles, &found, &mut notices)?;
        let mut cases = Cases::new(&table, request, &roles, &chosen.used, missing, seeding)?;
        notices.warn(cases.usage.warnings.clone());
        let (loss, positive) = target::loss_and_event(&cases, request, &mut notices)?;
        features::note_gaps(&cases.table, &chosen.used, request, &mut notices)?;

        let mut features = chosen.used.clone();
        features.extend(cases.add_history(request, &roles, &mut notices)?);
        require!(!features.is_empty() || request.models.is_some(), nothing_to_predict_from("features"));
        roles.explain(&table, request, &found, cases.history.as_ref(), &mut notices);

        let question = Question { loss: Some(loss), missing, ..Question::new(target, &features, &[], seeding) };
        let Lineup { offered, mut models, workload } = Lineup::new(&cases, request, question, &mut notices)?;
        let (splitting, scheme, inner) = splitting::choose(&cases, request, &roles, &workload, &mut notices)?;
        let plan = AssessRequest {
            features: Some(chosen.used),
            models: Some(models.clone()),
            classes: two_classes,
            positive: positive.map(Cell::Level),
            loss: Some(loss),
            missing: Some(missing),
            seed: Some(seeding.seed),
            ..spelt_out(request, &roles, cases.history.as_ref(), splitting)
        };
        models.extend(lineup::baselines(cases.history.as_ref()));

        notices.warn(possibly_weighted(as_read, &[target]).filter(|_| request.counts.is_none()));
        notices.warn(possibly_censored(as_read, target));
        let usual_features = chosen.usual;
        Ok(Self {
            plan,
            roles,
            cases,
            features,
            models,
            loss,
            missing,
            scheme,
            inner,
            seeding,
            notices,
            workload,
            offered,
            usual_features,
        })
    }

    /// The plain request that its models are prepared by.
    pub fn question(&self) -> Question<'_> {
        Question {
            loss: Some(self.loss),
            missing: self.missing,
            probabilities: Probabilities::Needed,
            positive: self.plan.positive.as_ref(),
            ..Question::new(&self.plan.target, &self.features, &self.models, self.seeding).under(&self.scheme)
        }
    }

    pub fn lineup_and_baselines(&self) -> (&[Model], &[Model]) {
        self.models.split_at(self.plan.models.as_ref().map_or(0, Vec::len))
    }

    /// The table's own columns among the features.
    pub fn own_features(&self) -> &[String] {
        self.plan.features.as_deref().unwrap_or_default()
    }
}

/// The request, with its counts if the table can only be one of counts.
fn with_counts(table: &Table, request: &AssessRequest, notices: &mut Notices) -> AssessRequest {
    let Some(name) = request.counts.is_none().then(|| decide_counts(table, &[&request.target], notices)).flatten()
    else {
        // Cases that agree in every measurement were hardly drawn apart.
        let are_copies = request.counts().is_some_and(|counts| !has_few_kinds(table, counts));
        return AssessRequest { copies: request.copies.or(are_copies.then_some(true)), ..request.clone() };
    };
    AssessRequest { counts: Some(Some(name)), ..request.clone() }
}

/// The request, with its choices about the rows filled in.
fn spelt_out(request: &AssessRequest, roles: &Roles, history: Option<&History>, scheme: Splitting) -> AssessRequest {
    let mut include = request.include.clone();
    include.retain(|name| features::reserved(request, roles).contains(&&name[..]) && !request.exclude.contains(name));
    AssessRequest {
        include,
        exclude: Vec::new(),
        groups: Some(roles.groups.clone()),
        time: Some(roles.clock.clone().map_or_else(|| request.time.clone().flatten(), |clock| clock.0)),
        counts: Some(request.counts().map(String::from)),
        places: roles.places.clone(),
        copies: Some(roles.has_copies),
        scheme: Some(scheme),
        horizon: history.map(|history| history.horizon as u32),
        seasons: history.map(|history| history.seasons.clone()),
        lags: history.map(|history| history.lags_are_features),
        ask: request.open_topics(),
        ..request.clone()
    }
}
