//! A scheme checked against its rows, giving any split directly by number.

use super::blocks::Blocks;
use super::random::{Rng, Seeding};
use super::random_repeats::{Method, RandomRepeats};
use super::sample::{Sample, Split};
use super::scheme::{RowSplit, Scheme};
use super::selection::Selection;
use super::time_order::{Clock, Origins, Rolling};
use super::units::Units;
use crate::data::Table;
use crate::diagnostic::{Result, Warning, limits, refuse, require, warn};

enum Source {
    Random(Box<RandomRepeats>),
    EachRow,
    /// Each set of rows is tested in turn.
    EachSet(Vec<Vec<u32>>),
    Origins(Origins),
    Listed(Vec<RowSplit>),
    Blocks(Blocks),
}

/// What a way of drawing rows takes for granted about them.
#[derive(Clone)]
pub(crate) enum Assumption {
    IndependentRows,
    IndependentGroups(String),
    /// It keeps their order in time, or the caller drew them.
    None,
}

pub(crate) struct Plan {
    source: Source,
    pub assumes: Assumption,
    rows: usize,
    pub splits: usize,
    /// How many consecutive splits make one repeat.
    pub per_repeat: usize,
    pub warnings: Vec<Warning>,
}

impl Plan {
    /// A plan for a request's rows, which custom splits may name by their numbers as read.
    pub fn for_selection(scheme: &Scheme, selection: &Selection, seeding: Seeding) -> Result<Self> {
        let Scheme::Custom { splits: Some(splits), column: None } = scheme else {
            return Self::new(scheme, &selection.table, seeding);
        };
        require!(!splits.is_empty(), empty_list("splits"));
        let rows = selection.table.rows();
        let convert = |(i, split): (usize, &RowSplit)| {
            let field = format!("splits[{i}]");
            let train = selection.positions(&field, &split.train)?;
            let test = selection.positions(&field, &split.test)?;
            require!(!train.is_empty() && !test.is_empty(), one_sided_split(&field));
            let in_train = Sample::of(rows, &train).into_counts();
            let in_test = Sample::of(rows, &test);
            let twice = test.iter().find(|&&row| in_train[row as usize] > 0 || in_test.counts()[row as usize] > 1);
            let shown = twice.map_or(0, |&row| selection.row_numbers[row as usize]);
            require!(twice.is_none(), row_tested_twice(&field, shown));
            Ok(RowSplit { train, test: in_test.rows() })
        };
        Ok(Self::listed(rows, splits.iter().enumerate().map(convert).collect::<Result<_>>()?))
    }

    pub fn listed(rows: usize, splits: Vec<RowSplit>) -> Self {
        Self::fixed(rows, splits.len(), Source::Listed(splits))
    }

    pub fn of_blocks(blocks: Blocks, repeats: usize) -> Self {
        Self { per_repeat: 1, ..Self::fixed(blocks.by_time.len(), repeats, Source::Blocks(blocks)) }
    }

    pub fn blocks(&self) -> Option<&Blocks> {
        if let Source::Blocks(blocks) = &self.source { Some(blocks) } else { None }
    }

    fn fixed(rows: usize, splits: usize, source: Source) -> Self {
        Self { source, assumes: Assumption::None, rows, splits, per_repeat: splits, warnings: Vec::new() }
    }

    pub fn new(scheme: &Scheme, table: &Table, seeding: Seeding) -> Result<Self> {
        let assumes = match (scheme, scheme.kept_whole()) {
            (Scheme::RollingOrigin { .. } | Scheme::Custom { .. }, _) => Assumption::None,
            (_, Some(groups)) => Assumption::IndependentGroups(groups.into()),
            (_, None) => Assumption::IndependentRows,
        };
        Ok(Self { assumes, ..Self::of_scheme(scheme, table, seeding)? })
    }

