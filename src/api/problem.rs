//! Sets a request's models up on its rows.

use super::independence::Independence;
use crate::data::{Cell, Data, Probabilities, Table};
use crate::diagnostic::{Notes, Result, Within, fit_warnings, limits, refuse, require};
use crate::estimate::scoring::Scorer;
use crate::learn::{Loss, Memory, Metric, MetricTally, PreparedSet, Seed};
use crate::metrics::{NamedMetric, Reported};
use crate::models::{Inputs, Missing, Model, Setting, candidate_set};
use crate::resample::random::Seeding;
use crate::resample::{Enclosing, Needs, Plan, Scheme, Selection, TunerScheme, Usage, inner_hazard};

/// The fields that all modelling requests share.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub target: &'a str,
    pub features: &'a [String],
    pub models: &'a [Model],
    pub loss: Option<Loss>,
    pub balance: Option<&'a str>,
    pub missing: Missing,
    pub expects_new_rows: bool,
    /// Apart from what the loss and the metrics need.
    pub probabilities: Probabilities,
    pub metrics: &'a [NamedMetric],
    pub positive: Option<&'a Cell>,
    pub select_by: Option<&'a NamedMetric>,
    /// The one that will split the rows, if there is just one.
    pub scheme: Option<&'a Scheme>,
    /// For a request whose groups are a field of its own.
    pub groups: Option<&'a str>,
    pub seeding: Seeding,
}

pub(crate) struct Problem {
    pub selection: Selection,
    /// Each candidate as a result states it.
    pub models: Vec<Model>,
    pub candidates: PreparedSet,
    pub loss: Loss,
    pub reported: Reported,
    pub seeding: Seeding,
    /// The names of the target's classes; empty in regression.
    pub classes: Vec<String>,
    /// Those of the tuners.
    inner_schemes: Vec<TunerScheme>,
    independence: Independence,
}

impl<'a> Question<'a> {
    /// With every option at its default.
    pub fn new(target: &'a str, features: &'a [String], models: &'a [Model], seeding: Seeding) -> Self {
        Self {
            target,
            features,
            models,
            loss: None,
            balance: None,
            missing: Missing::Drop,
            expects_new_rows: false,
            probabilities: Probabilities::Reported,
            metrics: &[],
            positive: None,
            select_by: None,
            scheme: None,
            groups: None,
            seeding,
        }
    }

    pub fn under(self, scheme: impl Into<Option<&'a Scheme>>) -> Self {
        Self { scheme: scheme.into(), ..self }
    }

    pub fn grouped_by(self, groups: &'a Option<String>) -> Self {
        Self { groups: groups.as_deref(), ..self }
    }

    pub fn inputs(&self) -> Result<Inputs<'a>> {
        Inputs::of(self.models, self.features, self.missing)
    }

    /// Prepares the models on the rows that they can use, and that have what `others` need.
    pub fn prepare(&self, table: &Table, others: Needs) -> Result<Problem> {
        let inputs = self.inputs()?;
        let selection = self.select(table, &inputs, others)?;
        let data = self.data(&selection.table, &inputs.features)?;
        limits::CLASSES.check_column("target", self.target, data.task().classes())?;
        for (name, column) in data.features().columns().filter(|(name, _)| inputs.is_coded(name)) {
            limits::LEVELS.check_column("features", name, column.level_count())?;
        }
        let loss = Loss::choose(self.loss, self.target, data.task())?;
        let reported = Reported::new(self.metrics, self.select_by, self.target, data.task())?;
        let are_scored =
            loss.needs_probabilities() || reported.metrics.iter().any(|own| own.metric().needs_probabilities());
        let data = data.with_probabilities(if are_scored { Probabilities::Needed } else { self.probabilities });
        let setting = Setting {
            target: self.target.into(),
            loss,
            select_by: self.select_by.cloned(),
            missing: self.missing,
            expects_new_rows: self.expects_new_rows,
            enclosing: self
                .scheme
                .map_or(Enclosing { groups: self.groups.map(String::from), clock: None }, Enclosing::of),
            seeding: self.seeding,
            features: Some(self.features.into()),
            depth: 0,
        };
        let (models, candidates) = candidate_set(self.models, &setting)?;
        let problem = Problem {
            candidates: candidates.prepare(&data)?,
            classes: data.class_names().to_vec(),
            inner_schemes: inputs.schemes.into_iter().cloned().collect(),
            independence: Independence::new(table, self.target),
            seeding: self.seeding,
            selection,
            models,
            loss,
            reported,
        };
        problem.check_memory(0.0, 0.0)?;
        Ok(problem)
    }

    fn data(&self, table: &Table, features: &[&str]) -> Result<Data> {
        let data = Data::new(table, self.target, features)?;
        let Some(positive) = self.positive else { return Ok(data) };
        require!(!data.task().is_regression(), no_classes("positive", self.target));
        let unknown = || refuse::unknown_class("positive", positive.fact(), self.target, data.class_names());
        let class = positive.value_in(table.column(self.target)?).ok_or_else(unknown)?;
        Ok(data.with_positive(class as usize))
    }

    fn select(&self, table: &Table, inputs: &Inputs, others: Needs) -> Result<Selection> {
        require!(!inputs.features.contains(&self.target), target_among_features("features", self.target));
        let features = || inputs.features.iter().copied();
        let needs = Needs::default()
            .complete("target", [self.target])
            .complete("models", inputs.schemes.iter().flat_map(|scheme| scheme.stated().columns()))
            .complete("features", features().filter(|name| !inputs.may_have_gaps(name)))
            .with_gaps("features", features().filter(|name| inputs.may_have_gaps(name)))
            .complete("scheme", self.scheme.into_iter().flat_map(Scheme::columns))
            .and(others)
            .balanced_by(self.balance);
        Selection::new(table, &needs, self.seeding)
    }
}

