//! Which test suits the summary and the design. docs/methods.md has the simulations behind each choice.

use super::words::About;
use super::{CompareGroupsRequest, arms};
use crate::analysis::inference::{Cases, Form, MOST_RESAMPLED, Sampling, Study, Subject, choose_method, events};
use crate::analysis::methods::InferenceMethod as Name;
use crate::analysis::methods::adjusted::{Adjusted, ArmsFit, Design};
use crate::analysis::methods::contrasts::{Arms, Contrasts};
use crate::analysis::methods::fisher::Proportions;
use crate::analysis::methods::medians::Medians;
use crate::analysis::methods::order_statistics::sides;
use crate::analysis::methods::permutation::Permutation;
use crate::analysis::methods::units::Units;
use crate::analysis::methods::welch::{Totals, Welch};
use crate::analysis::notice::Notices;
use crate::data::{Data, Rows, Table};
use crate::diagnostic::{Result, Within, limits, refuse, require};
use crate::fitting::coding::Coding;
use crate::math::gather;
use crate::resample::Needs;
use crate::statistics::{GroupSummary, Statistic};

/// With fewer ways to arrange the units, a permutation test could hardly reach a small p.
const FEWEST_ARRANGEMENTS: f64 = 500.0;

pub(crate) struct Compared {
    pub study: Study<Contrasts>,
    pub about: About,
    pub plan: CompareGroupsRequest,
}

/// The statistics `difference` and `ratio`, which take the first of two arms against the second.
pub(crate) fn two_arms(table: &Table, statistic: &Statistic, sampling: Sampling) -> Result<Option<Compared>> {
    let (Statistic::Difference { column, by, of, value, levels } | Statistic::Ratio { column, by, of, value, levels }) =
        statistic.clone()
    else {
        return Ok(None);
    };
    let request = CompareGroupsRequest {
        of: Some(of),
        reference: levels.as_ref().map(|[_, second]| second.clone()),
        levels: levels.map(Vec::from),
        ratio: matches!(statistic, Statistic::Ratio { .. }),
        value,
        ..CompareGroupsRequest::of(column, by)
    };
    let compared = choose(table, &request.clone().with_sampling(sampling), Some(1))?;
    require!(compared.about.arms.len() == 2, not_two_groups("statistic.by", &request.by, compared.about.arms.len()));
    Ok(Some(compared))
}

/// `usual_reference` is the place of the arm that serves where the request names none.
pub(super) fn choose(
    table: &Table,
    request: &CompareGroupsRequest,
    usual_reference: Option<usize>,
) -> Result<Compared> {
    let (column, by) = (request.column.as_str(), request.by.as_str());
    let mut notices = Notices::default();
    let (of, event) = arms::summary(table, request, &mut notices)?;
    require!(column != by, role_is_target("by", by));
    let adjust = || request.adjust.iter().map(String::as_str);
    require!(adjust().all(|name| name != column && name != by), adjust_is_compared("adjust"));
    let needs = Needs::default().complete("column", [column]).complete("by", [by]).complete("adjust", adjust());
    let needs = needs.among(arms::concerned_rows(table, request)?);
    let subject = Subject {
        needs,
        columns: [column, by].into_iter().chain(adjust()).collect(),
        outcome: Some(column),
        by: Some(by),
    };
    let mut cases = Cases::new(table, &subject, &request.sampling())?;
    cases.notices.decisions.extend(notices.decisions);

    let (values, form) = match &event {
        Some(event) => (events(table, &mut cases, column, event)?, Form::Percent),
        None => (
            cases.table.column(column)?.values.clone(),
            if table.column(column)?.date { Form::Date } else { Form::Number },
        ),
    };
    let (arm_of_case, arms) = arms::arms(&cases, by, &values, of, form)?;
    let reference = match usual_reference.filter(|_| request.reference.is_none()) {
        Some(place) => place,
        None => arms::reference(&arms, request, &mut cases.notices)?,
    };
    let covariates = covariates(&cases, request, arms.len())?;
    let mut layout = Layout { cases: &mut cases, arms: &arm_of_case, covariates: &covariates, is_within: false };
    let (name, summaries, permutation) = match of {
        GroupSummary::Median => layout.of_medians(&values)?,
        _ => layout.of_means(&values, request)?,
    };
    let within = layout.is_within.then(|| cases.plan.groups.clone().flatten()).flatten();
    require!(!request.ratio || summaries.values().iter().all(|&value| value >= 0.0), negative_ratio("ratio", column));

    let contrasts =
        Contrasts { arms: summaries, reference, is_ratio: request.ratio, are_shares: event.is_some(), permutation };
    let study = Study::new(cases, name, Box::new(contrasts), arms.len())?;
    let spelt_out = CompareGroupsRequest {
        of: Some(of),
        value: event,
        reference: Some(arms[reference].level.clone()),
        ..request.clone()
    };
    let plan = spelt_out.with_sampling(study.cases.plan.clone());
    Ok(Compared { about: About::new(&plan, arms, reference, form, within, study.cases.noun()), study, plan })
}

