//! Work as numbered units, so that it can be shown, cancelled and shared among workers.

use crate::diagnostic::Result;
use crate::learn::Staged;
use serde::{Serialize, de::DeserializeOwned};

/// A checked request. Units may be run in any order, by any copy of the job, but their records are
/// absorbed in order; so the output has the same bits however the work was divided.
///
/// ```
/// use resample_lab::{Bootstrap, BootstrapRequest, Job, Statistic, Table};
/// let table = Table::from_columns([("x", vec![1.0, 2.0, 4.0, 8.0].into())])?;
/// let statistic = Statistic::mean("x");
/// let request = BootstrapRequest { statistic, repeats: 1000, seed: Some(1), ..Default::default() };
/// let mut job = Bootstrap::new(&table, &request)?;
/// for unit in 0..job.units() {
///     // Report progress, or stop, here.
///     job.absorb(job.run(unit)?);
/// }
/// assert_eq!(job.output(), resample_lab::bootstrap(&table, &request)?);
/// # Ok::<(), resample_lab::Error>(())
/// ```
pub trait Job: Sized {
    type Record: Serialize + DeserializeOwned;
    type Output: Serialize;

    fn units(&self) -> usize;

    fn run(&self, unit: usize) -> Result<Self::Record>;

    /// The same, pausing between the fits of a unit and between the trees of a fit.
    /// [`next_stage`](crate::learn::next_stage) moves it on.
    fn run_in_stages(&self, unit: usize) -> Staged<'_, Self::Record> {
        Box::pin(async move { self.run(unit) })
    }

    /// Takes the record of the next unit.
    fn absorb(&mut self, record: Self::Record);

    /// The result of the units absorbed so far.
    fn output(&self) -> Self::Output;

    /// Runs every unit of a fresh job.
    fn finish(mut self) -> Result<Self::Output> {
        for unit in 0..self.units() {
            self.absorb(self.run(unit)?);
        }
        Ok(self.output())
    }
}
