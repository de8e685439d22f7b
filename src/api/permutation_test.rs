//! `permutationTest`: how often rearranging the rows gives a statistic as extreme as theirs.

use super::bootstrap::DRAWS_PER_UNIT;
use super::independence::Independence;
use super::job::Job;
use super::request::request;
use crate::data::Table;
use crate::diagnostic::{Result, Within, limits, require, warn};
use crate::math::finite;
use crate::resample::{Arrangements, Assumption, Rng, Selection, Usage};
use crate::statistics::{OfArrangement, Permutable, Statistic};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

request! {
    struct PermutationTestRequest {
        /// A difference, a ratio, a correlation, a paired difference, or your own with a column to `shuffle`.
        pub statistic: Statistic,
        /// The most arrangements to take.
        pub repeats: u32,
        #[serde(default)]
        pub alternative: Alternative,
        /// Rearrange only among rows that have the same value of this column.
        #[tsify(optional)]
        pub strata: Option<String>,
    }
}

/// Which values count as at least as extreme as the data's.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Alternative {
    Greater,
    Less,
    /// Twice the lesser side, and at most 1.
    #[default]
    TwoSided,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct PermutationTestResult {
    pub name: String,
    pub estimate: Option<f64>,
    /// An exact one is undefined until the job is done.
    pub p: Option<f64>,
    /// Whether every distinct arrangement is taken once.
    pub exact: bool,
    pub alternative: Alternative,
    /// For each arrangement. One that is infinite counts towards `p`, though JavaScript sees it as null.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub replicates: Vec<f64>,
    #[serde(flatten)]
    pub usage: Usage,
}

/// The job of [`permutation_test`]. Each unit is a batch of arrangements.
pub struct PermutationTest {
    usage: Usage,
    name: String,
    alternative: Alternative,
    arrangements: Arrangements,
    value: OfArrangement,
    estimate: f64,
    /// How near a value must be to the estimate to tie with it.
    slack: f64,
    replicates: Vec<f64>,
}

/// Tests whether groups differ, columns are related, or pairs differ.
///
/// ```
/// use resample_lab::{PermutationTestRequest, Statistic, Table, permutation_test};
/// let table = Table::from_columns([("after", vec![3.0, 5.0, 4.0].into()), ("before", vec![2.0, 3.0, 1.0].into())])?;
/// let statistic = Statistic::paired("after", "before");
/// let test = permutation_test(&table, &PermutationTestRequest { statistic, repeats: 999, ..Default::default() })?;
/// assert_eq!((test.exact, test.p), (true, Some(0.25)));
/// # Ok::<(), resample_lab::Error>(())
/// ```
pub fn permutation_test(table: &Table, request: &PermutationTestRequest) -> Result<PermutationTestResult> {
    PermutationTest::new(table, request)?.finish()
}

impl PermutationTest {
    pub fn new(table: &Table, request: &PermutationTestRequest) -> Result<Self> {
        let seeding = request.seeding();
        require!(request.repeats >= 1, too_small("repeats", request.repeats, 1.0));
        let definition = request.statistic.definition();
        let strata = request.strata.as_deref();
        let selection = Selection::new(table, &definition.needs(table)?.complete("strata", strata), seeding)?;
        let doubts = Independence::of_statistic(table, &*definition, &Assumption::IndependentRows, strata);
        let (table, mut usage) = (selection.table, selection.usage.with(doubts));
        let Permutable { name, exchangeable, value, slack } = definition.bind_permutable(&table).within("statistic")?;
        let arrangements = Arrangements::new(exchangeable, &table, strata, request.repeats as usize, seeding)?;
        require!(arrangements.is_exact || seeding.rng == Rng::Default, only_default_rng("rng", "permutations"));
        limits::SPLITS.check("The test", arrangements.count as f64).within("repeats")?;
        limits::WORK.check("The request", 20.0 * arrangements.count as f64 * table.rows() as f64)?;

        let estimate = value(&arrangements.observed)?;
        if estimate.is_nan() {
            usage.warnings.push(warn::undefined_statistic());
        } else if estimate.is_infinite() {
            usage.warnings.push(warn::infinite_ratio());
        } else if arrangements.is_exact && arrangements.count == 1 {
            usage.warnings.push(warn::one_arrangement());
        }
        let slack = finite(slack).unwrap_or(0.0);
        Ok(Self {
            usage,
            name,
            alternative: request.alternative,
            arrangements,
            value,
            estimate,
            slack,
            replicates: Vec::new(),
        })
    }

    fn per_unit(&self) -> usize {
        DRAWS_PER_UNIT.div_ceil(self.usage.rows)
    }

    fn p(&self, replicates: &[f64]) -> Option<f64> {
        let Arrangements { is_exact, count, .. } = self.arrangements;
        // Random arrangements may miss the data's own, so it is added to them.
        let own = f64::from(!is_exact);
        let share = |is_extreme: &dyn Fn(f64) -> bool| {
            (own + replicates.iter().filter(|&&value| is_extreme(value)).count() as f64)
                / (own + replicates.len() as f64)
        };
        let greater = share(&|value| value >= self.estimate - self.slack);
        let less = share(&|value| value <= self.estimate + self.slack);
        let p = match self.alternative {
            Alternative::Greater => greater,
            Alternative::Less => less,
            Alternative::TwoSided => (2.0 * greater.min(less)).min(1.0),
        };
        (!self.estimate.is_nan() && (!is_exact || self.replicates.len() == count)).then_some(p)
    }
}

impl Job for PermutationTest {
    type Record = Vec<f64>;
    type Output = PermutationTestResult;

    fn units(&self) -> usize {
        self.arrangements.count.div_ceil(self.per_unit())
    }

    fn run(&self, unit: usize) -> Result<Vec<f64>> {
        let start = unit * self.per_unit();
        let indices = start..self.arrangements.count.min(start + self.per_unit());
        indices.map(|index| (self.value)(&self.arrangements.get(index))).collect()
    }

    fn absorb(&mut self, values: Vec<f64>) {
        self.replicates.extend(values);
    }

    fn output(&self) -> PermutationTestResult {
        let replicates: Vec<f64> = self.replicates.iter().copied().filter(|value| !value.is_nan()).collect();
        let failed = self.replicates.len() - replicates.len();
        let has_failures = failed > 0 && !self.estimate.is_nan();
        PermutationTestResult {
            name: self.name.clone(),
            estimate: finite(self.estimate),
            p: self.p(&replicates),
            exact: self.arrangements.is_exact,
            alternative: self.alternative,
            usage: self.usage.with(has_failures.then(|| warn::failed_arrangements(failed, self.replicates.len()))),
            replicates,
        }
    }
}
