//! `estimate`: how sure is this number?

mod choice;
mod regression;
mod score;
mod words;

pub use score::{ScoreEstimation, ScoreMetric, ScoreRequest, ScoreResult, score};

use super::inference::{Account, Findings, Inquiry, Worded, sampling_request};
use super::methods::{InferenceMethod, Method, Replicate, across};
use crate::api::job::Job;
use crate::data::Table;
use crate::diagnostic::Result;
use crate::math::moments::variance;
use crate::math::{defined, finite};
use crate::statistics::Statistic;
use choice::Chosen;
use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;
use words::About;

sampling_request! {
    /// What is left out is judged from the table.
    struct EstimateRequest {
        #[tsify(type = "Statistic | OwnStatistic")]
        pub statistic: Statistic,
        /// A value to test each term against.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub against: Option<f64>,
        /// False takes a regression's target of two numbers as amounts.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub classes: Option<bool>,
    }
}

impl EstimateRequest {
    /// With everything else left to the table.
    pub fn of(statistic: Statistic) -> Self {
        Self { statistic, ..Self::default() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct EstimatedTerm {
    pub name: String,
    pub value: Option<f64>,
    /// Null where the rows cannot support that end.
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// Two-sided, for `against`.
    pub p: Option<f64>,
    /// The method's standard error, or else the spread of the replicates.
    pub se: Option<f64>,
    /// Of the method's t, if it has one.
    pub df: Option<f64>,
    /// For a proportion or a quantile, how many independent rows its interval takes these to be worth.
    pub worth: Option<f64>,
    pub method: InferenceMethod,
    /// The value and its ends as the summary has them: a share in percent, log-odds as odds, a date as a date.
    pub written: [String; 3],
    /// The value on each resample, where it is defined.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub replicates: Vec<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct EstimateResult {
    pub terms: Vec<EstimatedTerm>,
    /// What was estimated, such as `mean of "mpg"`.
    pub subject: String,
    /// The class whose odds a logistic regression is about.
    pub event: Option<String>,
    /// Given back as the request, it repeats the answer.
    pub plan: EstimateRequest,
    #[serde(flatten)]
    pub findings: Findings,
}

/// The job of [`estimate`]. Each unit is a batch of resamples.
pub struct Estimation {
    inquiry: Inquiry<dyn Method>,
    about: About,
    plan: EstimateRequest,
}

/// Gives a statistic with the one interval that suits it and the rows.
///
/// ```
/// use resample_lab::{Column, EstimateRequest, Statistic, Table, estimate};
/// let table = Table::from_columns([("right", Column::categories((0..16).map(|i| Some(if i < 14 { "yes" } else { "no" }))))])?;
/// let request = EstimateRequest { against: Some(0.5), ..EstimateRequest::of(Statistic::proportion("right", "yes".into())) };
/// let term = &estimate(&table, &request)?.terms[0];
/// assert_eq!(term.written, ["87.5%", "61.7%", "98.4%"]);
/// assert_eq!(format!("{:.4}", term.p.unwrap()), "0.0042");
/// # Ok::<(), resample_lab::Error>(())
/// ```
pub fn estimate(table: &Table, request: &EstimateRequest) -> Result<EstimateResult> {
    Estimation::new(table, request)?.finish()
}

impl Estimation {
    pub fn new(table: &Table, request: &EstimateRequest) -> Result<Self> {
        let Chosen { study, about, request: spelt_out } = choice::choose(table, request)?;
        let plan = spelt_out.with_sampling(study.cases.plan.clone());
        let otherwise = |sampling| Ok(choice::choose(table, &plan.clone().with_sampling(sampling))?.study);
        Ok(Self { inquiry: Inquiry::new(study, &request.sampling(), otherwise), about, plan })
    }
}

impl Job for Estimation {
    type Record = Vec<Replicate>;
    type Output = EstimateResult;

    fn units(&self) -> usize {
        self.inquiry.units()
    }

    fn run(&self, unit: usize) -> Result<Self::Record> {
        self.inquiry.run(unit)
    }

    fn absorb(&mut self, replicates: Self::Record) {
        self.inquiry.absorb(replicates);
    }

    fn output(&self) -> EstimateResult {
        let Self { inquiry, about, plan } = self;
        let (terms, findings) = conclude(inquiry, about, plan.against);
        EstimateResult {
            terms,
            subject: about.subject.clone(),
            event: about.event.clone(),
            plan: plan.clone(),
            findings,
        }
    }
}

/// From the resamples so far.
fn conclude(inquiry: &Inquiry<dyn Method>, about: &About, against: Option<f64>) -> (Vec<EstimatedTerm>, Findings) {
    let (study, alpha) = (&inquiry.main, inquiry.main.cases.alpha);
    let (mut terms, mut worded) = (Vec::new(), Vec::new());
    for (place, (name, interval)) in about.terms.iter().zip(study.intervals()).enumerate() {
        let (value, ends) = (interval.value, interval.ends(alpha));
        let replicates = defined(&across(&study.drawn, place));
        let spread = || Some((variance(&replicates) * study.cases.units.inflation).sqrt()).filter(|&se| se > 0.0);
        terms.push(EstimatedTerm {
            name: name.clone(),
            value: finite(value),
            low: finite(ends[0]),
            high: finite(ends[1]),
            p: against.and_then(|stated| interval.p(stated, alpha)),
            se: finite(interval.se).or_else(spread).filter(|_| ends.iter().any(|end| end.is_finite())),
            df: finite(interval.df),
            worth: interval.size.map(|size| size.at(alpha)),
            method: study.name,
            written: about.form.write(value, ends),
            replicates,
        });
        worded.push(Worded { name, value, ends, df: interval.df });
    }
    let account = Account {
        terms: worded,
        headline: about.headline(&terms, &study.cases),
        detail: about.detail(&terms, against, &study.cases),
        aim: about.aim(&study.cases),
        closing: about.closing(against, study.name),
        question: inquiry.question(&about.of_interest(), about.form),
    };
    (terms, Findings::new(study, account))
}
