//! `compare`: two candidates on shared splits.

use super::cross_validate::{CrossValidateRequest, CrossValidateResult, CrossValidation, CrossValidationRecord};
use super::job::Job;
use crate::data::Table;
use crate::diagnostic::{Result, require, warn};
use crate::estimate::paired::{CorrectedT, Wilcoxon, gaps, tests};
use crate::learn::Staged;
use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct CompareResult {
    /// First minus second, for each split.
    #[serde(serialize_with = "crate::schema::numbers")]
    #[tsify(type = "(number | null)[]")]
    pub differences: Vec<f64>,
    /// The same with the second model scored on the next repeat's split: what not sharing would give.
    #[serde(serialize_with = "crate::schema::numbers")]
    #[tsify(type = "(number | null)[]")]
    pub unpaired_differences: Vec<f64>,
    /// First minus second, for each repeat.
    #[serde(serialize_with = "crate::schema::numbers")]
    #[tsify(type = "(number | null)[]")]
    pub repeat_differences: Vec<f64>,
    pub corrected_t: Option<CorrectedT>,
    pub wilcoxon: Option<Wilcoxon>,
    #[serde(flatten)]
    pub validation: CrossValidateResult,
}

/// The job of [`compare`].
pub struct Comparison(CrossValidation);

/// Cross-validates exactly two candidates and tests the gap between them.
pub fn compare(table: &Table, request: &CrossValidateRequest) -> Result<CompareResult> {
    Comparison::new(table, request)?.finish()
}

impl Comparison {
    pub fn new(table: &Table, request: &CrossValidateRequest) -> Result<Self> {
        let validation = CrossValidation::new(table, request)?;
        let count = validation.problem.candidates.len();
        require!(count == 2, not_two_candidates("models", count));
        Ok(Self(validation))
    }
}

impl Job for Comparison {
    type Record = CrossValidationRecord;
    type Output = CompareResult;

    fn units(&self) -> usize {
        self.0.units()
    }

    fn run(&self, unit: usize) -> Result<Self::Record> {
        self.0.run(unit)
    }

    fn run_in_stages(&self, unit: usize) -> Staged<'_, Self::Record> {
        self.0.run_in_stages(unit)
    }

    fn absorb(&mut self, record: Self::Record) {
        self.0.absorb(record);
    }

    fn output(&self) -> CompareResult {
        let errors = &self.0.tally.errors;
        let [first, second] = [0, 1]
            .map(|candidate| if self.0.keeps_splits { errors.fold_errors(candidate).into_owned() } else { Vec::new() });
        let by_repeat = [0, 1].map(|candidate| errors.repeat_errors(candidate));
        let mut next_repeat = Vec::new();
        if let repeats @ 2.. = by_repeat[1].len() {
            next_repeat.clone_from(&second);
            next_repeat.rotate_left(second.len() / repeats);
        }
        let (corrected_t, wilcoxon) = tests(&self.0.tally);
        let mut validation = self.0.output();
        validation.usage.warnings.extend(self.0.problem.reported.select_by.map(|_| warn::tests_the_loss()));
        CompareResult {
            differences: gaps(&first, &second),
            unpaired_differences: gaps(&first, &next_repeat),
            repeat_differences: gaps(&by_repeat[0], &by_repeat[1]),
            corrected_t,
            wilcoxon,
            validation,
        }
    }
}
