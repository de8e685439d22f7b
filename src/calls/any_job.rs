//! A job of any call, with its types erased.

use super::model::AnyModel;
use super::records::damaged;
use crate::api::job::Job;
use crate::diagnostic::Result;
use crate::learn::{Control, Staged};
use serde::Serialize;
use std::any::Any;

/// How a binding takes a result.
pub trait Encoding: 'static {
    type Encoded;

    fn encode(result: &impl Serialize) -> Self::Encoded;
}

#[expect(clippy::exhaustive_enums, reason = "a binding must convert every kind")]
pub enum Answer<E: Encoding> {
    Data(E::Encoded),
    Model(AnyModel),
}

/// What one unit gave.
pub struct Record(Box<dyn Any>);

pub(super) trait AnyJob<E: Encoding>: Send + Sync {
    fn units(&self) -> usize;
    fn run_in_stages(&self, unit: usize) -> Staged<'_, Record>;
    fn run_all(&mut self, control: &Control) -> Result<()>;
    fn absorb(&mut self, record: Record);
    fn pack(&self, unit: usize) -> Result<Vec<u8>>;
    fn unpack(&self, bytes: &[u8]) -> Result<Record>;
    fn answer(&self) -> Answer<E>;
}

pub(super) struct Erased<J: Job, E: Encoding> {
    pub job: J,
    pub answer: fn(&J) -> Answer<E>,
}

impl<J: Job<Record: 'static>, E: Encoding> AnyJob<E> for Erased<J, E> {
    fn units(&self) -> usize {
        self.job.units()
    }

    fn run_in_stages(&self, unit: usize) -> Staged<'_, Record> {
        Box::pin(async move { Ok(Record(Box::new(self.job.run_in_stages(unit).await?))) })
    }

    fn run_all(&mut self, control: &Control) -> Result<()> {
        self.job.run_all(control)
    }

    fn absorb(&mut self, Record(record): Record) {
        self.job.absorb(*record.downcast().expect("the record is of this job"));
    }

    fn pack(&self, unit: usize) -> Result<Vec<u8>> {
        postcard::to_allocvec(&self.job.run(unit)?).map_err(|_| damaged())
    }

    fn unpack(&self, bytes: &[u8]) -> Result<Record> {
        Ok(Record(Box::new(postcard::from_bytes::<J::Record>(bytes).map_err(|_| damaged())?)))
    }

    fn answer(&self) -> Answer<E> {
        (self.answer)(&self.job)
    }
}

/// A call that finished as it was made.
pub(super) struct Answered<T>(pub T);

impl<T: Send + Sync> Job for Answered<T> {
    type Record = ();
    type Output = ();

    fn units(&self) -> usize {
        0
    }

    fn run(&self, _: usize) -> Result<()> {
        Ok(())
    }

    fn absorb(&mut self, (): ()) {}

    fn output(&self) {}
}
