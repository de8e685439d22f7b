//! Sets a request's models up on its rows.

use crate::data::{Data, Table};
use crate::diagnostic::{Notes, Result, Within, fit_warnings, limits, require};
use crate::estimate::scoring::Scorer;
use crate::learn::{Loss, Memory, PreparedSet, Seed};
use crate::models::{Inputs, Model, Setting, candidate_set};
use crate::resample::random::Seeding;
use crate::resample::{Needs, Plan, Scheme, Selection, Usage, inner_hazard};

/// The fields that all modelling requests share.
pub(crate) struct Question<'a> {
    pub target: &'a str,
    pub features: &'a [String],
    pub models: &'a [Model],
    pub loss: Option<Loss>,
    pub balance: Option<&'a str>,
    pub seeding: Seeding,
}

pub(crate) struct Problem {
    pub selection: Selection,
    /// Each candidate as a result states it.
    pub models: Vec<Model>,
    pub candidates: PreparedSet,
    pub loss: Loss,
    pub seeding: Seeding,
    /// The names of the target's classes; empty in regression.
    pub classes: Vec<String>,
    /// Those of the tuners.
    inner_schemes: Vec<Scheme>,
}

impl<'a> Question<'a> {
    pub fn inputs(&self) -> Result<Inputs<'a>> {
        Inputs::of(self.models, self.features)
    }

    /// Prepares the models on the rows that they can use, and that have what `others` need.
    pub fn prepare(&self, table: &Table, others: Needs) -> Result<Problem> {
        let inputs = self.inputs()?;
        let selection = self.select(table, &inputs, others)?;
        let data = Data::new(&selection.table, self.target, &inputs.features)?;
        limits::CLASSES.check_column("target", self.target, data.task().classes())?;
        for (name, column) in data.features().columns().filter(|(name, _)| inputs.is_used(name)) {
            limits::LEVELS.check_column("features", name, column.level_count())?;
        }
        let loss = Loss::choose(self.loss, self.target, data.task())?;
        let setting = Setting { loss, seeding: self.seeding, features: Some(self.features.into()), depth: 0 };
        let (models, candidates) = candidate_set(self.models, &setting)?;
        let problem = Problem {
            candidates: candidates.prepare(&data)?,
            classes: selection.table.column(self.target)?.levels.clone().unwrap_or_default(),
            inner_schemes: inputs.schemes.into_iter().cloned().collect(),
            seeding: self.seeding,
            selection,
            models,
            loss,
        };
        problem.check_memory(0.0, 0.0)?;
        Ok(problem)
    }

    fn select(&self, table: &Table, inputs: &Inputs, others: Needs) -> Result<Selection> {
        require!(!inputs.features.contains(&self.target), target_among_features("features", self.target));
        let features = || inputs.features.iter().copied();
        let needs = Needs::default()
            .complete("target", [self.target])
            .complete("models", inputs.schemes.iter().flat_map(|scheme| scheme.columns()))
            .complete("features", features().filter(|name| !inputs.may_have_gaps(name)))
            .with_gaps("features", features().filter(|name| inputs.may_have_gaps(name)))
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

    pub fn plan(&self, scheme: &Scheme) -> Result<Plan> {
        self.plan_within("scheme", scheme)
    }

    /// `field` is where the request has the scheme's options; empty if they are its own.
    pub fn plan_within(&self, field: &str, scheme: &Scheme) -> Result<Plan> {
        let mut plan = Plan::for_selection(scheme, &self.selection, self.seeding).within(field)?;
        let hazards = self.inner_schemes.iter().map(|inner| inner_hazard(scheme, inner, &self.selection.table));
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
        refitted as f64 * refit + (plan.splits - refitted) as f64 * shortcut + self.candidates.cost(rows, rows)
    }

    /// Refuses the request if it would not fit in memory. A job holds `tallied` numbers all along, and its
    /// `result` between fits.
    pub fn check_memory(&self, tallied: f64, result: f64) -> Result<()> {
        let Memory { shared, per_fit } = self.candidates.memory();
        limits::check_memory(self.selection.memory(), shared + tallied + per_fit.max(result))
    }

    pub fn usage(&self, plan: Option<&Plan>, notes: &[Notes]) -> Usage {
        let of_plan = plan.into_iter().flat_map(|plan| plan.warnings.iter().cloned());
        let names: Vec<&str> = self.models.iter().map(Model::name).collect();
        self.selection.usage.with(of_plan.chain(fit_warnings(&names, notes)))
    }
}