impl Problem {
    pub fn data(&self) -> &Data {
        &self.candidates.data
    }

    pub fn rows(&self) -> usize {
        self.data().rows()
    }

    pub fn seed(&self) -> Seed {
        Seed(self.seeding)
    }

    pub fn scorer(&self) -> Scorer<'_> {
        Scorer::new(&self.candidates, self.loss, self.seed())
    }

    pub fn check_one_candidate(&self) -> Result<()> {
        require!(self.models.len() == 1, not_one_candidate("models", self.models.len()));
        Ok(())
    }

    pub fn metric_tally(&self) -> MetricTally {
        self.reported.tally(self.data(), self.candidates.len())
    }

    /// The operations in scoring so many `rows` by the metrics, for every candidate.
    pub fn scoring_cost(&self, rows: f64) -> f64 {
        self.metric_tally().cost(rows)
    }

    pub fn plan(&self, scheme: &Scheme) -> Result<Plan> {
        self.plan_within("scheme", scheme)
    }

    /// `field` is where the request has the scheme's options; empty if they are its own.
    pub fn plan_within(&self, field: &str, scheme: &Scheme) -> Result<Plan> {
        let mut plan = Plan::for_selection(scheme, &self.selection, self.seeding).within(field)?;
        let used = self.inner_schemes.iter().map(|own| TunerScheme::within(Some(own), &Enclosing::of(scheme)));
        let hazards = used.map(|inner| inner_hazard(scheme, &inner, &self.selection.table));
        plan.warnings.extend(hazards.filter_map(Result::transpose).next().transpose()?);
        Ok(plan)
    }

    /// The operations in running a plan, and in the fit to all rows.
    pub fn cost(&self, plan: &Plan, with_shortcuts: bool) -> f64 {
        let rows = self.rows() as f64;
        let splitting = if with_shortcuts && plan.is_leave_one_out() { 0.0 } else { 4.0 * rows };
        let refitted = if with_shortcuts { plan.most_larger_splits() } else { plan.splits };
        let refit = self.candidates.cost(rows, plan.test_rows()) + splitting;
        let shortcut = self.candidates.cost_with_shortcuts(rows, plan.test_rows()) + splitting;
        let fits = refitted as f64 * refit + (plan.splits - refitted) as f64 * shortcut;
        fits + self.candidates.cost(rows, rows) + self.scoring_cost(plan.splits as f64 * plan.test_rows())
    }

    /// Refuses the request if it would not fit in memory. A job holds `tallied` numbers all along, and its
    /// `result` between fits.
    pub fn check_memory(&self, tallied: f64, result: f64) -> Result<()> {
        let Memory { shared, per_fit } = self.candidates.memory();
        limits::check_memory(self.selection.memory(), shared + tallied + per_fit.max(result))
    }

    pub fn usage(&self, plan: Option<&Plan>, notes: &[Notes]) -> Usage {
        let dependence = plan.map(|plan| self.independence.doubts(&plan.assumes));
        self.usage_of_fits(plan, notes).with(dependence.into_iter().flatten())
    }

    /// Without asking whether the rows are independent.
    pub fn usage_of_fits(&self, plan: Option<&Plan>, notes: &[Notes]) -> Usage {
        let of_plan = plan.into_iter().flat_map(|plan| plan.warnings.iter().cloned());
        let names: Vec<&str> = self.models.iter().map(Model::name).collect();
        self.selection.usage.with(of_plan.chain(fit_warnings(&names, notes)))
    }
}
