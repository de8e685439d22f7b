//! What a difference and a ratio of two groups share.

use super::evidence::thin_groups;
use super::mean::SampleMean;
use super::proportion::events;
use super::quantile::SampleQuantile;
use super::rounding::{IN_ARITHMETIC, in_storage};
use super::{Bound, Definition, Measure, Permutable};
use crate::data::{Cell, Table};
use crate::diagnostic::{Result, Within, refuse, require};
use crate::math::elementwise::plus;
use crate::math::{gather, sorted};
use crate::resample::{Exchangeable, Sample};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// What is compared between two groups.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum GroupSummary {
    #[default]
    Mean,
    Median,
    /// The share of rows that hold `value`.
    Proportion,
}

#[derive(Clone, Copy)]
pub(super) enum Contrast {
    Difference,
    Ratio,
}

pub(super) struct TwoGroups<'a> {
    pub contrast: Contrast,
    pub column: &'a str,
    pub by: &'a str,
    pub of: GroupSummary,
    pub value: Option<&'a Cell>,
    pub levels: Option<&'a [Cell; 2]>,
}

pub(super) trait OfTwoGroups {
    fn groups(&self) -> TwoGroups<'_>;
}

impl<S: OfTwoGroups> Definition for S {
    fn columns(&self) -> Vec<&str> {
        let TwoGroups { column, by, .. } = self.groups();
        vec![column, by]
    }

    fn outcome(&self) -> Option<&str> {
        Some(self.groups().column)
    }

    fn concerned_rows(&self, table: &Table) -> Result<Option<Vec<bool>>> {
        self.groups().concerned_rows(table)
    }

    fn bind(&self, table: &Table) -> Result<Bound> {
        self.groups().bind(table)
    }

    fn bind_permutable(&self, table: &Table) -> Result<Permutable> {
        self.groups().bind_permutable(table)
    }
}

impl Contrast {
    fn of(self, [first, second]: [f64; 2]) -> f64 {
        match self {
            Self::Difference => first - second,
            Self::Ratio => first / second,
        }
    }
}

