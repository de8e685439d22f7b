//! `replicate`: a statistic on each training sample of any scheme.

use super::bootstrap::check_limits;
use super::job::Job;
use super::request::request;
use crate::data::Table;
use crate::diagnostic::{Result, Within};
use crate::math::finite;
use crate::resample::{Plan, Sample, Scheme, Selection, Usage};
use crate::statistics::{Bound, Measure, Statistic};
use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;

request! {
    struct ReplicateRequest {
        #[tsify(type = "Statistic | OwnStatistic")]
        pub statistic: Statistic,
        pub scheme: Scheme,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct ReplicateResult {
    pub terms: Vec<ReplicatedTerm>,
    #[serde(flatten)]
    pub usage: Usage,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct ReplicatedTerm {
    pub name: String,
    /// On all rows.
    pub estimate: Option<f64>,
    /// One for each split, on its training rows.
    #[serde(serialize_with = "crate::schema::numbers")]
    #[tsify(type = "(number | null)[]")]
    pub replicates: Vec<f64>,
}

/// The job of [`replicate`]. Each unit is a split.
pub struct Replication {
    usage: Usage,
    plan: Plan,
    names: Vec<String>,
    measure: Box<dyn Measure>,
    estimates: Vec<f64>,
    /// For each split, its terms.
    replicates: Vec<Vec<f64>>,
    test_sizes: Vec<f64>,
}

/// Leave-one-out gives the jackknife's values; Monte Carlo splits give samples without replacement.
///
/// ```
/// use resample_lab::{ReplicateRequest, Scheme, Statistic, Table, replicate};
/// let table = Table::from_columns([("x", vec![1.0, 3.0, 8.0].into())])?;
/// let statistic = Statistic::mean("x");
/// let result = replicate(&table, &ReplicateRequest { statistic, scheme: Scheme::loo(), ..Default::default() })?;
/// assert_eq!(result.terms[0].replicates, [5.5, 4.5, 2.0]);
/// # Ok::<(), resample_lab::Error>(())
/// ```
pub fn replicate(table: &Table, request: &ReplicateRequest) -> Result<ReplicateResult> {
    Replication::new(table, request)?.finish()
}

impl Replication {
    pub fn new(table: &Table, request: &ReplicateRequest) -> Result<Self> {
        let seeding = request.seeding();
        let statistic = request.statistic.definition();
        let needs = statistic.needs(table)?.complete("scheme", request.scheme.columns());
        let selection = Selection::new(table, &needs, seeding)?;
        let plan = Plan::for_selection(&request.scheme, &selection, seeding).within("scheme")?;
        let statistic = statistic.bind(&selection.table).within("statistic")?;
        check_limits(&statistic, selection.table.rows(), plan.splits, 0)?;
        let Bound { terms: names, measure, .. } = statistic;
        let estimates = terms_on(measure.as_ref(), &Sample::all(selection.table.rows()))?;
        let usage = selection.usage.with(plan.warnings.iter().cloned().chain(measure.warning()));
        Ok(Self { usage, plan, names, measure, estimates, replicates: Vec::new(), test_sizes: Vec::new() })
    }
}

fn terms_on(measure: &dyn Measure, sample: &Sample) -> Result<Vec<f64>> {
    let mut terms = Vec::new();
    measure.measure(sample, &mut terms)?;
    Ok(terms)
}

impl Job for Replication {
    /// The terms, and how many rows the split leaves out.
    type Record = (Vec<f64>, f64);
    type Output = ReplicateResult;

    fn units(&self) -> usize {
        self.plan.splits
    }

    fn run(&self, split: usize) -> Result<Self::Record> {
        let train = self.plan.train(split);
        Ok((terms_on(self.measure.as_ref(), &train)?, train.absent_rows().len() as f64))
    }

    fn absorb(&mut self, (terms, test_size): Self::Record) {
        self.replicates.push(terms);
        self.test_sizes.push(test_size);
    }

    fn output(&self) -> ReplicateResult {
        let term = |(i, term): (usize, &String)| ReplicatedTerm {
            name: term.clone(),
            estimate: finite(self.estimates[i]),
            replicates: self.replicates.iter().map(|terms| terms[i]).collect(),
        };
        let usage = self.usage.with(self.plan.uneven_warning(&self.test_sizes));
        ReplicateResult { terms: self.names.iter().enumerate().map(term).collect(), usage }
    }
}
