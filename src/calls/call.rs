//! One call, from its request to its answer.

use super::any_job::{Answer, AnyJob, Encoding, Record};
use super::records::Origin;
use super::table::{open, takes_seed};
use crate::data::Table;
use crate::diagnostic::{Result, limits};
use crate::learn::own::Callbacks;
use crate::learn::{Control, Staged};
use crate::resample::Rng;
use crate::resample::random::Seeding;
use serde_json::Value;
use std::ops::Range;

/// A quick one is answered as it is opened, and has no units.
pub struct Call<E: Encoding> {
    job: Box<dyn AnyJob<E>>,
    origin: Origin,
    done: usize,
}

impl<E: Encoding> Call<E> {
    /// `name` is in camel case. A call that takes no table ignores this one.
    pub fn open(name: &str, table: &Table, mut request: Value, callbacks: Callbacks) -> Result<Self> {
        // Drawn here, so that the origin knows it.
        if takes_seed(name) && request.is_object() && request["seed"].is_null() {
            request["seed"] = Seeding::new(None, Rng::Default).seed.into();
        }
        let job = callbacks.lent_to(|| open(name, table, &request))?;
        let origin = Origin::new(name, table, if job.units() > 0 { request } else { Value::Null })?;
        Ok(Self { job, origin, done: 0 })
    }

    pub fn units(&self) -> usize {
        self.job.units()
    }

    /// How many units have been absorbed.
    pub fn done(&self) -> usize {
        self.done
    }

    /// The work of the next unit.
    pub fn next_unit(&self) -> Staged<'_, Record> {
        self.job.run_in_stages(self.done)
    }

    /// Takes what [`next_unit`](Self::next_unit) gave.
    pub fn absorb(&mut self, record: Record) {
        self.job.absorb(record);
        self.done += 1;
    }

    /// Runs every unit of a fresh call, as [`Job::run_all`](crate::Job::run_all) does.
    pub fn run_all(&mut self, control: &Control) -> Result<()> {
        self.job.run_all(control)?;
        self.done = self.units();
        Ok(())
    }

    /// The records of some units, for another copy of this call to absorb.
    pub fn compute(&self, units: Range<usize>) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for unit in units.start..units.end.min(self.units()) {
            bytes.extend(self.origin.seal(unit, &self.job.pack(unit)?)?);
            limits::RECORDS.check("What those units give", bytes.len() as f64)?;
        }
        Ok(bytes)
    }

    /// Takes the records of the next units: all of them, or none.
    pub fn absorb_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        for record in self.origin.open(bytes, self.done)? {
            self.absorb(self.job.unpack(record)?);
        }
        Ok(())
    }

    /// Of the units absorbed so far.
    pub fn answer(&self) -> Answer<E> {
        self.job.answer()
    }
}