/// The columns to adjust for, as numbers and dummies.
fn covariates(cases: &Cases, request: &CompareGroupsRequest, arms: usize) -> Result<Vec<Vec<f64>>> {
    let data = Data::new(&cases.table, &request.column, &request.adjust)?;
    for (name, column) in data.features().columns() {
        limits::LEVELS.check_column("adjust", name, column.level_count())?;
    }
    if !request.adjust.is_empty() || !cases.are_independent() {
        let (terms, rows) = ((data.coded_width() + arms) as f64, data.rows() as f64);
        limits::TERMS.check("The adjustment", terms).within("adjust")?;
        limits::HELD.check("The comparison's design", terms * rows)?;
        limits::check_memory(0.0, 6.0 * terms * (rows + terms))?;
    }
    let coded = Coding::new(&data, &cases.weights).apply(Rows::of(data.features()));
    Ok(coded.rows().into_iter().map(|column| column.to_vec()).collect())
}

type Choice = (Name, Box<dyn Arms>, Option<Permutation>);

struct Layout<'a> {
    cases: &'a mut Cases,
    arms: &'a Units,
    covariates: &'a [Vec<f64>],
    /// Whether arms are compared within subjects.
    is_within: bool,
}

impl Layout<'_> {
    /// The arm of each unit, and `None` for one that has rows in several.
    fn arms_of_units(&self) -> Vec<Option<u32>> {
        let mut arms = vec![None; self.cases.units.count];
        for (&unit, &arm) in self.cases.units.of_row.iter().zip(&self.arms.of_row) {
            let only = arms[unit as usize].get_or_insert(Some(arm));
            *only = only.filter(|&own| own == arm);
        }
        arms.into_iter().map(Option::flatten).collect()
    }

    fn of_means(&mut self, values: &[f64], request: &CompareGroupsRequest) -> Result<Choice> {
        let arms_of_units = self.arms_of_units();
        let is_plain = self.covariates.is_empty() && !self.cases.is_series() && !self.cases.is_weighted();
        if let Some(arm_of_unit) = arms_of_units.iter().copied().collect::<Option<Vec<u32>>>().filter(|_| is_plain) {
            return self.of_separate_arms(values, arm_of_unit);
        }
        // Where most subjects are in several arms, each is its own best comparison.
        let in_several = arms_of_units.iter().filter(|arm| arm.is_none()).count();
        let are_crossed = self.cases.plan.groups != Some(None) && 2 * in_several >= arms_of_units.len();
        let within = are_crossed.then(|| self.design(values).fit(&self.cases.units.members())).flatten();
        self.is_within = within.is_some();
        let fit =
            within.or_else(|| self.pooled(values)).ok_or_else(|| refuse::adjust_fixes_arms("adjust", &request.by))?;
        Ok((choose_method(self.cases, &[Name::Sandwich])?, Box::new(self.with_errors(fit)), None))
    }

    fn of_separate_arms(&self, values: &[f64], arm_of_unit: Vec<u32>) -> Result<Choice> {
        let cases = &*self.cases;
        if cases.units.are_rows() && values.iter().all(|&value| value == 0.0 || value == 1.0) {
            return Ok((
                choose_method(cases, &[Name::Fisher])?,
                Box::new(Proportions::new(values.to_vec(), self.arms.clone())),
                None,
            ));
        }
        let sizes = Units { of_row: arm_of_unit.clone(), ..*self.arms }.sizes();
        let log_factorial = |count: f64| libm::lgamma(count + 1.0);
        let log_arrangements =
            log_factorial(arm_of_unit.len() as f64) - sizes.into_iter().map(log_factorial).sum::<f64>();
        let is_worth_shuffling =
            log_arrangements >= libm::log(FEWEST_ARRANGEMENTS) && arm_of_unit.len() <= MOST_RESAMPLED;
        let name = choose_method(
            cases,
            &if is_worth_shuffling { [Name::Permutation, Name::Welch] } else { [Name::Welch, Name::Permutation] },
        )?;
        let totals = Totals::new(values, &cases.units, self.arms.count);
        let shuffled = || Permutation {
            totals: totals.clone(),
            arm_of_unit: arm_of_unit.clone(),
            arms: self.arms.count,
            seeding: cases.seeding,
        };
        let permutation = (name == Name::Permutation).then(shuffled);
        Ok((name, Box::new(Welch::new(totals, arm_of_unit)), permutation))
    }

    fn of_medians(&mut self, values: &[f64]) -> Result<Choice> {
        require!(self.covariates.is_empty(), adjusted_medians("adjust"));
        require!(!self.cases.is_weighted(), cannot_weight("weights"));
        let mut is_below = vec![0.0; values.len()];
        for rows in self.arms.members() {
            rows.iter().zip(sides(&gather(values, &rows), 0.5)).for_each(|(&row, side)| is_below[row as usize] = side);
        }
        let shares =
            (!self.cases.are_independent()).then(|| self.pooled(&is_below)).flatten().map(|fit| self.with_errors(fit));
        let medians = Medians::new(values, &is_below, self.arms, self.cases.units.clone(), shares);
        Ok((choose_method(self.cases, &[Name::OrderStatistics])?, Box::new(medians), None))
    }

    fn design<'a>(&'a self, values: &'a [f64]) -> Design<'a> {
        Design { values, weights: &self.cases.weights, arms: self.arms, covariates: self.covariates }
    }

    fn pooled(&self, values: &[f64]) -> Option<ArmsFit> {
        self.design(values).fit(&[(0..values.len() as u32).collect()])
    }

    fn with_errors(&mut self, fit: ArmsFit) -> Adjusted {
        self.cases.cut_series(Some(self.arms), || fit.influences());
        fit.by(&self.cases.units)
    }
}
