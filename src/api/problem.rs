//! Sets a request's models up on its rows.

use super::tune::Tuned;
use crate::data::{Dataset, Probes, Table};
use crate::diagnostic::{Notes, Result, Within, limits, refuse, require};
use crate::estimate::scoring::Scorer;
use crate::learn::learner::{Learner, Memory};
use crate::learn::loss::Loss;
use crate::models::lineup::{Lineup, Path};
use crate::models::model::Model;
use crate::models::screened::Screened;
use crate::resample::random::{Purpose, Seeding};
use crate::resample::{Needs, Plan, Scheme, Selection, Usage, inner_hazard};
use std::rc::Rc;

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
    pub lineup: Lineup,
    pub loss: Loss,
    pub seeding: Seeding,
    /// The names of the target's classes; empty in regression.
    pub classes: Vec<String>,
    /// The numbers in the copies of the table that were made for it.
    data_memory: f64,
}

impl Question<'_> {
    /// The complete rows of every column that the models use, and of `others`.
    pub fn select(&self, table: &Table, others: &[&str]) -> Result<Selection> {
        let (mut features, mut columns) = (Vec::new(), vec![self.target]);
        for model in self.models {
            model.walk(self.features, &mut |model, own| {
                features.extend(own.iter().map(String::as_str));
                if let Model::Tuned { scheme, .. } = model {
                    columns.extend(scheme.columns());
                }
            });
        }
        require!(
            !features.contains(&self.target),
            custom("", format!("features holds the target, {}; remove it.", format!("{:?}", self.target)))
        );
        Selection::new(
            table,
            &Needs::default().complete("", [&columns, &features, others].concat()).balanced_by(self.balance),
            self.seeding,
        )
    }

    pub fn pose(&self, table: &Table, others: &[&str]) -> Result<Problem> {
        self.pose_on(self.select(table, others)?, &Probes::default())
    }

    pub fn pose_on(&self, selection: Selection, probes: &Probes) -> Result<Problem> {
        let classes = selection.table.column(self.target)?.levels.clone().unwrap_or_default();
        limits::CLASSES.check(&format!("The target {}", format!("{:?}", self.target)), classes.len() as f64)?;
        let loss = Loss::choose(self.loss, self.target, classes.len())?;
        let (table, data_memory) = (&selection.table, selection.memory());
        let mut workshop = Workshop {
            question: self,
            table,
            probes,
            loss,
            datasets: Vec::new(),
            depth: 0,
            data_memory,
            learner_memory: 0.0,
        };
        let lineup = workshop.lineup(self.models, self.features)?;
        let data_memory = workshop.data_memory;
        let problem = Problem { selection, lineup, loss, seeding: self.seeding, classes, data_memory };
        problem.check_memory(0.0, 0.0)?;
        Ok(problem)
    }
}

struct Workshop<'a> {
    question: &'a Question<'a>,
    table: &'a Table,
    probes: &'a Probes,
    loss: Loss,
    /// One for each list of features.
    datasets: Vec<(Vec<String>, Rc<Dataset>)>,
    depth: usize,
    /// The numbers in the data sets so far, and those that the learners so far will keep.
    data_memory: f64,
    learner_memory: f64,
}

