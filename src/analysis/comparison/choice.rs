//! Turns a request into a study of its arms.

use super::covariates::{Covariates, covariates};
use super::layout::Layout;
use super::words::About;
use super::{CompareGroupsRequest, arms};
use crate::analysis::inference::{Cases, Form, Sampling, Study, Subject, events};
use crate::analysis::methods::contrasts::Contrasts;
use crate::analysis::notice::Notices;
use crate::data::Table;
use crate::diagnostic::{Result, require};
use crate::resample::Needs;
use crate::statistics::{GroupSummary, Statistic};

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
        adjust: adjust().collect(),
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
    let Covariates { terms, categories } = covariates(&mut cases, request, arms.len())?;
    let mut layout = Layout { cases: &mut cases, arms: &arm_of_case, covariates: &terms, is_within: false };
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
        categories,
        reference: Some(arms[reference].level.clone()),
        ..request.clone()
    };
    let plan = spelt_out.with_sampling(study.cases.plan.clone());
    Ok(Compared { about: About::new(&plan, arms, reference, form, within, study.cases.noun()), study, plan })
}