impl TwoGroups<'_> {
    /// The rows of the two levels, and those whose level is not known, which count as incomplete.
    fn concerned_rows(&self, table: &Table) -> Result<Option<Vec<bool>>> {
        let Some(levels) = self.levels else { return Ok(None) };
        let labels = table.column(self.by).within("by")?;
        let mut wanted = Vec::new();
        for (i, level) in levels.iter().enumerate() {
            let held = level.value_in(labels).filter(|value| labels.values.contains(value));
            let example = || (0..table.rows()).find(|&row| !labels.values[row].is_nan()).map(|row| labels.text(row));
            let field = format!("levels[{i}]");
            require!(held.is_some(), value_never_held(&field, level.fact(), self.by, example().unwrap_or_default()));
            wanted.extend(held);
        }
        require!(wanted[0] != wanted[1], same_levels("levels", levels[0].fact()));
        Ok(Some(labels.values.iter().map(|value| value.is_nan() || wanted.contains(value)).collect()))
    }

    /// The name of the term, and each group's rows.
    fn members(&self, table: &Table) -> Result<(String, [Vec<u32>; 2])> {
        let labels = table.column(self.by)?;
        let mut groups = <[Vec<u32>; 2]>::try_from(labels.rows_by_value()).map_err(|groups| match self.levels {
            Some(_) => refuse::empty_group("levels", self.by, self.column),
            None => refuse::not_two_groups("by", self.by, groups.len()),
        })?;
        if self.levels.is_some_and(|[first, _]| first.value_in(labels) != Some(labels.values[groups[0][0] as usize])) {
            groups.reverse();
        }
        let sign = if matches!(self.contrast, Contrast::Difference) { " − " } else { " / " };
        Ok((groups.each_ref().map(|rows| labels.text(rows[0] as usize)).join(sign), groups))
    }

    fn values(&self, table: &Table) -> Result<Vec<f64>> {
        match (self.of, self.value) {
            (GroupSummary::Proportion, Some(value)) => events(table, self.column, value),
            (GroupSummary::Proportion, None) => Err(refuse::missing_option("", "value")),
            (_, Some(_)) => Err(refuse::value_without_proportion("value")),
            (_, None) => table.numbers("column", self.column).map(<[f64]>::to_vec),
        }
    }

    fn summary(&self, values: &[f64]) -> Summary {
        match self.of {
            GroupSummary::Median => Summary::Median(SampleQuantile::new(values, 0.5)),
            _ => Summary::Mean(SampleMean::new(values)),
        }
    }

    fn bind(&self, table: &Table) -> Result<Bound> {
        let values = self.values(table)?;
        let (name, groups) = self.members(table)?;
        let is_binary = values.iter().all(|&value| value == 0.0 || value == 1.0);
        let thin = thin_groups(self.by, table.column(self.by)?, is_binary.then_some(&values), &|_| vec![name.clone()]);
        let groups = groups.map(|rows| (self.summary(&gather(&values, &rows)), rows));
        let measure = Compared { contrast: self.contrast, groups };
        Ok(Bound { thin_evidence: thin.into_iter().collect(), ..Bound::one_term(name, measure) })
    }

    /// A row's code is 1 if it is in the first group.
    fn bind_permutable(&self, table: &Table) -> Result<Permutable> {
        let raw = self.values(table)?;
        let (name, [first, second]) = self.members(table)?;
        let size_of =
            |values: &[f64]| self.summary(&values.iter().map(|value| value.abs()).collect::<Vec<_>>()).omitting(None);
        let averaged = if self.of == GroupSummary::Median { 1 } else { first.len().min(second.len()) };
        let contrast = self.contrast;
        // A difference is the same about any origin, and keeps the most digits about the median.
        let origin = if matches!(contrast, Contrast::Difference) { sorted(&raw)[raw.len() / 2] } else { 0.0 };
        let values = plus(&raw, -origin);
        let summary = self.summary(&values);
        let mut slack = in_storage(&raw, averaged) * size_of(&raw) + IN_ARITHMETIC * size_of(&values);
        if let Contrast::Ratio = contrast {
            let [above, below] = [&first, &second].map(|rows| summary.of(&Sample::of(table.rows(), rows)).abs());
            slack *= (1.0 + above / below) / below;
        }
        let value = move |in_first: &[u32]| {
            let in_second = in_first.iter().map(|code| 1 - code).collect();
            Ok(contrast.of([in_first.to_vec(), in_second].map(|counts| summary.of(&Sample::new(counts)))))
        };
        let exchangeable = Exchangeable::Codes(Sample::of(table.rows(), &first).into_counts());
        Ok(Permutable { name, exchangeable, value: Box::new(value), slack })
    }
}

enum Summary {
    Mean(SampleMean),
    Median(SampleQuantile),
}

impl Summary {
    fn of(&self, sample: &Sample) -> f64 {
        match self {
            Self::Mean(mean) => mean.of(sample),
            Self::Median(median) => median.of(sample),
        }
    }

    fn omitting(&self, row: Option<usize>) -> f64 {
        match self {
            Self::Mean(mean) => mean.omitting(row),
            Self::Median(median) => median.omitting(row),
        }
    }
}

struct Compared {
    contrast: Contrast,
    /// With each one's rows, ascending.
    groups: [(Summary, Vec<u32>); 2],
}

impl Measure for Compared {
    fn measure(&self, sample: &Sample, values: &mut Vec<f64>) -> Result<()> {
        let summaries =
            self.groups.each_ref().map(|(summary, rows)| summary.of(&Sample::new(gather(sample.counts(), rows))));
        values.push(self.contrast.of(summaries));
        Ok(())
    }

    fn without(&self, row: usize, values: &mut Vec<f64>) -> bool {
        let summaries =
            self.groups.each_ref().map(|(summary, rows)| summary.omitting(rows.binary_search(&(row as u32)).ok()));
        values.push(self.contrast.of(summaries));
        true
    }
}