    fn of_scheme(scheme: &Scheme, table: &Table, seeding: Seeding) -> Result<Self> {
        let rows = table.rows();
        require!(rows >= 2, too_few_to_split_again("", rows));
        let random = |method, repeats| Self::random(scheme, table, method, repeats, seeding);
        match scheme {
            Scheme::Holdout { test, .. } => random(Method::Holdout { test: held_rows("test", *test, rows)? }, 1),
            Scheme::MonteCarlo { test, repeats, .. } => {
                random(Method::Holdout { test: held_rows("test", *test, rows)? }, *repeats)
            }
            Scheme::Kfold { k, repeats, shuffle, .. } => {
                let k = *k as usize;
                let repeats = repeats.unwrap_or(1);
                let shuffle = shuffle.unwrap_or(true);
                require!(k >= 2, one_fold("k", k));
                require!(k <= rows, more_folds_than_rows("k", k, rows));
                require!(shuffle || repeats <= 1, repeats_without_shuffle("repeats", repeats));
                random(Method::Folds { k, shuffle }, repeats)
            }
            Scheme::Bootstrap { repeats, .. } => random(Method::Resample, *repeats),
            Scheme::Loo { groups: None } => Ok(Self::fixed(rows, rows, Source::EachRow)),
            Scheme::Loo { groups: Some(name) } | Scheme::Custom { splits: None, column: Some(name) } => {
                let sets = table.column(name)?.rows_by_value();
                require!(sets.len() >= 2, one_value("", name));
                Ok(Self::fixed(rows, sets.len(), Source::EachSet(sets)))
            }
            &Scheme::RollingOrigin { k, gap, ref time, horizon, window, unit } => {
                let origins = Origins::new(table, &Clock(time.clone()), Rolling { k, gap, horizon, window, unit })?;
                Ok(Self::fixed(rows, origins.cuts.len(), Source::Origins(origins)))
            }
            Scheme::Custom { .. } => Err(refuse::splits_or_column("")),
        }
    }

    fn random(scheme: &Scheme, table: &Table, method: Method, repeats: u32, seeding: Seeding) -> Result<Self> {
        require!(repeats >= 1, too_small("repeats", repeats, 1.0));
        let (per_repeat, parts) = match method {
            Method::Folds { k, .. } => (k, k),
            _ => (1, 2),
        };
        limits::SPLITS.check("The scheme", per_repeat as f64 * f64::from(repeats))?;
        let mut warnings = Vec::new();
        let units = Units::new(table, scheme.strata_and_groups(), parts, &mut warnings)?;
        let groups = units.groups.as_ref().map_or(parts, Vec::len);
        require!(groups >= parts, too_few_groups("groups", parts, groups));
        check_counterpart(&units, method, seeding.rng, &mut warnings)?;
        let random = RandomRepeats::new(units, method, repeats as usize, seeding);
        limits::WORK.check("Drawing the splits", random.cost())?;
        let splits = per_repeat * repeats as usize;
        Ok(Self { per_repeat, warnings, ..Self::fixed(table.rows(), splits, Source::Random(Box::new(random))) })
    }

    /// The training set alone, which is all that the bootstrap of a statistic needs.
    pub fn train(&self, index: usize) -> Sample {
        match &self.source {
            Source::Random(random) => random.train(index / self.per_repeat, (index % self.per_repeat) as u32),
            Source::EachRow => Sample::without(self.rows, &[index as u32]),
            Source::EachSet(sets) => Sample::without(self.rows, &sets[index]),
            Source::Origins(origins) => origins.split(index).train,
            Source::Listed(splits) => Sample::of(self.rows, &splits[index].train),
            Source::Blocks(blocks) => blocks.resample(index),
        }
    }

    pub fn split(&self, index: usize) -> Split {
        match &self.source {
            Source::Origins(origins) => origins.split(index),
            Source::Listed(splits) => Split { train: self.train(index), test: splits[index].test.clone() },
            _ => Split::around(self.train(index)),
        }
    }

    /// Whether split i tests row i alone and trains on the rest.
    pub fn is_leave_one_out(&self) -> bool {
        matches!(self.source, Source::EachRow)
    }

    /// Whether splits of one test row, trained on the rest, are to be expected.
    pub fn has_single_rows(&self) -> bool {
        self.per_repeat * 2 > self.rows && !matches!(self.source, Source::Origins(_) | Source::Listed(_))
    }

