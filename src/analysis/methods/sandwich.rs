//! The variance of a least-squares estimate, whatever the noise does within a unit: the leverage-corrected sandwich (HC2
//! for rows, CR2 for clusters), with Satterthwaite's degrees of freedom (Bell and McCaffrey 2002).

use super::units::Units;
use crate::math::gather;
use crate::math::kernels::{
    Matrix, RowSlices, add_combination, add_scaled, dot, gather_columns, plain_gram, stack, times,
};
use crate::math::moments::total;
use nalgebra::DMatrix;

/// A leverage this near 1 is 1.
const ROUNDING: f64 = 1e-9;
/// The degrees of freedom weigh how the heaviest units bear on each other, at a cost of up to this many operations. The
/// light ones would change only a number that is large already.
const MOST_WORK: usize = 2_000_000;
const FEWEST_WEIGHED: usize = 128;

/// Every row is multiplied by the root of its weight.
pub(super) struct LinearFit {
    /// Orthonormal.
    pub vectors: Matrix,
    pub residuals: Vec<f64>,
}

impl LinearFit {
    /// Also gives the effect of each vector.
    pub fn new(vectors: Matrix, mut targets: Vec<f64>) -> (Self, Vec<f64>) {
        let mut effects = Vec::new();
        for vector in (0..vectors.nrows()).map(|i| vectors.row_slice(i)) {
            let effect = dot(vector, &targets);
            add_scaled(&mut targets, -effect, vector);
            effects.push(effect);
        }
        (Self { vectors, residuals: targets }, effects)
    }

    /// The weight of each row in an estimate that is this `combination` of the effects.
    fn loadings(&self, combination: &[f64]) -> Vec<f64> {
        let mut loadings = vec![0.0; self.residuals.len()];
        add_combination(&mut loadings, combination, self.vectors.entries(), self.residuals.len());
        loadings
    }

    /// How far each row moves that estimate.
    pub fn influences(&self, combination: &[f64]) -> Vec<f64> {
        self.loadings(combination).iter().zip(&self.residuals).map(|(loading, residual)| loading * residual).collect()
    }

    /// Rotates some rows so that they are orthogonal, which changes no estimate and gives each a leverage of its own. Each
    /// is given with its residual last. Rows that the rotation empties are left out.
    fn rotated(&self, rows: &[u32]) -> Vec<Vec<f64>> {
        let (own, residuals) = (gather_columns(&self.vectors, rows), gather(&self.residuals, rows));
        let with_residual = |row: Vec<f64>, residual: f64| [row, vec![residual]].concat();
        // The smaller of the two Gram matrices serves.
        if rows.len() <= own.nrows() {
            let by_row = stack(own.nrows(), own.columns().into_iter().map(|row| row.to_vec()));
            let turns = eigenpairs(&plain_gram(&by_row)).into_iter();
            return turns.map(|(_, turn)| with_residual(times(&own, &turn), dot(&turn, &residuals))).collect();
        }
        let scores = times(&own, &residuals);
        let scaled = |(leverage, axis): (f64, Vec<f64>)| {
            with_residual(
                axis.iter().map(|entry| entry * leverage.sqrt()).collect(),
                dot(&axis, &scores) / leverage.sqrt(),
            )
        };
        eigenpairs(&plain_gram(&own)).into_iter().map(scaled).collect()
    }
}

/// Those of a Gram matrix, given by its lower triangle, that are more than rounding.
fn eigenpairs(lower: &Matrix) -> Vec<(f64, Vec<f64>)> {
    let size = lower.nrows();
    let eigen = DMatrix::from_fn(size, size, |i, j| lower[(i.max(j), i.min(j))]).symmetric_eigen();
    let least = 1e-13 * total(eigen.eigenvalues.as_slice());
    let pairs = eigen.eigenvalues.iter().zip(eigen.eigenvectors.as_slice().chunks_exact(size));
    pairs.filter(|(value, _)| **value > least).map(|(&value, vector)| (value, vector.to_vec())).collect()
}

pub(super) struct Sandwich {
    /// The rows of each unit are orthogonal.
    fit: LinearFit,
    units: Units,
    /// For each row, 1/√(1 − leverage); 0 at a leverage of 1, where the residual shows nothing.
    corrections: Vec<f64>,
}

