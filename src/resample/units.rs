//! Draws rows into folds, hold-outs and resamples, honouring strata and groups.

use super::random::Draw;
use super::sample::Sample;
use crate::data::{Column, Table};
use crate::diagnostic::{Result, Warning, limits, warn};
use crate::math::{gather, order};

/// A numeric column with more values than this is cut into at most this many quantile bins.
const BINS: usize = 10;

/// The sampling units, which are rows or whole groups, and their strata.
pub(super) struct Units {
    pub rows: usize,
    /// The rows of each stratum, ascending.
    pub strata: Option<Vec<Vec<u32>>>,
    /// Whether the strata are quantile bins rather than classes.
    pub binned: bool,
    pub groups: Option<Vec<Vec<u32>>>,
    stratum_of: Vec<u32>,
}

impl Units {
    /// `parts` is how many rows a stratum needs to reach every part of a split.
    pub fn new(
        table: &Table,
        (strata, groups): (Option<&str>, Option<&str>),
        parts: usize,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let rows = table.rows();
        let groups = groups.map(|name| table.column(name).map(Column::rows_by_value)).transpose()?;
        let mut units = Self { rows, strata: None, binned: false, groups, stratum_of: vec![0; rows] };
        let Some(name) = strata else { return Ok(units) };
        let column = table.column(name)?;
        limits::LEVELS.check_column("strata", name, column.level_count())?;
        let mut strata = column.rows_by_value();
        units.binned = column.levels.is_none() && strata.len() > BINS;
        if units.binned {
            strata = quantile_bins(&strata, rows, (rows / parts).clamp(1, BINS));
        } else {
            if let Some(rare) = strata.iter().min_by_key(|rows| rows.len()).filter(|rows| rows.len() < parts) {
                warnings.push(warn::small_stratum(column.text(rare[0] as usize), name, rare.len(), parts));
            }
            // scikit-learn numbers classes by first appearance.
            let first_rows: Vec<f64> = strata.iter().map(|rows| f64::from(rows[0])).collect();
            strata = order(&first_rows).iter().map(|&at| std::mem::take(&mut strata[at as usize])).collect();
        }
        for (stratum, rows) in (0..).zip(&strata) {
            rows.iter().for_each(|&row| units.stratum_of[row as usize] = stratum);
        }
        units.strata = Some(strata);
        Ok(units)
    }

    /// The fold of each row. Without `draw`, nothing is shuffled.
    pub fn folds(&self, k: usize, mut draw: Option<&mut dyn Draw>) -> Vec<u32> {
        let mut shuffle = |items: &mut [u32]| draw.as_mut().map_or((), |draw| draw.shuffle(items));
        let mut folds = vec![0; self.rows];
        let mut assign =
            |rows: &[u32], labels: &[u32]| rows.iter().zip(labels).for_each(|(&row, &fold)| folds[row as usize] = fold);
        match (&self.groups, &self.strata) {
            (Some(groups), _) => {
                let mut queue: Vec<u32> = (0..groups.len() as u32).collect();
                shuffle(&mut queue);
                return self.pack_groups(groups, &queue, k);
            }
            (None, Some(strata)) => {
                let mut drawn = 0;
                for rows in strata {
                    let mut labels = cycle(drawn, rows.len(), k);
                    drawn += rows.len();
                    shuffle(&mut labels);
                    assign(rows, &labels);
                }
            }
            (None, None) => {
                let mut rows: Vec<u32> = (0..self.rows as u32).collect();
                shuffle(&mut rows);
                assign(&rows, &cycle(0, self.rows, k));
            }
        }
        folds
    }

    /// Gives each group to the fold that most lacks its strata. Large groups go first, for balance,
    /// but only by order of magnitude, so that a reshuffle still changes the folds.
    fn pack_groups(&self, groups: &[Vec<u32>], queue: &[u32], k: usize) -> Vec<u32> {
        let magnitudes: Vec<f64> =
            queue.iter().map(|&group| -f64::from(groups[group as usize].len().ilog2())).collect();
        let sizes: Vec<usize> =
            self.strata.as_ref().map_or(vec![self.rows], |strata| strata.iter().map(Vec::len).collect());
        let mut folds = vec![0; self.rows];
        let mut loads = vec![(vec![0; sizes.len()], 0); k];
        for group in gather(queue, &order(&magnitudes)) {
            let rows = &groups[group as usize];
            let strata = gather(&self.stratum_of, rows);
            let crowding = |(held, size): &(Vec<usize>, usize)| {
                let share =
                    |&stratum: &u32| (held[stratum as usize] as u64) * (1 << 20) / sizes[stratum as usize] as u64;
                (*size > 0, strata.iter().map(share).sum::<u64>(), *size)
            };
            let fold = (0..k).min_by_key(|&fold| crowding(&loads[fold])).unwrap_or(0);
            strata.iter().for_each(|&stratum| loads[fold].0[stratum as usize] += 1);
            loads[fold].1 += rows.len();
            rows.iter().for_each(|&row| folds[row as usize] = fold as u32);
        }
        folds
    }

