//! The sentences about a comparison of groups.

use super::{Arm, CompareGroupsRequest, Contrast};
use crate::analysis::inference::{Cases, Form, Study, p_equals, tie, with_interval};
use crate::analysis::methods::InferenceMethod;
use crate::analysis::methods::contrasts::Contrasts;
use crate::diagnostic::{grouped, listed, quoted};
use crate::statistics::GroupSummary;

const MOST_NAMED: usize = 4;

pub(crate) struct About {
    pub arms: Vec<Arm>,
    /// With no article.
    pub subject: String,
    /// The column of subjects, if arms are compared within each.
    pub within: Option<String>,
    reference: usize,
    by: String,
    adjust: Vec<String>,
    is_ratio: bool,
    /// Of an arm's value.
    form: Form,
    /// Whether an arm's value is so many events among its rows.
    are_counted: bool,
}

impl About {
    /// `cases` is what the rows are called.
    pub(super) fn new(
        plan: &CompareGroupsRequest,
        arms: Vec<Arm>,
        reference: usize,
        form: Form,
        within: Option<String>,
        cases: &str,
    ) -> Self {
        let column = quoted(&plan.column);
        let subject = match (plan.of, &plan.value) {
            (_, Some(event)) => format!("share of {cases} where {column} is {}", quoted(&event.text())),
            (Some(GroupSummary::Median), _) => format!("median of {column}"),
            _ => format!("mean of {column}"),
        };
        let adjust =
            plan.adjust.iter().filter(|&name| within.as_ref() != Some(name)).map(|name| quoted(name)).collect();
        let are_counted = form == Form::Percent && plan.weights.is_none();
        Self { arms, subject, within, reference, by: quoted(&plan.by), adjust, is_ratio: plan.ratio, form, are_counted }
    }

    pub fn contrast_form(&self) -> Form {
        match self.form {
            _ if self.is_ratio => Form::Ratio,
            Form::Percent => Form::Points,
            _ => Form::Number,
        }
    }

