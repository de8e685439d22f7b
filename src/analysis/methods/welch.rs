//! The means of arms that share no unit, each with its own variance (Welch 1947, 1951).

use super::contrasts::{Arms, Pair};
use super::units::Units;
use crate::math::distribution::{f_tail, two_sided_t};
use crate::math::moments::{mean, variance};
use crate::resample::Sample;

/// The number of rows and their sum, about an origin, for each unit.
#[derive(Clone)]
pub(crate) struct Totals {
    sizes: Vec<f64>,
    sums: Vec<f64>,
    origin: f64,
    /// A variance below this is rounding.
    least_variance: f64,
    arms: usize,
}

#[derive(Clone, Copy, Default)]
struct Arm {
    mean: f64,
    /// Of the mean. For clusters, as in `sandwich`.
    variance: f64,
    /// NaN for a single unit.
    df: f64,
}

impl Totals {
    pub fn new(values: &[f64], units: &Units, arms: usize) -> Self {
        let origin = mean(values);
        let sums = units.sums(values.iter().map(|value| value - origin));
        Self { sizes: units.sizes(), sums, origin, least_variance: 1e-20 * variance(values), arms }
    }

    /// With the units in these arms.
    pub fn tested(&self, arm_of_unit: &[u32]) -> Tests {
        let units = || arm_of_unit.iter().zip(self.sizes.iter().zip(&self.sums));
        let (mut sizes, mut sums) = (vec![0.0; self.arms], vec![0.0; self.arms]);
        for (&arm, (size, sum)) in units() {
            sizes[arm as usize] += size;
            sums[arm as usize] += sum;
        }
        let means: Vec<f64> = sums.iter().zip(&sizes).map(|(sum, size)| sum / size).collect();
        // The squared residuals, and then the three sums of `units::degrees_of_freedom`.
        let mut parts = vec![[0.0; 4]; self.arms];
        for (&arm, (size, sum)) in units() {
            let (all, own) = (sizes[arm as usize], &mut parts[arm as usize]);
            let correction = 1.0 / (all * (all - size));
            let adjusted = size * size * correction;
            own[0] += (sum - size * means[arm as usize]).powi(2) * correction;
            own[1] += size * size;
            own[2] += adjusted;
            own[3] += adjusted * adjusted;
        }
        let arm = |arm: usize| {
            let [variance, own, sum, squares] = parts[arm];
            let df = 1.0 / (own / sizes[arm].powi(2) + sum * sum - squares);
            Arm { mean: means[arm], variance: variance.max(self.least_variance), df }
        };
        Tests((0..self.arms).map(arm).collect())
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
        self.tests.0[arm].variance > self.totals.least_variance
    }
}

impl Arms for Welch {
    fn values(&self) -> &[f64] {
        &self.means
    }

    fn on_resample(&self, units: &Sample) -> Vec<f64> {
        let Totals { sizes, sums, origin, arms, .. } = &self.totals;
        let mut drawn = vec![[0.0; 2]; *arms];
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

    fn overall_p(&self) -> Option<f64> {
        Some(self.tests.overall_p()).filter(|p| !p.is_nan() && (0..self.means.len()).any(|arm| self.varies(arm)))
    }
}
