//! Work as numbered units, so that it can be shown, cancelled and shared among workers.

use crate::diagnostic::Result;
use crate::learn::{Control, Staged, threads};
use serde::{Serialize, de::DeserializeOwned};

const UNITS_PER_THREAD: usize = 16;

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
pub trait Job: Sized + Send + Sync {
    type Record: Serialize + DeserializeOwned + Send;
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

    /// Runs every unit of a fresh job, on the threads of the [`rayon`](https://docs.rs/rayon) pool in force.
    fn finish(mut self) -> Result<Self::Output> {
        self.run_all(&Control::default())?;
        Ok(self.output())
    }

    /// The same, under the `control` of another thread. If that stops it, the job keeps the units absorbed until then.
    fn run_all(&mut self, control: &Control) -> Result<()> {
        // Few enough for their records to wait in memory, and enough to keep every thread busy.
        let batch = UNITS_PER_THREAD * threads();
        for start in (0..self.units()).step_by(batch) {
            let units = start..self.units().min(start + batch);
            let records = control
                .run_each(units, async |unit| self.run_in_stages(unit).await.inspect(|_| control.count_unit()))?;
            records.into_iter().for_each(|record| self.absorb(record));
        }
        Ok(())
    }
}