    /// What follows a contrast's value.
    pub fn unit(&self) -> &'static str {
        match self.form {
            Form::Percent if !self.is_ratio => " percentage points",
            Form::Date if !self.is_ratio => " days",
            _ => "",
        }
    }

    fn effect(&self) -> &'static str {
        if self.is_ratio { "ratio" } else { "difference" }
    }

    fn against(&self, label: &str) -> String {
        format!("{} against {}", quoted(label), quoted(&self.arms[self.reference].label))
    }

    /// Of two arms: the contrast's name as a term, and in a sentence.
    pub fn only_contrast(&self) -> (String, String) {
        let [arm, reference] = [1 - self.reference, self.reference].map(|place| &self.arms[place].label);
        let (sign, link) = if self.is_ratio { ("/", "of") } else { ("−", "in") };
        let subject = format!("{} {link} the {} for {} in {}", self.effect(), self.subject, self.against(arm), self.by);
        (format!("{arm} {sign} {reference}"), subject)
    }

    /// Each contrast's place, and its name in a sentence.
    pub(super) fn of_interest(&self) -> Vec<(usize, String)> {
        let others = self.arms.iter().enumerate().filter(|(place, _)| *place != self.reference);
        others.map(|(_, arm)| self.against(&arm.label)).enumerate().collect()
    }

    /// Such as ", allowing for "age"".
    fn allowance(&self) -> String {
        let within = self.within.as_ref().map(|name| format!(", within each {}", quoted(name)));
        let adjusted =
            (!self.adjust.is_empty()).then(|| format!(", allowing for {}", listed(self.adjust.clone(), MOST_NAMED)));
        within.into_iter().chain(adjusted).collect()
    }

    pub(super) fn headline(&self, contrasts: &[Contrast], p: Option<f64>, study: &Study<Contrasts>) -> String {
        let cases = &study.cases;
        let Self { subject, by, .. } = self;
        let allowance = self.allowance();
        if let [contrast] = contrasts {
            let link = if self.is_ratio { "of" } else { "in" };
            let start = format!(
                "For {} in {by}{allowance}, the {} {link} the {subject}",
                self.against(&contrast.label),
                self.effect()
            );
            return match contrast.value {
                Some(_) => {
                    format!("{start} is {}", with_interval(&contrast.written, self.unit(), &cases.level_in_words()))
                }
                None => format!("{start} cannot be worked out"),
            };
        }
        let tested = self.arms.len() - study.method.untested().len();
        let some = if p.is_some() && tested < self.arms.len() { format!("{tested} of ") } else { String::new() };
        let groups = format!("{some}the {} groups of {by}{allowance}", self.arms.len());
        match p.map(|p| (p <= cases.alpha, p_equals(p, cases.alpha))) {
            Some((true, p)) => format!("The {subject} differs among {groups} ({p})"),
            Some((false, p)) => format!("The {subject} shows no clear difference among {groups} ({p})"),
            None => format!("These rows cannot tell whether the {subject} differs among {groups}"),
        }
    }

    pub(super) fn detail(&self, contrasts: &[Contrast], p: Option<f64>, study: &Study<Contrasts>) -> Vec<String> {
        let cases = &study.cases;
        let not_proof = p.filter(|&p| p > cases.alpha).map(|_| "That does not show that they are alike.".to_string());
        let [contrast] = contrasts else {
            let is_clear = |p: Option<f64>| p.is_some_and(|p| p <= cases.alpha);
            let why_both = (!is_clear(p) && contrasts.iter().any(|contrast| is_clear(contrast.p))).then(|| {
                "The overall test looks for any gap at all, so it is stricter than those against the reference."
                    .to_string()
            });
            let untested: Vec<String> =
                study.method.untested().iter().map(|&arm| quoted(&self.arms[arm].label)).collect();
            let left_out = (p.is_some() && !untested.is_empty())
                .then(|| format!("There is too little to go on to test {}.", listed(untested, MOST_NAMED)));
            return [not_proof, left_out, self.clear_contrasts(contrasts, cases), why_both]
                .into_iter()
                .flatten()
                .collect();
        };
        let of_arm = |place: usize| {
            let Arm { label, rows, value, written, .. } = &self.arms[place];
            let size = grouped(*rows as f64);
            match self.are_counted {
                true => {
                    format!("{written} for {} ({} of {size})", quoted(label), grouped((value * *rows as f64).round()))
                }
                false => format!("{written} for {} (n = {size})", quoted(label)),
            }
        };
        let raw = if self.allowance().is_empty() { "The" } else { "Taken as they are, the" };
        let arms = format!("{raw} groups have {} and {}.", of_arm(1 - self.reference), of_arm(self.reference));
        let verdict = p.map(|p| match p <= cases.alpha {
            true => format!("Chance alone would rarely give so large a gap ({}).", p_equals(p, cases.alpha)),
            false => format!("Chance alone could give a gap this large ({}).", p_equals(p, cases.alpha)),
        });
        [tie(contrast.low, contrast.high), verdict, not_proof, Some(arms)].into_iter().flatten().collect()
    }

    fn clear_contrasts(&self, contrasts: &[Contrast], cases: &Cases) -> Option<String> {
        let reference = quoted(&self.arms[self.reference].label);
        let is_clear = |contrast: &&Contrast| contrast.value.is_some() && contrast.p.is_some_and(|p| p <= cases.alpha);
        let stated = |contrast: &Contrast| {
            format!(
                "{} for {}",
                with_interval(&contrast.written, self.unit(), &cases.level_in_words()),
                quoted(&contrast.label)
            )
        };
        let clear: Vec<&Contrast> = contrasts.iter().filter(is_clear).collect();
        Some(match clear.len() {
            0 if contrasts.iter().all(|contrast| contrast.p.is_none()) => return None,
            0 => format!("No one group can be said to differ from {reference}."),
            1..=2 => format!(
                "Against {reference}, the {} is {}.",
                self.effect(),
                listed(clear.into_iter().map(stated).collect(), 2)
            ),
            _ => {
                let names = clear.into_iter().map(|contrast| quoted(&contrast.label)).collect();
                format!("{} differ clearly from {reference}.", listed(names, 2 * MOST_NAMED))
            }
        })
    }

    pub(super) fn aim(&self, cases: &Cases) -> String {
        format!(
            "We compared the {} among the {} levels of {}{}, in {}, as a {} with a {} interval for each level against {}.",
            self.subject,
            self.arms.len(),
            self.by,
            self.allowance(),
            cases.size_in_words(),
            self.effect(),
            cases.level_in_words(),
            quoted(&self.arms[self.reference].label),
        )
    }

    pub(super) fn closing(&self, study: &Study<Contrasts>) -> Vec<String> {
        let is_sandwich = study.name == InferenceMethod::Sandwich;
        let adjusted =
            (is_sandwich && !self.allowance().is_empty()).then_some("The allowance was made by least squares.");
        let scored = (is_sandwich && self.form == Form::Percent)
            .then_some("Each level's standard error gave it an effective size, and Wilson's score intervals at those sizes were combined.");
        let combined = match study.name {
            InferenceMethod::OrderStatistics => {
                Some("The levels' intervals were combined side by side (Zou and Donner 2008).")
            }
            _ if self.is_ratio => Some(
                "A ratio's interval is Fieller's, in the form of Zou and Donner (2008), and its p-value is the difference's.",
            ),
            _ => None,
        };
        let together = match study.name {
            InferenceMethod::Permutation => {
                "The intervals and p-values hold together, by the least p-value of each arrangement (Westfall and Young 1993)."
            }
            _ => "The intervals and p-values hold together, by Šidák's correction.",
        };
        let overall = match (study.name, study.method.arms.overall_p()) {
            (_, None) => "The overall p-value is the least over all pairs of levels, with Šidák's correction.",
            (InferenceMethod::Fisher, _) => "The overall p-value is from Pearson's chi-squared test.",
            (InferenceMethod::Sandwich, _) => {
                "The overall p-value is from a repeated-measures F test with Greenhouse and Geisser's correction."
            }
            _ => "The overall p-value is from Welch's analysis of variance.",
        };
        let of_many = [together, overall].into_iter().filter(|_| self.arms.len() > 2);
        adjusted
            .into_iter()
            .chain(scored)
            .chain(combined)
            .chain(["P-values are two-sided."])
            .chain(of_many)
            .map(String::from)
            .collect()
    }
}