    /// The things that are drawn whole, groups or else rows, by stratum. A group has its commonest stratum.
    pub fn units_by_stratum(&self) -> Vec<Vec<u32>> {
        let Some(groups) = &self.groups else {
            return self.strata.clone().unwrap_or_else(|| vec![(0..self.rows as u32).collect()]);
        };
        let mut units = vec![Vec::new(); self.strata.as_ref().map_or(1, Vec::len)];
        for (group, rows) in (0..).zip(groups) {
            let mut tally = vec![0; units.len()];
            rows.iter().for_each(|&row| tally[self.stratum_of[row as usize] as usize] += 1);
            units[(0..tally.len()).max_by_key(|&stratum| tally[stratum]).unwrap_or(0)].push(group);
        }
        units
    }

    pub fn members<'a>(&'a self, unit: &'a u32) -> &'a [u32] {
        self.groups.as_ref().map_or(std::slice::from_ref(unit), |groups| &groups[*unit as usize])
    }

    /// The training set that leaves `test` rows out, or as near as whole groups allow.
    pub fn holdout(&self, test: usize, draw: &mut dyn Draw) -> Sample {
        let mut strata = self.units_by_stratum();
        strata.iter_mut().for_each(|units| draw.shuffle(units));
        let queue = strata.concat();
        if self.strata.is_none() && self.groups.is_none() {
            return Sample::without(self.rows, &queue[..test]);
        }
        // Walk the strata in turn, taking a unit whenever the test set falls behind its share.
        let rows = self.rows as i64;
        let mut owed = if self.groups.is_some() { 0 } else { i64::from(draw.below(rows as u32)) - (rows - 1) / 2 };
        let mut taken: Vec<&u32> = Vec::new();
        for unit in &queue {
            let size = self.members(unit).len() as i64;
            owed += size * test as i64;
            if 2 * owed > size * rows {
                owed -= size * rows;
                taken.push(unit);
            }
        }
        taken.truncate(queue.len() - 1);
        if taken.is_empty() {
            taken.push(&queue[0]);
        }
        let left_out: Vec<u32> = taken.into_iter().flat_map(|unit| self.members(unit)).copied().collect();
        Sample::without(self.rows, &left_out)
    }

    pub fn resample(&self, draw: &mut impl Draw) -> Sample {
        if self.strata.is_none() && self.groups.is_none() {
            return Sample::new(draw.resample(self.rows));
        }
        let mut counts = vec![0; self.rows];
        for units in self.units_by_stratum() {
            for (unit, count) in units.iter().zip(draw.resample(units.len())) {
                self.members(unit).iter().for_each(|&row| counts[row as usize] = count);
            }
        }
        Sample::new(counts)
    }
}

/// The folds of `count` places of the cycle 0, 1, …, k − 1, 0, … from place `start`, in ascending order.
fn cycle(start: usize, count: usize, k: usize) -> Vec<u32> {
    let before = |end: usize, fold: usize| (end + k - 1 - fold) / k;
    (0..k)
        .flat_map(|fold| std::iter::repeat_n(fold as u32, before(start + count, fold) - before(start, fold)))
        .collect()
}

/// Merges runs of equal values into bins by their middle rank, so that ties stay together.
fn quantile_bins(runs: &[Vec<u32>], rows: usize, bins: usize) -> Vec<Vec<u32>> {
    let mut bin_of = vec![0; rows];
    let mut rank = 0;
    for run in runs {
        run.iter().for_each(|&row| bin_of[row as usize] = (rank + run.len() / 2) * bins / rows);
        rank += run.len();
    }
    let mut strata = vec![Vec::new(); bins];
    (0..).zip(bin_of).for_each(|(row, bin)| strata[bin].push(row));
    strata.retain(|rows| !rows.is_empty());
    strata
}
