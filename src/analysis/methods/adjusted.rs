//! The arms' means by least squares, allowing for other columns or for each subject's own level, with the sandwich's errors.

use super::contrasts::{Arms, Pair};
use super::sandwich::{LinearFit, Sandwich, on_resample};
use super::units::Units;
use crate::fitting::basis::ALIASED;
use crate::math::cholesky::Cholesky;
use crate::math::distribution::f_tail;
use crate::math::kernels::{RowSlices, add_scaled, dot, stack};
use crate::math::moments::{extent, scatter, total, weighted_mean};
use crate::math::{finite, gather};
use crate::resample::Sample;
use std::sync::OnceLock;

pub(crate) struct Design<'a> {
    pub values: &'a [f64],
    pub weights: &'a [f64],
    pub arms: &'a Units,
    /// Numbers and dummies.
    pub covariates: &'a [Vec<f64>],
}

pub(crate) struct ArmsFit {
    fit: LinearFit,
    /// For each arm, its gap from the overall mean as a combination of the fit's effects.
    gaps: Vec<Vec<f64>>,
    means: Vec<f64>,
    /// Each row's part in the error of the overall mean.
    overall: Vec<f64>,
    is_within_subjects: bool,
}

impl Design<'_> {
    /// Rows are compared only `within` each of these sets. `None` if the arms cannot be told apart from those or from the
    /// covariates.
    pub fn fit(&self, within: &[Vec<u32>]) -> Option<ArmsFit> {
        let Self { values, weights, arms, covariates } = *self;
        let centred = |column: &[f64]| {
            let mut centred = vec![0.0; column.len()];
            for rows in within {
                let centre = weighted_mean(&gather(column, rows), &gather(weights, rows));
                for row in rows.iter().map(|&row| row as usize) {
                    centred[row] = (column[row] - centre) * weights[row].sqrt();
                }
            }
            centred
        };
        let dummy = |arm: u32| arms.of_row.iter().map(|&own| f64::from(own == arm)).collect::<Vec<_>>();
        let dummies = (1..arms.count as u32).map(|arm| centred(&dummy(arm)));
        let terms = stack(values.len(), covariates.iter().map(|column| centred(column)).chain(dummies));
        let factor = Cholesky::orthogonalize(terms.clone(), ALIASED);
        if !(covariates.len()..factor.size()).all(|term| factor.keeps(term)) {
            return None;
        }
        let (whitened, kept) = (factor.whiten(terms), factor.kept());
        let all = total(weights);
        // Within subjects, the constant's leverage is part of each one's own level.
        let constant: Vec<f64> =
            weights.iter().map(|weight| f64::from(within.len() == 1) * (weight / all).sqrt()).collect();
        let vectors = kept.iter().map(|&term| whitened.row_slice(term)).chain([&constant[..]]);
        let (fit, effects) = LinearFit::new(stack(values.len(), vectors), centred(values));

        let shares: Vec<f64> = arms.sums(weights.iter().map(|weight| weight / all));
        let gap = |arm: usize| {
            let of_dummies = (1..arms.count).map(|other| f64::from(other == arm) - shares[other]);
            let mut combination: Vec<f64> = covariates.iter().map(|_| 0.0).chain(of_dummies).collect();
            factor.forward(&mut combination);
            kept.iter().map(|&term| combination[term]).chain([0.0]).collect::<Vec<_>>()
        };
        let gaps: Vec<Vec<f64>> = (0..arms.count).map(gap).collect();
        let mean = weighted_mean(values, weights);
        let means: Vec<f64> = gaps.iter().map(|gap| mean + dot(gap, &effects)).collect();
        let part = |row: usize| weights[row] * (values[row] - means[arms.of_row[row] as usize]) / all;
        let overall = (0..values.len()).map(part).collect();
        Some(ArmsFit { fit, overall, gaps, means, is_within_subjects: within.len() > 1 })
    }
}

impl ArmsFit {
    pub fn influences(&self) -> impl Iterator<Item = Vec<f64>> {
        self.gaps.iter().map(|gap| self.fit.influences(gap))
    }

