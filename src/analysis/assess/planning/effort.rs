//! How much resampling a table gets. It follows from the operations that its models declare, and never from a clock, so
//! every machine gives the same answer. A billion operations take about a second of one core.

use crate::api::problem::Problem;
use crate::data::Data;
use crate::hazards::MOST_SEARCHED;
use crate::math::distinct;
use crate::math::moments::mean;

/// For the kinds that can be done without, on five folds together.
const OPTIONAL_KINDS: f64 = 7e9;
/// On a long table boosting is the best guess at what a line cannot fit, so it gets more: so much a row, up to a most.
const BOOSTING_PER_ROW: f64 = 1e6;
const BOOSTING: f64 = 3e10;
/// Splits beyond the first five are made only while all of them stay within this.
const REPEATS: f64 = 2.3e9;
/// On so few rows one shuffle's luck matters much, and is worth more time.
const FEW_ROWS: usize = 300;
const REPEATS_ON_FEW_ROWS: f64 = 1.5e10;
const SHORT_TABLE: usize = 2000;
const MOST_ORIGINS: f64 = 60.0;

/// The operations of one kind of model on a split of five folds.
pub(super) struct Price {
    fit: f64,
    /// On half the training rows.
    half_fit: f64,
}

impl Price {
    pub fn of(kind: &str, problem: &Problem) -> Self {
        let rows = problem.rows() as f64;
        let share = match kind {
            "boost" | "deepBoost" => share_of_bins(problem.data()),
            // More classes take more cuts to tell apart.
            "forest" if problem.classes.len() > 2 => problem.classes.len().min(4) as f64,
            _ => 1.0,
        };
        let cost = |train: f64, test: f64| share * pace(kind) * problem.candidates.cost(train * rows, test * rows);
        Self { fit: cost(0.8, 0.2), half_fit: cost(0.4, 0.4) }
    }

    /// With two inner folds in each.
    pub fn of_five_folds(&self) -> f64 {
        5.0 * (self.fit + 2.0 * self.half_fit)
    }
}

/// On a short table boosting spends most of its time on the bins, and features of few values fill few of those declared.
fn share_of_bins(data: &Data) -> f64 {
    if data.rows() > SHORT_TABLE {
        return 1.0;
    }
    let share = |feature| (distinct(data.feature(feature)).len() as f64 / data.rows().min(256) as f64).clamp(0.3, 1.0);
    mean(&(0..data.feature_count().min(MOST_SEARCHED)).map(share).collect::<Vec<_>>())
}

/// A model declares a bound, by which endless requests are refused. This is its usual time, as a share of that.
fn pace(kind: &str) -> f64 {
    match kind {
        "logistic" | "lda" => 0.1,
        "penalized" | "screened" | "lasso" => 0.2,
        "linear" | "ridge" => 0.3,
        "tree" | "forest" | "deepBoost" => 0.5,
        "boost" => 0.6,
        "knn" => 1.4,
        _ => 1.0,
    }
}

/// The kinds to leave out, from each one's name and price: the dearest, until the rest are affordable.
pub(super) fn too_slow(prices: &[(&str, f64)], rows: usize) -> Vec<String> {
    let linear = prices.iter().filter(|(name, _)| ["ridge", "penalized"].contains(name));
    let cheapest = |a: &&(&str, f64), b: &&(&str, f64)| a.1.total_cmp(&b.1);
    let essential = linear.min_by(cheapest).or(prices.iter().min_by(cheapest)).map(|(name, _)| *name);
    let mut others: Vec<&(&str, f64)> = prices.iter().filter(|(name, _)| Some(*name) != essential).collect();
    others.sort_by(cheapest);
    let mut spent = 0.0;
    let is_too_slow = |&&(name, price): &&(&str, f64)| match name {
        "boost" => price > (BOOSTING_PER_ROW * rows as f64).clamp(OPTIONAL_KINDS, BOOSTING),
        _ => {
            spent += price;
            spent > OPTIONAL_KINDS
        }
    };
    others.into_iter().filter(is_too_slow).map(|(name, _)| name.to_string()).collect()
}

/// The price of a whole line-up.
pub(crate) struct Workload {
    rows: usize,
    features: f64,
    fit: f64,
    half_fit: f64,
    /// Of the dearest kind, which any split may choose.
    dearest_fit: f64,
}

impl Workload {
    pub(super) fn new(prices: &[Price], data: &Data) -> Self {
        Self {
            rows: data.rows(),
            features: data.feature_count() as f64,
            fit: prices.iter().map(|price| price.fit).sum(),
            half_fit: prices.iter().map(|price| price.half_fit).sum(),
            dearest_fit: prices.iter().map(|price| price.fit).fold(0.0, f64::max),
        }
    }

    pub(super) fn inner_folds(&self) -> u32 {
        let is_affordable = |folds: &u32| 5.0 * self.per_split(*folds) <= OPTIONAL_KINDS;
        [5, 3].into_iter().filter(|&folds| folds == 3 || self.rows <= 200).find(is_affordable).unwrap_or(2)
    }

    fn per_split(&self, inner_folds: u32) -> f64 {
        let inner_fit = if inner_folds == 2 { self.half_fit } else { self.fit * (1.0 - 1.0 / f64::from(inner_folds)) };
        self.fit + f64::from(inner_folds) * inner_fit
    }

    pub(super) fn affordable_splits(&self, inner_folds: u32) -> u32 {
        let per_split = self.per_split(inner_folds);
        let on_few_rows = if self.rows <= FEW_ROWS { (REPEATS_ON_FEW_ROWS / per_split).min(20.0) } else { 0.0 };
        (REPEATS / per_split).max(on_few_rows).clamp(5.0, MOST_ORIGINS) as u32
    }

    /// How often, up to five times, each feature can be shuffled in one of so many `splits`, given the kind of its model
    /// and the operations that this declares for predicting the test rows.
    pub fn affordable_shuffles(&self, splits: usize, test_rows: f64, kind: &str, predicting: f64) -> usize {
        // Each shuffle also copies the list of features.
        let all = splits as f64 * self.features * (pace(kind) * predicting + self.features * (100.0 + 2.0 * test_rows));
        let allowed = (5.0 * self.fit).max(OPTIONAL_KINDS / 2.0);
        if all > allowed { 0 } else { (REPEATS / 20.0 / all).clamp(1.0, 5.0) as usize }
    }

    pub fn affords_learning_curve(&self) -> bool {
        5.0 * self.dearest_fit <= OPTIONAL_KINDS / 2.0
    }
}
