//! `compareGroups`: do these groups differ?

mod arms;
mod choice;
mod covariates;
mod layout;
mod request;
mod words;

pub(super) use choice::{Compared, two_arms};
pub use request::CompareGroupsRequest;

use super::inference::{Account, Findings, Inquiry, Worded};
use super::methods::contrasts::Contrasts;
use super::methods::interval::LEAST_P;
use super::methods::{InferenceMethod, Replicate, across};
use crate::api::job::Job;
use crate::data::{Cell, Table};
use crate::diagnostic::Result;
use crate::math::distribution::normal_quantile;
use crate::math::{defined, finite};
use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;
use words::About;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct Arm {
    pub level: Cell,
    /// The level as text, and a date as a date.
    pub label: String,
    pub rows: usize,
    /// Its own summary, with no adjustment.
    pub value: f64,
    /// That as the summary has it.
    pub written: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct Contrast {
    pub level: Cell,
    pub label: String,
    /// This arm less the reference, or over it.
    pub value: Option<f64>,
    /// Null where the rows cannot support that end.
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// Two-sided, allowing for the other contrasts.
    pub p: Option<f64>,
    /// Of the method's t, if it has one.
    pub df: Option<f64>,
    /// The value and its ends as the summary has them; a difference of shares is in percentage points.
    pub written: [String; 3],
    /// The value on each resample, where it is defined.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub replicates: Vec<f64>,
}

/// How far apart the arms are, as the normal deviate that has the same two-sided p-value as Welch's test.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct Chance {
    pub observed: f64,
    /// The same for each shuffle of the units among the arms.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub shuffled: Vec<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct CompareGroupsResult {
    /// In sorted order.
    pub arms: Vec<Arm>,
    /// Of any gap among the arms, whichever is the reference.
    pub p: Option<f64>,
    /// Each other arm against the reference. Their intervals and p-values hold together.
    pub contrasts: Vec<Contrast>,
    pub method: InferenceMethod,
    /// Whether arms were compared within each of the `groups`.
    pub within_groups: bool,
    /// Only from a permutation test.
    pub chance: Option<Chance>,
    /// What was compared, such as `mean of "weight"`.
    pub subject: String,
    /// Given back as the request, it repeats the answer.
    pub plan: CompareGroupsRequest,
    #[serde(flatten)]
    pub findings: Findings,
}

/// The job of [`compare_groups`]. Each unit is a batch of resamples, and of shuffles.
pub struct GroupComparison {
    inquiry: Inquiry<Contrasts>,
    about: About,
    plan: CompareGroupsRequest,
}

/// Tests whether any number of arms differ, and says by how much each differs from a reference.
///
/// ```
/// use resample_lab::{Column, CompareGroupsRequest, Table, compare_groups};
/// let arm = Column::categories((0..20).map(|i| Some(["drug", "placebo"][i % 2])));
/// let score: Vec<f64> = (0..20).map(|i| f64::from(i * 7 % 5 + 4 * (1 - i % 2))).collect();
/// let table = Table::from_columns([("arm", arm), ("score", score.into())])?;
/// let answer = compare_groups(&table, &CompareGroupsRequest::of("score", "arm"))?;
/// assert_eq!((&answer.contrasts[0].label[..], answer.contrasts[0].value), ("drug", Some(4.0)));
/// assert!(answer.p < Some(0.01));
/// # Ok::<(), resample_lab::Error>(())
/// ```
pub fn compare_groups(table: &Table, request: &CompareGroupsRequest) -> Result<CompareGroupsResult> {
    GroupComparison::new(table, request)?.finish()
}

impl GroupComparison {
    pub fn new(table: &Table, request: &CompareGroupsRequest) -> Result<Self> {
        let Compared { study, about, plan } = choice::choose(table, request, None)?;
        let otherwise = |sampling| {
            let other = choice::choose(table, &plan.clone().with_sampling(sampling), None)?;
            Ok(other.study)
        };
        Ok(Self { inquiry: Inquiry::new(study, &request.sampling(), otherwise), about, plan })
    }

    fn chance(&self) -> Option<Chance> {
        let study = &self.inquiry.main;
        // The shuffles are of Welch's overall test, so they show nothing where another is reported.
        study.method.arms.overall_p()?;
        let deviate = |p: f64| -normal_quantile(p.max(LEAST_P) / 2.0);
        let observed = finite(study.method.permutation.as_ref()?.observed()).map(deviate)?;
        Some(Chance {
            observed,
            shuffled: study.method.shuffles(&study.drawn)?.overall.iter().copied().map(deviate).collect(),
        })
    }
}

impl Job for GroupComparison {
    type Record = Vec<Replicate>;
    type Output = CompareGroupsResult;

    fn units(&self) -> usize {
        self.inquiry.units()
    }

    fn run(&self, unit: usize) -> Result<Self::Record> {
        self.inquiry.run(unit)
    }

    fn absorb(&mut self, replicates: Self::Record) {
        self.inquiry.absorb(replicates);
    }

    fn output(&self) -> CompareGroupsResult {
        let Self { inquiry, about, plan } = self;
        let (study, alpha) = (&inquiry.main, inquiry.main.cases.alpha);
        let tested = study.method.others().zip(study.intervals()).zip(study.method.p_values(&study.drawn, alpha));
        let (mut contrasts, mut worded) = (Vec::new(), Vec::new());
        for (place, ((arm, interval), p)) in tested.enumerate() {
            let Arm { level, label, .. } = &about.arms[arm];
            let (value, ends) = (interval.value, interval.ends(alpha));
            contrasts.push(Contrast {
                level: level.clone(),
                label: label.clone(),
                value: finite(value),
                low: finite(ends[0]),
                high: finite(ends[1]),
                p,
                df: finite(interval.df),
                written: about.contrast_form().write(value, ends),
                replicates: defined(&across(&study.drawn, place)),
            });
            worded.push(Worded { name: label, value, ends, df: interval.df });
        }
        let p = study.method.overall_p(&study.drawn, alpha);
        let account = Account {
            terms: worded,
            headline: about.headline(&contrasts, p, study),
            detail: about.detail(&contrasts, p, study),
            aim: about.aim(&study.cases),
            closing: about.closing(study),
            question: inquiry.question(&about.of_interest(), about.contrast_form()),
        };
        CompareGroupsResult {
            findings: Findings::new(study, account),
            arms: about.arms.clone(),
            method: study.name,
            within_groups: about.within.is_some(),
            chance: self.chance(),
            subject: about.subject.clone(),
            plan: plan.clone(),
            p,
            contrasts,
        }
    }
}