impl Sandwich {
    pub fn new(fit: LinearFit, units: &Units) -> Self {
        let (fit, units) =
            if units.count == units.of_row.len() { (fit, units.clone()) } else { orthogonal(&fit, units) };
        let mut leverages = vec![0.0; fit.residuals.len()];
        for vector in (0..fit.vectors.nrows()).map(|i| fit.vectors.row_slice(i)) {
            leverages.iter_mut().zip(vector).for_each(|(leverage, entry)| *leverage += entry * entry);
        }
        let correction = |leverage: f64| if leverage < 1.0 - ROUNDING { 1.0 / (1.0 - leverage).sqrt() } else { 0.0 };
        Self { fit, units, corrections: leverages.into_iter().map(correction).collect() }
    }

    /// Each unit's part in the error of an estimate that is this `combination` of the effects. Their squares sum to its
    /// variance.
    pub fn errors(&self, combination: &[f64]) -> Vec<f64> {
        let root = self.units.inflation.sqrt();
        let influences = self.fit.influences(combination).into_iter();
        self.units.sums(influences.zip(&self.corrections).map(|(influence, correction)| influence * correction * root))
    }

    /// NaN if some of the estimate rests on one unit alone, so that nothing shows how it varies.
    pub fn df(&self, combination: &[f64]) -> f64 {
        let loadings = self.fit.loadings(combination);
        let rows = || loadings.iter().zip(&self.corrections);
        let unchecked: f64 =
            rows().filter(|(_, correction)| **correction == 0.0).map(|(loading, _)| loading * loading).sum();
        if unchecked > ROUNDING * dot(&loadings, &loadings) {
            return f64::NAN;
        }
        let shares = self.units.sums(loadings.iter().map(|loading| loading * loading));
        let corrected: Vec<f64> = rows().map(|(loading, correction)| loading * correction).collect();
        total(&shares).powi(2) / (dot(&shares, &shares) + self.overlap(&corrected, &shares))
    }

    /// The sum of the squared covariances between different units' parts, under equal and independent noise.
    fn overlap(&self, corrected: &[f64], shares: &[f64]) -> f64 {
        let terms = self.fit.vectors.nrows();
        let mut heaviest: Vec<u32> = (0..self.units.count as u32).collect();
        let most = (MOST_WORK / (terms * terms)).max(FEWEST_WEIGHED);
        if heaviest.len() > most {
            heaviest.select_nth_unstable_by(most, |&a, &b| {
                shares[b as usize].total_cmp(&shares[a as usize]).then(a.cmp(&b))
            });
            heaviest.truncate(most);
            heaviest.sort_unstable();
        }
        let mut place_of_unit = vec![None; self.units.count];
        heaviest.iter().enumerate().for_each(|(place, &unit)| place_of_unit[unit as usize] = Some(place));
        let mut projections = Matrix::zeros((terms, heaviest.len()));
        for (row, &unit) in self.units.of_row.iter().enumerate() {
            let Some(place) = place_of_unit[unit as usize] else { continue };
            (0..terms).for_each(|term| projections[(term, place)] += corrected[row] * self.fit.vectors[(term, row)]);
        }
        let products = plain_gram(&projections);
        let of_pair = |i: usize, j: usize| products[(i.max(j), i.min(j))].powi(2);
        let all: f64 = (0..terms).map(|i| (0..terms).map(|j| of_pair(i, j)).sum::<f64>()).sum();
        let with_itself = |unit: usize| (0..terms).map(|term| projections[(term, unit)].powi(2)).sum::<f64>().powi(2);
        (all - (0..heaviest.len()).map(with_itself).sum::<f64>()).max(0.0)
    }
}

fn orthogonal(fit: &LinearFit, units: &Units) -> (LinearFit, Units) {
    let terms = fit.vectors.nrows();
    let (mut columns, mut of_row) = (vec![Vec::new(); terms + 1], Vec::new());
    for (unit, rows) in (0..).zip(units.members()) {
        for row in fit.rotated(&rows) {
            columns.iter_mut().zip(row).for_each(|(column, entry)| column.push(entry));
            of_row.push(unit);
        }
    }
    let residuals = columns.pop().unwrap_or_default();
    (LinearFit { vectors: stack(of_row.len(), columns), residuals }, Units { of_row, ..*units })
}

/// An estimate on a resample of units, to first order, given their parts in its error.
pub(super) fn on_resample(value: f64, errors: &[f64], copies: &[f64]) -> f64 {
    value + dot(errors, copies) - total(errors)
}
