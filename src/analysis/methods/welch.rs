//! The means of arms that share no unit, each with its own variance (Welch 1947, 1951).

use super::contrasts::{Arms, Pair};
use super::units::{Shares, Units};
use crate::math::distinct;
use crate::math::distribution::{f_tail, two_sided_t};
use crate::math::moments::{mean, variance};
use crate::resample::Sample;

/// So few units may lie close together by luck. Beside larger arms, that luck would decide every test.
const MOST_IN_TINY_ARM: usize = 3;

/// The number of rows and their sum, about an origin, for each unit.
#[derive(Clone)]
pub(crate) struct Totals {
    sizes: Vec<f64>,
    sums: Vec<f64>,
    origin: f64,
    /// A variance below this is rounding.
    least_variance: f64,
    /// Of a row whose value is known only to the least step between two values (Sheppard 1898).
    hidden_variance: f64,
    is_tiny: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Arm {
    mean: f64,
    /// Of the mean. For clusters, as in `sandwich`.
    variance: f64,
    /// NaN for a single unit.
    df: f64,
    varies: bool,
}

impl Totals {
    /// `units_in_arm` has how many each arm has.
    pub fn new(values: &[f64], units: &Units, units_in_arm: &[f64]) -> Self {
        let origin = mean(values);
        let step = distinct(values).windows(2).map(|pair| pair[1] - pair[0]).fold(f64::INFINITY, f64::min);
        let is_tiny = |&count: &f64| {
            let is_outweighed = units_in_arm.len() > 2 && units_in_arm.iter().any(|&other| other > 2.0 * count);
            (2..=MOST_IN_TINY_ARM).contains(&(count as usize)) && is_outweighed
        };
        Self {
            sizes: units.sizes(),
            sums: units.sums(values.iter().map(|value| value - origin)),
            origin,
            least_variance: 1e-20 * variance(values),
            hidden_variance: step * step / 12.0,
            is_tiny: units_in_arm.iter().map(is_tiny).collect(),
        }
    }

    /// With the units in these arms.
    pub fn tested(&self, arm_of_unit: &[u32]) -> Tests {
        let count = self.is_tiny.len();
        let units = || arm_of_unit.iter().map(|&arm| arm as usize).zip(self.sizes.iter().zip(&self.sums));
        let (mut sizes, mut sums) = (vec![0.0; count], vec![0.0; count]);
        for (arm, (size, sum)) in units() {
            sizes[arm] += size;
            sums[arm] += sum;
        }
        let means: Vec<f64> = sums.iter().zip(&sizes).map(|(sum, size)| sum / size).collect();
        let (mut variances, mut shares) = (vec![0.0; count], vec![Shares::default(); count]);
        for (arm, (size, sum)) in units() {
            variances[arm] += (sum - size * means[arm]).powi(2) / (sizes[arm] * (sizes[arm] - size));
            shares[arm].add(size / sizes[arm]);
        }
        let dfs: Vec<f64> = shares.iter().map(Shares::degrees_of_freedom).collect();
        let known = || (0..count).filter(|&arm| !dfs[arm].is_nan());
        let pooled = known().map(|arm| variances[arm] * sizes[arm] * dfs[arm]).sum::<f64>()
            / known().map(|arm| dfs[arm]).sum::<f64>();
        let arm = |arm: usize| {
            let varies = variances[arm] > self.least_variance;
            let own = if varies { variances[arm] } else { self.hidden_variance / sizes[arm] };
            let variance = if self.is_tiny[arm] { own.max(pooled / sizes[arm]) } else { own };
            Arm { mean: means[arm], variance, df: dfs[arm], varies }
        };
        Tests((0..count).map(arm).collect())
    }
}

pub(crate) struct Tests(Vec<Arm>);

impl Tests {
    fn df(&self, arms: [usize; 2]) -> f64 {
        let [a, b] = arms.map(|arm| self.0[arm]);
        (a.variance + b.variance).powi(2) / (a.variance.powi(2) / a.df + b.variance.powi(2) / b.df)
    }

    /// NaN if either arm has one unit.
    pub fn p(&self, arms: [usize; 2]) -> f64 {
        let [a, b] = arms.map(|arm| self.0[arm]);
        two_sided_t((a.mean - b.mean) / (a.variance + b.variance).sqrt(), self.df(arms))
    }

    /// Of the arms that have several units; NaN unless two do.
    pub fn overall_p(&self) -> f64 {
        let arms = || self.0.iter().filter(|arm| !arm.df.is_nan());
        let count = arms().count() as f64;
        let precision: f64 = arms().map(|arm| 1.0 / arm.variance).sum();
        let centre = arms().map(|arm| arm.mean / arm.variance).sum::<f64>() / precision;
        let between = arms().map(|arm| (arm.mean - centre).powi(2) / arm.variance).sum::<f64>() / (count - 1.0);
        let doubt = arms().map(|arm| (1.0 - 1.0 / (arm.variance * precision)).powi(2) / arm.df).sum::<f64>()
            / (count * count - 1.0);
        f_tail(between / (1.0 + 2.0 * (count - 2.0) * doubt), count - 1.0, 1.0 / (3.0 * doubt))
    }
}

pub(crate) struct Welch {
    totals: Totals,
    arm_of_unit: Vec<u32>,
    tests: Tests,
    means: Vec<f64>,
}

impl Welch {
    pub fn new(totals: Totals, arm_of_unit: Vec<u32>) -> Self {
        let tests = totals.tested(&arm_of_unit);
        Self { means: tests.0.iter().map(|arm| totals.origin + arm.mean).collect(), totals, arm_of_unit, tests }
    }

    fn varies(&self, arm: usize) -> bool {
        self.tests.0[arm].varies
    }
}

impl Arms for Welch {
    fn values(&self) -> &[f64] {
        &self.means
    }

    fn on_resample(&self, units: &Sample) -> Vec<f64> {
        let Totals { sizes, sums, origin, .. } = &self.totals;
        let mut drawn = vec![[0.0; 2]; self.means.len()];
        for (unit, (&arm, copies)) in self.arm_of_unit.iter().zip(units.weights()).enumerate() {
            drawn[arm as usize][0] += copies * sizes[unit];
            drawn[arm as usize][1] += copies * sums[unit];
        }
        drawn.into_iter().map(|[size, sum]| origin + sum / size).collect()
    }

    fn pair(&self, arms: [usize; 2]) -> Pair {
        let df = if arms.iter().any(|&arm| self.varies(arm)) { self.tests.df(arms) } else { f64::NAN };
        Pair { df, correlation: 0.0 }
    }

    fn margins(&self, arms: [usize; 2], critical: f64) -> [[f64; 2]; 2] {
        arms.map(|arm| [critical * self.tests.0[arm].variance.sqrt(); 2])
    }

    /// A tiny arm would leave Welch's F almost no degrees of freedom.
    fn overall_p(&self) -> Option<f64> {
        let is_suitable = !self.totals.is_tiny.contains(&true) && (0..self.means.len()).any(|arm| self.varies(arm));
        Some(self.tests.overall_p()).filter(|p| is_suitable && !p.is_nan())
    }
}
