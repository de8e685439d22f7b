//! Which test suits the summary and the design. docs/methods.md has the simulations behind each choice.

use super::CompareGroupsRequest;
use crate::analysis::classes::are_flags;
use crate::analysis::inference::{Cases, MOST_RESAMPLED, choose_method};
use crate::analysis::methods::InferenceMethod as Name;
use crate::analysis::methods::adjusted::{Adjusted, ArmsFit, Design};
use crate::analysis::methods::adjusted_shares::AdjustedShares;
use crate::analysis::methods::contrasts::Arms;
use crate::analysis::methods::fisher::Proportions;
use crate::analysis::methods::mcnemar::Matched;
use crate::analysis::methods::medians::Medians;
use crate::analysis::methods::order_statistics::sides;
use crate::analysis::methods::permutation::Permutation;
use crate::analysis::methods::units::Units;
use crate::analysis::methods::welch::{Totals, Welch};
use crate::diagnostic::{Result, refuse, require};
use crate::math::gather;

/// With fewer ways to arrange the units, a permutation test could hardly reach a small p.
const FEWEST_ARRANGEMENTS: f64 = 500.0;

type Choice = (Name, Box<dyn Arms>, Option<Permutation>);

pub(super) struct Layout<'a> {
    pub cases: &'a mut Cases,
    pub arms: &'a Units,
    pub covariates: &'a [Vec<f64>],
    /// Whether arms are compared within subjects.
    pub is_within: bool,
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

    pub fn of_means(&mut self, values: &[f64], request: &CompareGroupsRequest) -> Result<Choice> {
        let arms_of_units = self.arms_of_units();
        let is_plain = self.covariates.is_empty() && !self.cases.is_series() && !self.cases.is_weighted();
        if let Some(arm_of_unit) = arms_of_units.iter().copied().collect::<Option<Vec<u32>>>().filter(|_| is_plain) {
            return self.of_separate_arms(values, arm_of_unit);
        }
        let are_events = are_flags(values);
        if is_plain
            && are_events
            && let Some(events) = self.by_subject(values)
        {
            self.is_within = true;
            return Ok((choose_method(self.cases, &[Name::Mcnemar])?, Box::new(Matched::new(events)), None));
        }
        // Where most subjects are in several arms, each is its own best comparison.
        let in_several = arms_of_units.iter().filter(|arm| arm.is_none()).count();
        let are_crossed = self.cases.plan.groups != Some(None) && 2 * in_several >= arms_of_units.len();
        let within = are_crossed.then(|| self.design(values).fit(&self.cases.units.members())).flatten();
        self.is_within = within.is_some();
        let fit =
            within.or_else(|| self.pooled(values)).ok_or_else(|| refuse::adjust_fixes_arms("adjust", &request.by))?;
        let adjusted = self.with_errors(fit);
        let Cases { weights, units, .. } = &*self.cases;
        let summaries: Box<dyn Arms> = match are_events {
            true => Box::new(AdjustedShares::new(adjusted, values, weights, self.arms, units)),
            false => Box::new(adjusted),
        };
        Ok((choose_method(self.cases, &[Name::Sandwich])?, summaries, None))
    }

    /// For each arm, each subject's value, if every subject has just one in each.
    fn by_subject(&self, values: &[f64]) -> Option<Vec<Vec<f64>>> {
        let units = &self.cases.units;
        let of_arm = |mut rows: Vec<u32>| {
            rows.sort_by_key(|&row| units.of_row[row as usize]);
            gather(&units.of_row, &rows).into_iter().eq(0..units.count as u32).then(|| gather(values, &rows))
        };
        self.arms.members().into_iter().map(of_arm).collect()
    }

    fn of_separate_arms(&self, values: &[f64], arm_of_unit: Vec<u32>) -> Result<Choice> {
        let cases = &*self.cases;
        if cases.units.are_rows() && are_flags(values) {
            return Ok((
                choose_method(cases, &[Name::Fisher])?,
                Box::new(Proportions::new(values.to_vec(), self.arms.clone())),
                None,
            ));
        }
        let sizes = Units { of_row: arm_of_unit.clone(), ..*self.arms }.sizes();
        let log_factorial = |count: f64| libm::lgamma(count + 1.0);
        let log_arrangements =
            log_factorial(arm_of_unit.len() as f64) - sizes.iter().copied().map(log_factorial).sum::<f64>();
        let is_worth_shuffling =
            log_arrangements >= libm::log(FEWEST_ARRANGEMENTS) && arm_of_unit.len() <= MOST_RESAMPLED;
        let name = choose_method(
            cases,
            &if is_worth_shuffling { [Name::Permutation, Name::Welch] } else { [Name::Welch, Name::Permutation] },
        )?;
        let totals = Totals::new(values, &cases.units, &sizes);
        let shuffled = || Permutation {
            totals: totals.clone(),
            arm_of_unit: arm_of_unit.clone(),
            arms: self.arms.count,
            seeding: cases.seeding,
        };
        let permutation = (name == Name::Permutation).then(shuffled);
        Ok((name, Box::new(Welch::new(totals, arm_of_unit)), permutation))
    }

    pub fn of_medians(&mut self, values: &[f64]) -> Result<Choice> {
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