    /// The most splits that can test more than one row, if each repeat tests every row once.
    pub fn most_larger_splits(&self) -> usize {
        self.splits / self.per_repeat * self.per_repeat.min(self.rows.saturating_sub(self.per_repeat))
    }

    /// Warns if whole groups made any of these test sets far from the size asked for.
    pub fn uneven_warning(&self, test_sizes: &[f64]) -> Option<Warning> {
        let has_groups = matches!(&self.source, Source::Random(random) if random.units.groups.is_some());
        (has_groups && !self.is_bootstrap()).then(|| uneven_warning(self.test_rows(), test_sizes)).flatten()
    }

    pub fn is_listed(&self) -> bool {
        matches!(self.source, Source::Listed(_))
    }

    pub fn is_bootstrap(&self) -> bool {
        matches!(&self.source, Source::Random(random) if matches!(random.method, Method::Resample))
    }

    pub fn smallest_training_set(&self) -> usize {
        let distinct = if self.is_leave_one_out() { 1 } else { self.splits };
        (0..distinct).map(|index| self.train(index).size()).min().unwrap_or(0)
    }

    /// The usual size of a test set.
    pub fn test_rows(&self) -> f64 {
        match &self.source {
            Source::Random(random) => match random.method {
                Method::Holdout { test } => test as f64,
                _ => self.rows as f64 / self.per_repeat.max(2) as f64,
            },
            Source::Listed(splits) => {
                splits.iter().map(|split| split.test.len() as f64).sum::<f64>() / self.splits as f64
            }
            Source::Origins(origins) => origins.test_rows(),
            _ => self.rows as f64 / self.splits as f64,
        }
    }

    /// The sets of rows that a resample draws whole, by stratum, if the plan has strata or groups.
    pub fn clusters(&self) -> Option<Vec<Vec<Vec<u32>>>> {
        let Source::Random(random) = &self.source else {
            return None;
        };
        let units = &random.units;
        let members = |stratum: Vec<u32>| stratum.iter().map(|unit| units.members(unit).to_vec()).collect();
        (units.strata.is_some() || units.groups.is_some())
            .then(|| units.units_by_stratum().into_iter().map(members).collect())
    }
}

pub(crate) fn uneven_warning(asked: f64, sizes: &[f64]) -> Option<Warning> {
    let far = sizes.iter().find(|&&size| size > 2.0 * asked || size < asked / 2.0)?;
    Some(warn::uneven_split(far, asked.round()))
}

/// Reads a count, or a share below 1.
pub(crate) fn held_rows(field: &str, amount: f64, rows: usize) -> Result<usize> {
    require!(amount < 1.0 || amount.fract() == 0.0, fractional_rows(field, amount));
    // The nudge rounds 0.145 of 100 up, as it would be on paper.
    let count = if amount < 1.0 { (amount * rows as f64 * (1.0 + 1e-14)).round() } else { amount };
    require!(count >= 1.0 && count < rows as f64, bad_holdout(field, amount, count, rows, rows - 1));
    Ok(count as usize)
}

fn check_counterpart(units: &Units, method: Method, rng: Rng, warnings: &mut Vec<Warning>) -> Result<()> {
    let plain = units.strata.is_none() && units.groups.is_none();
    let (name, exists) = match (rng, method) {
        (Rng::Default, _) | (_, Method::Folds { shuffle: false, .. }) => return Ok(()),
        (Rng::Python, Method::Folds { .. }) => ("python", units.groups.is_none() && !units.binned),
        (Rng::Python, _) => ("python", plain),
        (Rng::R, _) => ("r", plain),
    };
    require!(exists, no_counterpart("", name));
    if let (Rng::R, Method::Folds { k, .. }) = (rng, method) {
        let rows = units.rows;
        if !(1..=rows / 2).any(|size| (rows as f64 / size as f64).round_ties_even() == k as f64) {
            warnings.push(warn::r_changes_k(rows, k));
        }
    }
    Ok(())
}