    pub fn by(self, units: &Units) -> Adjusted {
        let count = units.count as f64;
        let root = (units.inflation * count / (count - 1.0)).sqrt();
        let overall = units.sums(self.overall);
        let sandwich = Sandwich::new(self.fit, units);
        let errors_of = |gap: &Vec<f64>| {
            let mut errors = sandwich.errors(gap);
            add_scaled(&mut errors, root, &overall);
            errors
        };
        let errors: Vec<Vec<f64>> = self.gaps.iter().map(errors_of).collect();
        let ses = errors.iter().map(|own| dot(own, own).sqrt()).collect();
        let pairs = vec![OnceLock::new(); self.gaps.len().pow(2)];
        let mut adjusted =
            Adjusted { sandwich, gaps: self.gaps, means: self.means, errors, ses, pairs, overall_p: None };
        if self.is_within_subjects && adjusted.means.len() > 2 {
            adjusted.overall_p = adjusted.repeated_measures_p();
        }
        adjusted
    }
}

pub(crate) struct Adjusted {
    sandwich: Sandwich,
    gaps: Vec<Vec<f64>>,
    means: Vec<f64>,
    /// For each arm, each unit's part in the error of its mean.
    errors: Vec<Vec<f64>>,
    pub ses: Vec<f64>,
    /// Each takes a pass over the rows, and is asked for with every partial result.
    pairs: Vec<OnceLock<Pair>>,
    overall_p: Option<f64>,
}

impl Adjusted {
    /// Even of two arms that do not vary.
    pub fn relation(&self, mut arms: [usize; 2]) -> Pair {
        arms.sort_unstable();
        let [a, b] = arms;
        let measure = || {
            let mut difference = self.gaps[a].clone();
            add_scaled(&mut difference, -1.0, &self.gaps[b]);
            let product = self.ses[a] * self.ses[b];
            let correlation = if product > 0.0 { dot(&self.errors[a], &self.errors[b]) / product } else { 0.0 };
            Pair { df: self.sandwich.df(&difference), correlation }
        };
        *self.pairs[a * self.means.len() + b].get_or_init(measure)
    }

    /// Where each subject has one row in each arm, this is the analysis of variance with Greenhouse and Geisser's (1959)
    /// correction. `None` if some two arms cannot be compared.
    fn repeated_measures_p(&self) -> Option<f64> {
        let count = self.means.len();
        let pairs = (0..count).flat_map(|arm| (0..arm).map(move |other| [arm, other]));
        let dfs: Vec<f64> = pairs.map(|arms| finite(self.pair(arms).df)).collect::<Option<_>>()?;
        let mut centred = self.errors.clone();
        for own in &mut centred {
            self.errors.iter().for_each(|other| add_scaled(own, -1.0 / count as f64, other));
        }
        let by_chance: f64 = centred.iter().map(|own| dot(own, own)).sum();
        let squares: f64 = centred.iter().flat_map(|a| centred.iter().map(|b| dot(a, b).powi(2))).sum();
        let between_df = by_chance * by_chance / squares;
        finite(f_tail(scatter(&self.means) / by_chance, between_df, between_df * extent(&dfs)[0]))
    }
}

impl Arms for Adjusted {
    fn values(&self) -> &[f64] {
        &self.means
    }

    fn on_resample(&self, units: &Sample) -> Vec<f64> {
        self.means.iter().zip(&self.errors).map(|(&mean, errors)| on_resample(mean, errors, units.weights())).collect()
    }

    fn pair(&self, arms: [usize; 2]) -> Pair {
        let (pair, [a, b]) = (self.relation(arms), arms.map(|arm| self.ses[arm]));
        let gap = self.means[arms[0]] - self.means[arms[1]];
        // What an exact fit leaves is rounding.
        let varies = a * a + b * b - 2.0 * pair.correlation * a * b > 1e-13 * (a * a + b * b + gap * gap);
        Pair { df: if varies { pair.df } else { f64::NAN }, ..pair }
    }

    fn margins(&self, arms: [usize; 2], critical: f64) -> [[f64; 2]; 2] {
        arms.map(|arm| [critical * self.ses[arm]; 2])
    }

    fn overall_p(&self) -> Option<f64> {
        self.overall_p
    }
}
