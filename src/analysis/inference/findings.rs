//! What both results hold besides their numbers.

use super::study::Study;
use super::words;
use crate::analysis::level_sizes::LevelSizes;
use crate::analysis::methods::{InferenceMethod, Method};
use crate::analysis::notice::{Notice, Notices};
use crate::diagnostic::{Warning, explain};
use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;

/// With fewer degrees of freedom, Student's t leans on the values being normal.
const FEW_DF: f64 = 6.5;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Findings {
    /// The start of the summary.
    pub headline: String,
    pub summary: String,
    /// The method and why it was chosen, in plain words.
    pub why: String,
    /// A paragraph fit for a paper.
    pub methods: String,
    pub level: f64,
    /// What the table cannot settle.
    pub questions: Vec<Notice>,
    #[serde(flatten)]
    pub notices: Notices,
    pub seed: u32,
    /// How many cases were used.
    pub rows: usize,
    pub dropped_rows: Vec<u32>,
    /// The table's row for each case.
    #[serde(serialize_with = "crate::schema::numbers")]
    #[schemars(with = "Vec<u32>")]
    pub used_rows: Vec<f64>,
    /// For each case, the number of its subject, block or set of copies. Empty if the cases are independent.
    #[serde(serialize_with = "crate::schema::numbers")]
    #[schemars(with = "Vec<u32>")]
    pub units: Vec<f64>,
    /// For each column of the question that has levels, how many cases hold each. The rows of one subject count as one.
    #[tsify(type = "Record<string, Record<string, number>>")]
    pub level_sizes: LevelSizes,
    /// What variances were multiplied by, since the blocks of a series are not quite independent.
    pub inflation: f64,
}

/// A term, for the warnings about it.
pub(crate) struct Worded<'a> {
    pub name: &'a str,
    pub value: f64,
    pub ends: [f64; 2],
    pub df: f64,
}

/// What a question has to say for itself.
pub(crate) struct Account<'a> {
    pub terms: Vec<Worded<'a>>,
    /// With no full stop.
    pub headline: String,
    pub detail: Vec<String>,
    /// The first sentences of the methods, which say what was estimated.
    pub aim: String,
    /// The sentences that follow the method.
    pub closing: Vec<String>,
    pub question: Option<Notice>,
}

impl Findings {
    pub(crate) fn new<M: Method + ?Sized>(study: &Study<M>, account: Account) -> Self {
        let cases = &study.cases;
        let mut notices = cases.notices.clone();
        if study.is_done() {
            notices.warn(thin_evidence(study, &account.terms));
        }
        let headline = format!("{}{}.", account.headline, words::reservations(&notices.warnings));
        let as_numbers = |list: &[u32]| list.iter().copied().map(f64::from).collect();
        Self {
            summary: [vec![headline.clone()], account.detail].concat().join(" "),
            headline,
            why: words::why(study),
            methods: [vec![account.aim], words::methods(study), account.closing].concat().join(" "),
            level: cases.plan.level.unwrap_or_default(),
            questions: account.question.into_iter().collect(),
            notices,
            seed: cases.usage.seed,
            rows: cases.usage.rows,
            dropped_rows: cases.usage.dropped_rows.clone(),
            used_rows: as_numbers(&cases.rows),
            units: if cases.units.are_rows() { Vec::new() } else { as_numbers(&cases.units.of_row) },
            level_sizes: cases.level_sizes.clone(),
            inflation: cases.units.inflation,
        }
    }
}

fn thin_evidence<M: Method + ?Sized>(study: &Study<M>, terms: &[Worded]) -> Vec<Warning> {
    let names = |passes: &dyn Fn(&Worded) -> bool| {
        let names: Vec<&str> =
            terms.iter().filter(|term| term.value.is_finite() && passes(term)).map(|term| term.name).collect();
        Some(names).filter(|names| !names.is_empty())
    };
    let missing = |term: &Worded| term.ends.iter().filter(|end| !end.is_finite()).count();
    if study.name.rests_on_resamples() && study.cases.alpha * (study.repeats() + 1) as f64 / 2.0 < 5.0 {
        return vec![explain::few_resamples(study.repeats())];
    }
    let units = words::units(&study.cases);
    let leans_on_normal =
        !study.cases.is_series() && !matches!(study.name, InferenceMethod::Binomial | InferenceMethod::OrderStatistics);
    let is_explained = study.cases.notices.warnings.iter().any(|warning| warning.code == "separation");
    let warnings = [
        (terms.iter().all(|term| !term.value.is_finite()) && !is_explained).then(explain::undefined_number),
        names(&|term| missing(term) == 2).map(|names| explain::no_interval(&names[..], &units)),
        names(&|term| missing(term) == 1).map(|names| explain::open_end(&names[..], &units)),
        names(&|term| leans_on_normal && missing(term) < 2 && term.df < FEW_DF)
            .map(|names| explain::leans_on_normal(&names[..], &units)),
    ];
    warnings.into_iter().flatten().collect()
}