impl Workshop<'_> {
    fn dataset(&mut self, features: &[String]) -> Result<Rc<Dataset>> {
        if let Some((_, data)) = self.datasets.iter().find(|(known, _)| known == features) {
            return Ok(data.clone());
        }
        let twice = (1..features.len()).find(|&i| features[..i].contains(&features[i]));
        require!(
            twice.is_none(),
            custom(
                "",
                format!("features holds {} twice; list it once.", format!("{:?}", &features[twice.unwrap_or(0)]))
            )
        );
        let lines = self.datasets.iter().map(|(known, _)| known.len()).sum::<usize>() + features.len();
        limits::HELD.check("The models' features", lines as f64 * (self.table.rows() + self.probes.count) as f64)?;
        self.data_memory += (features.len() + 1) as f64 * (self.table.rows() + self.probes.count) as f64;
        let data = Rc::new(Dataset::new(self.table, self.question.target, features, self.probes)?);
        self.datasets.push((features.to_vec(), data.clone()));
        Ok(data)
    }

    fn lineup(&mut self, models: &[Model], features: &[String]) -> Result<Lineup> {
        let candidates = Model::candidates(models)?;
        let lines = candidates.len() * (1 + self.table.column(self.question.target)?.level_count());
        limits::HELD
            .check("Predicting with every candidate", lines as f64 * (self.table.rows() + self.probes.count) as f64)?;
        let mut groups: Vec<(Model, Vec<usize>)> = Vec::new();
        for (index, key) in candidates.iter().map(Model::path_key).enumerate() {
            let is_path = !matches!(
                key,
                Model::Tuned { .. }
                    | Model::Screened { .. }
                    | Model::Baseline { .. }
                    | Model::Lda { .. }
                    | Model::Qda { .. }
            );
            match groups.iter_mut().find(|(other, _)| is_path && *other == key) {
                Some((_, members)) => members.push(index),
                None => groups.push((key, vec![index])),
            }
        }
        let mut paths = Vec::new();
        for (key, members) in groups {
            let features = key.features().unwrap_or(features);
            let data =
                self.dataset(if matches!(key, Model::Tuned { .. } | Model::Baseline { .. }) { &[] } else { features })?;
            let path: Vec<&Model> = members.iter().map(|&member| &candidates[member]).collect();
            let before = self.learner_memory;
            let learner = self.learner(&path, features, data.clone())?;
            // Checked on the way, since building a learner may itself take memory.
            self.learner_memory = before + learner.memory().kept;
            limits::check_memory(self.data_memory, self.learner_memory)?;
            paths.push(Path { learner, data, members });
        }
        Ok(Lineup { candidates, paths })
    }

    fn learner(&mut self, path: &[&Model], features: &[String], data: Rc<Dataset>) -> Result<Box<dyn Learner>> {
        match path[0] {
            Model::Tuned { models, scheme, rule, .. } => {
                require!(
                    self.depth < 3,
                    custom("", format!("Tuned models are nested more than 3 deep; flatten them."))
                );
                self.depth += 1;
                let lineup = self.lineup(models, features)?;
                self.depth -= 1;
                let (labels, seeding) =
                    (self.table.only(&scheme.columns())?, self.question.seeding.nested(Purpose::Inner, self.depth));
                let splits = Plan::new(scheme, &labels, seeding)?.splits;
                Ok(Box::new(Tuned {
                    data,
                    lineup,
                    scheme: scheme.clone(),
                    labels,
                    rule: *rule,
                    loss: self.loss,
                    seeding,
                    splits,
                }))
            }
            Model::Screened { model, keep, leak, .. } => {
                let [inner] = Model::candidates(std::slice::from_ref(model))?.try_into().map_err(|_| {
                    refuse::custom("", format!("A screened model holds a list of options; give each option one value."))
                })?;
                let is_plain =
                    !matches!(inner, Model::Tuned { .. } | Model::Screened { .. }) && inner.features().is_none();
                require!(
                    is_plain,
                    custom(
                        "",
                        format!(
                            "A screened model holds a {} model or its own features; use a plain model.",
                            inner.kind()
                        )
                    )
                );
                let build = Box::new(move |data| crate::models::catalogue::learner(data, &[&inner]));
                Ok(Box::new(Screened::new(data, *keep as usize, *leak, build)?))
            }
            _ => crate::models::catalogue::learner(data, path),
        }
    }
}

impl Problem {
    pub fn targets(&self) -> &[f64] {
        &self.lineup.paths[0].data.y
    }

    pub fn rows(&self) -> usize {
        self.targets().len()
    }

    pub fn scorer(&self) -> Scorer<'_> {
        Scorer::new(&self.lineup, self.targets(), self.loss)
    }

    pub fn plan(&self, scheme: &Scheme) -> Result<Plan> {
        let mut plan = Plan::for_selection(scheme, &self.selection, self.seeding).within("scheme")?;
        let mut inner_schemes = Vec::new();
        for candidate in &self.lineup.candidates {
            candidate.walk(&[], &mut |model, _| {
                if let Model::Tuned { scheme, .. } = model {
                    inner_schemes.push(scheme);
                }
            });
        }
        let hazards = inner_schemes.into_iter().map(|inner| inner_hazard(scheme, inner, &self.selection.table));
        plan.warnings.extend(hazards.filter_map(Result::transpose).next().transpose()?);
        Ok(plan)
    }

    /// The operations in running a plan, and in the fit to all rows.
    pub fn cost(&self, plan: &Plan, with_shortcuts: bool) -> f64 {
        let rows = self.rows() as f64;
        let dealing = if with_shortcuts && plan.is_leave_one_out() { 0.0 } else { 4.0 * rows };
        let fit = |with_shortcuts| self.lineup.cost(rows, plan.test_rows(), with_shortcuts) + dealing;
        let refitted = if with_shortcuts { plan.most_larger_splits() } else { plan.splits };
        refitted as f64 * fit(false) + (plan.splits - refitted) as f64 * fit(true) + self.lineup.cost(rows, rows, false)
    }

    /// Refuses the request if it would not fit in memory. A job holds `tallied` numbers all along, and its
    /// `result` between fits.
    pub fn check_memory(&self, tallied: f64, result: f64) -> Result<()> {
        let Memory { kept, passing } = self.lineup.memory();
        limits::check_memory(self.data_memory, kept + tallied + passing.max(result))
    }

    pub fn usage(&self, plan: Option<&Plan>, notes: &[Notes]) -> Usage {
        let of_plan = plan.into_iter().flat_map(|plan| plan.warnings.iter().cloned());
        self.selection.usage.with(of_plan.chain(self.lineup.warnings(notes)))
    }
}
